"""A notice as a plain e-mail, which can be stopped in one tap (RFC 8058)."""

from smtplib import SMTPDataError, SMTPRecipientsRefused
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string

from groups.notices.carriers.failures import Failed, Rejected
from groups.notices.kinds import Message
from groups.notices.models import Notice, Preferences

# SMTP's replies from this one up are final.
_FINAL = 500


def send(notice: Notice, preferences: Preferences, message: Message) -> None:
    context = {"message": message, "site": settings.SITE_URL, "preferences": preferences}
    identity = f"{notice.pk}.{notice.news_at.timestamp()}@{urlsplit(settings.SITE_URL).hostname}"
    mail = EmailMessage(
        " ".join(f"[{notice.group}] {message.title}".split()),
        render_to_string("notices/mail/notice.txt", context),
        to=[preferences.confirmed_address],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{preferences.stopping_link}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            # The same at every try, so that a mailbox can tell a repeat.
            "Message-ID": f"<{identity}>",
        },
    )
    try:
        mail.send()
    except SMTPRecipientsRefused as error:
        raise _refusal(max(code for code, _ in error.recipients.values())) from None
    except SMTPDataError as error:
        raise _refusal(error.smtp_code) from None
    except OSError as error:  # smtplib's other errors are among these
        raise Failed(f"The mail server failed ({type(error).__name__}).") from None


def _refusal(code: int) -> Failed:
    return (Rejected if code >= _FINAL else Failed)(f"The mail server refused it ({code}).")
