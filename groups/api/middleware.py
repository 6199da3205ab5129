"""The parts of HTTP that ninja leaves out: HEAD, chunked bodies, and a 405 in JSON."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from groups.api.errors import failure

Handler = Callable[[HttpRequest], HttpResponse]


def api_http_rules(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(reverse("api:api-root")):
            return get_response(request)
        if "Transfer-Encoding" in request.headers and not request.headers.get("Content-Length"):
            # Django would read such a body as empty.
            return failure(411, "Send the body with a Content-Length, not in chunks.")
        if request.method == "HEAD":
            request.method = "GET"  # the server drops the body
        response = get_response(request)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = failure(405, f"This address takes only {allowed}.")
            response["Allow"] = allowed
        return response

    return middleware
