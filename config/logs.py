"""A log formatter that keeps secrets out of the log."""

import logging
import re

# An invite or a reset link in a request's path, or a password in a server's address.
_SECRETS = re.compile(
    r"(/join/|/password/reset/key/|/confirm-email/)[^/\s]+|(://[^:/\s]*:)[^@\s]+(?=@)"
)


class DiscreetFormatter(logging.Formatter):
    """Blanks out invite secrets, reset keys and passwords."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(lambda found: f"{found[1] or found[2]}…", super().format(record))
