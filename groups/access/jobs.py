"""Clears away sign-ins that have expired, which Django only ignores."""

import datetime as dt

from django.contrib.sessions.models import Session


def clear_expired_sign_ins(now: dt.datetime) -> None:
    expired = Session.objects.filter(expire_date__lt=now)
    if expired.exists():  # on SQLite, even deleting nothing would wait for the write lock
        expired.delete()
