"""Reads the time stamps of chat messages, in any locale's form, digits and calendar."""

from dailies.stamps.clock import Clock
from dailies.stamps.dating import DateFormat, choose_date_format
from dailies.stamps.reader import Stamp, read

__all__ = ["Clock", "DateFormat", "Stamp", "choose_date_format", "read"]
