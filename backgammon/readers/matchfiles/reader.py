"""Turns a match file into its matches."""

import datetime as dt
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from backgammon.readers.matchfiles.games import Game, derive
from backgammon.readers.matchfiles.layout import Section, looks_like_a_match, sections
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options, Question
from groups.names import PLAYER_NAME_LENGTH, clean_name, name_key

UNNAMED = "Unnamed player"
GALAXY_MONEY_LENGTHS = (4, 8, 16)

_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_DATES = (
    re.compile(
        rf"(?<![0-9]){_YEAR}([-._/])(?P<month>[0-9]{{1,2}})\2(?P<day>[0-9]{{1,2}})(?![0-9])"
    ),
    re.compile(rf"(?<![0-9.])(?P<day>[0-9]{{1,2}})\.(?P<month>[0-9]{{1,2}})\.{_YEAR}(?![0-9])"),
)
_STAMP = ("eventdate", "date", "eventtime", "match id")
_GAME_ID = re.compile(r"; ?Game id ([0-9]{1,6}): ([0-9a-z]{12})$")


@dataclass(frozen=True)
class Match:
    """A match to `length` points, or a money session if that is 0."""

    players: tuple[str, str]
    length: int
    date: dt.date
    stamp: str  # the date, time and id in its tags, which renaming the file leaves alone
    games: tuple[Game, ...]
    unfinished: tuple[int, ...]  # the numbers of games with no result, which are left out
    start: tuple[int, int]  # before the first finished game
    score: tuple[int, int]  # after the last finished game, by the file's own points
    site: str
    unrated: bool
    jacoby: bool
    with_cube: bool
    ids: dict[int, str]  # by game number, in a file that was downloaded from Tabletopper

    @property
    def for_money(self) -> bool:
        """Galaxy heads a lone money game as a match, which then seems to stop short."""
        lone = [game.number for game in self.games] == [1] and not self.unfinished
        galaxy = "galaxy" in self.site.lower() and self.length in GALAXY_MONEY_LENGTHS
        return self.length == 0 or (lone and galaxy and self.winner is None)

    @property
    def winner(self) -> int | None:
        """An index into `players`, or None for a money session or an unfinished match."""
        best = max(self.score)
        return self.score.index(best) if 0 < self.length <= best else None

    @property
    def notes(self) -> list[str]:
        """What the person importing should be told."""
        notes = [f"Game {number} has no result, and was left out." for number in self.unfinished]
        notes += [f"Game {game.number}: {game.doubt}" for game in self.games if game.doubt]
        notes += [
            f"The file goes from game {before} to game {after}."
            for before, after in pairwise(
                sorted({*self.unfinished, *(game.number for game in self.games)})
            )
            if after != before + 1
        ]
        if self.length and self.for_money:
            notes.append(f"It is headed as a match to {self.length}, but looks like a money game.")
        elif self.length and self.winner is None:
            notes.append(f"Nobody reached {self.length}, so the match itself has no winner.")
        if UNNAMED in self.players:
            notes.append(f"One player has no name in the file, and is called “{UNNAMED}”.")
        return notes


def read(file: File, options: Options) -> tuple[Match, ...] | None:
    """The file's matches, or None if it is not a match file."""
    if file.is_zip or not looks_like_a_match(file.text):
        return None
    found = sections(file.text)
    if not found:
        raise Refused("This match file stops before its first game.")
    return tuple(_match(section, file.name, options) for section in found)


def _match(section: Section, file_name: str, options: Options) -> Match:
    games: list[Game] = []
    unfinished = []
    start = score = (0, 0)
    for transcript, following in zip_longest(section.games, section.games[1:]):
        game = derive(transcript, following, section.length)
        if game and transcript.scores:
            start = start if games else transcript.scores
            games.append(game)
            left, right = transcript.scores
            score = (left, right + game.points) if game.winner else (left + game.points, right)
        else:
            unfinished.append(transcript.number)
    if not games or not section.names:
        raise Refused(
            f"The match on line {section.line} has no finished game. It may have been cut short."
        )
    tags = section.tags
    return Match(
        players=_players(section.names, tags),
        length=section.length,
        date=_date(section, file_name, options),
        stamp=" ".join(tags.get(name, "") for name in _STAMP),
        games=tuple(games),
        unfinished=tuple(unfinished),
        start=start,
        score=score,
        site=tags.get("site", ""),
        unrated=tags.get("unrated", "").lower() == "on",
        jacoby=tags.get("jacoby", "").lower() == "on",
        with_cube=tags.get("cubelimit") != "1",
        ids={int(found[1]): found[2] for found in map(_GAME_ID.match, section.comments) if found},
    )


def _players(names: tuple[str, str], tags: dict[str, str]) -> tuple[str, str]:
    """The tags are not always in the columns' order, so they only fill in an empty name."""
    if not any(names):
        raise Refused("Neither player has a name in this match file.")
    tagged = tags.get("player 1", ""), tags.get("player 2", "")
    spare = [name for name in tagged if name_key(name) not in map(name_key, names)]
    missing = spare[0] if len(spare) == 1 else UNNAMED
    left, right = (
        clean_name(name or missing, limit=PLAYER_NAME_LENGTH, field=None) for name in names
    )
    if name_key(left) == name_key(right):
        raise Refused(f"{left} is on both sides of this match, and cannot play against themselves.")
    return left, right


def _date(section: Section, file_name: str, options: Options) -> dt.date:
    tagged = section.tags.get("eventdate") or section.tags.get("date", "")
    date = _date_in(tagged)
    # Programs write a date they do not know as question marks or noughts.
    if not date and not options.date and re.search("[1-9]", tagged):
        raise Question(f"The match is dated “{tagged}”. Say which day that is.", field="date")
    for text in (*section.comments, file_name):
        date = date or _date_in(text)
    date = date or options.date
    if not date:
        raise Question("This match file gives no date. Say when it was played.", field="date")
    return date


def _date_in(text: str) -> dt.date | None:
    for pattern in _DATES:
        if found := pattern.search(text):
            with suppress(ValueError):
                return dt.date(int(found["year"]), int(found["month"]), int(found["day"]))
    return None
