"""The Patron medal in the change log."""

from collections.abc import Sequence

from groups.activities import Description
from groups.models import Change, Group
from groups.writes.change_log import player_names
from scoring.badges import PATRON

_SENTENCES = {"granted": "gave {} the Patron medal", "removed": "took the Patron medal from {}"}


def describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    names, url = player_names(c.subject for c in changes), group.url("badge", PATRON.slug)
    return [Description(_SENTENCES[c.verb].format(names[c.subject]), url) for c in changes]
