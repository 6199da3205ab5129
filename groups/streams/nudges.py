"""Tells open pages that something has changed, so that they fetch it."""

from functools import partial

from django.db import transaction

from groups.models import Group
from groups.streams.channels import channel

# Any change to a group's results, people, rules or tables.
GROUP = "group"
# How far a recalculation has got.
PROGRESS = "progress"
_PUBLIC = "public."


def public_topic(name: str) -> str:
    """A topic that the public may watch too, where the group is public."""
    return f"{_PUBLIC}{name}"


def is_public(topic: str) -> bool:
    return topic in (GROUP, PROGRESS) or topic.startswith(_PUBLIC)


def address(group_id: int, topic: str) -> str:
    return f"{group_id} {topic}"


def nudge(group: Group, topic: str, version: int | None = None) -> None:
    """Once the transaction, if there is one, has committed.

    `version` is the one that the change made. A page that has it already need fetch nothing.
    """
    transaction.on_commit(partial(nudge_now, group.pk, topic, version))


def nudge_now(group_id: int, topic: str, version: int | None = None) -> None:
    """For a change that is not in the database."""
    channel().publish(with_version(address(group_id, topic), version))


def with_version(text: str, version: int | None) -> str:
    return text if version is None else f"{text}@{version}"
