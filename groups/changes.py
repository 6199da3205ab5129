"""The change log in words. Entries hold ids, so they always show today's names."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from groups.activities import every_activity
from groups.models import Change, Group, Player
from groups.wording import day


@dataclass(frozen=True)
class Description:
    # Follows the name of whoever did it: "corrected Azul on 3 May 2026".
    text: str
    url: str = ""
    before: Sequence[str] = ()
    after: Sequence[str] = ()


Describer = Callable[[Group, Sequence[Change]], list[Description]]


def described(group: Group, changes: Iterable[Change]) -> list[tuple[Change, Description]]:
    def describer(change: Change) -> Describer:
        return every_activity()[change.activity].describe if change.activity else _describe

    changes = list(changes)
    return list(zip(changes, describe_each(group, changes, describer), strict=True))


def describe_each(
    group: Group, changes: Sequence[Change], describer: Callable[[Change], Describer]
) -> list[Description]:
    """A describer gets all its entries at once, so that it looks their names up together."""
    shared_out: dict[Describer, list[Change]] = defaultdict(list)
    for change in changes:
        shared_out[describer(change)].append(change)
    found: dict[Change, Description] = {}
    for describe, own in shared_out.items():
        found.update(zip(own, describe(group, own), strict=True))
    return [found[change] for change in changes]


def logged_day(date: str) -> str:
    return day(dt.date.fromisoformat(date))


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
    ("group", "moved in"): "brought the group to this site",
    ("group", "closed"): "closed the group",
    ("group", "reopened"): "reopened the group",
    ("invite", "made"): "made an invite link",
    ("invite", "revoked"): "revoked the invite link",
    ("token", "made"): "made the {access} API token “{name}”",
    ("token", "revoked"): "revoked the API token “{name}”",
    ("member", "joined"): "joined",
    ("member", "left"): "left",
    ("member", "removed"): "removed {subject}",
    ("member", "claimed"): "claimed the player {subject}",
    ("member", "unclaimed"): "undid the claim on {subject}",
    ("member", "given a role"): "changed the role of {subject} to {role}",
    ("player", "added"): "added the player {subject}",
    ("player", "renamed"): "renamed {subject}, who was {was}",
    ("player", "retired"): "retired {subject}",
    ("player", "recalled"): "brought {subject} out of retirement",
    ("player", "merged"): "merged {subject} into {target}",
    ("player", "unmerged"): "undid the merge of {subject} into {target}",
    ("flag", "settled"): "settled the flag “{note}”. {answer}",
    ("import", "undone"): "undid the import of {summary}",
    ("import", "made"): "imported {summary}",
}


def _describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    facts = [change.after or {} for change in changes]
    names = player_names([*(c.subject for c in changes), *(each.get("into") for each in facts)])
    descriptions = []
    for change, after in zip(changes, facts, strict=True):
        subject = names[change.subject] if change.subject else "a member"
        sentence = _SENTENCES[change.kind, change.verb]
        text = sentence.format(subject=subject, target=names[after.get("into", "")], **after)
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
