"""Saves the plays that the readers found."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from decimal import Decimal
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from groups.activities import activities_of
from groups.imports.downloads import one_row_each
from groups.imports.files import File
from groups.imports.importing import FileImport, GameClaimer, importer_of
from groups.imports.messages import blame
from groups.imports.models import GAME, Batch
from groups.imports.options import Options
from groups.models import Change, Group, ResultSource
from groups.names import name_key
from groups.nights import queries
from groups.nights.filling_in.filling import Filling
from groups.nights.filling_in.plays import fill_in_plays, notes_on_details
from groups.nights.filling_in.shelf import fill_in_shelf
from groups.nights.filling_in.undoing import take_out_filled
from groups.nights.inputs import GameInput, PlayFile, PlayInput, SeatInput
from groups.nights.models import NIGHTS, NOTE_LENGTH, Game, Play, Seat
from groups.nights.readers import (
    Role,
    ask_for_columns,
    has_tab_of_plays,
    lacks_only_a_game,
    read_plays,
    spreadsheet_columns,
)
from groups.nights.readers.bgg_collection import read_bgg_collection
from groups.nights.services.games import GameFinder, save_and_log, set_figures
from groups.nights.services.seating import fill_in_play, seats_for
from groups.replay import bulk
from groups.ui.wording import counted, plain
from groups.writes.ordering import put_in_order
from scoring.plays import Scoring

_FIGURES = ("complexity", "points_per_player")
_SEAT_FIELDS = ("guest_name", "team", "side", "score", "place", "role", "started")
_SEAT_VALUES = attrgetter("player_id", *_SEAT_FIELDS)


class NewPlay(NamedTuple):
    """A play that waits to be saved. Its seats are tuples, as a file's worth of models is huge."""

    play: Play
    seats: list[tuple[Any, ...]]  # of `_SEAT_VALUES`
    counts: bool
    given: PlayInput


class PlayImporter:
    roles = tuple((role.value, role.label) for role in Role)

    def columns(self, file: File) -> list[dict[str, Any]]:
        return [] if read_bgg_collection(file) else list(map(asdict, spreadsheet_columns(file)))

    def has_own_tab(self, file: File) -> bool:
        return has_tab_of_plays(file)

    def lacks_only_a_game(self, file: File) -> bool:
        return lacks_only_a_game(file)

    def ask_for_columns(self, file: File) -> None:
        ask_for_columns(file)

    def read(self, file: File, options: Options) -> PlayFile | None:
        return read_plays(file, options)

    def add(self, file_import: FileImport, reading: PlayFile) -> None:
        reading = _without_daily_puzzles(file_import.write.group, reading)
        report, game_finder = file_import.report, GameFinder(file_import.write)
        report.kind, report.noun = reading.kind, "play"
        report.skipped += reading.skipped
        report.notes += reading.notes

        file_import.player_finder.tell_apart(
            s.player for play in reading.plays for s in play.seats if s.player
        )
        own = _own_play_dates(reading.plays)
        new, old = _new_and_old_plays(file_import, game_finder, reading.plays, own)
        if new:
            _save(file_import, new)
        filling = Filling(
            file_import, lambda game: game_finder.get(_with_current_name(file_import, game))
        )
        filling.add_expansions((each.play, each.given) for each in new)
        report.filled = fill_in_plays(filling, old)
        # Plays that were here already bring no game, whatever the file calls it.
        played = (
            play.game
            for play in reading.plays
            if game_finder.get(_with_current_name(file_import, play.game))
        )
        games = [*reading.games, *played]
        games_changed = _set_figures(
            file_import, game_finder, _with_new_figures(games) if own else games
        )
        for box in reading.boxes:
            if box.is_owned:
                _game(file_import, game_finder, box.game)
        report.notes += notes_on_details([each.given for each in new], filled=report.filled)
        report.notes += fill_in_shelf(filling, reading.boxes, reading.owner)
        report.added, report.already = len(new), len(reading.plays) - len(new)
        if new or games_changed:
            file_import.write.stale(NIGHTS)

        if uncounted := sum(not each.counts for each in new):
            report.notes.append(
                f"{counted(uncounted, 'play')} kept but counting for nothing: "
                "one player, no result, or unrated."
            )
        if game_finder.added:
            report.notes.append(f"{counted(len(game_finder.added), 'new game')}.")
        if games_changed:
            report.notes.append(f"New figures for {counted(games_changed, 'game')}.")

    def take_out(self, batch: Batch, undone: Sequence[Batch]) -> None:
        take_out_filled(batch, undone)


def _without_daily_puzzles(group: Group, found: PlayFile) -> PlayFile:
    """Skip a spreadsheet's rows of Wordle and the like, which the highest score would win."""
    scores: defaultdict[str, list[Decimal]] = defaultdict(list)
    for play in found.plays:
        if play.has_bare_scores:
            scores[play.game.name] += [seat.entry.score or Decimal(0) for seat in play.seats]
    importers: list[object] = [importer_of(activity) for activity in activities_of(group)]
    claims = [
        (name, importer.claim_game(name, scores[name]))
        for importer in importers
        if isinstance(importer, GameClaimer)
        for name in scores
    ]
    puzzles = {name for name, claim in claims if claim == "surely"}
    plays, skipped = [], []
    for play in found.plays:
        if play.has_bare_scores and play.game.name in puzzles:
            skipped.append(
                f"{play.where}: {play.game.name} is a daily puzzle. Import its rows as a file of "
                "their own or, if they are plays, add a column headed scoring."
            )
        else:
            plays.append(play)
    notes = [
        f"{name} was read as a board game. If it is the daily puzzle, import its rows as a file "
        "of their own."
        for name, claim in claims
        if claim == "maybe"
    ]
    return replace(
        found, plays=tuple(plays), skipped=(*found.skipped, *skipped), notes=(*notes, *found.notes)
    )


def _own_play_dates(play_inputs: Sequence[PlayInput]) -> dict[str, dt.date]:
    """The dates of the group's plays, deleted ones too, that the file gives by public id."""
    if not (ids := {play_input.download_id for play_input in play_inputs} - {""}):
        return {}
    return {pk: date for pk, date in Play.objects.values_list("public_id", "date") if pk in ids}


def _new_and_old_plays(
    file_import: FileImport,
    game_finder: GameFinder,
    play_inputs: Sequence[PlayInput],
    own: Mapping[str, dt.date],
) -> tuple[list[NewPlay], dict[str, PlayInput]]:
    """The plays to add, and by public id those that are here already.

    A play is known by its id, or by its content: as first imported, or as it stands here now.
    """
    keyed = list(zip(play_inputs, _keys(file_import, play_inputs, own), strict=True))
    matched = {
        file_import.known[key] for _, keys in keyed for key in keys if key in file_import.known
    }
    here = _plays_by_content((r for r in play_inputs if not r.source_ids), leaving_out=matched)
    new, old = [], {}
    for play_input, keys in file_import.with_progress(keyed, up_to=0.7):
        if known := next(
            (file_import.known[key] for key in keys if key in file_import.known), None
        ):
            if play_input.download_id:
                file_import.link(Play.kind, known, keys[:1])
            old[known] = play_input
            continue
        play, seats = _build(file_import, game_finder, play_input)
        if not play_input.source_ids and (duplicates := here.get(_content(play, seats))):
            old[duplicates[0]] = play_input
            file_import.link(Play.kind, duplicates.pop(0), keys)
            continue
        file_import.remember(play, keys)
        counts = play.finish(seats) is not None
        new.append(NewPlay(play, [*map(_SEAT_VALUES, seats)], counts, play_input))
    return new, old


def _keys(
    file_import: FileImport, play_inputs: Sequence[PlayInput], own: Mapping[str, dt.date]
) -> Iterator[list[str]]:
    """Each play's source keys. One from a download has its id's, and then its content's."""
    file_import.recognise_download({_id_key(public_id): public_id for public_id in own})
    id_keys = one_row_each(
        (_id_key(play_input.download_id), own.get(play_input.download_id) == play_input.date)
        for play_input in play_inputs
    )
    found_by_id = {file_import.known[key] for key in id_keys if key in file_import.known}
    for play_input, id_key in zip(play_inputs, id_keys, strict=True):
        others = play_input.source_ids or (_content_key(file_import, play_input),)
        # A play that one row names by its id is no other row's, however alike they are.
        free = [key for key in others if file_import.known.get(key) not in found_by_id]
        yield [id_key, *free] if id_key else free


def _id_key(public_id: str) -> str:
    return public_id and f"{Play.kind}:{public_id}"


def _build(
    file_import: FileImport, game_finder: GameFinder, play_input: PlayInput
) -> tuple[Play, list[Seat]]:
    play = Play(group=file_import.write.group, source=ResultSource.IMPORTED)
    if play_input.source_ids and len(play_input.note) > NOTE_LENGTH:
        # Unlike a spreadsheet, another program's file cannot be mended by hand.
        play_input = replace(play_input, note=f"{play_input.note[: NOTE_LENGTH - 1]}…")
        file_import.report.notes.append(f"In {play_input.where}: The comment was cut short.")
    with blame(play_input.where):
        fill_in_play(
            play,
            play_input,
            _game(file_import, game_finder, play_input.game, play_input.scoring, plays=1),
        )
        seats = tuple(_with_guest_choice(file_import, seat) for seat in play_input.seats)
        return play, seats_for(play, replace(play_input, seats=seats), file_import.player_finder)


def _game(
    file_import: FileImport,
    game_finder: GameFinder,
    play_input: GameInput,
    scoring: Scoring | None = None,
    *,
    plays: int = 0,
) -> Game:
    game = game_finder.get_or_add(_with_current_name(file_import, play_input), scoring)
    file_import.matcher.note(GAME, play_input.name, game, results=plays)
    return game


def _with_current_name(file_import: FileImport, play_input: GameInput) -> GameInput:
    """The game under the name that it goes by here."""
    renamed = file_import.matcher.renamed(GAME, play_input.name)
    if (
        play_input.bgg_id
        and isinstance(renamed, Game)
        and renamed.bgg_id not in (None, play_input.bgg_id)
    ):
        return play_input  # a different game with the same name
    name = file_import.matcher.goes_by(GAME, play_input.name)
    return play_input if name == play_input.name else GameInput(name, scoring=play_input.scoring)


def _with_guest_choice(file_import: FileImport, seat: SeatInput) -> SeatInput:
    if seat.player is not None and file_import.player_finder.is_guest(seat.player):
        return replace(seat, player=None, guest_name=seat.player)
    return seat


def _content_key(file_import: FileImport, play_input: PlayInput) -> str:
    seats = sorted(
        (
            name_key(seat.listed_as or seat.player or seat.stand_in),
            *("" if n is None else plain(n) for n in (seat.entry.score, seat.entry.place)),
            bool(seat.entry.winner),
            name_key(seat.entry.team),
        )
        for seat in play_input.seats
    )
    scoring = None if play_input.is_scoring_inferred else play_input.scoring
    return file_import.key_for(
        "play", play_input.date, name_key(play_input.game.name), scoring, seats
    )


def _content(play: Play, seats: list[Seat]) -> tuple[Any, ...]:
    sitting = Counter((seat.player_id, seat.score, seat.place) for seat in seats)
    return play.date, play.game_id, play.scoring, frozenset(sitting.items())


def _plays_by_content(
    play_inputs: Iterable[PlayInput], *, leaving_out: set[str]
) -> dict[tuple[Any, ...], list[str]]:
    dates = {play_input.date for play_input in play_inputs}
    if not dates:
        return {}
    plays = queries.plays().filter(date__range=(min(dates), max(dates)))
    seats = defaultdict(list)
    for seat in Seat.objects.filter(play__in=plays):
        seats[seat.play_id].append(seat)
    found = defaultdict(list)
    for play in plays:
        if play.public_id not in leaving_out:
            found[_content(play, seats[play.pk])].append(play.public_id)
    return found


def _save(file_import: FileImport, new: list[NewPlay]) -> None:
    plays = [each.play for each in new]
    put_in_order(Play, plays)
    file_import.save(Play, plays, up_to=0.85)
    # Nothing needs the seats' ids, so they can go in the quick way, and free the lock sooner.
    rows = (
        (each.play.pk, *seat)
        for each in file_import.with_progress(new, up_to=1)
        for seat in each.seats
    )
    bulk.insert(file_import.write.group, Seat, ["play", "player", *_SEAT_FIELDS], rows)


def _with_new_figures(play_inputs: list[GameInput]) -> list[GameInput]:
    """Of a download's games, those whose figures were typed in since. The rest may be outdated."""
    logged = Change.objects.filter(kind=GAME, verb="changed").values_list("before", "after")
    held = {
        (name_key(game["name"]), *(Decimal(game[name]) for name in _FIGURES))
        for game in chain(map(Game.snapshot, Game.objects.all()), *logged)
        if game
    }
    return [
        r for r in play_inputs if (name_key(r.name), r.complexity, r.points_per_player) not in held
    ]


def _set_figures(
    file_import: FileImport, game_finder: GameFinder, play_inputs: list[GameInput]
) -> int:
    """The file's last figure for each game wins. Returns how many games changed."""
    before: dict[Game, dict[str, str]] = {}
    for play_input in play_inputs:
        if play_input.complexity is not None or play_input.points_per_player is not None:
            game = _game(file_import, game_finder, play_input)
            before.setdefault(game, game.snapshot())
            set_figures(
                game,
                complexity=play_input.complexity,
                points_per_player=play_input.points_per_player,
            )
    changed = [game for game, was in before.items() if game.snapshot() != was]
    for game in changed:
        if game in file_import.matcher.new_rows:
            game.save()
        else:
            save_and_log(file_import.write, game, before[game])
        was = {name: Decimal(before[game][name]) for name in _FIGURES}
        file_import.note_altered(game, was, public_id=game.public_id)
    return len(changed)
