"""Saves the plays that the readers found."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace
from decimal import Decimal
from operator import attrgetter
from typing import Any

from groups import bulk
from groups.imports.files import File
from groups.imports.importing import Import
from groups.imports.messages import blame
from groups.imports.models import GAME
from groups.imports.options import Options
from groups.names import name_key
from groups.nights import queries
from groups.nights.models import NIGHTS, NOTE_LENGTH, Game, Play, Seat
from groups.nights.readers import (
    Role,
    ask_for_columns,
    lacks_only_a_game,
    read_plays,
    sheet_columns,
)
from groups.nights.readers.bgg_collection import read_bgg_collection
from groups.nights.records import GameRecord, PlayFile, PlayRecord, SeatRecord
from groups.nights.services.games import Shelf, save_and_log, set_figures
from groups.nights.services.seating import describe_play, seats_for
from groups.ordering import put_in_order
from groups.wording import counted, plain
from scoring.plays import Scoring

Built = tuple[Play, list[Seat]]

_FIGURES = ("complexity", "points_per_player")
_SEAT_FIELDS = ("guest_name", "team", "side", "score", "place")
_SEAT_VALUES = attrgetter("player_id", *_SEAT_FIELDS)


class PlayImporter:
    roles = tuple((role.value, role.label) for role in Role)

    def columns(self, file: File) -> list[dict[str, Any]]:
        return [] if read_bgg_collection(file) else list(map(asdict, sheet_columns(file)))

    def lacks_only_a_game(self, file: File) -> bool:
        return lacks_only_a_game(file)

    def ask_for_columns(self, file: File) -> None:
        ask_for_columns(file)

    def read(self, file: File, options: Options) -> PlayFile | None:
        return read_plays(file, options)

    def add(self, job: Import, reading: PlayFile) -> None:
        report, shelf = job.report, Shelf(job.write)
        report.kind, report.noun = reading.kind, "play"
        report.skipped += reading.skipped
        report.notes += reading.notes

        job.roster.tell_apart(s.player for play in reading.plays for s in play.seats if s.player)
        new = _new_plays(job, shelf, reading.plays)
        if new:
            _save(job, new)
        refigured = _set_figures(job, shelf, [*reading.games, *(p.game for p in reading.plays)])
        report.added, report.already = len(new), len(reading.plays) - len(new)
        if new or refigured:
            job.write.stale(NIGHTS)

        if idle := sum(play.finish(seats) is None for play, seats in new):
            report.notes.append(
                f"{counted(idle, 'play')} kept but counting for nothing: "
                "one player, no result, or unrated."
            )
        if shelf.added:
            report.notes.append(f"{counted(len(shelf.added), 'new game')}.")
        if refigured:
            report.notes.append(f"New figures for {counted(refigured, 'game')}.")


def _new_plays(job: Import, shelf: Shelf, records: tuple[PlayRecord, ...]) -> list[Built]:
    """A play with no id is known by its content: as first imported, or as it stands here now."""
    keyed = [(record, record.source_ids or (_content_key(job, record),)) for record in records]
    matched = {job.known[key] for _, keys in keyed for key in keys if key in job.known}
    here = _plays_by_content((r for r in records if not r.source_ids), leaving_out=matched)
    new = []
    for record, keys in job.through(keyed, up_to=0.7):
        if any(key in job.known for key in keys):
            continue
        play, seats = _build(job, shelf, record)
        if not record.source_ids and here[content := _content(play, seats)]:
            here[content] -= 1
            continue
        job.remember(play, keys)
        new.append((play, seats))
    return new


def _build(job: Import, shelf: Shelf, record: PlayRecord) -> Built:
    play = Play(group=job.write.group)
    if record.source_ids and len(record.note) > NOTE_LENGTH:
        # Unlike a sheet, another program's file cannot be mended by hand.
        record = replace(record, note=f"{record.note[: NOTE_LENGTH - 1]}…")
        job.report.notes.append(f"In {record.where}: The comment was cut short.")
    with blame(record.where):
        describe_play(play, record, _game(job, shelf, record.game, record.scoring, plays=1))
        seats = tuple(_as_chosen(job, seat) for seat in record.seats)
        return play, seats_for(play, replace(record, seats=seats), job.roster)


def _game(
    job: Import, shelf: Shelf, record: GameRecord, scoring: Scoring | None = None, *, plays: int = 0
) -> Game:
    name = job.matcher.goes_by(GAME, record.name)
    renamed = job.matcher.renamed(GAME, record.name)
    if record.bgg_id and isinstance(renamed, Game) and renamed.bgg_id not in (None, record.bgg_id):
        name = record.name  # a different game with the same name
    meant = record if name == record.name else GameRecord(name, scoring=record.scoring)
    game = shelf.get_or_add(meant, scoring)
    job.matcher.note(GAME, record.name, game, results=plays)
    return game


def _as_chosen(job: Import, seat: SeatRecord) -> SeatRecord:
    if seat.player is not None and job.roster.is_guest(seat.player):
        return SeatRecord(None, seat.entry, guest_name=seat.player)
    return seat


def _content_key(job: Import, record: PlayRecord) -> str:
    seats = sorted(
        (
            name_key(seat.player or ""),
            *("" if n is None else plain(n) for n in (seat.entry.score, seat.entry.place)),
            bool(seat.entry.winner),
            name_key(seat.entry.team),
        )
        for seat in record.seats
    )
    return job.key_for("play", record.date, name_key(record.game.name), record.scoring, seats)


def _content(play: Play, seats: list[Seat]) -> tuple[Any, ...]:
    sitting = Counter((seat.player_id, seat.score, seat.place) for seat in seats)
    return play.date, play.game_id, play.scoring, frozenset(sitting.items())


def _plays_by_content(
    records: Iterable[PlayRecord], *, leaving_out: set[str]
) -> Counter[tuple[Any, ...]]:
    dates = {record.date for record in records}
    if not dates:
        return Counter()
    plays = queries.plays().filter(date__range=(min(dates), max(dates)))
    seats = defaultdict(list)
    for seat in Seat.objects.filter(play__in=plays):
        seats[seat.play_id].append(seat)
    return Counter(_content(p, seats[p.pk]) for p in plays if p.public_id not in leaving_out)


def _save(job: Import, new: list[Built]) -> None:
    plays = [play for play, _ in new]
    put_in_order(Play, plays)
    job.save(Play, plays, up_to=0.85)
    # Nothing needs the seats' ids, so they can go in the quick way, and free the lock sooner.
    rows = (
        (play.pk, *_SEAT_VALUES(seat))
        for play, seats in job.through(new, up_to=1)
        for seat in seats
    )
    bulk.insert(job.write.group, Seat, ["play", "player", *_SEAT_FIELDS], rows)


def _set_figures(job: Import, shelf: Shelf, records: list[GameRecord]) -> int:
    """The file's last figure for each game wins. Returns how many games changed."""
    before: dict[Game, dict[str, str]] = {}
    for record in records:
        if record.complexity is not None or record.points_per_player is not None:
            game = _game(job, shelf, record)
            before.setdefault(game, game.snapshot())
            set_figures(
                game, complexity=record.complexity, points_per_player=record.points_per_player
            )
    changed = [game for game, was in before.items() if game.snapshot() != was]
    for game in changed:
        if job.matcher.arrivals.include(game):
            game.save()
        else:
            save_and_log(job.write, game, before[game])
        was = {name: Decimal(before[game][name]) for name in _FIGURES}
        job.altered(game, was, public_id=game.public_id)
    return len(changed)
