"""The demo group's game nights: invented plays, up to this week."""

import datetime as dt
import random
from collections.abc import Iterator, Sequence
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


class DemoGame(NamedTuple):
    """A game of the demo's, with what is needed to invent plausible plays of it."""

    name: str
    scoring: Scoring
    complexity: str
    per_player: str
    seats: tuple[int, int]
    typical_score: int = 0


# Favourites first: each is played less often than the one before.
GAMES = (
    DemoGame("Azul", Scoring.HIGHEST, "1.8", "1", (2, 4), 68),
    DemoGame("Wingspan", Scoring.HIGHEST, "2.5", "1", (4, 5), 82),
    DemoGame("6 nimmt!", Scoring.LOWEST, "1.2", "0.5", (5, 7), 42),
    DemoGame("Cascadia", Scoring.HIGHEST, "1.8", "1", (4, 4), 91),
    DemoGame("Skull", Scoring.WINNER_ONLY, "1.1", "0.5", (4, 6)),
    DemoGame("Brass: Birmingham", Scoring.HIGHEST, "3.9", "2", (4, 4), 135),
    DemoGame("Codenames", Scoring.WINNER_ONLY, "1.3", "0.5", (5, 7)),
    DemoGame("Heat", Scoring.PLACES, "2.2", "1", (5, 6)),
    DemoGame("Pandemic", Scoring.CO_OP_WON, "2.4", "1", (3, 4)),
    DemoGame("Ticket to Ride", Scoring.HIGHEST, "1.8", "1", (4, 5), 104),
    DemoGame("Patchwork", Scoring.HIGHEST, "1.6", "1", (2, 2), 18),
    DemoGame("Scythe", Scoring.HIGHEST, "3.5", "2", (4, 5), 61),
)


def add_history(group: Group) -> None:
    import_rows(group, "game-nights.csv", COLUMNS, invented_rows(group.today()))


def invented_rows(
    today: dt.date,
    names: Sequence[str] = REGULARS,
    games: Sequence[DemoGame] = GAMES,
    weeks: int = WEEKS,
) -> Iterator[tuple[str | int | Decimal | None, ...]]:
    rng = random.Random(4)  # noqa: S311
    skill = {name: rng.gauss(0, 0.55) for name in names}
    for week in reversed(range(weeks)):
        date = today - dt.timedelta(weeks=week)
        here = [name for n, name in enumerate(names) if rng.random() < 0.92 - n * 0.05]
        here += [GUEST] * (rng.random() < 0.2 or len(here) < 4)
        for number in range(rng.randint(3, 5)):
            game = rng.choices(games, [1 / (n + 2) for n in range(len(games))])[0]
            table = rng.sample(here, min(rng.randint(*game.seats), len(here)))
            performance = {name: rng.gauss(skill.get(name, -0.3), 1) for name in table}
            scoring = Scoring.CO_OP_LOST if game.scoring.co_op and week % 3 == 0 else game.scoring
            for name in table:
                yield (
                    *(f"{week}-{number}", date.isoformat(), game.name, name),
                    *_result(game, performance, name),
                    *(scoring.value, game.complexity, game.per_player),
                )


def _result(
    game: DemoGame, performance: dict[str, float], name: str
) -> tuple[int | str | None, ...]:
    """A seat's score, place, winner flag and team."""
    order = sorted(performance, key=performance.__getitem__, reverse=True)
    if game.scoring.by_score:
        direction = 1 if game.scoring is Scoring.HIGHEST else -2
        return (
            max(0, int(game.typical_score * (1 + direction * performance[name] / 7))),
            None,
            None,
            "",
        )
    if game.name == "Codenames":
        side = {each: ("Red", "Blue")[n % 2] for n, each in enumerate(performance)}
        return None, None, side[name] == side[order[0]], side[name]
    if game.scoring is Scoring.WINNER_ONLY:
        return None, None, name == order[0], ""
    return None, order.index(name) + 1 if game.scoring is Scoring.PLACES else None, None, ""
