"""The options for reading a file, and the refusal that asks for one."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from groups.errors import Refused

DateOrder = Literal["dmy", "mdy", "ymd"]
# "mixed" is places in a row that reads like 1, 2, 3, and scores in any other.
Figures = Literal["places", "scores", "mixed"]


@dataclass(frozen=True)
class Options:
    """What the person importing has told us that the file does not."""

    date: dt.date | None = None
    date_order: DateOrder | None = None
    game: str = ""
    # A spreadsheet's column number, from 0, to what it holds. Empty means "go by the headers".
    columns: Mapping[int, str] = field(default_factory=dict)
    # The same for just some columns, each by its header or its number from 1.
    named_columns: Mapping[str, str] = field(default_factory=dict)
    # What the numbers under the players' names are.
    figures: Figures | None = None
    hidden_tabs: bool = False


class Question(Refused):
    """The file can be read once the option named by `field` is given."""
