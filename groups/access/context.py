"""The context processor that gives templates the group and the actor."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "group": getattr(request, "group", None),
        "actor": getattr(request, "actor", None),
        "sends_mail": settings.SENDS_MAIL,
    }
