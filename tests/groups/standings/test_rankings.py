import datetime as dt
import random

import pytest
from django.db.models import Q

from backgammon.models import Standing
from groups.models import Player
from groups.standings.rankings import DatabaseRanking, MemoryRanking

NAMES = "abcdefghi"


def enter(group, ratings):
    """None is a player with no rated game."""
    for name, rating in ratings.items():
        Standing.objects.create(
            group=group,
            player=Player.objects.create(group=group, name=name, name_key=name),
            rating=rating or 1500,
            rated_games=int(rating is not None),
            last_played=dt.date(2026, 1, 1),
            **dict.fromkeys(["points", "games", "wins", "gammons", "rating_was", "points_was"], 0),
        )


def named(rows):
    return [(position, row.player.name) for position, row in rows]


@pytest.mark.parametrize("seed", range(6))
def test_any_stretch_of_any_filter_has_the_positions_of_the_whole(group, seed):
    dice = random.Random(seed)
    ratings = {name: dice.choice([None, 1, 2, 2, 3, 4]) for name in dice.sample(NAMES, len(NAMES))}
    enter(group, ratings)
    whole = [
        (own and 1 + sum((other or 0) > own for other in ratings.values()), name)
        for name, own in sorted(ratings.items(), key=lambda each: (-(each[1] or 0), each[0]))
    ]
    for listed in (NAMES, dice.sample(NAMES, 4)):
        only = Q() if listed == NAMES else Q(player__name__in=listed)
        ranking = DatabaseRanking(Standing.objects.all(), "earned_rating", only)
        expected = [row for row in whole if row[1] in listed]
        assert (len(ranking), named(ranking)) == (len(expected), expected)
        for start in range(len(expected) + 1):
            for stop in (start, start + 1, start + 4):
                assert named(ranking[start:stop]) == expected[start:stop]
        for before, row in enumerate(expected):
            player = Player.objects.get(name=row[1])
            assert (named([ranking.row_of(player)]), ranking.rows_before(player)) == ([row], before)


@pytest.mark.parametrize("kept", ["in memory", "in the database"])
def test_the_head_of_a_table_has_the_reader_once(group, kept):
    enter(group, {"d": 1, "c": 2, "b": 2, "a": 3})
    ranking = (
        MemoryRanking(Standing.objects.all(), lambda row: row.rating)
        if kept == "in memory"
        else DatabaseRanking(Standing.objects.all(), "earned_rating")
    )
    unranked = Player.objects.create(group=group, name="e", name_key="e")
    leaders = [(1, "a"), (2, "b")]
    assert named(ranking.head(Player.objects.get(name="c"), 2)) == [*leaders, (2, "c")]
    for reader in (Player.objects.get(name="b"), unranked, None):
        assert named(ranking.head(reader, 2)) == leaders
