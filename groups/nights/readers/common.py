"""Checks and clean-ups that every reader of plays shares."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from groups.errors import Refused
from groups.imports.files import MAX_SEATS, check_seats
from groups.imports.messages import quote
from groups.imports.tables import or_blank
from groups.imports.values import parse_figure, parse_score, parse_whole, parse_yes_no
from groups.names import GAME_NAME_LENGTH, GUEST, PLAYER_NAME_LENGTH, clean_name, name_key, tidy
from groups.nights.inputs import BoxInput, GameInput, SeatInput
from groups.nights.models import DETAIL_LENGTH, MOST_MINUTES
from groups.nights.readers.minutes import parse_minutes
from groups.ui.wording import day
from scoring.plays import Entry, Scoring, tells_only_who_won

_STAND_IN = re.compile(
    r"[(\[]?(?:guest(?: player)?|anon(?:ymous)?(?: player)?|unknown(?: player)?|non-bgg friend"
    r"|joueur anonyme|anonymer spieler|anonieme speler|jugador anónimo|giocatore anonimo)"
    r"[)\].]? ?\(?#?[0-9]*\)?|\?+"
)


def is_stand_in(name: str) -> bool:
    """Whether it is what people and programs write for somebody whose name they lack."""
    return bool(_STAND_IN.fullmatch(name_key(name)))


def game_name(text: str) -> str:
    if not tidy(text):
        raise Refused("The game is missing.")
    return clean_name(text, limit=GAME_NAME_LENGTH, field=None)


def player_name(text: str) -> str | None:
    """The cleaned name, or None for a guest."""
    if not tidy(text):
        raise Refused("The player is missing.")
    name = clean_name(text, limit=PLAYER_NAME_LENGTH, field=None)
    return None if name_key(name) == name_key(GUEST) else name


def guest_name(text: str) -> str:
    return clean_name(text, limit=PLAYER_NAME_LENGTH, field=None) if tidy(text) else ""


def parse_complexity(text: str) -> Decimal | None:
    complexity = parse_figure(text)
    if complexity is not None and not 1 <= complexity <= 5:
        raise Refused(f"Complexity runs from 1 to 5, so it cannot be {quote(text)}.")
    return complexity


def logged_score(text: str, where: str, notes: list[str]) -> Decimal | None:
    """A score from an app that allows any text there, in a file nobody can be asked to edit."""
    try:
        return parse_score(or_blank(text.strip()))
    except Refused as error:
        notes.append(f"In {where}: {error} That score was left blank.")
        return None


def logged_text(text: str) -> str:
    """A place, variant or role from such a file, cut short if need be."""
    text = tidy(text) if text else ""
    return text if len(text) <= DETAIL_LENGTH else f"{text[: DETAIL_LENGTH - 1]}…"


def logged_minutes(text: str, where: str, notes: list[str]) -> int | None:
    """A play's length from such a file, where 0 means that it was not timed."""
    try:
        return parse_minutes(text)
    except Refused as error:
        notes.append(f"In {where}: {error} The length was left blank.")
        return None


def box(game: GameInput, *, players: tuple[str, str], minutes: str, is_owned: bool) -> BoxInput:
    """A figure that makes no sense is not known, as BoardGameGeek's 0 is not."""
    least, most = (_count(text, MAX_SEATS) for text in players)
    if least and most and least > most:
        least = most = None
    return BoxInput(game, least, most, _count(minutes, MOST_MINUTES), is_owned)


def is_yes(text: str) -> bool:
    """For a flag that is not worth refusing a file over."""
    try:
        return bool(parse_yes_no(text))
    except Refused:
        return False


def _count(text: str, limit: int) -> int | None:
    try:
        count = parse_whole(text)
    except Refused:
        return None
    return count if count and count <= limit else None


def without_placeholder_zeros(seats: Sequence[SeatInput]) -> tuple[SeatInput, ...]:
    """Blank the scores if all are 0, which is what apps write when none was kept."""
    entries = [seat.entry for seat in seats]
    if any(entry.score for entry in entries) or len({entry.winner for entry in entries}) < 2:
        return tuple(seats)
    return tuple(replace(seat, entry=replace(seat.entry, score=None)) for seat in seats)


def check_seating(seats: Sequence[SeatInput]) -> None:
    check_seats(len(seats))
    seen = set()
    for name in (seat.player for seat in seats if seat.player):
        if name_key(name) in seen:
            raise Refused(f"{name} is in this play twice.")
        seen.add(name_key(name))


def implied_scoring(entries: Sequence[Entry]) -> Scoring | None:
    """The scoring for a file that names none. None leaves the direction to the game."""
    if tells_only_who_won(entries):
        return Scoring.WINNER_ONLY
    return Scoring.PLACES if any(entry.place is not None for entry in entries) else None


def describe(number: int, game: GameInput, date: dt.date) -> str:
    return f"play {number} ({game.name}, {day(date)})"
