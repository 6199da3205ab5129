"""A log formatter that keeps secrets out of the log."""

import logging
import re

# A secret link in a request's path, or a password in a server's address.
_SECRETS = re.compile(
    r"(/join/|/hello/|/calendar/(?=[^/\s]+\.ics)|/password/reset/key/|/confirm-email/)[^/\s]+"
    r"|(/notices/(?:confirm|stop)/)[^/\s]+"
    r"|(://[^:/\s]*:)[^@\s]+(?=@)"
)


class DiscreetFormatter(logging.Formatter):
    """Blanks out invites, personal links, calendar secrets, reset keys and passwords."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(
            lambda found: f"{found[1] or found[2] or found[3]}…", super().format(record)
        )
