"""The only addresses that the site will send a notice to."""

import re
from fnmatch import fnmatchcase

from django.conf import settings

from groups.notices.models import Service

PUSH_ORIGINS = (
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",  # for Chromium's own builds
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)
# Whole addresses, so that no other part of these services can be called.
CHAT_ADDRESSES = {
    Service.DISCORD: r"https://((ptb|canary)\.)?discord(app)?\.com/api(/v\d+)?/webhooks/\d+/[\w-]+"
    r"(\?thread_id=\d+)?",
    Service.SLACK: r"https://hooks\.slack\.com/services(/\w+){3}",
    Service.TELEGRAM: r"https://api\.telegram\.org/bot\d+:[\w-]+/sendMessage",
}

# Far stricter than a URL, so that no two readers of one could disagree about its host.
_ADDRESS = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(:[0-9]{1,5})?)(?P<path>/[!-~]*)")


def split(address: str) -> tuple[str, str]:
    """Its origin, and the rest. Both are empty unless it is a plain address."""
    found = _ADDRESS.fullmatch(address)
    return (found["origin"], found["path"]) if found else ("", "")


def push_service(address: str) -> str | None:
    """The allowed origin, or pattern of them, that this address is at."""
    origin, _ = split(address)
    known = (each for each in PUSH_ORIGINS if fnmatchcase(origin, each))
    return origin if origin in settings.NOTICE_HOSTS else next(known, None)


def is_chat_address(service: str, address: str) -> bool:
    is_known = re.fullmatch(CHAT_ADDRESSES[Service(service)], address, re.ASCII)
    return bool(is_known) or split(address)[0] in settings.NOTICE_HOSTS
