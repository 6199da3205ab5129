"""The root of the API: its routers, its reference page and its addresses."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

from backgammon.api import games, matches
from backgammon.competitions import api as competitions
from dailies import api as dailies
from groups.api import errors, openapi, reference, standings
from groups.api.schemas import ExactParser
from ladders import api as plays


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods after these, so they leave out the module."""
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> Any:
        return openapi.completed(super().get_openapi_schema(**options))


api = Api(
    title="Tabletopper",
    version="1",
    urls_namespace="api",
    parser=ExactParser(),
    docs=reference.ReferencePage(),
    docs_decorator=reference.read_only,
)
for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, errors.error_response)
for module in (standings, plays, dailies, games, matches, competitions):
    api.add_router("/groups/{slug}", module.router)


@csrf_exempt
def no_such_address(request: HttpRequest, address: str) -> HttpResponse:
    return errors.failure(404, "The API has no such address. None of them ends in a slash.")


urlpatterns = [
    path("", csrf_exempt(RedirectView.as_view(pattern_name="api:openapi-view"))),
    path("", api.urls),
    re_path(r"^(?P<address>.*)$", no_such_address, name="api"),
]
