import re
import subprocess
from html import unescape

from backgammon.engine.actions import Abandon, Play
from backgammon.engine.game import Game
from backgammon.inputs import GameInput, Side
from backgammon.models import Match
from backgammon.review import jobs, player_stats, views
from backgammon.review.models import GameRecord, Review
from backgammon.services.games import correct_game
from groups.access.actors import OPERATOR
from groups.models import Player
from groups.replay.recalculation import catch_up_all
from groups.writes.results import delete_result
from tests.backgammon.computer.marks import needs_bgsage
from tests.backgammon.engine.games import at_random
from tests.backgammon.review.factories import imported, kept, played_match, short_game
from tests.helpers import text_of


def get(client, record, route="backgammon_review"):
    return client.get(record.group.url(route, record.game.public_id))


def review(record, *sides):
    """Each side is its cost and its decisions."""
    GameRecord.objects.filter(pk=record.pk).update(is_waiting=False)
    for side, (cost, decisions) in enumerate(sides):
        figures = {"cost": cost, "decisions": decisions, "luck": 0, "verdicts": []}
        Review.objects.create(group=record.group, record=record, side=side, **figures)


@needs_bgsage
def test_the_review_arrives_with_its_figures_explained(group, as_member):
    record = imported(group, ("31: 6/2", "61: 13/7"), ("Wins 1 point", ""))
    assert "has yet to go through" in text_of(get(as_member, record))
    assert get(as_member, record, "backgammon_verdicts").status_code == 204
    jobs.review_waiting()
    response, own = get(as_member, record, "backgammon_verdicts"), Review.objects.get(side=0)
    for words in (
        "A blunder: 8/5 6/5 was better",
        f"Ada: 1,000 × {own.cost:g} ÷ 1 decision = {1000 * own.cost:g}.",
        "Not judged",
        "Ada's chance of winning",
        "1. Ada, 3-1: 6/2 ??",
    ):
        assert words in text_of(response)
    assert "hx-get" not in response.text


def test_a_game_that_is_not_judged_says_why_and_stops_asking(group, as_member, monkeypatch):
    monkeypatch.setattr(views, "why_no_computer", lambda: "It needs AVX2.")
    record = kept(group, short_game())
    without = get(as_member, record)
    review(record)
    given_up = get(as_member, record)
    assert "not been judged. It needs AVX2." in text_of(without)
    assert "tried to judge this game, and could not" in text_of(given_up)
    assert "verdicts/" not in without.text + given_up.text


def test_a_game_with_no_moves_says_how_it_ended(group, as_member):
    record = kept(group, Game.replay("a", [Abandon(0, timed_out=True)]))
    assert "no moves to show. Ann ran out of time. Bo won" in text_of(get(as_member, record))
    assert "before the first roll" in text_of(get(as_member, record, "backgammon_game"))


def test_a_corrected_result_is_not_passed_off_as_the_boards(group, as_member):
    record = imported(group, ("31: 8/5 6/5", "Doubles => 2"), ("Drops", "Wins 1 point"))
    assert "On the board" not in text_of(get(as_member, record))
    entered = GameInput(group.today(), Side("Ada"), Side("Bo"))
    correct_game(record.game, entered, version=None, by=OPERATOR)
    assert "On the board Bo wins a single" in text_of(get(as_member, record))


def test_a_match_leads_to_its_games_and_each_to_the_next(group, as_member):
    games = enumerate(played_match()[:2], 1)
    first, second = (kept(group, game, series="s", number=number) for number, game in games)
    assert second.get_absolute_url() in get(as_member, first).text
    assert first.get_absolute_url() in get(as_member, second).text
    in_match = imported(group, ("31: 8/5 6/5", "Wins 1 point"), length=1)
    assert in_match.get_absolute_url() in as_member.get(Match.objects.get().get_absolute_url()).text


def test_the_commands_on_a_games_page_print_its_hash_and_its_rolls(group, as_member):
    seed = next(s for s in map(str, range(99)) if at_random(s, 1).throws > 1)  # opens on a tie
    page = get(as_member, kept(group, short_game(seed, 9)), "backgammon_game").text
    digest, _, *_, rolls = re.findall("<code>(.*?)</code>", page)
    script = unescape(re.search("<pre>(.*?)</pre>", page, re.DOTALL)[1])
    printed = subprocess.run(["/bin/sh", "-c", script], capture_output=True, text=True, check=True)
    printed_digest, _, *throws = printed.stdout.split()
    ties = at_random(seed, 1).throws - 1
    assert printed_digest == digest
    assert ["".join(sorted(throw, reverse=True)) for throw in throws[ties:]] == rolls.split()


def test_a_players_dice_are_their_own_from_games_played_here(group, as_member):
    games = [at_random("a"), at_random("b")]
    kept(group, games[0], ("Ada", "Computer (Easy)"))
    kept(group, games[1], ("Bo", "Ada"))
    delete_result(kept(group, at_random("c"), ("Ada", "Bo")).game, by=OPERATOR)
    assert (
        "Check the dice"
        not in get(
            as_member, imported(group, ("31:", "31:"), ("66:", "Wins 1 point")), "backgammon_game"
        ).text
    )
    catch_up_all(group)
    rolls = [
        step.before.dice
        for side, game in enumerate(games)
        for step in game.steps[2:]
        if isinstance(step.action, Play) and step.action.side == side
    ]
    ada = Player.objects.get(name="Ada")
    *faces, doubles = player_stats.dice_count(ada).tallies
    assert [each.count for each in faces] == [sum(rolls, ()).count(face) for face in range(1, 7)]
    assert (doubles.count, doubles.expected) == (sum(a == b for a, b in rolls), len(rolls) / 6)
    page = text_of(as_member.get(group.url("backgammon_player", ada.public_id)))
    assert f"Their own {len(rolls)} rolls in their last 2 games" in page


def test_the_usual_range_is_that_of_fair_dice():
    assert player_stats.Tally("Doubles", 0, out_of=600).usual == (82, 118)


def test_a_players_error_rate_is_over_their_latest_decisions(group, as_member, monkeypatch):
    monkeypatch.setattr(player_stats, "RECENT_GAMES", 2)
    review(kept(group, short_game(), ("Ann", "Bo")), (9, 10), (5, 5))
    review(kept(group, short_game(), ("Bo", "Ann")), (5, 5), (0.1, 10))
    review(kept(group, short_game(), ("Ann", "Computer (Hard)")), (0.9, 30), (5, 5))
    review(kept(group, short_game()), (0, 0), (5, 5))
    review(kept(group, short_game()))
    kept(group, short_game())
    review(deleted := kept(group, short_game()), (5, 5), (5, 5))
    delete_result(deleted.game, by=OPERATOR)
    ann = Player.objects.get(name="Ann")
    page = text_of(as_member.get(group.url("backgammon_player", ann.public_id)))
    assert "Error rate 25 " in page
    assert "last 2 reviewed games: 1,000 × 1 ÷ 40 decisions" in page
    assert re.search(r"900 .* 455 .* 25 ", page)
