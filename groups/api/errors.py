"""Turns every exception into the API's one shape of error response."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

from groups.access.limits import WINDOW
from groups.errors import Conflict, NeedsConfirming, Refused
from groups.outages import Outage, outage_behind

logger = logging.getLogger(__name__)

MOST_ERRORS = 20
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(WINDOW)}}
# Where pydantic's own words are Python's, or say too little.
_MESSAGES = {
    "missing": "This is needed.",
    "extra_forbidden": "There is no such field.",
    "model_type": "This should be a JSON object.",
    "model_attributes_type": "This should be a JSON object.",
}


class Error(BaseModel):
    field: str | None = Field(description="Such as `seats[1].score`. Null if no field is at fault.")
    message: str = Field(description="For people to read. The wording may change.")


class Errors(BaseModel):
    errors: list[Error]


def failure(status: int, message: str, field: str | None = None) -> HttpResponse:
    return _answer(status, [Error(field=field, message=message)])


def outage_failure(outage: Outage) -> HttpResponse:
    response = failure(503, str(outage))
    for name, value in outage.headers.items():
        response[name] = value
    return response


def error_response(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case ValidationError():
            return _answer(422, [_invalid(each) for each in error.errors[:MOST_ERRORS]])
        case NeedsConfirming():
            return _answer(409, [Error(field="confirmed", message=each) for each in error.warnings])
        case Conflict():
            return failure(409, str(error), error.field or "version")
        case Refused():
            return failure(422, str(error), error.field)
        case PermissionDenied():
            return failure(403, str(error))
        case Http404():
            return failure(404, "There is nothing here, or it needs one of this group's tokens.")
        case HttpError():
            # The parser's own refusal arrives wrapped in one that gives no reason.
            cause = error.__cause__
            return failure(error.status_code, str(cause if isinstance(cause, Refused) else error))
        case SuspiciousOperation():
            too_big = isinstance(error, RequestDataTooBig)
            return failure(413 if too_big else 400, "The request is too large.")
    if outage := outage_behind(error):
        return outage_failure(outage)
    logger.error("%s %s failed", request.method, request.path, exc_info=error)
    return failure(500, "Something went wrong on the server.")


@contextmanager
def api_field_names(otherwise: str | None, **renamed: str) -> Iterator[None]:
    """Rename a refusal's field from the form's name to the API's, or else to `otherwise`."""
    try:
        yield
    except Refused as refusal:
        if not isinstance(refusal, Conflict):
            refusal.field = (
                renamed.get(refusal.field, refusal.field) if refusal.field else otherwise
            )
        raise


def _answer(status: int, errors: list[Error]) -> HttpResponse:
    body = Errors(errors=errors).model_dump()
    return JsonResponse(body, status=status, headers=_HEADERS.get(status))


def _invalid(error: dict[str, Any]) -> Error:
    source, *path = error["loc"]
    if source == "body":
        path = path[1:]  # past the name of the route's argument
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in path)
    message = _MESSAGES.get(error["type"]) or error.get("ctx", {}).get("error")
    if not field:
        message = "The body should be a JSON object."
    return Error(field=field.removeprefix(".") or None, message=message or f"{error['msg']}.")
