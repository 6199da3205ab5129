"""Ties a device to the sign-in that turned it on, so that a shared phone keeps nobody's notices."""

from collections.abc import Callable

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse

from groups.notices.models import Device

Handler = Callable[[HttpRequest], HttpResponse]


def is_signed_in(device: Device) -> bool:
    """False after signing out, the session's expiry, or a change of password elsewhere."""
    session = SessionStore(device.session_key)
    proof = session.get(SESSION_KEY), session.get(HASH_SESSION_KEY)
    return proof == (str(device.user_id), device.user.get_session_auth_hash())


def follow_new_session_key(get_response: Handler) -> Handler:
    """Middleware. Setting or changing a password gives the same person's sign-in a new key."""

    def middleware(request: HttpRequest) -> HttpResponse:
        session, old = request.session, request.session.session_key
        response = get_response(request)
        if old and session.session_key != old and SESSION_KEY in session:
            own = Device.objects.filter(session_key=old, user=session[SESSION_KEY])
            if own.exists():
                session.save()  # a new session has no key until then
                own.update(session_key=session.session_key)
        return response

    return middleware
