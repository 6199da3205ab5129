"""Saves the results in a WhatsApp export or a spreadsheet."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from typing import Literal

from django.utils import timezone

from dailies import catalogue
from dailies.counting import NOT_ON_TIME, Exclusion
from dailies.inputs import ResultInput
from dailies.models import DAILIES, DailyResult, Puzzle
from dailies.readers import spreadsheet, whatsapp
from dailies.readers.headings import PuzzleNames
from dailies.readers.spreadsheet import Entry
from dailies.rulebook import Rulebook, check_published
from dailies.services.results import build
from dailies.services.rules import changing_rules, find_puzzle, reach_back
from groups.errors import Refused
from groups.imports.downloads import one_row_each
from groups.imports.files import File
from groups.imports.importing import FileImport
from groups.imports.messages import blame
from groups.imports.models import PLAYER
from groups.imports.options import Options
from groups.models import ResultSource
from groups.names import name_key
from groups.replay.bulk import Values
from groups.ui.wording import counted, day, plain
from groups.writes.players import clean_player_name

_FACTS = ("player_id", "puzzle_id", "date", "outcome", "figure", "hints", "mode")


@dataclass(frozen=True)
class Spreadsheet:
    """A recognised spreadsheet. It is read later, with the group's puzzles and time zone."""

    file: File
    options: Options


class ResultImporter:
    changing_rules = staticmethod(changing_rules)

    def claim(self, file: File, options: Options) -> whatsapp.Chat | Spreadsheet | None:
        if chat := whatsapp.read(file, options):
            return chat
        return (
            Spreadsheet(file, options)
            if spreadsheet.is_only_puzzles(file, options, _specs())
            else None
        )

    def read(self, file: File, options: Options) -> whatsapp.Chat | Spreadsheet | None:
        if chat := whatsapp.read(file, options):
            return chat
        if spreadsheet.is_spreadsheet(file, options):
            return Spreadsheet(file, options)
        if not options.game:
            spreadsheet.ask_which_puzzle(file)
        return None

    def own_tabs(self, file: File) -> list[str]:
        return spreadsheet.own_tabs(file, _specs())

    def claim_game(self, name: str, scores: Sequence[Decimal]) -> Literal["surely", "maybe", "no"]:
        if (puzzle := self._names.with_number(name)[0]) is None:
            return "no"
        is_sure = spreadsheet.are_surely_results([plain(score) for score in scores], puzzle)
        return "surely" if is_sure else "maybe"

    @cached_property
    def _names(self) -> PuzzleNames:
        return PuzzleNames(_specs())

    def add(self, file_import: FileImport, reading: whatsapp.Chat | Spreadsheet) -> None:
        if isinstance(reading, Spreadsheet):
            file_import.report.kind, entries = "Sheet of daily results", _rows(file_import, reading)
        else:
            file_import.report.kind, entries = "WhatsApp chat", list(_posts(file_import, reading))
        file_import.player_finder.tell_apart(entry.player for entry in entries)
        keyed = [(_key(file_import, entry), entry) for entry in entries]
        id_keys = dict(zip(dict(keyed), _id_keys(file_import, entries), strict=True))
        unseen = {
            key: e
            for key, e in keyed
            if key not in file_import.known and id_keys[key] not in file_import.known
        }
        guests = _leave_out_guests(file_import, unseen)
        puzzles = _add_puzzles(file_import, list(unseen.values()))
        rulebook = Rulebook(file_import.write.group)
        duplicates = _Duplicates(
            rulebook, list(unseen.values()), by_the_clock=isinstance(reading, Spreadsheet)
        )

        new = []
        for key, entry in file_import.with_progress(list(unseen.items()), up_to=0.5):
            with blame(entry.where):
                player = file_import.player_finder.get_or_add(entry.player)
            entered = ResultInput(entry.outcome, entry.figure, entry.hints, entry.mode)
            puzzle = puzzles[entry.puzzle.slug]
            result = build(rulebook.group, player, puzzle, entry.date, entered, entry.finished_at)
            result.source, result.grid = ResultSource.IMPORTED, entry.grid
            if duplicate := duplicates.find_or_note(result):
                result.public_id = duplicate
            else:
                new.append(result)
            file_import.remember(result, filter(None, [key, id_keys[key]]))
        file_import.save(DailyResult, new, up_to=1)

        file_import.report.added, file_import.report.already = (
            len(new),
            len(entries) - len(new) - guests,
        )
        file_import.report.notes += _notes_on_no_points(rulebook, new)
        if new:
            file_import.write.stale(DAILIES)


class _Duplicates:
    """Finds results that are already here, even those that came another way or were deleted.

    In a spreadsheet a duplicate has the same finishing time. In a chat people repost, and paste on
    the Board as well, so there both need only be on time, or both late.
    """

    def __init__(self, rulebook: Rulebook, entries: Sequence[Entry], *, by_the_clock: bool) -> None:
        self.rulebook, self.by_the_clock = rulebook, by_the_clock
        self.puzzles = {puzzle.pk: puzzle for puzzle in rulebook.puzzles}
        self.by_facts: dict[Values, str] = {}
        if dates := {entry.date for entry in entries}:
            here = DailyResult.objects.filter(date__range=(min(dates), max(dates)))
            for public_id, finished_at, *facts in here.values_list(
                "public_id", "finished_at", *_FACTS
            ):
                self.by_facts[self._likeness(tuple(facts), finished_at)] = public_id

    def find_or_note(self, result: DailyResult) -> str | None:
        """The public id of the result that it duplicates. With none, it is noted for later."""
        facts = tuple(getattr(result, name) for name in _FACTS)
        found = self.by_facts.setdefault(
            self._likeness(facts, result.finished_at), result.public_id
        )
        return None if found == result.public_id else found

    def _likeness(self, facts: Values, finished_at: dt.datetime | None) -> Values:
        if self.by_the_clock:
            return *facts, finished_at
        rules = self.rulebook.puzzle_day(self.puzzles[facts[1]], facts[2])
        return *facts, not rules.exclusions(finished_at) & NOT_ON_TIME


def _specs() -> list[catalogue.Puzzle]:
    return [puzzle.spec for puzzle in Puzzle.objects.all()]


def _rows(file_import: FileImport, found: Spreadsheet) -> list[Entry]:
    contents = spreadsheet.read(
        found.file, found.options, zone=file_import.write.group.zone, puzzles=_specs()
    )
    entries, notes = (contents.entries, contents.notes) if contents else ((), ())
    file_import.report.notes += notes
    now = timezone.now()
    for entry in entries:
        with blame(entry.where):
            check_published(entry.puzzle.name, entry.date, now)
    return list(entries)


def _posts(file_import: FileImport, chat: whatsapp.Chat) -> Iterator[Entry]:
    """The chat's results. An export names no time zone, so the group's is used."""
    skipped, now = list(chat.skipped), timezone.now()
    file_import.report.notes += chat.notes

    @cache
    def is_known(name: str) -> bool:
        """Earlier imports left the “~” on a name, and that player is still the one meant."""
        if not name.startswith("~"):
            return False
        return (
            bool(file_import.player_finder.get(name))
            or file_import.matcher.goes_by(PLAYER, name) != name
        )

    for post in chat.posts:
        share, entered = post.share, ResultInput.shared(post.share)
        try:
            check_published(share.puzzle.name, share.date, now)
            clean_player_name(post.player)
        except Refused as refusal:
            skipped.append(whatsapp.Skipped(post.line, post.player, str(refusal)))
            continue
        posted_at = post.posted_at.replace(tzinfo=file_import.write.group.zone).astimezone(dt.UTC)
        yield Entry(
            f"line {post.line}",
            share.date,
            post.listed_as if is_known(post.listed_as) else post.player,
            share.puzzle,
            finished_at=posted_at,
            listed_as=post.listed_as,
            grid=share.grid,
            **vars(entered),
        )
    skipped.sort(key=lambda each: each.line)
    file_import.report.skipped += [
        f"line {each.line}, {each.player}: {each.reason}" for each in skipped
    ]


def _key(file_import: FileImport, entry: Entry) -> str:
    # By the group's wall clock, which a change of its time zone leaves as the file has it.
    zone = file_import.write.group.zone
    finished = entry.finished_at and entry.finished_at.astimezone(zone).replace(tzinfo=None)
    who = name_key(entry.listed_as or entry.player)
    entered = (entry.outcome, entry.figure, entry.hints, entry.mode)
    return file_import.key_for("daily", entry.date, who, entry.puzzle.slug, *entered, finished)


def _id_keys(file_import: FileImport, entries: Sequence[Entry]) -> list[str]:
    """For the rows of a download, source keys that no rename, merge or correction changes.

    A result never moves, so a row that has been given another date or puzzle is a new one.
    """

    def key(public_id: str, date: dt.date, slug: str) -> str:
        return public_id and f"{DailyResult.kind}:{public_id}:{date}:{slug}"

    keys = [key(entry.public_id, entry.date, entry.puzzle.slug) for entry in entries]
    if not (wanted := set(keys) - {""}):
        return keys
    own, players = {}, {}
    columns = ("public_id", "date", "puzzle__slug", "player__name_key")
    for public_id, date, slug, player in DailyResult.objects.values_list(*columns).iterator():
        if (found := key(public_id, date, slug)) in wanted:
            own[found], players[found] = public_id, player
    file_import.recognise_download(own)
    return one_row_each(
        (each, players.get(each) == name_key(entry.player))
        for each, entry in zip(keys, entries, strict=True)
    )


def _leave_out_guests(file_import: FileImport, unseen: dict[str, Entry]) -> int:
    """Somebody the admin has called a guest has no row on the Board, so their results stay out."""
    guests = [
        key for key, entry in unseen.items() if file_import.player_finder.is_guest(entry.player)
    ]
    for entry in map(unseen.pop, guests):
        file_import.report.skipped.append(
            f"{entry.where}, {entry.player}: a guest's result is not kept."
        )
    return len(guests)


def _add_puzzles(file_import: FileImport, entries: Sequence[Entry]) -> dict[str, Puzzle]:
    """Each puzzle joins the line-up from its first date in the file."""
    slugs = dict.fromkeys(entry.puzzle.slug for entry in entries)
    puzzles = {slug: find_puzzle(file_import.write.group, slug) for slug in slugs}
    firsts: dict[str, dt.date] = {}
    for entry in entries:
        if entry.in_line_up:
            firsts[entry.puzzle.slug] = min(entry.date, firsts.get(entry.puzzle.slug, entry.date))
    with changing_rules(file_import.write) as rulebook:
        for slug, date in firsts.items():
            periods = rulebook.periods[puzzles[slug].pk]
            was = periods[0].first if periods else None
            if period := reach_back(rulebook, puzzles[slug], date):
                played = {"puzzle__slug": slug, "date__lt": str(was or dt.date.max)}
                file_import.note_altered(
                    period, {"first": was}, unless=(DailyResult, played), puzzle__slug=slug
                )
                file_import.report.notes.append(
                    f"{puzzles[slug]} joins the line-up from {day(date)}."
                )
    return puzzles


def _notes_on_no_points(rulebook: Rulebook, new: Sequence[DailyResult]) -> list[str]:
    """What was kept but will earn nothing."""
    excluded = [rulebook.exclusions(result) for result in new]
    dailies = [each for each in excluded if Exclusion.NOT_THE_DAILY not in each]
    listed = [each for each in dailies if Exclusion.NOT_IN_LINE_UP not in each]
    counts = {
        "not for the daily": len(new) - len(dailies),
        "not in that day's line-up": len(dailies) - len(listed),
        "not finished on the day": sum(bool(each & NOT_ON_TIME) for each in listed),
    }
    return [
        f"{counted(count, 'result')} kept but earning nothing: {why}."
        for why, count in counts.items()
        if count
    ]
