"""Seeded histories. The big ones go straight into the tables, since only their size matters."""

import datetime as dt
import random
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import transaction
from django.utils import timezone

from backgammon.models import Game as BackgammonGame
from dailies.models import DailyResult, Puzzle
from groups.access.actors import OPERATOR
from groups.imports.files import File
from groups.models import Group, GroupRow, Membership, Player, Result, Role, User, new_public_id
from groups.nights.models import Game, Play, Seat
from groups.replay.bulk import insert
from groups.replay.recalculation import catch_up_all
from groups.services.groups import create_group
from groups.ui.csv_writer import csv_lines
from groups.writes.players import deal_pieces
from groups.writes.writing import writing
from ladders.models import Standing
from seasons.models import SeasonLine

PLAYERS, GAMES, PLAYS_A_NIGHT = 40, 30, 8


def tables(count: int) -> list[list[int]]:
    """Four of the forty players for each play, in finishing order."""
    dice = random.Random(count)
    return [dice.sample(range(PLAYERS), 4) for _ in range(count)]


def plays_file(count: int, today: dt.date) -> File:
    """Eight plays a night, on every third night up to today."""
    dice = random.Random(1)

    def rows() -> Iterator[tuple[Any, ...]]:
        for number, table in enumerate(tables(count)):
            date = today - dt.timedelta((count - 1 - number) // PLAYS_A_NIGHT * 3)
            game = f"Game {dice.randrange(GAMES)}"
            for place, player in enumerate(table):
                score = 100 - 20 * place - dice.randrange(20)
                yield number, date.isoformat(), game, f"Player {player}", score

    lines = csv_lines(("play", "date", "game", "player", "score"), rows())
    return File("plays.csv", "".join(lines).encode())


def new_group(slug: str, activities: str, owner: User, players: int) -> Group:
    group = create_group(slug, slug, activities=activities.split())
    with writing(group, OPERATOR):
        made = Player.objects.bulk_create(
            Player(group=group, name=f"Player {n}", name_key=f"player {n}") for n in range(players)
        )
        deal_pieces()
        Membership.objects.create(group=group, user=owner, role=Role.OWNER, player=made[0])
    return group


def touch(*groups: Group) -> None:
    """An empty write, after which no part of their pages is cached."""
    for group in groups:
        with writing(group, OPERATOR):
            pass


def add_dailies(group: Group, days: int) -> None:
    """Every player plays all ten puzzles on each day up to today."""
    dice = random.Random(2)
    with writing(group, OPERATOR) as write:
        players = list(Player.objects.values_list("pk", flat=True))
        puzzles = [(p.pk, p.spec.least, p.spec.most or 600) for p in Puzzle.objects.all()]
        rows = (
            (date, player, puzzle, "solved", dice.randint(least, most), 0, "daily", "")
            for date in (group.today() - dt.timedelta(ago) for ago in reversed(range(days)))
            for player in players
            for puzzle, least, most in puzzles
        )
        fields = ["date", "player", "puzzle", "outcome", "figure", "hints", "mode", "grid"]
        _add_results(group, DailyResult, fields, rows)
        write.all_stale()
    catch_up_all(group)


def add_backgammon(group: Group, games: int) -> None:
    dice = random.Random(3)
    with writing(group, OPERATOR) as write:
        players, today = list(Player.objects.values_list("pk", flat=True)), group.today()
        rows = (
            (
                today - dt.timedelta((games - 1 - number) // 100),
                number,
                *dice.sample(players, 2),
                "",
                dice.choices(["single", "gammon", "backgammon"], [75, 23, 2])[0],
                dice.choice([1, 1, 2, 4]),
            )
            for number in range(games)
        )
        fields = ["date", "order", "winner", "loser", "level", "result", "cube"]
        _add_results(group, BackgammonGame, fields, rows)
        write.all_stale()
    catch_up_all(group)


def _add_results(
    group: Group, model: type[Result], fields: list[str], rows: Iterable[tuple[Any, ...]]
) -> None:
    now = timezone.now()
    whole = ((*row, new_public_id(), 1, "", "imported", now) for row in rows)
    insert(group, model, [*fields, "public_id", "version", "token", "source", "recorded_at"], whole)


@transaction.atomic
def add_small_groups(count: int) -> None:
    """Each with four players and a play, and rows in the tables that the home page reads."""
    groups = Group.objects.bulk_create(
        Group(slug=f"other-{n}", name="Other", activities=["nights"]) for n in range(count)
    )
    today = groups[0].today()
    games = Game.objects.bulk_create(Game(group=g, name="Azul", name_key="azul") for g in groups)
    plays = Play.objects.bulk_create(
        Play(group=game.group, game=game, date=today, order=1, scoring="places") for game in games
    )
    seated = [(play, seat) for play in plays for seat in range(4)]
    players = Player.objects.bulk_create(
        Player(group=play.group, name=str(seat), name_key=str(seat)) for play, seat in seated
    )
    rows: list[tuple[type[GroupRow], dict[str, Any]]] = [
        (Standing, {"rating": 1000, "peak": 1000, "peak_on": today, "last_played": today}),
        (SeasonLine, {"start": today}),
    ]
    for model, more in rows:
        model.objects.bulk_create(
            model(group=p.group, **{"player": p, "units": 1, "plays": 1, "wins": 0, **more})
            for p in players
        )
    Seat.objects.bulk_create(
        Seat(group=play.group, play=play, player=player, side=seat, place=seat + 1)
        for (play, seat), player in zip(seated, players, strict=True)
    )
