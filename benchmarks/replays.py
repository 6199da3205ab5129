"""The engines and the recalculations."""

import subprocess
import sys
from decimal import Decimal
from functools import partial
from itertools import cycle

from django_scopes import scope
from openskill.models import PlackettLuce

from benchmarks import data, report
from benchmarks.browser import fastest
from dailies.services.rules import change_rules
from groups.access.actors import OPERATOR
from groups.models import Group
from groups.nights import queries
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.services.plays import correct_play
from groups.replay.recalculation import catch_up_all
from groups.services.groups import create_group
from groups.writes.writing import writing
from scoring.dailies import Scale
from scoring.finishes import finish
from scoring.plays import Entry, Scoring
from scoring.rating import START, rate

TABLES = data.tables(10_000)
# One and a half times the peer, and a quarter more for the sake of plain code.
REPLAY_LIMIT = 1.5 * 1.25
# Run in a process of its own, since a child starts with its parent's memory on record.
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def peer() -> None:
    model = PlackettLuce()
    ratings = [model.rating() for _ in range(data.PLAYERS)]
    for table in TABLES:
        rated = model.rate([[ratings[player]] for player in table])
        for player, (rating,) in zip(table, rated, strict=True):
            ratings[player] = rating


def engine() -> None:
    ratings = [START] * data.PLAYERS
    for table in TABLES:
        rated = rate(finish((1, 2, 3, 4)), [ratings[player] for player in table])
        for player, change in zip(table, rated.changes if rated else (), strict=True):
            ratings[player] += change


def game_nights(group: Group) -> None:
    with scope(group=group):
        oldest = queries.plays()[0]
        names = [seat.name for seat in oldest.seat_list()]
    # One player gives way to another, so that both their whole histories are renumbered.
    absent = next(f"Player {n}" for n in range(data.PLAYERS) if f"Player {n}" not in names)
    orders = cycle([[absent, *names[:0:-1]], names])

    def correct() -> None:
        seats = tuple(
            SeatInput(name, Entry(place=Decimal(n))) for n, name in enumerate(next(orders), 1)
        )
        record = PlayInput("", oldest.date, GameInput(oldest.game.name), seats, Scoring.PLACES)
        correct_play(oldest, record, version=None, by=OPERATOR)
        catch_up_all(group)

    create_group("empty", "No results", activities=group.activities)
    manage = [sys.executable, "manage.py"]
    command = [*manage, "recalculate", group.slug]
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    base, ours, corrected, commanded, starting = fastest(
        peer,
        engine,
        correct,
        lambda: run(command),
        lambda: run([*manage, "recalculate", "empty"]),
        rounds=15,
    )
    report.ratio("Rating engine, 10,000 plays", ours, "peer", base, 1 / 3)
    report.ratio("Correct the oldest play and recalculate", corrected, "peer", base, REPLAY_LIMIT)
    report.ratio(
        "`recalculate`, less its start-up", commanded - starting, "peer", base, REPLAY_LIMIT
    )
    report.ratio("`recalculate`, with its start-up", commanded, "peer", base, REPLAY_LIMIT)
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, *command]))
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    report.row(
        "`recalculate`, peak memory", f"{megabytes:.0f} MB", "", "", "250 MB", megabytes < 250
    )


def change_of_scale(large: Group, small: Group) -> None:
    scales = {group: cycle([Scale.STRETCHED, Scale.HALF_POINT]) for group in (large, small)}

    def change(group: Group) -> None:
        change_rules(group, scale=next(scales[group]), by=OPERATOR)
        catch_up_all(group)

    time, base = fastest(partial(change, large), partial(change, small), rounds=5)
    report.ratio("Change scale, 365,000 daily results", time, "a tenth", base, 12)


def backgammon(large: Group, small: Group) -> None:
    def recalculate(group: Group) -> None:
        with writing(group, OPERATOR) as write:
            write.all_stale()
        catch_up_all(group)

    works = partial(recalculate, large), partial(recalculate, small)
    time, base = fastest(*works, rounds=7)
    report.ratio("Recalculate 100,000 backgammon games", time, "a tenth", base, 12)
