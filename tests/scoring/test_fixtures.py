import datetime as dt
from random import Random

import pytest

from scoring.competitions import Entry, Moment, Played, Terms, winners
from scoring.fixtures import fill

NOON = dt.datetime(2026, 5, 1, 12, tzinfo=dt.UTC)


def at(day, hours=0):
    when = NOON + dt.timedelta(days=day, hours=hours)
    return Moment(when.date(), when)


def terms(size, *, knockout=False, twice=False, pk=1, lengths=(7,), drawn=0, **entries):
    """An entrant is overridden by a keyword such as `seed2`."""
    listed = [entries.get(f"seed{n}", Entry(n)) for n in range(size)]
    return Terms(pk, knockout, twice, lengths, listed, at(0), at(drawn).at)


def won(winner, loser, day=1, hours=0, *, length=7, **facts):
    return Played(f"{winner}-{loser}@{day}", at(day, hours), winner, loser, length, 0, **facts)


def counted(competition, *matches):
    return [each.match for each in fill([competition], matches).fixtures[1] if each.match]


@pytest.mark.parametrize("size", range(2, 65))
def test_a_knockout_of_any_size_takes_one_match_fewer_than_its_entrants(size):
    cup, matches, dice = terms(size, knockout=True, lengths=range(3, 15, 2)), [], Random(size)
    while ready := [each for each in fill([cup], matches).fixtures[1] if each.winner is None]:
        for each in ready:
            if None not in (each.first, each.second):
                pair = dice.sample([each.first, each.second], 2)
                matches.append(won(*pair, length=1 + 2 * each.round))

    [unbeaten] = set(range(size)) - {match.loser for match in matches}
    assert len(matches) == size - 1
    assert winners(cup, fill([cup], matches).fixtures[1]) == [unbeaten]


def test_only_the_first_match_of_the_right_people_length_and_time_counts():
    wrong = [won(0, 1, -1), won(0, 1, 0, -1), won(0, 5), won(0, 1, length=5)]
    friendly = won(0, 1, 2, is_friendly=True)
    assert counted(terms(2), *wrong, friendly, won(1, 0, 3), won(0, 1, 4)) == ["1-0@3"]
    assert counted(terms(2), won(0, 1, 0, 1)) == ["0-1@0"]


def test_a_later_round_takes_only_a_match_that_came_after_both_of_its_feeders():
    cup, semis = terms(4, knockout=True), [won(0, 3, 1), won(1, 2, 3)]
    assert counted(cup, semis[0], won(0, 1, 2), semis[1]) == ["0-3@1", "1-2@3"]
    assert counted(cup, semis[0], won(0, 1, 2, chosen_for=1), semis[1])[2] == "0-1@2"
    assert counted(cup, semis[0], won(0, 1, 2), won(1, 2, 3, chosen_for=1)) == ["0-3@1", "1-2@3"]


def test_a_match_that_fits_two_competitions_fills_neither_until_one_is_taken():
    both = [terms(2), terms(2, knockout=True, pk=2)]
    asked = fill(both, [won(0, 1)])
    assert asked.questions == {"0-1@1": [1, 2]}
    assert [own[0].match for own in asked.fixtures.values()] == ["", ""]

    answered = fill(both, [won(0, 1), won(1, 0, 2, chosen_for=1)])
    assert answered.questions == {}
    assert [own[0].match for own in answered.fixtures.values()] == ["1-0@2", "0-1@1"]


def test_a_back_dated_competition_takes_no_match_from_an_older_one():
    filled = fill([terms(2), terms(2, pk=2, drawn=5)], [won(0, 1)])
    assert [own[0].match for own in filled.fixtures.values()] == ["0-1@1", ""]


def test_two_legs_are_filled_in_order_of_play_without_asking():
    league = terms(2, twice=True)
    assert counted(league, won(0, 1), won(1, 0, 2), won(1, 0, 3)) == ["0-1@1", "1-0@2"]
    assert counted(league, won(0, 1), won(1, 0, 2, chosen_for=1)) == ["0-1@1", "1-0@2"]


def test_a_withdrawal_keeps_earlier_results_and_concedes_the_rest():
    league = terms(3, seed0=Entry(0, withdrew=at(2)))
    fixtures = fill([league], [won(0, 1, 1), won(0, 2, 3), won(1, 2, 4)]).fixtures[1]
    assert {(each.first, each.second): (each.outcome, each.winner) for each in fixtures} == {
        (0, 1): ("played", 0),
        (0, 2): ("withdrawal", 2),
        (1, 2): ("played", 1),
    }
    assert winners(league, fixtures) == [1]


def test_a_round_reached_by_a_withdrawal_takes_no_match_from_before_it():
    cup = terms(3, knockout=True, seed1=Entry(1, withdrew=at(2)))
    assert counted(cup, won(0, 2, 1), won(2, 0, 3)) == ["2-0@3"]


def test_a_late_entrants_matches_count_from_when_they_joined():
    league = terms(3, seed2=Entry(2, joined=at(2)))
    assert counted(league, won(2, 0, 1), won(2, 1, 3)) == ["2-1@3"]


def test_one_player_with_two_entries_has_one_line_or_two_places():
    league = fill([terms(3, seed2=Entry(0))], []).fixtures[1]
    assert [(each.first, each.second) for each in league] == [(0, 1)]
    cup = terms(3, knockout=True, seed2=Entry(0))
    assert winners(cup, fill([cup], [won(0, 1)]).fixtures[1]) == [0]
