"""The exceptions by which services refuse a change, or ask for confirmation."""

import hashlib
from collections.abc import Sequence

# True agrees to whatever follows. A question's `key` agrees to that question's warnings alone.
Confirmed = bool | str


class Refused(Exception):
    """Input or an action that was turned down, with the reason in words for the user."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Conflict(Refused):
    """An edit that started from a version somebody else has since replaced."""


class NeedsConfirming(Refused):
    """A change with consequences its maker may not expect. Repeat it with `confirmed=key`."""

    def __init__(self, warnings: list[str]) -> None:
        super().__init__(" ".join(warnings))
        self.warnings = warnings
        self.key = hashlib.sha256("\n".join(warnings).encode()).hexdigest()[:16]


def require_confirmed(warnings: Sequence[str], confirmed: Confirmed) -> None:
    """Raise `NeedsConfirming` unless there are no warnings, or these very ones were agreed to."""
    question = NeedsConfirming([*warnings])
    if warnings and confirmed not in (True, question.key):
        raise question
