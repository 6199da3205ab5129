"""Whatever is done, in whatever order, the tables are those of a plain replay written here."""

import datetime as dt
from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import pytest

from backgammon.inputs import GameInput, side_named
from backgammon.models import MatchStanding
from backgammon.services.games import correct_game
from backgammon.services.matches import resume_match
from groups.access.actors import OPERATOR
from groups.writes.results import delete_result, restore_result
from scoring.backgammon import Result
from tests.backgammon.factories import game, match, sitting
from tests.helpers import board, column

PEOPLE = ["Ann", "Bo", "Cy"]
COMPUTERS = {"Computer (Easy)": Fraction(1, 2), "Computer (Hard)": Fraction(3, 2)}
SIZES = {"single": 1, "gammon": 2, "backgammon": 3}


def replay(games):
    ratings, played, points = defaultdict(lambda: 1500), Counter(), Counter()
    for winner, loser, result, cube, hints in games:
        stake = SIZES[result] * cube * COMPUTERS.get(winner, COMPUTERS.get(loser, 1))
        for name, sign, used in zip((winner, loser), (1, -1), hints, strict=True):
            tenths = 0 if used is None else -min(used, 5) or 1
            size = stake * Fraction(10 + sign * tenths, 10)
            points[name] += sign * max(1, int(size + Fraction(1, 2)))
        if winner in PEOPLE and loser in PEOPLE:
            chance = 1 / (1 + 10 ** ((ratings[loser] - ratings[winner]) / 400))
            share = (SIZES[result] + 1) / 2 * (1 - min(0.982, max(0.018, chance)))
            for name, sign in ((winner, 1), (loser, -1)):
                ratings[name] += sign * share * (32 if played[name] < 20 else 16)
                played[name] += 1
    names = points.keys() & PEOPLE
    return {name: ratings[name] for name in names}, {name: points[name] for name in names}


def replay_matches(matches):
    ratings, experience = defaultdict(lambda: 1500), Counter()
    for winner, loser in matches:
        chance = 1 / (1 + 10 ** ((ratings[loser] - ratings[winner]) * 3**0.5 / 2000))
        for name, sign in ((winner, 1), (loser, -1)):
            ratings[name] += sign * 4 * (5 - experience[name] / 100) * 3**0.5 * (1 - chance)
            experience[name] += 3
    return dict(ratings)


class Club:
    """Does things at random, and keeps its own list of what should count."""

    def __init__(self, group, seed):
        self.group, self.dice, self.moment = group, Random(seed), 0
        self.games, self.matches, self.deleted, self.unfinished = {}, {}, set(), []

    def when(self, date=None):
        self.moment += 1
        ago = 40 - self.moment // 5 + self.dice.choice([0, 0, 0, 1, 3])
        return date or self.group.today() - dt.timedelta(ago), self.moment

    def facts(self):
        pair = self.dice.sample(PEOPLE, 2)
        if self.dice.random() < 0.2:
            pair[self.dice.randrange(2)] = self.dice.choice(list(COMPUTERS))
        hints = self.dice.choices([None, 0, 2, 7], k=2)
        return *pair, self.dice.choice(list(SIZES)), self.dice.choice([1, 2, 16]), hints

    def record(self):
        when, facts = self.when(), self.facts()
        saved = game(self.group, *facts[:4], hints=facts[4], date=when[0])
        self.games[saved] = [(when, facts)]

    def correct(self):
        alone = [each for each in self.games if each.noun == "game" and each not in self.deleted]
        for saved in self.dice.sample(alone, min(1, len(alone))):
            [(was, _)], when, facts = self.games[saved], self.when(), self.facts()
            sides = map(side_named, facts[:2], facts[4])
            entered = GameInput(when[0], *sides, Result(facts[2]), facts[3])
            correct_game(saved, entered, version=None, by=OPERATOR)
            self.games[saved] = [(was if was[0] == when[0] else when, facts)]

    def begin_match(self):
        when, pair = self.when(), self.dice.sample(PEOPLE, 2)
        saved = match(self.group, 3, [0], players=pair, date=when[0])
        self.games[saved] = [(when, (*pair, "single", 1, (None, None)))]
        self.unfinished.append((saved, pair[::-1]))

    def finish_match(self):
        if self.unfinished and self.unfinished[0][0] not in self.deleted:
            saved, pair = self.unfinished.pop(0)
            when = self.when(max(saved.date, self.when()[0]))
            rest = sitting(self.group, [(1, "gammon", 2)], date=when[0])
            resume_match(saved, rest, version=None, by=OPERATOR)
            self.games[saved].append((when, (*pair, "gammon", 2, (None, None))))
            self.matches[saved] = [(when, pair)]

    def score_match(self):
        when, pair = self.when(), self.dice.sample(PEOPLE, 2)
        saved = match(self.group, 3, score=(3, 1), players=pair, date=when[0])
        self.games[saved], self.matches[saved] = [], [(when, pair)]

    def delete_or_restore(self):
        for saved in self.dice.sample(list(self.games)[:6], min(1, len(self.games))):
            (restore_result if saved in self.deleted else delete_result)(saved, by=OPERATOR)
            self.deleted ^= {saved}

    def counting(self, results):
        kept = [each for saved in results if saved not in self.deleted for each in results[saved]]
        return [facts for _, facts in sorted(kept)]


@pytest.mark.parametrize("seed", range(2))
def test_any_history_gives_the_tables_of_a_plain_replay(group, seed):
    club = Club(group, seed)
    actions = [club.correct, club.begin_match, club.finish_match, club.score_match]
    for action in club.dice.choices([*[club.record] * 6, *actions, club.delete_or_restore], k=70):
        action()
        rows = board(group, "backgammon")
        ratings, points = replay(club.counting(club.games))
        assert column(rows, "rating") == pytest.approx(ratings, abs=1e-9)
        assert column(rows, "points") == points
    assert max(column(rows, "rated_games").values()) > 20
    stored = dict(MatchStanding.objects.values_list("player__name", "rating"))
    assert stored == pytest.approx(replay_matches(club.counting(club.matches)), abs=1e-9)
