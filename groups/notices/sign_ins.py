"""Ties a device to the sign-in that turned it on, so that a shared phone keeps nobody's notices."""

from collections.abc import Callable

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse

from groups.notices.models import Device

Handler = Callable[[HttpRequest], HttpResponse]
# In the session of a browser that has had notices turned on.
HAS_DEVICE = "has_device"


def is_signed_in(device: Device) -> bool:
    """False after signing out, the session's expiry, or a change of password elsewhere."""
    session = SessionStore(device.session_key)
    proof = session.get(SESSION_KEY), session.get(HASH_SESSION_KEY)
    return proof == (str(device.user_id), device.user.get_session_auth_hash())


def follow_new_session_key(get_response: Handler) -> Handler:
    """Middleware. A change of password gives the same sign-in a new key."""

    def middleware(request: HttpRequest) -> HttpResponse:
        old = request.session.session_key
        response = get_response(request)
        new = request.session.session_key
        if old and new and new != old and request.session.get(HAS_DEVICE):
            Device.objects.filter(session_key=old).update(session_key=new)
        return response

    return middleware
