"""The Patron medal in the operator's admin site. Saving and deleting go through the services."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from badges import services
from badges.models import Patron
from groups.access.actors import OPERATOR
from groups.models import Group, Player
from groups.names import name_key
from groups.ui.forms import NameField


class PatronForm(forms.ModelForm[Patron]):
    """The group and player are typed rather than picked, as a site may have thousands."""

    slug = forms.SlugField(label="Group", help_text="As in /g/SLUG/.")
    name = NameField(label="Player")

    class Meta:
        model = Patron
        fields = ()

    def clean(self) -> None:
        if self.errors:
            return
        slug, name = self.cleaned_data["slug"], self.cleaned_data["name"]
        group = Group.objects.filter(slug=slug).first()
        if group is None:
            self.add_error("slug", f"There is no group called “{slug}”.")
        elif not Player.objects.filter(group=group, name_key=name_key(name)).exists():
            self.add_error("name", f"{group} has no player called “{name}”.")
        else:
            self.instance.group = group


@admin.register(Patron)
class PatronAdmin(admin.ModelAdmin[Patron]):
    form = PatronForm
    list_display = ("player", "group", "date")
    search_fields = ("player__name", "group__slug", "group__name")

    def get_fields(self, request: HttpRequest, obj: Patron | None = None) -> Any:
        return self.list_display if obj else ("slug", "name")

    def has_change_permission(self, request: HttpRequest, obj: Patron | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Patron, form: Any, change: bool) -> None:
        obj.pk = services.grant_patron(obj.group, form.cleaned_data["name"], by=OPERATOR).pk
        obj.refresh_from_db()

    def delete_model(self, request: HttpRequest, obj: Patron) -> None:
        services.remove_patron(obj.group, obj.player.name, by=OPERATOR)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Patron]) -> None:
        # Players since merged may have had a medal each, and one removal takes both.
        for patron in {patron.player.current: patron for patron in queryset}.values():
            self.delete_model(request, patron)
