"""The API's reference page: the Swagger UI that ninja ships, served from our static files."""

from collections.abc import Callable
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET
from ninja import NinjaAPI, Swagger


class ReferencePage(Swagger):
    default_settings = {**Swagger.default_settings, "defaultModelsExpandDepth": -1}

    # Swagger UI's stylesheet holds its icons as data: addresses.
    @method_decorator(csp_update({"img-src": [SELF, "data:"]}))
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        # ninja's own page has no viewport, so a phone would shrink it.
        settings = {**self.settings, "url": self.get_openapi_url(api, kwargs)}
        return render(request, "api/reference.html", {"swagger_settings": settings})


def read_only(view: Callable[..., Any]) -> Any:
    """Answer any method but GET with 405, where Django would ask for a CSRF token."""
    return csrf_exempt(require_GET(view))
