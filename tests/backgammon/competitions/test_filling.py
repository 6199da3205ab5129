from contextlib import suppress
from random import Random

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django_scopes import scope

from backgammon.competitions import queries
from backgammon.competitions.models import Competition, Fixture
from backgammon.competitions.services import choices, entrants, setting_up
from backgammon.inputs import MatchInput
from backgammon.models import Match
from backgammon.services.matches import correct_match, resume_match
from groups.access.actors import OPERATOR
from groups.errors import NeedsConfirming, Refused
from groups.imports.models import Batch
from groups.imports.undoing import undo_import
from groups.models import Group
from groups.services.deleting import delete_named
from groups.services.merges import PlayerMerging
from groups.writes.results import delete_result, restore_result
from tests.backgammon.competitions.factories import (
    FOUR,
    beat,
    champions,
    cup,
    days_ago,
    league,
    player,
    results,
)
from tests.backgammon.factories import game, match, sitting
from tests.helpers import command, import_text

MATCH_FILE = """ 1 point match

 Game 1
 Ann : 0                           Di : 0
  1) 31: 8/5 6/5                   42: 8/4 6/4
      Wins 1 point and the match
"""


def correct(group, stored, winner, loser, *, date=None, games=(), **options):
    entered = MatchInput((winner, loser), 5, sitting(group, games, (5, 0), date or stored.date))
    correct_match(stored, entered, version=None, by=OPERATOR, **options)


def question(call):
    with pytest.raises(NeedsConfirming) as asked:
        call(False)
    return asked.value


@pytest.fixture
def won_cup(group):
    made = cup(group, starts_on=days_ago(group, 9))
    made.semi = beat(group, "Ann", "Di", date=days_ago(group, 5))
    beat(group, "Cy", "Bo", date=days_ago(group, 4))
    made.final = beat(group, "Cy", "Ann", date=days_ago(group, 3))
    assert champions(made) == ["Cy"]
    return made


def test_on_its_first_day_only_matches_recorded_since_the_start_count_unless_chosen(group):
    earlier = beat(group, "Di", "Ann")
    made = cup(group)
    beat(group, "Bo", "Cy")
    assert results(made) == [("Ann", "Di", None), ("Bo", "Cy", "Bo"), (None, "Bo", None)]

    choices.choose(earlier, made.public_id, by=OPERATOR)
    beat(group, "Di", "Bo")
    assert champions(made) == ["Di"]


def test_an_unfinished_match_counts_once_it_is_finished(group):
    made = cup(group, FOUR[:2])
    begun = match(group, 5, score=(2, 3))
    assert champions(made) == []
    resume_match(begun, sitting(group, score=(5, 3)), version=None, by=OPERATOR)
    assert champions(made) == ["Ann"]


def test_a_match_marked_as_not_for_it_gives_way_to_the_next(group):
    made = cup(group, FOUR[:2])
    first, _ = beat(group, "Ann", "Bo"), beat(group, "Bo", "Ann")
    choices.choose(first, choices.NO_COMPETITION, by=OPERATOR)
    assert champions(made) == ["Bo"]
    choices.choose(first, choices.AUTOMATIC, by=OPERATOR)
    assert champions(made) == ["Ann"]


def test_deleting_a_competition_frees_its_matches_and_restoring_it_takes_them_back(group):
    one, other = cup(group, FOUR[:2]), league(group, FOUR[:2])
    choices.choose(beat(group, "Ann", "Bo"), one.public_id, by=OPERATOR)
    setting_up.set_deleted(one, deleted=True, by=OPERATOR)
    assert (champions(one), champions(other)) == ([], ["Ann"])
    setting_up.set_deleted(one, deleted=False, by=OPERATOR)
    assert (champions(one), champions(other)) == (["Ann"], [])


@pytest.mark.parametrize(
    "change",
    [
        lambda g, semi, yes: delete_result(semi, by=OPERATOR, confirmed=yes),
        lambda g, semi, yes: correct(g, semi, "Di", "Ann", confirmed=yes),
        lambda g, semi, yes: correct(g, semi, "Ann", "Di", date=g.today(), confirmed=yes),
        lambda g, semi, yes: correct(g, semi, "Di", "Ann", games=[0], confirmed=yes),
        lambda g, semi, yes: choices.choose(semi, "none", by=OPERATOR, confirmed=yes),
        lambda g, semi, yes: beat(g, "Di", "Ann", date=days_ago(g, 6), confirmed=yes),
    ],
    ids=["delete", "winner", "date", "two warnings", "not for it", "an earlier match"],
)
def test_a_change_that_later_rounds_depend_on_asks_first(group, won_cup, change):
    asked = question(lambda yes: change(group, won_cup.semi, yes))
    assert "A later round of The Cup depends on this. Final: Ann v Cy" in str(asked)
    assert champions(won_cup) == ["Cy"]

    change(group, won_cup.semi, asked.key)
    assert champions(won_cup) == []


def test_a_change_that_no_later_round_depends_on_does_not_ask(group, won_cup):
    correct(group, won_cup.semi, "Ann", "Di", date=days_ago(group, 4), confirmed=False)
    correct(group, won_cup.final, "Ann", "Cy", confirmed=False)
    assert champions(won_cup) == ["Ann"]
    delete_result(won_cup.final, by=OPERATOR, confirmed=False)
    assert champions(won_cup) == []


def test_an_imported_match_counts_and_undoing_the_import_asks_about_later_rounds(group):
    made = cup(group, length=1)
    import_text(group, MATCH_FILE, "match.mat", date=group.today())
    beat(group, "Bo", "Cy", length=1)
    beat(group, "Ann", "Bo", length=1)
    assert champions(made) == ["Ann"]

    asked = question(lambda yes: undo_import(Batch.objects.get(), by=OPERATOR, confirmed=yes))
    assert "Final: Ann v Bo" in str(asked)
    undo_import(Batch.objects.get(), by=OPERATOR, confirmed=asked.key)
    assert results(made) == [("Ann", "Di", None), ("Bo", "Cy", "Bo"), (None, "Bo", None)]


@pytest.mark.parametrize(("source", "target"), [("Annie", "Ann"), ("Ann", "Annie")])
def test_a_merge_brings_a_players_matches_in_and_undoing_it_takes_them_out(group, source, target):
    made = league(group, FOUR[:2])
    beat(group, "Annie", "Bo")
    merge = PlayerMerging().merge(player(source), player(target), by=OPERATOR, confirmed=False)
    assert results(made) == [(target, "Bo", target)]
    PlayerMerging().undo(merge, by=OPERATOR)
    assert results(made) == [("Ann", "Bo", None)]


def test_merging_two_entrants_asks_first(group):
    made = league(group, FOUR[:3])
    beat(group, "Cy", "Bo")

    def merge(yes):
        PlayerMerging().merge(player("Cy"), player("Ann"), by=OPERATOR, confirmed=yes)

    asked = question(merge)
    assert "Ann will be entered twice in The League" in str(asked)
    merge(asked.key)
    assert results(made) == [("Ann", "Bo", "Ann")]


@pytest.mark.parametrize(
    ("make", "names", "effect"),
    [
        (cup, FOUR[:2], "(Final), so Ann will win that with a walkover. That will finish The Cup"),
        (cup, ["Ann", "Cy", "Di", "Bo"], "(Semi-final), so Ann will win that with a walkover."),
        (cup, FOUR, "If the two places meet, that fixture will be a walkover."),
        (league, FOUR[:3], "That will finish The League, won by Cy."),
    ],
)
def test_a_merge_says_what_it_will_decide(group, make, names, effect):
    made = make(group, names)
    beat(group, "Cy", "Ann")

    def merge(yes):
        PlayerMerging().merge(player("Bo"), player("Ann"), by=OPERATOR, confirmed=yes)

    asked = question(merge)
    assert effect in str(asked)
    merge(asked.key)
    assert ("will finish" in str(asked)) == bool(champions(made))


@pytest.mark.parametrize(
    "change",
    [
        lambda first, yes: choices.choose(first, "none", by=OPERATOR, confirmed=yes),
        lambda first, yes: delete_result(first, by=OPERATOR, confirmed=yes),
    ],
    ids=["no competition", "delete"],
)
def test_a_change_that_makes_a_question_of_another_match_asks_first(group, change):
    one, other = (league(group, FOUR[:2], name=name) for name in ("L1", "L2"))
    choices.choose(first := beat(group, "Ann", "Bo"), one.public_id, by=OPERATOR)
    beat(group, "Bo", "Ann")
    asked = question(lambda yes: change(first, yes))
    assert "counts for L2 now. It will fit L1 and L2, and count for none" in str(asked)
    assert champions(other) == ["Bo"]
    change(first, asked.key)
    assert champions(other) == []


def test_a_change_that_moves_another_match_asks_first(group):
    one = league(group, FOUR[:2], name="L1")
    first, _ = beat(group, "Ann", "Bo"), beat(group, "Bo", "Ann")
    other = league(group, FOUR[:2], name="L2", starts_on=days_ago(group, 1))
    asked = question(lambda yes: delete_result(first, by=OPERATOR, confirmed=yes))
    assert "counts for L2 now. It will count for L1 instead." in str(asked)
    delete_result(first, by=OPERATOR, confirmed=asked.key)
    assert (champions(one), champions(other)) == (["Bo"], [])


def test_an_entrant_cannot_be_deleted_until_the_competition_is(group):
    made = cup(group)
    with pytest.raises(Refused, match="Di is entered in The Cup"):
        delete_named(player("Di"), PlayerMerging(), by=OPERATOR)
    setting_up.set_deleted(made, deleted=True, by=OPERATOR)
    delete_named(player("Di"), PlayerMerging(), by=OPERATOR)
    assert not Competition.objects.exists()


def test_the_check_finds_a_wrong_fixture_and_recalculating_mends_it(group, won_cup):
    Fixture.objects.filter(round=2).update(winner=player("Ann"))
    with pytest.raises(CommandError, match="fixtures: 1 wrong"):
        command("recalculate", group.slug, "--check")
    command("recalculate", group.slug)
    assert results(won_cup)[-1] == ("Ann", "Cy", "Cy")


def test_with_no_competition_a_game_costs_no_more_queries_and_a_match_one(group):
    with CaptureQueriesContext(connection) as made:
        game(group)
        beat(group, "Ann", "Bo", confirmed=False)
    assert sum("competitions_" in query["sql"] for query in made) == 1


def test_a_group_takes_its_competitions_with_it(group, won_cup, tmp_path):
    table = league(group, FOUR[:3], twice=True)
    entrants.enter(table, ["Di"], by=OPERATOR)
    choices.choose(won_cup.final, "none", by=OPERATOR)
    beat(group, "Di", "Bo")
    entrants.take_out(table, player("Bo"), by=OPERATOR)
    before = [results(each) for each in (won_cup, table)]
    command("export_group", group.slug, tmp_path / "club.json")
    command("import_group", tmp_path / "club.json", "--slug", "moved")
    with scope(group=Group.objects.get(slug="moved")):
        assert [results(each) for each in queries.competitions().order_by("pk")] == before


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_the_tables_equal_a_replay(group, seed):
    dice, names, merges = Random(seed), [*FOUR, "Ed"], []
    start = days_ago(group, 1)
    both = [cup(group, names, starts_on=start), league(group, twice=True, starts_on=start)]

    def a_match():
        return dice.choice([*Match.objects.order_by("pk")])

    def two():
        return dice.sample(names, 2)

    steps = [
        *[lambda: beat(group, *two())] * 6,
        lambda: beat(group, *two(), date=start),
        lambda: correct(group, a_match(), *two()),
        lambda: delete_result(a_match(), by=OPERATOR),
        lambda: restore_result(a_match(), by=OPERATOR),
        *[lambda: choices.choose(a_match(), dice.choice(both).public_id, by=OPERATOR)] * 2,
        lambda: choices.give_walkover(dice.choice(both), *map(player, two()), by=OPERATOR),
        lambda: entrants.take_out(dice.choice(both), player(two()[0]), by=OPERATOR),
        lambda: entrants.reinstate(dice.choice(both), player(two()[0]), by=OPERATOR),
        lambda: entrants.enter(both[1], ["Ed"], by=OPERATOR),
        lambda: merges.append(PlayerMerging().merge(*map(player, two()), by=OPERATOR)),
        lambda: merges and PlayerMerging().undo(merges.pop(), by=OPERATOR),
    ]
    beat(group, *two())
    for _ in range(30):
        with suppress(Refused):
            dice.choice(steps)()
        results(both[0])
        used = list(Fixture.objects.exclude(match="").values_list("match", flat=True))
        assert len(used) == len(set(used))
    assert used
