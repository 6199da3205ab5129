"""Who has a place at a night and who is waiting, worked out from the answers.

Each person, player or guest, joins one queue when they are first promised. The first `limit`
have a place. Nothing is stored, so the queue moves up by itself when somebody leaves it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from groups.models import Player
from groups.nights.planning.models import Answer, Guest, Plan, Reply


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
        self.answers = _standing(answers)
        self.replies = {player: answer.reply for player, answer in self.answers.items()}
        if plan.hosted_by:
            self.replies.setdefault(plan.hosted_by, Reply.YES)
        queue = self._queue()
        self.placed = queue[: plan.limit]
        self.waiting = queue[len(self.placed) :]

    def _queue(self) -> list[Person]:
        turns = []
        for player in self._who_said(Reply.YES):
            # The host is never left waiting outside their own door.
            turn = 0 if player == self.plan.hosted_by else self.answers[player].turn
            turns.append((turn, Person(player)))
            turns += [(guest.turn, Person(player, True)) for guest in self.guests_of(player)]
        return [person for _, person in sorted(turns, key=lambda pair: pair[0])]

    def _who_said(self, reply: Reply) -> list[Player]:
        return [player for player, said in self.replies.items() if said == reply]

    def guests_of(self, player: Player) -> list[Guest]:
        """With a place or waiting, earliest first."""
        guests = self.answers[player].guests.all() if player in self.answers else ()
        return sorted(guests, key=lambda guest: guest.turn)

    @property
    def players(self) -> list[Player]:
        """Those with a place."""
        return [person.player for person in self.placed if not person.is_guest]

    @property
    def guests(self) -> int:
        """How many guests have a place."""
        return sum(person.is_guest for person in self.placed)

    @property
    def parties(self) -> list[tuple[Player, int]]:
        """Each player with a place, and how many of their guests have one."""
        return [(player, self.placed.count(Person(player, True))) for player in self.players]

    @property
    def maybe(self) -> list[Player]:
        return self._who_said(Reply.MAYBE)

    @property
    def absent(self) -> list[Player]:
        return self._who_said(Reply.NO)

    @property
    def places_left(self) -> int | None:
        return None if self.plan.limit is None else self.plan.limit - len(self.placed)


def _standing(answers: Iterable[Answer]) -> dict[Player, Answer]:
    """One answer a player. Answers stay with a merged player, so that undoing gives them back.

    Where both had answered, the later answer stands, unless it only repeats the earlier.
    """
    standing: dict[Player, Answer] = {}
    for answer in sorted(answers, key=lambda answer: answer.turn):
        player = answer.player.current
        if player not in standing or standing[player].reply != answer.reply:
            standing[player] = answer
    return standing
