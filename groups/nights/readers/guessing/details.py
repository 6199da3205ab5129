"""Guesses which of a spreadsheet's spare columns hold the place, the length, roles and so on."""

import re
from collections import Counter
from dataclasses import replace

from groups.imports.tables import header_key
from groups.imports.values import parse_yes_no
from groups.nights.readers.figures import figures_in
from groups.nights.readers.guessing.sample import Guess, SampledTab, are_words, fraction_readable
from groups.nights.readers.minutes import parse_minutes
from groups.nights.readers.roles import Role

_IN_MINUTES = "m|mins?|minutes|inminutes"
# Patterns for a `header_key`, best first.
_HEADERS = {
    Role.LOCATION: ("location", "venue|where|whereplayed|ort|lieu|lugar", "place"),
    Role.MINUTES: (
        "minutes",
        f"(?:duration|length|(?:play(?:ing)?)?time)?(?:{_IN_MINUTES}|minuten)",
        "(?:game|play)?(?:duration|length)|play(?:ing)?time|(?:spiel)?dauer|duree|duracion",
    ),
    Role.VARIANT: ("variant", "variante|scenario|map", "board"),
    Role.EXPANSIONS: ("expansions", "expansion|expansions?used|erweiterung(?:en)?|extensions?"),
    Role.STARTED: (
        "started",
        "(?:start|starting|first)player|starter|(?:who)?wentfirst|whostarted",
    ),
}
_ROLE_HEADERS = ("role", "faction", "character", "colou?r")
# Bare lengths that are all as small as this may well be hours.
_MOST_HOURS = 8


def with_details(tab: SampledTab, guess: Guess) -> Guess:
    keys = [header_key(header) for header in tab.headers]
    counts = Counter(keys)
    spare = {
        column: key
        for column, key in enumerate(keys)
        if column not in guess.roles and column not in guess.unlikely
    }
    found = dict.fromkeys(_role_columns(spare, counts, guess), Role.ROLE)
    for role, patterns in _HEADERS.items():
        for column in (n for p in patterns for n, key in spare.items() if re.fullmatch(p, key)):
            if counts[spare[column]] == 1 and _could_hold(role, spare[column], tab.sample(column)):
                found[column] = role
                break
    return replace(guess, roles=dict(sorted((guess.roles | found).items())))


def _role_columns(spare: dict[int, str], counts: Counter[str], guess: Guess) -> list[int]:
    """One for each column of players: "Faction", or "Faction 1" and "Faction 2"."""
    players = list(guess.roles.values()).count(Role.PLAYER)
    for word in _ROLE_HEADERS if players else ():
        pattern = word if players == 1 else f"(?:(?:player|p)[0-9]+)?(?:{word})[0-9]*"
        columns = [column for column, key in spare.items() if re.fullmatch(pattern, key)]
        if len(columns) == players and (players > 1 or counts[spare[columns[0]]] == 1):
            return columns
    return []


def _could_hold(role: Role, key: str, cells: list[str]) -> bool:
    if role is Role.STARTED:  # and not the time at which it started
        # Under our own header, an odd cell would stop the file. Under another, it is noted.
        allowed = 0 if key == role else len(cells) // 2
        times = sum(cell[0].isdigit() for cell in cells)
        return fraction_readable(cells, parse_yes_no) > 0.5 or times <= allowed
    if role is Role.EXPANSIONS:  # and not whether there were any
        return not cells or not {cell.casefold() for cell in cells} <= {"yes", "no", "y", "n"}
    if key == role or role is Role.VARIANT:
        return True
    if role is Role.LOCATION:
        return bool(cells) and are_words(cells)
    figures = figures_in(cells)
    could_be_hours = bool(figures) and max(figures) <= _MOST_HOURS
    return fraction_readable(cells, parse_minutes) > 0.5 and not could_be_hours
