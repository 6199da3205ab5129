"""The words that people head their columns with."""

import re

from groups.imports.tables import Aliases, header_key
from groups.names import tidy
from groups.nights.readers.roles import Role


def _words(text: str) -> list[str]:
    return text.split()


ALIASES: Aliases = {
    Role.PLAY: _words(
        "play_id play_no play_number game_id game_no game_number match match_id session session_id"
    ),
    Role.DATE: _words(
        "date_played play_date game_date played_on played datetime timestamp when night day "
        "datum fecha data"
    ),
    Role.GAME: _words("game_name game_played game_title board_game title spiel spel jeu juego"),
    Role.PLAYER: _words("player_name name who person spieler speler joueur jugador"),
    Role.SCORE: _words(
        "final_score total_score total_points victory_points points scores vp vps pts total "
        "punkte punten puntos"
    ),
    Role.PLACE: _words(
        "final_place placing placement finish finishing_position position pos rank ranking platz"
    ),
    Role.WINNER: _words("is_winner won win winners who_won victory sieger gewinner gagnant"),
    Role.TEAM: _words("team_name"),
    Role.SCORING: (),
    Role.RATED: (),
    Role.COMPLEXITY: (),
    Role.POINTS_PER_PLAYER: (),
    Role.GUEST_NAME: (),
    Role.NOTE: _words("notes comment comments remarks"),
}

_KEYS = {role: {header_key(word) for word in (role, *words)} for role, words in ALIASES.items()}
_ANCHORS = _KEYS[Role.DATE] | _KEYS[Role.GAME] | _KEYS[Role.PLAY]
_KNOWN = {key for keys in _KEYS.values() for key in keys}
# Words that head a column of figures about the play, where a player's name might be expected.
_NOT_A_NAME = re.compile(
    r"\b(?:players?|plays|games?|count|number|num|no|nr|id|index|unnamed|column|rounds?|turns|"
    r"duration|length|time|minutes|mins|hours|year|month|week|season|table|location|venue|host|"
    r"totals?|sum|average|avg|mean|margin|difference|diff|spread|winner|winning|high|highest|"
    r"low|lowest|best|top|rating|weight|quantity|qty|bgg|result|expansions?|finished|co ?op)\b"
)
_RESULT_WORD = re.compile(r"(.+?)(?:['’]s)?[ _(-]+(?:scores?|points|pts|vps?|place)\)?", re.I)
_ORDINALS = _words("first second third fourth fifth sixth seventh eighth ninth tenth")
_PLACES = {word: place for place, word in enumerate(_ORDINALS, 1)} | {
    "winner": 1,
    "winners": 1,
    "runnerup": 2,
    "runnersup": 2,
    **dict.fromkeys(("last", "loser", "losers"), 1000),
}


def could_head_plays(cells: list[str]) -> bool:
    keys = [key for key in map(header_key, cells) if key]
    return len(keys) >= 3 and not _ANCHORS.isdisjoint(keys)


def is_score(header: str) -> bool:
    return header_key(header) in _KEYS[Role.SCORE]


def could_be_a_name(header: str) -> bool:
    words = re.sub(r"[\W_]+", " ", header.casefold())
    return (
        any(character.isalpha() for character in header)
        and header_key(header) not in _KNOWN
        and not _NOT_A_NAME.search(words)
    )


def name_in(header: str) -> str:
    """Ann, from "Ann" or "Ann's score"."""
    match = _RESULT_WORD.fullmatch(header := tidy(header[:200]))
    return match[1] if match else header


def place_in(header: str) -> int | None:
    """2, from "2nd", "Second place" or "Runner-up"."""
    key = re.sub("place|position|rank", "", header_key(header))
    match = re.fullmatch(r"([0-9]{1,3})(?:st|nd|rd|th)?", key)
    return int(match[1]) if match else _PLACES.get(key)


def seat_role(header: str) -> Role | None:
    """What "Player 2", "Score 2" or "P2 score" holds."""
    key = header_key(header)
    match = re.fullmatch(r"(?:(?:player|p)[0-9]{1,2}([a-z]*)|([a-z]+)[0-9]{1,2})", key)
    word = (match[1] or match[2] or "player") if match else key
    kinds = (Role.PLAYER, Role.SCORE, Role.PLACE, Role.TEAM)
    return next((role for role in kinds if word in _KEYS[role]), None)
