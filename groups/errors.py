class Refused(Exception):
    """Input or an action that was turned down, with the reason in words for the user."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Conflict(Refused):
    """An edit that started from a version somebody else has since replaced."""
