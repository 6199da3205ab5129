"""The context processor that gives templates the group and the actor."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from groups.access.trials import trials_are_open


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "group": getattr(request, "group", None),
        "actor": getattr(request, "actor", None),
        "offers_trials": trials_are_open(),
        "sends_mail": settings.SENDS_MAIL,
    }
