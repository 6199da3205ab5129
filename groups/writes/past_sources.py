"""Works out the source of results that were saved before results had one.

Migrations call this with their own models, and `import_group` with today's. So it imports no model,
and the words that it looks for in the change log are those of that time, and must not change.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from django.apps.registry import Apps

# How the change log named an API token. Every API post was logged so, with a key or without.
_BY_TOKEN = ("the token “", "The operator's token “")
# A game and the log entry of its match were written one after the other, under the group's lock.
_MOMENT = dt.timedelta(seconds=5)


def for_every_group(label: str, kind: str) -> Callable[[Apps, Any], None]:
    """`fill_in` for the whole site, as the code of a `RunPython`."""

    def migrate(apps: Apps, schema_editor: Any) -> None:
        results = apps.get_model(label).objects.order_by()
        for group_id in list(results.values_list("group", flat=True).distinct()):
            fill_in(apps, label, kind, group_id)

    return migrate


def fill_in(apps: Apps, label: str, kind: str, group_id: int) -> None:
    """Give one group's results of one kind their sources. What cannot be known stays blank."""
    evidence = _Evidence(apps, group_id)
    blank = evidence.rows(label).filter(source="")
    if not (ids := dict(blank.values_list("public_id", "pk"))):
        return
    # Each line overrules those above it. An import also gives keys to results that it finds here.
    sources = dict.fromkeys(evidence.with_source_keys(kind), "imported")
    sources.update(evidence.logged(kind))
    if kind == "backgammon-game":
        sources.update(evidence.logged_with_their_match(blank))
    sources.update(dict.fromkeys(evidence.made_by_imports(label), "imported"))
    with_form_tokens = blank.exclude(token="").values_list("public_id", flat=True)
    sources.update(dict.fromkeys(with_form_tokens, "typed"))

    by_source = defaultdict(list)
    for public_id, pk in ids.items():
        if source := sources.get(public_id):
            by_source[source].append(pk)
    for source, pks in by_source.items():
        apps.get_model(label).objects.filter(pk__in=pks).update(source=source)


class _Evidence:
    """What one group's imports and change log say. Results are named by public id."""

    def __init__(self, apps: Apps, group_id: int) -> None:
        self.apps, self.group_id = apps, group_id
        self.log = self.rows("groups.change").order_by("pk")

    def rows(self, label: str) -> Any:
        return self.apps.get_model(label).objects.filter(group=self.group_id)

    def with_source_keys(self, kind: str) -> Iterator[str]:
        yield from self.rows("imports.source").filter(kind=kind).values_list("result", flat=True)

    def made_by_imports(self, label: str) -> Iterator[str]:
        for made in self.rows("imports.batch").values_list("made", flat=True):
            yield from made.get(label, [])

    def logged(self, kind: str) -> Iterator[tuple[str, str]]:
        """Each result that was recorded singly, with its source if it has no form token."""
        moved_in = self.log.filter(kind="group", verb="moved in").values_list("pk", flat=True)
        last_move = moved_in.last() or 0
        entries = self.log.filter(kind=kind, verb="recorded").values_list("pk", "subject", "via")
        for pk, subject, via in entries:
            if kind != "daily" or via.startswith(_BY_TOKEN):
                yield subject, _api_or_typed(via)
            else:
                # In a browser only a paste had no form token, but a move between sites loses them.
                yield subject, "pasted" if not via and pk > last_move else ""

    def logged_with_their_match(self, games: Any) -> Iterator[tuple[str, str]]:
        """A match's games have no entries. Each came with the match's entry of the same moment."""
        entries = defaultdict(list)
        of_matches = self.log.filter(
            kind="backgammon-match", verb__in=["recorded", "resumed", "corrected"]
        )
        for match, at, via in of_matches.values_list("subject", "at", "via"):
            entries[match].append((at, via))
        in_matches = games.exclude(match=None)
        for game, match, made in in_matches.values_list(
            "public_id", "match__public_id", "recorded_at"
        ):
            if vias := [via for at, via in entries[match] if made <= at <= made + _MOMENT]:
                yield game, _api_or_typed(vias[0])


def _api_or_typed(via: str) -> str:
    return "api" if via.startswith(_BY_TOKEN) else "typed"
