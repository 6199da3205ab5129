from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_null_characters(get_response: Handler) -> Handler:
    """PostgreSQL cannot even compare text that holds one. Forms check their own fields."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponseBadRequest("An address cannot hold a null character.", "text/plain")
        return get_response(request)

    return middleware
