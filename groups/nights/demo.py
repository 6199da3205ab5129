"""An invented club's game nights, which always end this week."""

import datetime as dt
import random
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from groups.models import Group
from groups.names import GUEST
from groups.services.demo import REGULARS, import_rows
from scoring.plays import Scoring

WEEKS = 66
COLUMNS = (
    *("play", "date", "game", "player", "score", "place", "winner", "team"),
    *("scoring", "complexity", "points_per_player"),
)


class Box(NamedTuple):
    name: str
    scoring: Scoring
    complexity: str
    per_player: str
    seats: tuple[int, int]
    typical_score: int = 0


# Favourites first: each is played less often than the one before.
SHELF = (
    Box("Azul", Scoring.HIGHEST, "1.8", "1", (2, 4), 68),
    Box("Wingspan", Scoring.HIGHEST, "2.5", "1", (4, 5), 82),
    Box("6 nimmt!", Scoring.LOWEST, "1.2", "0.5", (5, 7), 42),
    Box("Cascadia", Scoring.HIGHEST, "1.8", "1", (4, 4), 91),
    Box("Skull", Scoring.WINNER_ONLY, "1.1", "0.5", (4, 6)),
    Box("Brass: Birmingham", Scoring.HIGHEST, "3.9", "2", (4, 4), 135),
    Box("Codenames", Scoring.WINNER_ONLY, "1.3", "0.5", (5, 7)),
    Box("Heat", Scoring.PLACES, "2.2", "1", (5, 6)),
    Box("Pandemic", Scoring.CO_OP_WON, "2.4", "1", (3, 4)),
    Box("Ticket to Ride", Scoring.HIGHEST, "1.8", "1", (4, 5), 104),
    Box("Patchwork", Scoring.HIGHEST, "1.6", "1", (2, 2), 18),
    Box("Scythe", Scoring.HIGHEST, "3.5", "2", (4, 5), 61),
)


def add_history(group: Group) -> None:
    import_rows(group, "game-nights.csv", COLUMNS, _rows(group.today()))


def _rows(today: dt.date) -> Iterator[tuple[str | int | Decimal | None, ...]]:
    dice = random.Random(4)  # noqa: S311
    skill = {name: dice.gauss(0, 0.55) for name in REGULARS}
    for week in reversed(range(WEEKS)):
        date = today - dt.timedelta(weeks=week)
        here = [name for n, name in enumerate(REGULARS) if dice.random() < 0.92 - n * 0.05]
        here += [GUEST] * (dice.random() < 0.2 or len(here) < 4)
        for number in range(dice.randint(3, 5)):
            box = dice.choices(SHELF, [1 / (n + 2) for n in range(len(SHELF))])[0]
            table = dice.sample(here, min(dice.randint(*box.seats), len(here)))
            form = {name: dice.gauss(skill.get(name, -0.3), 1) for name in table}
            scoring = Scoring.CO_OP_LOST if box.scoring.co_op and week % 3 == 0 else box.scoring
            for name in table:
                yield (
                    *(f"{week}-{number}", date.isoformat(), box.name, name),
                    *_result(box, form, name),
                    *(scoring.value, box.complexity, box.per_player),
                )


def _result(box: Box, form: dict[str, float], name: str) -> tuple[int | str | None, ...]:
    """A seat's score, place, winner flag and team."""
    order = sorted(form, key=form.__getitem__, reverse=True)
    if box.scoring.by_score:
        direction = 1 if box.scoring is Scoring.HIGHEST else -2
        return max(0, int(box.typical_score * (1 + direction * form[name] / 7))), None, None, ""
    if box.name == "Codenames":
        side = {each: ("Red", "Blue")[n % 2] for n, each in enumerate(form)}
        return None, None, side[name] == side[order[0]], side[name]
    if box.scoring is Scoring.WINNER_ONLY:
        return None, None, name == order[0], ""
    return None, order.index(name) + 1 if box.scoring is Scoring.PLACES else None, None, ""
