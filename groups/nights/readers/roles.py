"""The roles that a spreadsheet's columns can have, and the layouts that they make."""

from collections.abc import Mapping
from enum import StrEnum


class Role(StrEnum):
    label: str

    IGNORE = "ignore", "Leave out"
    DATE = "date", "Date"
    GAME = "game", "Game"
    PLAY = "play", "Play number"
    ROUND = "round", "Round, added up into one play"
    PLAYER = "player", "Player"
    SCORE = "score", "Score"
    PLACE = "place", "Place"
    WINNER = "winner", "Winner (a name, or yes or no)"
    TEAM = "team", "Team"
    PLAYER_SCORE = "player_score", "Scores of the player in the header"
    PLAYER_PLACE = "player_place", "Places of the player in the header"
    PLAYER_EITHER = "player_either", "Places or scores of that player"
    PLAYER_WON = "player_won", "Wins and losses of that player"
    FINISHER = "finisher", "Who came first, second and so on"
    PLAYERS = "players", "All the players, in one cell"
    TEAMS_SUMMED = "teams_summed", "Add up team-mates (yes or no)"
    SCORING = "scoring", "Kind of scoring"
    LOWEST_WINS = "lowest_wins", "Lowest score wins (yes or no)"
    HIGHEST_WINS = "highest_wins", "Highest score wins (yes or no)"
    RATED = "rated", "Rated (yes or no)"
    COMPLEXITY = "complexity", "Complexity"
    POINTS_PER_PLAYER = "points_per_player", "Points per player"
    GUEST_NAME = "guest_name", "Guest’s name"
    NOTE = "note", "Note"
    LOCATION = "location", "Where it was played"
    MINUTES = "minutes", "Length in minutes"
    VARIANT = "variant", "Variant, board or map"
    EXPANSIONS = "expansions", "Expansions"
    ROLE = "role", "Role, faction or colour"
    STARTED = "started", "Who started (a name, or yes or no)"

    def __new__(cls, value: str, label: str = "") -> "Role":
        role = str.__new__(cls, value)
        role._value_, role.label = value, label
        return role


class Layout(StrEnum):
    SEAT_ROWS = "a row for each seat"
    PLAYER_COLUMNS = "a column for each player"
    PLACE_COLUMNS = "a column for each place"
    SEAT_COLUMNS = "columns for each seat"
    ONE_CELL = "the players in one cell"


# By column number, from 0. Columns that are left out do not appear.
Roles = Mapping[int, Role]

OWN_COLUMN = (Role.PLAYER_SCORE, Role.PLAYER_PLACE, Role.PLAYER_EITHER, Role.PLAYER_WON)
_RESULTS = {Role.SCORE, Role.PLACE, Role.WINNER, Role.SCORING}
OF_A_SEAT = {Role.PLAYER, Role.SCORE, Role.PLACE, Role.TEAM, Role.GUEST_NAME, Role.ROLE}


def layout_of(roles: Roles) -> Layout:
    """The layout that roles with no `fault` make."""
    held = list(roles.values())
    if Role.PLAYER in held:
        return Layout.SEAT_ROWS if held.count(Role.PLAYER) == 1 else Layout.SEAT_COLUMNS
    if Role.PLAYERS in held:
        return Layout.ONE_CELL
    return Layout.PLACE_COLUMNS if Role.FINISHER in held else Layout.PLAYER_COLUMNS


def fault(roles: Roles) -> str | None:
    """Why a sheet cannot be read with these roles."""
    held = list(roles.values())
    players = held.count(Role.PLAYER)
    ways = sum(role in held for role in (Role.PLAYER, Role.PLAYERS, Role.FINISHER))
    ways += any(role in held for role in OWN_COLUMN)
    if ways == 0:
        return "No column says who played."
    if ways > 1:
        return "The columns name the players in more than one way."
    if players and _RESULTS.isdisjoint(held):
        return "No column gives a score, place or winner."
    for role in dict.fromkeys(held):
        if role in OF_A_SEAT and not (role is Role.SCORE and Role.PLAYERS in held):
            if held.count(role) != players:
                return f"Each “{role.label}” column needs a “Player” column, one for one."
        elif held.count(role) > 1 and role not in (*OWN_COLUMN, Role.FINISHER):
            return f"Only one column can be “{role.label}”."
    return None
