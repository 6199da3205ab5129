"""Our changes to allauth: who may sign up, sending mail, and reset links."""

import logging
import threading
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.sites.shortcuts import get_current_site
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.urls import reverse

from groups.models import User

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": "That e-mail address and password do not match an account.",
        "email_taken": "That e-mail address already has an account. Sign in instead.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """An invite link has a sign-up form of its own, which this does not close."""
        return bool(settings.SIGN_UP == "open")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """In a thread, so that no reply waits for the mail server or depends on what it says."""
        site = get_current_site(self.request)
        context = {"request": self.request, "email": email, "current_site": site, **context}
        message = self.render_mail(template_prefix, email, context)
        threading.Thread(target=_deliver, args=[message], name="mail").start()


def _deliver(message: EmailMessage) -> None:
    try:
        message.send()
    except OSError as error:  # smtplib's errors are among these
        logger.error("task=mail failed: %r", error)


def password_reset_path(user: User) -> str:
    """The one-time link that a reset e-mail would have held."""
    return reverse(
        "account_reset_password_from_key",
        kwargs={
            "uidb36": user_pk_to_url_str(user),
            "key": default_token_generator.make_token(user),
        },
    )
