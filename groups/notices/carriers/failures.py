"""How sending can fail. The words are logged and shown to admins, so they hold no address."""

import datetime as dt


class Failed(Exception):
    """It may work later, though not before `pause` if the service has named one."""

    def __init__(self, reason: str, pause: dt.timedelta = dt.timedelta(0)) -> None:
        super().__init__(reason)
        self.pause = pause


class Rejected(Failed):
    """This message will never be taken."""


class Ended(Rejected):
    """No message will ever be taken at this address."""
