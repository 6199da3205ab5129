"""Who has a place at a night and who is waiting, worked out from the answers.

Each person, player or guest, joins one queue when they are first promised. The first `limit`
have a place. Nothing is stored, so the queue moves up by itself when somebody leaves it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from groups.models import Player
from groups.nights.planning.models import Answer, Plan, Reply


@dataclass(frozen=True)
class Person:
    """A player, or one of their guests."""

    player: Player
    is_guest: bool = False

    def __str__(self) -> str:
        return f"{self.player}’s guest" if self.is_guest else str(self.player)


class Attendance:
    def __init__(self, plan: Plan, answers: Iterable[Answer]) -> None:
        self.plan = plan
        # Answers stay with a merged player, so that undoing the merge gives them back.
        # Where both had answered, the later answer stands.
        self.answers = {a.player.current: a for a in sorted(answers, key=lambda a: a.turn)}
        queue = self._queue()
        self.placed = queue[: plan.limit]
        self.waiting = queue[len(self.placed) :]

    def _queue(self) -> list[Person]:
        turns = []
        for player, answer in self.answers.items():
            if answer.reply == Reply.YES:
                # The host is never left waiting outside their own door.
                turns.append((-1 if player == self.plan.hosted_by else answer.turn, Person(player)))
                turns += [(guest.turn, Person(player, True)) for guest in answer.guests.all()]
        return [person for _, person in sorted(turns, key=lambda pair: pair[0])]

    @property
    def players(self) -> list[Player]:
        """Those with a place."""
        return [person.player for person in self.placed if not person.is_guest]

    @property
    def guests(self) -> int:
        """How many guests have a place."""
        return sum(person.is_guest for person in self.placed)
