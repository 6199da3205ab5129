"""Recognises the rows of Tabletopper's own downloads, by their public ids."""

import re
from collections.abc import Iterable

# With a letter, so that a column of plain numbers is never taken for one of ids.
_PUBLIC_ID = re.compile(r"(?=.*[a-z])[0-9b-df-hj-np-tv-z]{12}")

OWN_DOWNLOAD = (
    "This is one of the group's own downloads. "
    "Results that are here are not overwritten, whatever it says of them."
)


def download_id(cell: str) -> str:
    """The cell if it could be a public id, and otherwise nothing."""
    return cell if _PUBLIC_ID.fullmatch(cell) else ""


def one_row_each(rows: Iterable[tuple[str, bool]]) -> list[str]:
    """Each row's key, or nothing for a row that was copied from another to make a new one.

    It takes each key with whether its row is like the result that is here. Of rows with the
    same key, the first such keeps it, or else the first.
    """
    rows = list(rows)
    owners: dict[str, int] = {}
    for number, (key, _) in sorted(enumerate(rows), key=lambda each: not each[1][1]):
        owners.setdefault(key, number)
    return [key if owners[key] == number else "" for number, (key, _) in enumerate(rows)]
