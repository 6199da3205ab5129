"""The change log in words. Entries hold ids, so they always show today's names."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from django.db.models.fields.json import KT

from groups.activities import Description, every_activity, result_kinds
from groups.models import Change, Group, Player, Result
from groups.queries import results_by_id
from groups.ui.wording import day

Describer = Callable[[Group, Sequence[Change]], list[Description]]


def with_descriptions(group: Group, changes: Iterable[Change]) -> list[tuple[Change, Description]]:
    """Each change with its description."""

    def describer(change: Change) -> Describer:
        return every_activity()[change.activity].describe if change.activity else _describe

    changes = list(changes)
    return list(zip(changes, describe_each(group, changes, describer), strict=True))


def describe_each(
    group: Group, changes: Sequence[Change], describer: Callable[[Change], Describer]
) -> list[Description]:
    """Describe changes in a batch for each describer, so that names are looked up together."""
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
    wanted = {each for each in ids if each}
    names = dict(Player.objects.filter(public_id__in=wanted).values_list("public_id", "name"))
    names |= deleted_names("player", wanted - names.keys())
    return defaultdict(lambda: "a former player", names)


def deleted_names(kind: str, ids: Iterable[str]) -> dict[str, str]:
    """The names of deleted players or games, by public id."""
    deletions = Change.objects.filter(kind=kind, verb="deleted", subject__in=ids)
    return dict(deletions.values_list("subject", KT("after__name")))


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
    ("group", "kept"): "kept the group, which began as a trial",
    ("group", "cleared"): "cleared the trial's invented players and history",
    ("group", "closed"): "closed the group",
    ("group", "reopened"): "reopened the group",
    ("invite", "made"): "made an invite link",
    ("invite", "revoked"): "revoked the invite link",
    ("token", "made"): "made the {access} API token “{name}”",
    ("token", "revoked"): "revoked the API token “{name}”",
    ("chat", "connected"): "connected the group to {service}",
    ("chat", "disconnected"): "disconnected the group from {service}",
    ("member", "joined"): "joined",
    ("link", "made"): "made a personal link for {subject}",
    ("link", "revoked"): "revoked the personal link for {subject}",
    ("link", "used"): "signed in by a new personal link",
    ("member", "joined by a link"): "joined by a personal link",
    ("member", "added a password"): "added an e-mail address and a password",
    ("member", "left"): "left",
    ("member", "removed"): "removed {subject}",
    ("member", "claimed"): "claimed the player {subject}",
    ("member", "unclaimed"): "undid the claim on {subject}",
    ("member", "given a player"): "gave the player {subject} to {account}",
    ("member", "given a role"): "changed the role of {subject} to {role}",
    ("player", "added"): "added the player {subject}",
    ("player", "deleted"): "deleted the player {subject}",
    ("player", "renamed"): "renamed {subject}, who was {was}",
    ("player", "given a piece"): "chose the {piece} for {subject}",
    ("player", "retired"): "retired {subject}",
    ("player", "recalled"): "brought {subject} out of retirement",
    ("player", "released"): "released {subject}, who was kept for a former member",
    ("player", "merged"): "merged {subject} into {target}",
    ("player", "unmerged"): "undid the merge of {subject} into {target}",
    ("flag", "settled"): "settled the flag “{note}”. {answer}",
    ("import", "undone"): "undid the import of {summary}",
    ("import", "made"): "imported {summary}",
}


def _describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    facts = [change.after or {} for change in changes]
    names = player_names([*(c.subject for c in changes), *(each.get("into") for each in facts)])
    flagged = [change.subject for change in changes if change.kind == "flag"]
    results = results_by_id(result_kinds(), flagged) if flagged else {}
    descriptions = []
    for change, after in zip(changes, facts, strict=True):
        account = change.about.handle if change.about else "somebody"
        subject = names[change.subject] if change.subject else f"{account} (no player)"
        sentence = _SENTENCES[change.kind, change.verb]
        target = names[after.get("into", "")]
        text = sentence.format(subject=subject, account=account, target=target, **after)
        if change.kind == "group":
            descriptions.append(with_sides(text, change, _settings))
        elif change.kind == "flag":
            descriptions.append(_about(text, group, results.get(change.subject)))
        else:
            descriptions.append(Description(text))
    return descriptions


def _about(text: str, group: Group, result: Result | None) -> Description:
    if result is None:
        return Description(text, about="a result that is no longer here")
    result.group = group
    return Description(text, result.get_absolute_url(), about=result.summary())


def _settings(settings: dict[str, Any]) -> list[str]:
    return [
        f"Name: {settings['name']}",
        f"Time zone: {settings['time_zone']}",
        ", ".join(every_activity()[key].name for key in settings["activities"]),
        "Public" if settings["is_public"] else "Private",
    ]
