"""The operator's admin pages. Results are left out: they change only through the services.

Every admin page runs unscoped (see config.admin_site), so a ModelAdmin needs nothing special.
"""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from groups.models import Group, Progress, User


class ReadOnly(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User)
class UserAdmin(ReadOnly):
    fields = ("email", "is_active", "is_staff", "date_joined", "last_login")
    list_display = ("__str__", *fields[1:])
    readonly_fields = ("email", "is_staff", "date_joined", "last_login")
    search_fields = ("email",)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only to switch an account off, or on again."""
        return request.user.has_perm("groups.change_user")


@admin.register(Group)
class GroupAdmin(ReadOnly):
    list_display = fields = (
        "name",
        "slug",
        "is_public",
        "revision",
        "created_at",
        "closed_at",
        "trial_ends_at",
    )
    search_fields = ("name", "slug")


@admin.register(Progress)
class ProgressAdmin(ReadOnly):
    """Recalculations that are waiting, running or stuck."""

    list_display = fields = ("group", "activity", "percent", "due_at", "calculated_at", "error")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Progress]:
        return Progress.objects.filter(stale_from__isnull=False).order_by("calculated_at")
