import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from backgammon import queries
from backgammon.inputs import GameInput, MatchInput, Side
from backgammon.models import Game, Match, MatchStanding
from backgammon.services.games import correct_game
from backgammon.services.matches import correct_match, resume_match
from groups.access.actors import OPERATOR, Actor
from groups.errors import Conflict, NeedsConfirming, Refused
from groups.models import Player, Progress
from groups.queries import change_log
from groups.services.flags import raise_flag
from groups.services.merges import PlayerMerging
from groups.writes.change_log import with_descriptions
from groups.writes.results import delete_result, restore_result
from scoring.backgammon import Result
from tests.backgammon.factories import game, match, sitting
from tests.helpers import board, column, import_text

DAY = dt.timedelta(days=1)


def points(group):
    return column(board(group, "backgammon"), "points")


def match_ratings(group):
    board(group, "backgammon")
    return {own.player.name: round(own.rating, 2) for own in MatchStanding.objects.all()}


def test_a_game_moves_points_and_ratings_within_the_write(group):
    game(group, "Ann", "Bo", "gammon", 4, hints=(0, 2))
    game(group, "Cy", "Computer (Expert)", "gammon", 4, hints=(2, None))
    assert not Progress.objects.filter(stale_from__isnull=False).exists()
    assert [tuple(row.values()) for row in board(group, "backgammon")] == [
        (1, "Ann", 1524, "Advanced", 9, 1),
        (2, "Bo", 1476, "Skilled", -10, 1),
        (None, "Cy", 1500, "Advanced", 13, 0),
    ]


def test_a_back_dated_game_is_rated_in_its_place(group, django_capture_on_commit_callbacks):
    game(group, "Ann", "Bo")
    with django_capture_on_commit_callbacks(execute=True):
        game(group, "Bo", "Ann", date=group.today() - DAY)
    ann = queries.standing_of(Player.objects.get(name="Ann"))
    assert (ann.rating_was, round(ann.rating, 2)) == (1484, 1501.47)


def test_saving_takes_no_more_queries_after_a_long_history(group):
    def cost():
        with CaptureQueriesContext(connection) as seen:
            game(group)
            match(group, games=[0, 1])
        return len(seen)

    cost()
    short = cost()
    rows = [f"2020-01-01,Ann,P{n % 9}" for n in range(60)]
    import_text(group, "\n".join(["date,winner,loser", *rows]))
    assert cost() == short


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"cube": 3}, "cannot be on 3"),
        ({"loser": "ANN"}, "against themselves"),
        ({"winner": "Computer (Easy)", "loser": "Computer (Hard)"}, "cannot play the computer"),
        ({"hints": (-1, None)}, "not a number of hints"),
        ({"date": dt.date(2999, 1, 1)}, "in the future"),
    ],
)
def test_a_bad_game_is_refused_and_leaves_nothing(group, changes, reason):
    with pytest.raises(Refused, match=reason):
        game(group, **changes)
    assert (Game.objects.count(), Player.objects.count()) == (0, 0)


def test_members_record_only_their_own_results(group, member):
    by = Actor.of(member)
    own = game(group, "Ann", "Mo", by=by)
    for attempt in (
        lambda: game(group, by=by),
        lambda: match(group, score=(5, 0), by=by),
        lambda: resume_match(match(group, games=[0]), sitting(group, [0]), version=1, by=by),
        lambda: correct_game(own, GameInput(own.date, Side("Ann"), Side("Bo")), version=1, by=by),
    ):
        with pytest.raises(Refused, match="only your own"):
            attempt()


def test_a_form_token_saves_once(group):
    assert game(group, form_token="a") == game(group, form_token="a")
    assert match(group, games=[0], form_token="b") == match(group, games=[0], form_token="b")
    with pytest.raises(Conflict):
        game(group, cube=2, form_token="a")
    with pytest.raises(Conflict):
        match(group, games=[1], form_token="b")
    assert points(group) == {"Ann": 2, "Bo": -2}


def test_the_second_player_to_enter_a_result_is_warned(group, member, admin):
    mo, ada = ({"by": Actor.of(each), "confirmed": False} for each in (member, admin))
    for _ in range(2):
        game(group, "Mo", "Ada", **mo)
    match(group, score=(5, 2), players=("Mo", "Ada"), **mo)
    with pytest.raises(NeedsConfirming, match="Mo beat Ada on"):
        game(group, "Mo", "Ada", **ada)
    with pytest.raises(NeedsConfirming, match="Mo beat Ada 5–2"):
        match(group, score=(2, 5), players=("Ada", "Mo"), **ada)
    game(group, "Mo", "Ada", "gammon", **ada)
    assert Game.objects.count() == 3


def test_a_score_alone_moves_only_the_match_rating(group):
    match(group, 9, score=(4, 9))
    assert (match_ratings(group), points(group)) == ({"Ann": 1470, "Bo": 1530}, {})


@pytest.mark.parametrize("options", [{"length": 3}, {"length": 2, "unrated": "friendly"}])
def test_an_unrated_or_unfinished_match_counts_only_its_games(group, options):
    match(group, games=[0, 0], **options)
    assert (match_ratings(group), points(group)) == ({}, {"Ann": 2, "Bo": -2})


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({}, "Give the score"),
        ({"score": (5, 5)}, "Only one player"),
        ({"score": (-1, 5)}, "cannot reach"),
        ({"length": 0, "score": (0, 0)}, "cannot be to 0"),
        ({"length": 1, "games": [0, 1]}, "over before game 2"),
        ({"games": [(0, "single", 3)]}, "cannot be on 3"),
        ({"score": (5, 0), "players": ("Ann", "ann")}, "against themselves"),
        ({"length": 2, "games": [0, (1, "single", 2)], "confirmed": False}, "Game 2 .* Crawford"),
        ({"games": [0], "score": (5, 0), "confirmed": False}, "come to 1–0, not 5–0"),
    ],
)
def test_a_bad_match_is_refused_and_leaves_nothing(group, options, reason):
    with pytest.raises(Refused, match=reason):
        match(group, **options)
    assert (Match.objects.count(), Game.objects.count(), Player.objects.count()) == (0, 0, 0)


def test_either_player_resumes_a_match_once(group, member):
    begun = match(group, 4, [0], players=("Ann", "Mo"), date=group.today() - DAY)
    rest = sitting(group, [(1, "gammon", 2)])
    for _ in range(2):
        resume_match(begun, rest, version=1, by=Actor.of(member), form_token="t")
    assert [each.date for each in begun.game_list()] == [group.today() - DAY, group.today()]
    assert (match_ratings(group), points(group)["Mo"]) == ({"Ann": 1480, "Mo": 1520}, 3)
    with pytest.raises(Refused, match="is over"):
        resume_match(begun, sitting(group, [0]), version=2, by=OPERATOR)


def test_a_match_begun_by_score_carries_on_from_it(group):
    begun = match(group, 7, score=(3, 2))
    resume_match(begun, sitting(group, [(0, "backgammon", 1)]), version=1, by=OPERATOR)
    assert (begun.resumes_from().points, begun.resumes_from().crawford) == ((6, 2), True)
    with pytest.raises(Conflict):
        resume_match(begun, sitting(group, [0]), version=1, by=OPERATOR)
    with pytest.raises(Refused, match="cannot go down"):
        resume_match(begun, sitting(group, score=(1, 0)), version=2, by=OPERATOR)


def test_deleting_a_match_takes_its_games_out_until_it_is_restored(group):
    played = match(group, 1, [(0, "gammon", 1)])
    with pytest.raises(Refused, match="part of a match"):
        delete_result(played.game_list()[0], by=OPERATOR)
    with pytest.raises(Refused, match="part of a match"):
        raise_flag(played.game_list()[0], "Not a gammon", by=OPERATOR)
    delete_result(played, by=OPERATOR)
    assert (match_ratings(group), points(group)) == ({}, {})
    restore_result(played, by=OPERATOR)
    assert (match_ratings(group)["Ann"], points(group)["Ann"]) == (1510, 2)


def test_correcting_a_match_rewrites_its_games_and_is_logged(group):
    played = match(group, 3, [0, 0, 0])
    entered = MatchInput(("Ann", "Cy"), 3, sitting(group, [0, (1, "backgammon", 1)]))
    correct_match(played, entered, version=1, by=OPERATOR)
    assert points(group) == {"Cy": 2, "Ann": -2}
    [(_, words)] = with_descriptions(group, change_log()[:1])
    assert words.text.startswith("corrected the backgammon match Ann v Cy")
    assert (words.before[2], words.after[2:]) == (
        "Ann 3, Bo 0",
        ["Ann 1, Cy 3", "Game 1: Ann, single", "Game 2: Cy, backgammon"],
    )


def test_a_correction_from_an_old_version_is_a_conflict(group):
    played = game(group)
    entered = GameInput(played.date, Side("Bo"), Side("Ann"), Result.GAMMON)
    correct_game(played, entered, version=1, by=OPERATOR)
    with pytest.raises(Conflict, match="Bo beat Ann"):
        correct_game(played, entered, version=1, by=OPERATOR)


def test_merged_players_share_a_history_unless_they_met(group):
    game(group, "Ann", "Bo")
    match(group, 1, [1], players=("Bo", "Annie"))
    ann, annie, bo = Player.objects.order_by("name_key")
    with pytest.raises(Refused, match="both in one"):
        PlayerMerging().merge(bo, ann, by=OPERATOR)
    merge = PlayerMerging().merge(annie, ann, by=OPERATOR)
    assert (points(group), match_ratings(group)["Ann"]) == ({"Ann": 2, "Bo": -2}, 1510)
    with pytest.raises(Refused, match="against themselves"):
        game(group, "Ann", "Annie")
    PlayerMerging().undo(merge, by=OPERATOR)
    assert points(group) == {"Ann": 1, "Annie": 1, "Bo": -2}
