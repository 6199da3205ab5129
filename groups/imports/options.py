import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from groups.errors import Refused

DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True)
class Options:
    """What the person importing has told us that the file does not."""

    date: dt.date | None = None
    date_order: DateOrder | None = None
    game: str = ""
    # A sheet's column number, from 0, to what it holds. Empty means "go by the headers".
    columns: Mapping[int, str] = field(default_factory=dict)


class Question(Refused):
    """The file can be read once the option named by `field` is given."""
