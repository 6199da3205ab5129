"""The record form saves the result that was meant, and says beforehand what that is."""

import datetime as dt

import pytest
from django_scopes import scope

from groups.access.actors import OPERATOR
from groups.nights.models import Game, Play
from groups.nights.queries import tonight
from groups.nights.services.plays import correct_play
from scoring.plays import Scoring
from tests.factories import GroupFactory
from tests.groups.nights.factories import described, form_data, play
from tests.groups.nights.test_recording import saved_places, seats
from tests.helpers import command, import_text, text_of

EACH = {"teams": "on", "team_scores": "each"}
ONE = {"teams": "on", "team_scores": "one"}
TIE_BREAK = {"tie_break": "on"}


@pytest.fixture
def send(group, as_admin):
    def post(rows, url=None, **fields):
        headers = {"HX-Request": "true"} if "preview" in fields else {}
        data = form_data(*rows, **{"date": tonight(group), **fields})
        return as_admin.post(url or group.url("record_play"), data, headers=headers, follow=True)

    return post


@pytest.mark.parametrize(
    ("fields", "rows", "said"),
    [
        ({}, seats(score=[40, 20]), "A wins, with the highest score. 1st A, 40 2nd B, 20"),
        (
            {"scoring": "lowest", "game": ""},
            seats(score=[40, "25-5"]),
            "B wins, with the lowest score. 1st B, 20 2nd A, 40",
        ),
        ({}, seats(score=[4, 4]), "Everybody ties. 1st A, 4 1st B, 4"),
        (
            {},
            seats(score=[4, 4, 1]),
            "A and B share the win, with the highest score. 1st A, 4 1st B, 4 3rd C, 1",
        ),
        (
            TIE_BREAK,
            seats(score=[4, 4], place=[2, 1]),
            "B wins, on the tie-break. 1st B, 4 2nd A, 4",
        ),
        (
            TIE_BREAK,
            seats(score=[4, 9], place=[1, 2]),
            "A wins, by the places given. 1st A, 4 2nd B, 9",
        ),
        (
            EACH,
            seats(score=[30, 30, 50], team=["x", "x", ""]),
            "A and B win, with the highest score. 1st A and B, 30 + 30 = 60 2nd C, 50",
        ),
        (
            ONE,
            seats(score=[30, 30, 50], team=["x", "x", ""]),
            "C wins, with the highest score. 1st C, 50 2nd A and B, 30",
        ),
        ({"scoring": "winner-only"}, seats(won=["", "on"]), "B wins."),
        ({"scoring": "co-op-lost"}, seats(won=["", ""]), "Lost by A and B together."),
        (
            {"scoring": "winner-only", "unrated": "on", "date": "2020-01-03"},
            seats(won=["on", ""]),
            "A wins. It is marked unrated, so it counts for nothing. "
            "It is dated Friday 3 January 2020, not tonight.",
        ),
        ({}, seats(score=[4, ""]), "B: This player has no score."),
        ({}, seats(score=["", ""]), "There is no result. Enter the scores."),
    ],
)
def test_the_preview_says_who_wins_and_saves_nothing(send, fields, rows, said):
    assert text_of(send(rows, preview="", **fields)) == said
    assert not Play.objects.exists()


@pytest.mark.parametrize(
    ("fields", "scores", "places", "said"),
    [
        (EACH, [30, 30, 20, 15], [1, 1, 2, 2], "x 60; y 35."),
        (EACH, [30, 30, 20, 20], [1, 1, 2, 2], "x 60; y 40."),
        ({"teams": "on"}, [30, 30, 20, 15], [1, 1, 2, 2], "x 60; y 35."),
        (ONE, [30, "", 35, 35], [2, 2, 1, 1], ""),
    ],
)
def test_teams_score_as_the_form_says(send, fields, scores, places, said):
    page = text_of(send(seats(score=scores, team="xxyy"), **fields))
    assert saved_places() == places
    assert page.partition("Team scores, added up: ")[2][: len(said) or None] == said
    assert "overrule" not in page


def test_a_correction_remembers_that_equal_scores_were_each_players_own(group, send, as_admin):
    send(seats(score=[30, 30, 50], team=["x", "x", ""]), **EACH)
    form = as_admin.get(group.url("correct_play", Play.objects.get().public_id)).context["form"]
    assert (form["team_scores"].value(), form["tie_break"].value()) == ("each", False)


def test_so_does_a_download(group, send):
    send(seats(score=[30, 30, 50], team=["x", "x", ""]), **EACH)
    download = command("export_results", group.slug, "plays")
    with scope(group=(other := GroupFactory())):
        import_text(other, download)
        moved = Play.objects.get()
        assert (moved.summed, moved.overrules_scores(moved.seat_list())) == (True, False)


@pytest.mark.parametrize(
    ("fields", "scores", "message"),
    [(ONE, [30, 30, 20, 15], "This team has two scores"), (EACH, [30, "", 20, 15], "has no score")],
)
def test_team_scores_that_do_not_fit_the_choice_are_refused(send, fields, scores, message):
    assert message in text_of(send(seats(score=scores, team="xxyy"), **fields))
    assert not Play.objects.exists()


@pytest.fixture
def correct(group, send):
    """Sends a correction to a tie-broken 40, 40, 30."""
    send(seats(score=[40, 40, 30], place=[2, 1, 3]), **TIE_BREAK)
    url = group.url("correct_play", Play.objects.get().public_id)
    return lambda third, **fields: send(
        seats(score=[40, 40, third], place=[2, 1, 3]), url, version=1, **TIE_BREAK, **fields
    )


def test_places_that_contradict_the_scores_are_asked_about(correct):
    asked = text_of(correct(50))
    assert "By the scores: 1st C, 50; 2nd B, 40; 3rd A, 40." in asked
    assert "By the places: 1st B, 40; 2nd A, 40; 3rd C, 50." in asked
    assert Play.objects.get().version == 1
    correct(50, by_scores="")
    assert saved_places() == [3, 2, 1]


def test_keeping_the_places_holds_only_for_the_scores_that_were_asked_about(correct):
    answer = correct(50).context["form"].asked_about
    assert "do not match the scores" in text_of(correct(60, keep_places=answer))
    correct(50, keep_places=answer)
    assert [(s.score, s.place) for s in Play.objects.get().seat_list()][2] == (50, 3)


@pytest.mark.parametrize(("answer", "places"), [("by_scores", [2, 1]), ("keep_places", [1, 2])])
def test_an_answer_about_places_outlasts_a_warning(group, send, as_admin, answer, places):
    rows, fields = seats(score=[1, 2], place=[1, 2]), {"date": "2020-01-03", **TIE_BREAK}
    key = send(rows, **fields).context["form"].asked_about
    form = send(rows, **fields, **{answer: key}).context["form"]
    assert form.warnings
    rows = seats(score=[1, 2], place=[seat["place"].value() for seat in form.seats])
    send(rows, **fields, places_meant=form["places_meant"].value() or "", confirmed="")
    assert saved_places() == places


@pytest.mark.parametrize(
    ("played", "usual"),
    [
        ("highest lowest", "lowest"),
        ("highest highest lowest", "highest"),
        ("highest highest lowest lowest", "lowest"),
        ("places co-op-lost", "co-op-won"),
    ],
)
def test_a_games_usual_scoring_follows_its_plays_but_not_a_one_off(group, played, usual):
    for scoring in played.split():
        play(group, scoring=Scoring(scoring))
    assert Game.objects.get().scoring == usual


def test_it_follows_a_correction_but_not_an_old_play_or_a_teaching_game(group):
    first = play(group, scoring=Scoring.HIGHEST)
    lowest = described("Ann Bo", date=first.date, scoring=Scoring.LOWEST)
    correct_play(first, lowest, version=None, by=OPERATOR)
    play(group, scoring=Scoring.HIGHEST, date=first.date - dt.timedelta(1))
    play(group, scoring=Scoring.HIGHEST, rated=False)
    assert Game.objects.get().scoring == "lowest"


def test_a_game_played_by_places_lately_still_reads_a_files_scores_its_own_way(group):
    for scoring in (Scoring.LOWEST, Scoring.PLACES):
        play(group, scoring=scoring, date=group.today() - dt.timedelta(1))
    today = group.today()
    import_text(group, f"date,game,player,score\n{today},Azul,Ann,40\n{today},Azul,Bo,20")
    assert Play.objects.get(date=today).verdict() == "won by Bo"
