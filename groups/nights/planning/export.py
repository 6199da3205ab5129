"""The planning tables in a group's export. Members' calendar addresses stay behind."""

from groups.activities import ExportedTable
from groups.nights.planning.models import (
    DETAILS,
    Answer,
    Apology,
    Guest,
    Option,
    Plan,
    Poll,
    Repeat,
    Tick,
)

_SHARED = ("public_id", "version", *DETAILS)

TABLES = (
    ExportedTable(Repeat, *_SHARED, "every", "date", "time", "until", "due_at"),
    ExportedTable(
        Plan,
        *_SHARED,
        *("date", "time", "starts_at", "repeat", "slot"),
        *("is_cancelled", "is_dropped", "changed_at"),
    ),
    ExportedTable(Answer, "plan", "player", "reply", "turn"),
    ExportedTable(Guest, "answer", "turn"),
    ExportedTable(Poll, *_SHARED, "plan", "is_closed"),
    ExportedTable(Option, "public_id", "poll", "date", "time"),
    ExportedTable(Tick, "option", "player"),
    ExportedTable(Apology, "poll", "player"),
)
