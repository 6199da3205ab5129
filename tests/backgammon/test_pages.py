import datetime as dt

import pytest

from backgammon import demo, player_stats
from backgammon.models import Game, Match, MatchStanding
from groups.access.actors import OPERATOR
from groups.models import Player
from groups.writes.results import delete_result
from tests.backgammon.factories import game, match
from tests.helpers import board, column, import_text, text_of

GAME = {"opponent": "person:Bo", "outcome": "won", "result": "single", "cube": 1}


def send(client, group, route, *args, **data):
    data = {"token": "t", "date": group.today(), "player": "Mo", **data}
    return client.post(group.url(route, *args), data, follow=True)


def games(*played):
    return {
        f"game{number}-{name}": value
        for number, facts in enumerate(played)
        for name, value in zip(("winner", "result", "cube"), facts, strict=True)
    }


def test_the_stakes_are_shown_both_ways_and_nothing_is_saved(group, as_member):
    game(group, "Mo", "Ann")
    asked = {**GAME, "outcome": "", "result": "gammon", "cube": 4, "player_hints": 0}
    page = text_of(send(as_member, group, "record_backgammon_game", preview="", **asked))
    assert "If Mo wins Mo +9 pt +22.9 Elo Bo −8 pt −22.9 Elo" in page
    assert "If Bo wins Bo +8 pt +25.1 Elo Mo −7 pt −25.1 Elo" in page
    assert "Bo is new" in page
    assert (Game.objects.count(), Player.objects.count()) == (1, 2)


def test_a_saved_game_shows_its_explanation(group, as_member):
    lost = {**GAME, "outcome": "lost", "result": "gammon", "cube": 4, "player_hints": 2}
    page = text_of(send(as_member, group, "record_backgammon_game", **lost))
    assert "Gammon 2 × cube 4." in page
    assert "Mo: −10 Using 2 hints costs 20%: 8 × (1 + 0.2) = 9.6, rounded to 10." in page
    assert "Mo: 1500 → 1476 K 32 × gammon 1.5 × (1 − 0.5) = 24.0 lost." in page


def test_the_least_a_game_is_worth_is_explained(group, as_member):
    played = game(group, "Mo", "Computer (Easy)", hints=(9, None))
    page = text_of(as_member.get(played.get_absolute_url()))
    assert "50%, the most they can: 0.5 × (1 − 0.5) = 0.25, but every game is worth at" in page
    assert "Only games between people are rated" in page


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"cube": 3}, "The cube cannot be on 3"),
        ({"opponent": "typed", "someone": "mo"}, "cannot play against themselves"),
        ({"player": "Computer (Easy)", "opponent": "computer:hard"}, "cannot play the computer"),
        ({"opponent": "typed", "someone": "Computer"}, "needs a level"),
        ({"opponent": "computer:brutal"}, "Choose the opponent"),
        ({"opponent": "person:"}, "cannot be blank"),
        ({"outcome": ""}, "Say who won"),
        ({"player": "Ann"}, "only your own results"),
        ({"date": "2999-01-01"}, "is in the future"),
        ({"date": "0026-01-01"}, "too long ago"),
    ],
)
def test_a_bad_game_is_told_why(group, as_member, changes, reason):
    assert reason in text_of(send(as_member, group, "record_backgammon_game", **GAME | changes))
    assert not Game.objects.exists()


def test_a_stale_correction_keeps_what_was_typed(group, as_admin):
    played = game(group, "Mo", "Bo")
    for cube, status in ((2, 200), (8, 409)):
        typed = GAME | {"cube": cube, "version": 1}
        response = send(as_admin, group, "correct_backgammon_game", played.public_id, **typed)
        assert response.status_code == status
    form = response.context["form"]
    assert (form["cube"].value(), form["version"].value(), Game.objects.get().cube) == ("8", "2", 2)


def test_the_match_form_shows_the_running_score_and_the_crawford_game(group, as_member):
    played = games((0, "gammon", 2), ("", "single", 1), (1, "single", 1))
    typed = {"opponent": "person:Bo", "length": 5, **played}
    page = text_of(send(as_member, group, "record_backgammon_match", preview="", **typed))
    assert "Game 1 4–0" in page
    assert "Game 2 Crawford: no doubling 4–1" in page
    assert "Game 3 Mo Bo" in page
    assert not Match.objects.exists()


def test_a_removed_game_leaves_no_gap(group, as_member):
    played = games((0, "gammon", 1), (1, "single", 1), (1, "gammon", 2))
    typed = {"opponent": "person:Bo", "length": 5, "game0-removed": "on", "game2-removed": "on"}
    response = send(as_member, group, "record_backgammon_match", preview="", **typed, **played)
    kept, blank = response.context["form"].rows
    assert (kept.number, kept.after.points) == (1, (0, 1))
    assert [field.value() for field in blank.form] == [None, "single", 1, None]


def test_a_resumed_match_numbers_its_games_onward(group, as_member):
    begun = match(group, 3, [0, 0], players=("Mo", "Bo")).public_id
    doubled = games((1, "single", 2))
    page = text_of(send(as_member, group, "resume_backgammon_match", begun, version=1, **doubled))
    assert "Game 3 was the Crawford game" in page
    assert "Game 3 Crawford: no doubling 2–2" in page
    assert "Game 4 Mo Bo" in page


def test_a_match_won_with_points_to_spare_is_known_by_its_capped_score(group, as_member, as_admin):
    played = {"opponent": "person:Bo", "length": 3, **games((0, "gammon", 2))}
    send(as_admin, group, "record_backgammon_match", **played)
    typed = {"opponent": "person:Bo", "length": 3, "first_score": 3, "second_score": 0}
    page = text_of(send(as_member, group, "record_backgammon_match", token="u", **typed))
    assert "Somebody else has already recorded this: Mo beat Bo 4–0" in page
    assert Match.objects.count() == 1


def test_a_match_is_begun_resumed_and_explained(group, as_member):
    typed = {"opponent": "person:Bo", "length": 4, **games((0, "backgammon", 1))}
    assert "Resume the match" in text_of(send(as_member, group, "record_backgammon_match", **typed))
    begun, rest = Match.objects.get().public_id, games((0, "single", 1))
    page = text_of(send(as_member, group, "resume_backgammon_match", begun, version=1, **rest))
    assert "Mo: 1500 → 1520 4 × K 5 × √4 × (1 − 0.5) = 20.0 gained." in page
    assert "2. Mo Crawford Single 4–0" in page


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({}, "Give the score, or the games"),
        ({"first_score": 5}, "Give both scores"),
        ({"first_score": 5, "second_score": 6}, "Only one player can reach 5"),
        ({"opponent": "computer:easy"}, "A match is between people"),
        ({"length": "", **games((0, "single", 1))}, "required"),
        (games(("", "single", 1), (0, "single", 3)), "The cube cannot be on 3"),
    ],
)
def test_a_bad_match_is_told_why(group, as_member, changes, reason):
    typed = {"opponent": "person:Bo", "length": 5, **changes}
    assert reason in text_of(send(as_member, group, "record_backgammon_match", **typed))
    assert not Match.objects.exists()


@pytest.mark.parametrize("facts", [{"games": [0, 1]}, {"score": (5, 2), "unrated": "walkover"}])
def test_a_match_sent_back_as_it_opened_is_unchanged(group, as_admin, facts):
    played = match(group, **facts)
    url = group.url("correct_backgammon_match", played.public_id)
    form = as_admin.get(url).context["form"]
    fields = [*form, *(field for row in form.rows for field in row.form)]
    response = as_admin.post(url, {f.html_name: f.value() for f in fields if f.value() is not None})
    assert (response.status_code, Match.objects.get().version) == (302, 1)


def test_a_game_of_a_deleted_match_says_so(group, as_member):
    played = match(group, games=[0])
    delete_result(played, by=OPERATOR)
    page = text_of(as_member.get(played.game_list()[0].get_absolute_url()))
    assert "deleted with its match" in page


def test_a_players_page_has_the_next_tier_and_each_rivalry(group, member, as_member):
    game(group, "Mo", "Bo", "gammon")
    game(group, "Bo", "Mo")
    game(group, "Computer (Hard)", "Mo")
    page = text_of(as_member.get(group.url("backgammon_player", member.player.public_id)))
    assert "194 more to reach Expert. Established after 18 more rated games." in page
    assert "Bo 1 1 50% +1" in page
    assert "Hard 0 1 0% −2" in page
    assert "Lost to Computer (Hard)" in page


def test_a_long_history_is_charted_through_some_games_and_the_latest(group, monkeypatch):
    monkeypatch.setattr(player_stats, "CHART_POINTS", 4)
    rows = [f"{dt.date(2026, 1, day)},Ann,Bo" for day in range(1, 21)]
    import_text(group, "\n".join(["date,winner,loser", *rows]))
    chart = player_stats.PlayerStats(Player.objects.get(name="Ann")).chart()
    shown = [day for day in range(1, 21) if f">{day} Jan 2026<" in chart]
    assert shown == [1, 5, 10, 15, 20]


def test_the_help_page_works_its_examples_and_the_calculator(group, as_member):
    asked = {"result": "single", "cube": 1, "rating": 750, "their_rating": 1850}
    url = group.url("backgammon_help")
    page = text_of(as_member.get(url, {**asked, "games": 20, "their_games": 0}))
    assert "Hard ×1.5 2 3 5" in page
    assert "750 800 Gammon +13.7" in page
    assert "held at the limit" in page
    assert "You: 750 → 766 K 16 × single 1 × (1 − 0.018) = 15.7 gained." in page
    assert "Your rated games: This field is required" in text_of(as_member.get(url, asked))


def test_the_explanation_gives_the_fractions_where_whole_ratings_would_not_add_up(group, as_member):
    def explanation(rating):
        asked = {"result": "single", "cube": 1, "games": 20, "their_games": 20}
        asked |= {"rating": rating, "their_rating": 1500}
        page = text_of(as_member.get(group.url("backgammon_help"), asked))
        return page.split("If you win")[1].split("You: ")[2].split(" Your opponent")[0]

    assert explanation(1620.4).startswith("1620 → 1626")
    assert explanation(1620.4).endswith(
        "5.3 gained. Ratings keep their fractions: this was 1620.4 to 1625.73."
    )
    assert explanation(1620).endswith("5.3 gained.")


def test_the_demo_has_every_kind_of_player_and_match(group):
    demo.add_history(group)
    rated = column(board(group, "backgammon"), "rated_games")
    assert rated[demo.SOLITARY] == 0 < rated[demo.NEWCOMER] < rated[demo.LAPSED]
    assert {each.score.finished for each in Match.objects.all()} == {True, False}
    assert MatchStanding.objects.count() > 4


@pytest.mark.parametrize(
    ("route", "typed", "outcome"),
    [
        ("game", GAME | {"outcome": "lost", "cube": 2}, "Bo beats Mo with a single, cube on 2."),
        ("game", GAME | {"date": "2024-06-10"}, "Mo beats Bo with a single, on 10 June 2024."),
        ("match", {"first_score": 3, "second_score": 5}, "Bo wins the match, 5–3."),
        ("match", {"first_score": 3, "second_score": 4}, "Unfinished: Mo 3, Bo 4."),
        (
            "match",
            {"first_score": 0, "second_score": 5, **games((0, "backgammon", 2))},
            "Bo wins the match, 5–0.",
        ),
    ],
)
def test_a_form_says_who_will_win(group, as_member, route, typed, outcome):
    typed = {"opponent": "person:Bo", "length": 5, "preview": "", **typed}
    assert outcome in text_of(send(as_member, group, f"record_backgammon_{route}", **typed))


def test_a_correction_says_who_wins_as_it_opens(group, as_admin):
    lone, played = game(group), match(group, score=(2, 5))
    page = text_of(as_admin.get(group.url("correct_backgammon_game", lone.public_id)))
    assert "Ann beats Bo with a single." in page
    page = text_of(as_admin.get(group.url("correct_backgammon_match", played.public_id)))
    assert "Bo wins the match, 5–2." in page


@pytest.mark.parametrize(
    ("route", "typed", "reason"),
    [
        ("game", GAME | {"opponent": "computer:easy", "opponent_hints": 2}, "takes no hints"),
        ("match", games((0, "single", 1), ("", "gammon", 1)), "Say who won this game"),
    ],
)
def test_nothing_that_was_entered_is_dropped(group, as_member, route, typed, reason):
    typed = {"opponent": "person:Bo", "length": 5, **typed}
    assert reason in text_of(send(as_member, group, f"record_backgammon_{route}", **typed))
    assert not Game.objects.exists()


@pytest.mark.parametrize("route", ["record_backgammon_game", "record_backgammon_match", "resume"])
def test_a_form_left_open_past_midnight_asks_about_its_date(group, as_member, route):
    yesterday, where = group.today() - dt.timedelta(days=1), [route]
    if route == "resume":
        begun = match(group, score=(1, 0), players=("Mo", "Bo"), date=yesterday)
        where = ["resume_backgammon_match", begun.public_id]
    assert as_member.get(group.url(*where)).context["form"]["opened_on"].value() == group.today()
    typed = GAME | games((0, "single", 1)) | {"length": 5, "version": 1, "opened_on": yesterday}
    assert "still has that date" in text_of(send(as_member, group, *where, date=yesterday, **typed))
    assert not Game.objects.exists()
    send(as_member, group, *where, **typed)
    assert Game.objects.get().date == group.today()


def test_a_group_with_only_match_scores_is_not_told_that_it_has_nothing(group, as_member):
    played = match(group, score=(5, 2))
    for url in (group.url("backgammon"), group.get_absolute_url()):
        page = text_of(as_member.get(url))
        assert "Ann 1522" in page
        assert "No backgammon" not in page
    for url in (group.url("backgammon") + "?by=points", group.url("backgammon_games")):
        assert "1 match is known only by its score" in text_of(as_member.get(url))
    page = text_of(as_member.get(group.url("backgammon_player", played.first.public_id)))
    assert "Match rating 1522" in page
    assert "Unrated" not in page


def test_a_friendly_known_by_its_score_counts_as_backgammon_recorded(group, as_member):
    played = match(group, score=(5, 2), unrated="friendly")
    assert "known only by its score" in text_of(as_member.get(group.url("backgammon")))
    assert "no backgammon recorded" not in text_of(as_member.get(played.first.get_absolute_url()))


def test_a_leaderboard_whose_players_have_all_retired_says_so(group, as_member):
    game(group)
    Player.objects.filter(name__in=["Ann", "Bo"]).update(is_retired=True)
    assert "has retired" in text_of(as_member.get(group.url("backgammon")))
