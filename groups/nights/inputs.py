"""Plays as a form, a file or the API gives them: by name, before anything is matched or saved."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal

from scoring.plays import Entry, Scoring


@dataclass(frozen=True, slots=True)
class GameInput:
    name: str
    bgg_id: int | None = None
    # Other names for the same game, such as a translation's original.
    aliases: tuple[str, ...] = ()
    scoring: Scoring | None = None
    complexity: Decimal | None = None
    points_per_player: Decimal | None = None


@dataclass(frozen=True, slots=True)
class BoxInput:
    """What a game's box says, and whether the file's owner has a copy."""

    game: GameInput
    least_players: int | None = None
    most_players: int | None = None
    minutes: int | None = None
    is_owned: bool = False


@dataclass(frozen=True, slots=True)
class SeatInput:
    player: str | None  # None is a guest
    entry: Entry
    guest_name: str = ""
    # Such as "Anonymous player", where a spreadsheet's source key takes that for this guest's name.
    stand_in: str = ""
    # Such as "Ann (red)", where the source key has that for the player's name.
    listed_as: str = ""
    # None is not said, as in `PlayInput`.
    role: str | None = None
    started: bool | None = None


@dataclass(frozen=True, slots=True)
class PlayInput:
    where: str  # for messages: "row 7", "play 12 (Azul, 3 May 2021)"
    date: dt.date
    game: GameInput
    seats: tuple[SeatInput, ...]
    # None when the file has scores and leaves their direction to the game.
    scoring: Scoring | None
    rated: bool = True
    note: str = ""
    # The play's ids in other programs, such as "bgstats:<uuid>" and "bgg:<play id>".
    # With none, a play is known by its content.
    source_ids: tuple[str, ...] = ()
    # Its public id, in a file that Tabletopper wrote.
    download_id: str = ""
    # Each team-mate's score is their own. If not, that is told from whether any team's differ.
    summed: bool = False
    # A spreadsheet gave scores and nothing else, as it would for a daily puzzle.
    has_bare_scores: bool = False
    # `scoring` came from a note or a yes-or-no column, which source keys take no account of.
    is_scoring_inferred: bool = False
    # A correction keeps the details that are None. Blank, 0 or empty takes one off.
    location: str | None = None
    minutes: int | None = None
    variant: str | None = None
    expansions: tuple[str, ...] | None = None

    @property
    def has_details(self) -> bool:
        own = self.location or self.minutes or self.variant or self.expansions
        return bool(own) or any(seat.role or seat.started for seat in self.seats)


@dataclass(frozen=True, slots=True)
class PlayFile:
    """What a reader found in one file."""

    kind: str  # for people: "BG Stats export"
    plays: tuple[PlayInput, ...] = ()  # oldest first, then in the order they were played
    games: tuple[GameInput, ...] = ()  # figures for games, from a collection
    # What was left out or read with an assumption, each with its place in the file.
    skipped: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    boxes: tuple[BoxInput, ...] = ()
    # The player whose copies those are, if the file says.
    owner: str = ""
