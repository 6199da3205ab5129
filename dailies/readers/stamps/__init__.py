"""Reads the time stamps of chat messages, in any locale's form, digits and calendar."""

from dailies.readers.stamps.clock import Clock
from dailies.readers.stamps.date_formats import DateFormat, choose_date_format
from dailies.readers.stamps.reader import Stamp, read

__all__ = ["Clock", "DateFormat", "Stamp", "choose_date_format", "read"]
