import datetime as dt
import random
from collections import Counter

import pytest

from badges.models import Award
from groups.access.actors import OPERATOR
from groups.nights import queries
from groups.writes.results import delete_result, restore_result
from ladders.models import Outcome
from scoring.badges import BADGES
from scoring.plays import Scoring
from scoring.seasons import Schedule
from seasons.services import change_schedule
from tests.groups.nights.factories import play
from tests.helpers import board, column, import_text

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


def held(group):
    return column(board(group, "badges"), "badges")


def awards():
    rows = Award.objects.values_list("player__name", "slug", "date", "play")
    return sorted(rows)


def by_the_book(today):
    """Every award, worked out the slow way from the plays, with none of the replay's code."""
    went_in = {(o.play_id, o.player_id): o.rating_before for o in Outcome.objects.all()}
    counting = [
        (each, seats)
        for each in queries.with_seats(queries.plays())
        if each.rated and len(seats := each.seat_list()) > 1
    ]
    found = {}

    def reach(name, counts, date, play_id):
        for badge in BADGES:
            if counts.get(badge.family, 0) >= badge.milestone:
                found.setdefault((name, badge.slug), (date, play_id))

    for name in NAMES:
        so_far = []
        for each, seats in counting:
            for me in (seat for seat in seats if seat.name == name):
                below = [seat for seat in seats if seat.place > me.place]
                rating = {s: went_in.get((each.pk, s.player_id), 1000) for s in seats}
                won = me.place == 1 and bool(below)
                above_me = sum(seat.place < me.place for seat in seats)
                so_far.append(
                    {
                        "play": each,
                        "run": "W" if won else "L" if len({s.place for s in seats}) > 1 else "",
                        "upset": won and any(rating[s] - rating[me] >= 100 for s in below),
                        "spoon": above_me == len(seats) - 1 and len({s.side for s in seats}) > 3,
                    }
                )
                runs = "".join(one["run"] for one in so_far)
                counts = {
                    "plays": len(so_far),
                    "wins": runs.count("W"),
                    "streak": max(map(len, runs.split("L"))),
                    "games": len({one["play"].game_id for one in so_far}),
                    "nights": len({one["play"].date for one in so_far}),
                    "upsets": sum(one["upset"] for one in so_far),
                    "spoon": sum(one["spoon"] for one in so_far),
                }
                reach(name, counts, each.date, each.pk)

    honours = {name: Counter() for name in NAMES}
    for month in sorted({each.date.replace(day=1) for each, _ in counting}):
        last_day = (month + dt.timedelta(31)).replace(day=1) - dt.timedelta(1)
        if last_day < today:
            season = [pair for pair in counting if month <= pair[0].date <= last_day]
            for name, family in titles_in(season):
                honours[name][family] += 1
                reach(name, honours[name], last_day, None)
    return sorted((*key, *earned) for key, earned in found.items())


def titles_in(season):
    def best(plays, merit):
        points, wins = Counter(), Counter()
        for _, seats in plays:
            for seat in (seat for seat in seats if seat.player):
                beaten = sum(other.place > seat.place for other in seats)
                points[seat.name] += 1 + beaten
                wins[seat.name] += seat.place == 1 and beaten > 0
        merits = {name: merit(points[name], wins[name]) for name in points}
        return [n for n in merits if wins.total() and merits[n] == max(merits.values())]

    yield from ((name, "seasons") for name in best(season, lambda points, wins: (points, wins)))
    for game in {each.game_id for each, _ in season}:
        plays = [pair for pair in season if pair[0].game_id == game]
        if len(plays) > 3:
            yield from ((name, "champion") for name in best(plays, lambda p, w: (w, p)))


def a_table(dice, best_first):
    """Mostly in order of skill, with guests, ties, teams and the odd player alone."""
    names = dice.sample([*NAMES, "Guest"], dice.choice([1, 2, 2, 3, 4, 5, 6]))
    if dice.random() < 0.8:
        names.sort(reverse=not best_first)
    if dice.random() < 0.1:
        return "=".join(names)
    return "".join(name + dice.choice("      =+") for name in names)[:-1]


@pytest.mark.parametrize("seed", range(3))
def test_resumed_and_whole_replays_agree_with_the_book(group, time_machine, seed):
    dice, now = random.Random(seed), dt.datetime(2025, 1, 1, 20, tzinfo=dt.UTC)
    change_schedule(group, Schedule.MONTHLY, by=OPERATOR)
    board(group, "badges")
    plays = []
    for number in range(70):
        now += dt.timedelta(dice.choice([0, 0, 1, 7]))
        time_machine.move_to(now)
        game, rated = dice.choice("AAAAABBCDEF"), dice.random() < 0.95
        plays.append(play(group, a_table(dice, number < 45), game=game, rated=rated))

    # No season has rolled over yet, so these all came by the short case.
    resumed = awards()
    assert resumed == [award for award in by_the_book(group.today()) if award[3]]

    for each in dice.sample(plays, 6):
        delete_result(each, by=OPERATOR)
    board(group, "badges")
    assert awards() == by_the_book(group.today()) != resumed


def test_all_twenty_five_can_be_earned(group):
    rows = ["play,date,game,player,place"]
    for number in range(320):
        date = dt.date(2020, 1, 1) + dt.timedelta(number * 5)
        # Ann collects spoons, and then beats people whose ratings are far above hers.
        order = ["Bo", "Cy", "Di", "Ann"] if number < 120 else ["Ann", f"New{number}"]
        order = ["Ed", "Bo", "Ann"] if number % 2 and number > 150 else order
        game = f"Game {number}" if number % 3 == 0 else "Azul"
        rows += [f"{number},{date},{game},{name},{n}" for n, name in enumerate(order, start=1)]
    import_text(group, "\n".join(rows))

    assert {slug for slugs in held(group).values() for slug in slugs} == {b.slug for b in BADGES}


def test_a_streak_passes_over_co_op_and_all_tied_plays(group):
    play(group, "Ann Bo")
    play(group, "Ann=Bo")
    play(group, "Ann Bo")
    play(group, "Ann Bo", scoring=Scoring.CO_OP_LOST)
    play(group, "Bo Ann", rated=False)
    assert "streak-3" not in held(group)["Ann"]

    third = play(group, "Ann Bo")
    assert Award.objects.get(slug="streak-3").play == third


def test_a_second_streak_earns_nothing_until_a_correction_withdraws_the_first(group):
    plays = [play(group, order) for order in ["Ann Bo"] * 3 + ["Bo Ann"] + ["Ann Bo"] * 3]
    assert Award.objects.get(slug="streak-3").play == plays[2]

    delete_result(plays[0], by=OPERATOR)
    held(group)
    assert Award.objects.get(slug="streak-3").play == plays[6]

    delete_result(plays[6], by=OPERATOR)
    assert "streak-3" not in held(group)["Ann"]

    restore_result(plays[0], by=OPERATOR)
    assert held(group)["Ann"] == ["plays-1", "wins-1", "streak-3"]


def test_the_board_leaves_out_guests_and_those_with_no_play_that_counts(group):
    play(group, "Guest Zoë ann")
    play(group, "Cy")

    assert board(group, "badges") == [
        {"player": "ann", "badges": ["plays-1"]},
        {"player": "Zoë", "badges": ["plays-1"]},
    ]
