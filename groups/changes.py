"""The change log in words. Entries hold ids, so they always show today's names."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from groups.activities import every_activity
from groups.models import Change, Group, Player


@dataclass(frozen=True)
class Description:
    # Follows the name of whoever did it: "corrected Azul on 3 May 2026".
    text: str
    url: str = ""
    before: Sequence[str] = ()
    after: Sequence[str] = ()


def described(group: Group, changes: Iterable[Change]) -> list[tuple[Change, Description]]:
    changes = list(changes)
    by_activity: dict[str, list[Change]] = defaultdict(list)
    for change in changes:
        by_activity[change.activity].append(change)
    found: dict[Change, Description] = {}
    for key, own in by_activity.items():
        describe = every_activity()[key].describe if key else _describe
        found.update(zip(own, describe(group, own), strict=True))
    return [(change, found[change]) for change in changes]


def player_names(ids: Iterable[str | None]) -> Mapping[str, str]:
    players = Player.objects.filter(public_id__in={each for each in ids if each})
    return defaultdict(lambda: "a former player", players.values_list("public_id", "name"))


def with_sides(
    text: str, change: Change, lines: Callable[[Any], Sequence[str]], url: str = ""
) -> Description:
    """A description whose before and after are both put into words by `lines`."""
    before, after = (() if side is None else lines(side) for side in (change.before, change.after))
    return Description(text, url, before, after)


_SENTENCES = {
    ("group", "started"): "started the group",
    ("group", "changed"): "changed the group's settings",
    ("group", "closed"): "closed the group",
    ("group", "reopened"): "reopened the group",
    ("invite", "made"): "made an invite link",
    ("invite", "revoked"): "revoked the invite link",
    ("member", "joined"): "joined",
    ("member", "left"): "left",
    ("member", "removed"): "removed {subject}",
    ("member", "claimed"): "claimed the player {subject}",
    ("member", "unclaimed"): "undid the claim on {subject}",
    ("member", "given a role"): "changed the role of {subject} to {role}",
    ("player", "added"): "added the player {subject}",
    ("import", "made"): "imported {summary}",
}


def _describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    names = player_names(change.subject for change in changes)
    descriptions = []
    for change in changes:
        subject = names[change.subject] if change.subject else "a member"
        text = _SENTENCES[change.kind, change.verb].format(subject=subject, **(change.after or {}))
        descriptions.append(
            with_sides(text, change, _settings) if change.kind == "group" else Description(text)
        )
    return descriptions


def _settings(settings: dict[str, Any]) -> list[str]:
    return [
        f"Name: {settings['name']}",
        f"Time zone: {settings['time_zone']}",
        ", ".join(every_activity()[key].name for key in settings["activities"]),
        "Public" if settings["is_public"] else "Private",
    ]
