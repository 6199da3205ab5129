class Refused(Exception):
    """Input or an action that was turned down, with the reason in words for the user."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Conflict(Refused):
    """An edit that started from a version somebody else has since replaced."""


class NeedsConfirming(Refused):
    """A change with consequences its maker may not expect. Repeat it with `confirmed=True`."""

    def __init__(self, warnings: list[str]) -> None:
        super().__init__(" ".join(warnings))
        self.warnings = warnings
