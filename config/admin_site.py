"""The operator's admin site, at /admin/."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse, TemplateResponse
from django.urls import reverse
from django_scopes import scopes_disabled

from config.backups import nightly


class OperatorSite(admin.AdminSite):
    site_header = site_title = "Tabletopper"
    index_title = "For the site's operator"

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return super().admin_view(_unscoped(view), cacheable)

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        if trouble := nightly.trouble():
            messages.warning(request, trouble)
        return super().index(request, extra_context)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Redirect to the ordinary sign-in page, which has rate limits."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied("This is for whoever runs the site.")
        return redirect_to_login(reverse("admin:index"))


def _unscoped(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The operator sees across groups, so these pages alone run outside any scope."""

    @wraps(view)
    def across_groups(*args: Any, **kwargs: Any) -> HttpResponse:
        with scopes_disabled():
            response = view(*args, **kwargs)
            return response.render() if isinstance(response, SimpleTemplateResponse) else response

    return across_groups
