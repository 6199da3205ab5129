"""The root of the API. It is a URLconf of its own, which config.urls loads at the first call."""

from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, path, resolve, reverse
from django.views.decorators.http import require_GET
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

from backgammon.api import games, matches
from dailies import api as dailies
from groups.api import errors, openapi, standings
from groups.api.reference import Reference
from groups.api.schemas import ExactParser
from ladders import api as plays


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods after these, so they leave out the module."""
        return operation.view_func.__name__


api = Api(
    title="Tabletopper",
    version="1",
    description="Record a group's results, and read its boards.",
    parser=ExactParser(),
    openapi_url=None,
)
for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, errors.explain)
for module in (standings, plays, dailies, games, matches):
    api.add_router("/groups/{slug}", module.router)


@cache
def description() -> openapi.Json:
    return openapi.describe(api, reverse("api", args=[""]))


@require_GET
def openapi_json(request: HttpRequest) -> HttpResponse:
    return JsonResponse(description())


@require_GET
def docs(request: HttpRequest) -> HttpResponse:
    reference = Reference(description(), request.build_absolute_uri("/").removesuffix("/"))
    context = {"reference": reference, "rate_limit": settings.RATE_LIMITS["api"]}
    return render(request, "api/reference.html", context)


urlpatterns = [
    path("", lambda request: redirect("api", "docs")),
    path("docs", docs),
    path("openapi.json", openapi_json),
    path("", api.urls),
]


def answer(request: HttpRequest, address: str) -> HttpResponse:
    """Even a wrong address or method gets the API's kind of error."""
    try:
        match = resolve(f"/{address}", urlconf=__name__)
    except Resolver404:
        return errors.failure(404, "The API has no such address. None of them ends in a slash.")
    if "Transfer-Encoding" in request.headers and not request.headers.get("Content-Length"):
        # Django would read such a body as empty.
        return errors.failure(411, "Send the body with a Content-Length, not in chunks.")
    if request.method == "HEAD":
        request.method = "GET"  # the server drops the body
    response: HttpResponse = match.func(request, **match.kwargs)
    if response.status_code == 405:
        allowed = response["Allow"]
        response = errors.failure(405, f"This address takes only {allowed}.")
        response["Allow"] = allowed
    return response
