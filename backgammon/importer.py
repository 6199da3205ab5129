"""Saves the games that were read from a match file or a spreadsheet."""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from backgammon import queries
from backgammon.inputs import GameInput, Side, names_the_computer, side_named
from backgammon.models import BACKGAMMON, Game, Match, Unrated
from backgammon.models.results import manner
from backgammon.readers import matchfiles, spreadsheet
from backgammon.review import importing as imported_moves
from backgammon.review.models import GameRecord
from backgammon.services.common import check_date
from backgammon.services.games import set_game_facts
from backgammon.services.matches import twins_of
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.importing import FileImport
from groups.imports.messages import blame
from groups.imports.options import Options, Question
from groups.models import Change, ResultSource
from groups.names import name_key
from groups.ui.wording import counted, day, listed
from groups.writes.ordering import next_order, put_in_order
from scoring.matches import Score, running_score

_CONTENT = (
    "date",
    "winner_id",
    "loser_id",
    "level",
    "result",
    "cube",
    "winner_hints",
    "loser_hints",
)
# What a longer copy of a file can change in its match.
_RESUMED = ("order", "unrated", "first_start", "second_start", "first_score", "second_score")


@dataclass(frozen=True)
class Reading:
    matches: tuple[matchfiles.Match, ...] = ()
    entries: tuple[spreadsheet.Entry, ...] = ()
    notes: tuple[str, ...] = ()
    # From the options, for a match file whose own date cannot be right.
    date: dt.date | None = None


class BackgammonImporter:
    def own_tabs(self, file: File) -> list[str]:
        return spreadsheet.own_tabs(file)

    def read(self, file: File, options: Options) -> Reading | None:
        if matches := matchfiles.read(file, options):
            return Reading(matches=matches, date=options.date)
        found = spreadsheet.read(file, options)
        return None if found is None else Reading(entries=found.entries, notes=found.notes)

    def add(self, file_import: FileImport, reading: Reading) -> None:
        file_import.report.kind = (
            "Backgammon match file" if reading.matches else "Sheet of backgammon"
        )
        file_import.report.noun = "game"
        file_import.report.notes += reading.notes
        sides = [side for each in reading.entries for side in (each.game.winner, each.game.loser)]
        file_import.player_finder.tell_apart(side.name for side in sides)
        file_import.player_finder.tell_apart(
            name for match in reading.matches for name in match.players
        )
        new = _from_spreadsheet(file_import, reading.entries)
        records = [
            record
            for match in reading.matches
            for record in _from_match_file(file_import, match, reading.date)
        ]
        new += [record.game for record in records]
        file_import.report.added = len(new)
        if new:
            put_in_order(Game, new)
            file_import.save(Game, new, up_to=1)
            file_import.save(GameRecord, records, up_to=1)
            file_import.write.stale(BACKGAMMON)


def _from_spreadsheet(file_import: FileImport, entries: Sequence[spreadsheet.Entry]) -> list[Game]:
    """A game is known by its exported id, or by its content as first imported or as it is now."""
    if not entries:
        return []
    known = file_import.known
    if ids := {entry.game_id for entry in entries} - {""}:
        ours = ids.intersection(Game.objects.values_list("public_id", flat=True))
        file_import.recognise_download({_id_key(public_id): public_id for public_id in ours})
    keys = _spreadsheet_keys(file_import, entries)
    matched = {known[key] for key in keys if key in known}
    dates = [entry.game.date for entry in entries]
    nearby = queries.games().filter(date__range=(min(dates), max(dates)))
    here = defaultdict(list)
    for row in nearby.values_list("public_id", *_CONTENT):
        if row[0] not in matched:
            here[row[1:]].append(row[0])
    new, guests = [], 0
    for entry, key in file_import.with_progress(list(zip(entries, keys, strict=True)), up_to=0.5):
        if key in known:
            continue
        if _has_guest(file_import, (entry.game.winner, entry.game.loser), entry.where):
            guests += 1
            continue
        with blame(entry.where):
            game = _build(file_import, entry.game)
        if twins := here.get(tuple(getattr(game, name) for name in _CONTENT)):
            file_import.link(Game.kind, twins.pop(0), [key])
        else:
            file_import.remember(game, [key])
            new.append(game)
    file_import.report.already += len(entries) - len(new) - guests
    return new


def _spreadsheet_keys(file_import: FileImport, entries: Sequence[spreadsheet.Entry]) -> list[str]:
    keys, seen = [], {""}
    for entry in entries:
        # A repeated id is a row that somebody copied to make a new one.
        if entry.game_id in seen:
            keys.append(_content_key(file_import, entry))
        else:
            keys.append(_id_key(entry.game_id))
            seen.add(entry.game_id)
    return keys


def _content_key(file_import: FileImport, entry: spreadsheet.Entry) -> str:
    """A row that was imported before columns such as Gammon were read keeps the key it had."""
    game, win = entry.game, (entry.game.result, entry.game.cube)
    sides = [(name_key(s.name), s.level, s.hints) for s in (game.winner, game.loser)]
    plain = file_import.key_for(Game.kind, game.date, sides, *(entry.plain_win or win))
    if entry.plain_win is None:
        return plain
    full = file_import.key_for(Game.kind, game.date, sides, *win, "every column")
    if full in file_import.known or plain not in file_import.known:
        return full
    if win != entry.plain_win:
        file_import.report.notes.append(
            f"In {entry.where}: This game was first imported as a {manner(*entry.plain_win)}, "
            f"and is left as it is. If it should be a {manner(*win)}, correct it."
        )
    return plain


def _id_key(public_id: str) -> str:
    return f"{Game.kind}:{public_id}"


def _from_match_file(
    file_import: FileImport, read: matchfiles.Match, date: dt.date | None
) -> list[GameRecord]:
    """Each new game's moves, which hold the game itself.

    A file is known by its moves, so that a longer copy adds only the games that were missing.
    """
    if imported_moves.is_own_download(file_import, read):
        return []
    keys = _keys_so_far(file_import, read)
    if keys[-1] in file_import.known:
        file_import.report.already += len(keys)
        imported_moves.fill_in(file_import, read, keys, file_import.known[keys[-1]])
        return []
    had = max((n for n, key in enumerate(keys, 1) if _last(key) in file_import.known), default=0)
    file_import.report.already += had
    earlier = file_import.known[_last(keys[had - 1])] if had else None
    if earlier:
        imported_moves.fill_in(file_import, read, keys[:had], earlier)
    match = Match.objects.filter(public_id=earlier).first() if earlier else None
    if match and Change.objects.filter(kind=Match.kind, subject=match.public_id).exists():
        file_import.report.skipped += [
            f"Game {game.number}: its match has been changed here since it was first imported."
            for game in read.games[had:]
        ]
        return []

    read = _dated(file_import, read, date)
    sides = [_side(name) for name in read.players]
    games = [
        _build(
            file_import,
            GameInput(read.date, sides[g.winner], sides[1 - g.winner], g.result, g.cube),
        )
        for g in read.games[had:]
        if not _has_guest(file_import, sides, f"Game {g.number}")
    ]
    if not games:
        return []
    if read.for_money or any(side.level for side in sides):
        file_import.report.notes.append(
            f"{sides[0]} v {sides[1]}: {counted(len(read.games), 'game')}."
        )
        for game, key in zip(games, keys[had:], strict=True):
            file_import.remember(game, [key])
        file_import.remember(games[-1], [_last(keys[-1])])
        series = file_import.known[keys[0]]
    else:
        match = _save_match(file_import, read, match)
        file_import.remember(match, [*keys, _last(keys[-1])])
        for game in games:
            game.match, game.date = match, match.date
        series = match.public_id
    file_import.report.notes += read.notes
    return imported_moves.records(read, dict(enumerate(games, had)), series)


def _dated(
    file_import: FileImport, read: matchfiles.Match, date: dt.date | None
) -> matchfiles.Match:
    """A program dates its files by its own clock, which may be in another time zone."""
    if read.date <= file_import.write.group.today():
        return read
    if date is None:
        raise Question(
            f"The match is dated {day(read.date)}, which is in the future. Say when it was played.",
            field="date",
        )
    file_import.report.notes.append(
        f"It is dated {day(read.date)}, and was saved under {day(date)}."
    )
    return replace(read, date=date)


def _keys_so_far(file_import: FileImport, read: matchfiles.Match) -> list[str]:
    """A key for the first game, for the first two, and so on."""
    names = [name_key(name) for name in read.players]
    digest = hashlib.blake2b(repr((sorted(names), read.length, read.stamp)).encode())
    keys = []
    for game in read.games:
        digest.update(repr((names[game.winner], game.points, game.moves)).encode())
        keys.append(file_import.key_for(digest.hexdigest()))
    return keys


def _last(key: str) -> str:
    """Marks where a file ended. Two matches that merely open alike are still two."""
    return f"{key}:last"


def _side(name: str) -> Side:
    """A bare "Computer" has no level to score by, so it is a player like any other program."""
    return side_named(name) if names_the_computer(name) and "(" in name else Side(name)


def _has_guest(file_import: FileImport, sides: Sequence[Side], where: str) -> bool:
    """A guest has no rating to play against, so their games are skipped."""
    guests = [
        side.name
        for side in sides
        if not side.level and file_import.player_finder.is_guest(side.name)
    ]
    if guests:
        file_import.report.skipped.append(f"{where}, {listed(guests)}: a guest's game is not kept.")
    return bool(guests)


def _save_match(file_import: FileImport, read: matchfiles.Match, match: Match | None) -> Match:
    first, second = map(file_import.player_finder.get_or_add, read.players)
    before = {name: getattr(match, name) for name in _RESUMED} if match else {}
    match = match or Match(
        group=file_import.write.group,
        source=ResultSource.IMPORTED,
        date=read.date,
        length=read.length,
        first=first,
        second=second,
    )
    if {match.first, match.second} != {first, second}:
        raise Refused(f"This match is here already as {match}. Match its players as before.")
    # A longer copy may list the players the other way round.
    way = 1 if match.first == first else -1
    match.unrated = Unrated.FRIENDLY if read.unrated else ""
    match.order = next_order(Match, match.date)
    start, written = Score(read.length, read.start), Score(read.length, read.score)
    reached = running_score(start, [(g.winner, g.result, g.cube) for g in read.games])[-1]
    match.first_start, match.second_start = start.capped[::way]
    # A forfeit can be written as thousands of points.
    score = reached.points if reached.capped == written.capped else written.capped
    if min(score) >= read.length:
        raise Refused(f"Both players reach {read.length} in this match, so neither has won it.")
    match.first_score, match.second_score = score[::way]
    file_import.report.notes.append(f"{match.summary()}.")
    if twins_of(match).exists():
        file_import.report.notes.append(
            "A match with that score was here already. Delete any double."
        )
    match.version += bool(before)  # or a correction begun earlier would drop the new games
    match.save()
    file_import.note_altered(match, before, public_id=match.public_id)
    return match


def _build(file_import: FileImport, entered: GameInput) -> Game:
    check_date(file_import.write, entered.date)
    game = Game(group=file_import.write.group, source=ResultSource.IMPORTED)
    set_game_facts(game, entered, file_import.player_finder)
    return game
