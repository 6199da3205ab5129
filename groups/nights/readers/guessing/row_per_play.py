"""Guesses the columns of a spreadsheet that has a row for each play."""

import re
from collections import defaultdict

from groups.imports.messages import quote
from groups.imports.tables import header_key
from groups.imports.values import parse_place
from groups.nights.readers import entries, headers
from groups.nights.readers.guessing import not_players
from groups.nights.readers.guessing.sample import (
    Guess,
    SampledTab,
    are_words,
    column_of,
    fraction_readable,
    has_won,
    is_venue,
)
from groups.nights.readers.roles import OF_A_SEAT, Role


def seat_columns(tab: SampledTab, shared: dict[int, Role]) -> Guess | None:
    seats = {n: role for n, text in enumerate(tab.headers) if (role := headers.seat_role(text))}
    seats = {
        n: role
        for n, role in seats.items()
        if n not in shared and header_key(tab.headers[n]) != "total"
    }
    # A "Place" after each player is theirs, even if it cannot be read.
    bare = [n for n in seats if header_key(tab.headers[n]) == Role.PLACE]
    if len(bare) == 1 and is_venue(tab, bare[0]):
        del seats[bare[0]]
    players = [tab.headers[n] for n, role in seats.items() if role is Role.PLAYER]
    # "Player" beside "Name" is one seat described twice.
    if len(players) < 2 or len({re.sub(r"\d", "", headers.seat_key(t)) for t in players}) > 1:
        return None
    return Guess(shared | seats)


def one_cell(tab: SampledTab, named: dict[int, Role]) -> Guess | None:
    for column, header in enumerate(tab.headers):
        cells = tab.sample(column) if headers.lists_players(header) else []
        if cells and are_words(cells) and not player_columns(tab, {}):
            return players_in_column(tab, named, column)
    return None


def players_in_column(tab: SampledTab, named: dict[int, Role], column: int) -> Guess:
    named = {n: role for n, role in named.items() if not is_venue(tab, n)}
    roles = {n: role for n, role in named.items() if role not in OF_A_SEAT or role is Role.SCORE}
    lists = list(map(entries.split_names, tab.sample(column)))
    scored = entries.scored_names(lists, ())
    seats = [entries.names_and_scores(names, scored) for names in lists]
    doubt = None
    if any(role in named.values() for role in (Role.PLACE, Role.TEAM)) or all(
        len(each) < 2 for each in seats
    ):
        doubt = f"It is not clear whether each cell of {quote(tab.headers[column])} is a play."
    elif {Role.WINNER, Role.SCORE, Role.SCORING}.isdisjoint(roles.values()) and not any(
        score for each in seats for _, score in each
    ):
        doubt = "No column gives a score, place or winner."
    return Guess(roles | {column: Role.PLAYERS}, doubt)


def place_columns(tab: SampledTab, named: dict[int, Role]) -> Guess | None:
    places = {n: place for n, text in enumerate(tab.headers) if (place := headers.place_in(text))}
    winner, doubt = column_of(named, Role.WINNER), None
    first = next((n for n, place in places.items() if place == 1 and n != winner), None)
    if first is not None and winner is not None:
        # Beside "1st", a "Winner" column only repeats it, unless "First" is who began.
        places.pop(winner, None)
        rows = [row for row in tab.first_rows if row.at(winner)]
        if sum(not has_won(row.at(first), row.at(winner)) for row in rows) > len(rows) / 2:
            doubt = "The winner is not always the one who came first."
    if len(set(places.values())) < 2 or not all(are_words(tab.sample(n)) for n in places):
        return None
    # A column of names to the right of the places is a league table kept beside them.
    player = column_of(named, Role.PLAYER)
    if player is not None and (player < max(places) or 2 not in places.values()):
        return None
    if 1 not in places.values():
        doubt = "No column says who came first."
    elif {header_key(tab.headers[n]) for n in places} == {"first", "last"}:
        doubt = "“First” and “Last” could be places, or the parts of a name."
    roles = {n: role for n, role in named.items() if role not in (*OF_A_SEAT, Role.WINNER)}
    return Guess(roles | dict.fromkeys(places, Role.FINISHER), doubt)


def player_columns(tab: SampledTab, shared: dict[int, Role]) -> Guess | None:
    own = _own_columns(tab, shared)
    if len(own) < 2:
        return None
    unlikely = not_players.unlikely_players(tab, own, shared)
    if len(own) - len(unlikely) >= 2:
        own = {column: role for column, role in own.items() if column not in unlikely}
    doubt = None
    said = {headers.role_in(tab.headers[column]) for column in own}
    # Beside a "Score" column, the names are more likely in a column we have not recognised.
    scored = any(headers.is_score(text) and header_key(text) != "total" for text in tab.headers)
    # A win or a loss can stand in a column of scores or places.
    kinds = set(own.values()) - {Role.PLAYER_WON}
    if scored or ((len(said) > 1 or len(kinds) > 1) and not _are_pairs(tab, own)):
        doubt = "It is not clear which columns hold the players’ results."
    elif not_players.are_all_parts(tab, own):
        doubt = (
            f"Columns such as {quote(tab.headers[min(own)])} look like parts of a score, "
            "and each player needs a column for the total."
        )
    elif (
        said == {None}
        and Role.SCORING not in shared.values()
        and {cell for column in own for cell in tab.sample(column)} == {"0", "1"}
    ):
        own = dict.fromkeys(own, Role.PLAYER_WON)
    return Guess(shared | own, doubt, tuple(unlikely))


def _own_columns(tab: SampledTab, shared: dict[int, Role]) -> dict[int, Role]:
    free = {n: header for n, header in enumerate(tab.headers) if n not in shared}
    named = [
        n
        for n, header in free.items()
        if headers.could_be_a_name(header) and not headers.name_in(header).isdigit()
    ]
    names = {header_key(headers.name_in(free[n])) for n in named}
    # Beside "Ann", "Ann total" is a running total.
    totals = [
        n
        for n, header in free.items()
        if headers.is_own_total(header) and header_key(headers.name_in(header)) not in names
    ]
    columns = sorted(named + totals) if len(totals) > 1 else named
    own = {n: role for n in columns if (role := _own_role(free[n], tab.sample(n)))}
    parts = not_players.parts_of_scores(tab, own)
    return {column: role for column, role in own.items() if column not in parts}


def _are_pairs(tab: SampledTab, own: dict[int, Role]) -> bool:
    """Whether each player has one column of scores and one of places."""
    held = defaultdict(list)
    for column, role in own.items():
        held[header_key(headers.name_in(tab.headers[column]))].append(role)
    return all(sorted(each) == [Role.PLAYER_PLACE, Role.PLAYER_SCORE] for each in held.values())


def _own_role(header: str, cells: list[str]) -> Role | None:
    """What a player's column holds. An odd cell is let by here, and refused in its own row."""
    played = [cell for cell in cells if cell.casefold() not in entries.ABSENT]
    # Not yes and no, which head many columns that are not people.
    flags = [cell for cell in played if entries.WON_OR_LOST.fullmatch(cell)]
    rest = [c for c in played if c not in flags and c.casefold() not in entries.UNFINISHED]
    if not rest:
        return Role.PLAYER_WON if played else None
    if not are_words([cell.rstrip("*!?") for cell in rest]):
        return headers.role_in(header) or Role.PLAYER_SCORE
    return Role.PLAYER_PLACE if fraction_readable(rest, parse_place) >= 0.5 else None
