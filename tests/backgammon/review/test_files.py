"""Moves that come from match files, and go back into them."""

import pytest
from django_scopes import scope

from backgammon import queries
from backgammon.inputs import GameInput, MatchInput, Side
from backgammon.models import Game, Match
from backgammon.readers import matchfiles
from backgammon.review.models import GameRecord
from backgammon.review.turns import follow
from backgammon.services.games import correct_game
from backgammon.services.matches import correct_match
from backgammon.transcripts import transcript
from groups.access.actors import OPERATOR
from groups.imports.downloads import OWN_DOWNLOAD
from groups.imports.files import File
from groups.imports.models import Batch
from groups.imports.options import Options
from groups.imports.undoing import undo_import
from groups.models import Player
from groups.services.merges import PlayerMerging
from groups.writes.results import delete_result
from scoring.matches import Score
from tests.backgammon.factories import sitting
from tests.backgammon.readers.matchfiles.test_reader import DATED
from tests.backgammon.readers.matchfiles.test_reader import game as written
from tests.backgammon.review.factories import file_of, imported, kept, played_match
from tests.factories import GroupFactory, PlayerFactory
from tests.helpers import import_text

OPENINGS = ["31: 8/5 6/5", "42: 8/4 6/4", "61: 13/7 8/7"]
GAMES = [written([(turn, "Wins 1 point")], n + 1, (0, n)) for n, turn in enumerate(OPENINGS)]
EITHER = pytest.mark.parametrize("length", [0, 3], ids=["session", "match"])


def records():
    return list(GameRecord.objects.order_by("number"))


def openings():
    """Who made each game's first play, and what it was."""
    return [(each.names[each.entries[0][0]], each.entries[0][1]) for each in records()]


def download(client, record, what="series"):
    url = record.group.url(f"download_backgammon_{what}", record.game.public_id)
    return client.get(url).content.decode()


def read(text):
    [match] = matchfiles.read(File("games.mat", text.encode()), Options())
    return match


def undo_last():
    undo_import(Batch.objects.latest("pk"), by=OPERATOR)


@EITHER
def test_a_longer_copy_joins_the_same_series_and_an_undo_takes_it_away(group, length):
    import_text(group, file_of(*GAMES[:2], length=length))
    import_text(group, file_of(*GAMES, length=length))
    assert openings() == [("Ada", turn) for turn in OPENINGS]
    assert len({each.series for each in records()}) == 1
    undo_last()
    assert openings() == [("Ada", turn) for turn in OPENINGS[:2]]


def test_a_file_gives_the_score_the_crawford_game_and_the_jacoby_rule(group):
    after = written([("31:", "Wins 1 point")], 4, (1, 2))
    crawford = written([("Wins 1 point", "")], 3, (0, 2))
    jacoby = DATED + '; [Jacoby "On"]\n'
    import_text(group, file_of(*GAMES[:2], crawford, after, length=3, head=jacoby))
    assert [(each.score, each.jacoby) for each in records()[1:]] == [
        (Score(3, (0, 1)), False),
        (Score(3, (0, 2), crawford=True), False),
        (Score(3, (1, 2)), False),
    ]
    money = imported(group, ("31:", "Wins 1 point"), head=jacoby)
    assert (money.score, money.jacoby) == (None, True)


@EITHER
@pytest.mark.parametrize("had", [2, 3])
def test_an_older_import_gains_its_moves_from_the_file_until_that_is_undone(group, length, had):
    import_text(group, file_of(*GAMES[:had], length=length))
    GameRecord.objects.all().delete()
    report = import_text(group, file_of(*GAMES, length=length))
    assert (report.added, report.already) == (3 - had, had)
    assert f"The moves were added to {had} games already here." in report.notes
    assert openings() == [("Ada", turn) for turn in OPENINGS]
    undo_last()
    assert (records(), Game.objects.count()) == ([], had)


def test_moves_are_filled_in_after_a_new_date_but_not_after_a_new_winner(group):
    import_text(group, file_of(*GAMES[:2]))
    GameRecord.objects.all().delete()
    redated, reversed_ = queries.games()
    for game, sides in ((redated, "Bo Ada"), (reversed_, "Ada Bo")):
        entered = GameInput(group.today(), *map(Side, sides.split()))
        correct_game(game, entered, version=None, by=OPERATOR)
    import_text(group, file_of(*GAMES[:2]))
    assert [each.game for each in records()] == [redated]


def test_moves_are_not_filled_in_where_a_match_has_lost_a_game(group):
    import_text(group, file_of(*GAMES, length=3))
    GameRecord.objects.all().delete()
    entered = MatchInput(("Ada", "Bo"), 3, sitting(group, [1, 1]))
    correct_match(Match.objects.get(), entered, version=None, by=OPERATOR)
    import_text(group, file_of(*GAMES, length=3))
    assert records() == []


@pytest.mark.parametrize(
    ("winner", "loser", "mover"),
    [("Ada", "Bo", "Ada"), ("Bo", "Cy", "Cy"), ("Ada", "Cy", "Ada"), ("Cy", "Bo", "Cy")],
)
def test_moves_stay_with_their_player_when_a_game_is_corrected(group, winner, loser, mover):
    import_text(group, file_of(GAMES[0]))
    entered = GameInput(group.today(), Side(winner), Side(loser))
    correct_game(Game.objects.get(), entered, version=None, by=OPERATOR)
    assert openings() == [(mover, OPENINGS[0])]


def test_a_corrected_match_keeps_its_moves_and_downloads_as_it_now_stands(group, as_member):
    import_text(group, file_of(*GAMES, length=3))
    entered = MatchInput(("Bo", "Ada"), 3, sitting(group, [0, 1, 0, 0]))
    correct_match(Match.objects.get(), entered, version=None, by=OPERATOR)
    back = read(download(as_member, records()[0]))
    assert {name for name, _ in openings()} == {"Ada"}
    assert (back.players, back.score, back.notes[:-1]) == (("Ada", "Bo"), (1, 3), [])
    assert sorted(game.entries for game in back.games) == [(), *(((0, t),) for t in OPENINGS)]


def test_moves_follow_a_merged_player(group):
    import_text(group, file_of(GAMES[0]))
    adah = PlayerFactory(group=group, name="Adah")
    PlayerMerging().merge(Player.objects.get(name="Ada"), adah, by=OPERATOR)
    assert openings() == [("Adah", OPENINGS[0])]


@pytest.fixture(params=["played against the computer", "imported match", "imported session"])
def series(request, group):
    games = played_match()
    assert len(games) > 1
    if request.param.startswith("played"):
        for number, game in enumerate(games, 1):
            kept(group, game, ("Ada", "Computer (Hard)"), series="s" * 12, number=number)
    else:
        text = transcript(games, ("Ada", "Bo"), group.today())
        import_text(
            group, text.replace(" 5 point m", " 0 point m") if "session" in request.param else text
        )
    return records()


def test_a_download_adds_nothing_whatever_has_changed_since(group, as_member, series):
    files = [
        (download(as_member, series[0]), len(series)),
        (download(as_member, series[1], "game"), 1),
    ]
    Player.objects.filter(name="Ada").update(name="Adah", name_key="adah")
    delete_result(series[1].game.match or series[1].game, by=OPERATOR)
    before = Player.objects.count(), Match.objects.count(), Game.objects.count()
    for text, games in files:
        report = import_text(group, text)
        assert (report.added, report.already, report.notes) == (0, games, [OWN_DOWNLOAD])
    assert (Player.objects.count(), Match.objects.count(), Game.objects.count()) == before


def test_a_download_gives_another_group_the_same_games_but_no_seeds(as_member, series):
    def facts(found):
        return [(r.game.summary(), r.names, r.score, follow(r).turns) for r in found]

    text, here = download(as_member, series[0]), facts(series)
    with scope(group=(other := GroupFactory())):
        assert [import_text(other, text).added for _ in range(2)] == [len(series), 0]
        assert facts(records()) == here
        assert {each.seed for each in records()} == {""}


def test_a_download_does_not_bring_back_part_of_a_match(group, as_member):
    for games in (GAMES[:2], GAMES):
        import_text(group, file_of(*games, length=3))
    text = download(as_member, records()[0])
    undo_last()
    report = import_text(group, text)
    assert (report.added, report.already, len(report.skipped)) == (0, 2, 1)


@pytest.mark.parametrize(
    "names", [(":", ";"), ("A:B", "a b"), ('"Zoë"; 3', "Game 1"), ("1) A", "B"), ("A,1", "A,2")]
)
def test_any_names_make_a_file_that_can_be_read(group, as_member, names):
    record = kept(group, played_match()[0], names)
    assert import_text(group, download(as_member, record, "game")).already == 1
