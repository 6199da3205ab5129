"""Recognises the headers of a spreadsheet of plays."""

import re
from collections.abc import Sequence

from groups.imports.tables import Aliases, header_key
from groups.imports.values import ORDINALS
from groups.names import tidy
from groups.nights.readers.roles import Role


def _words(text: str) -> list[str]:
    return text.split()


ALIASES: Aliases = {
    Role.PLAY: _words(
        "play_id play_no play_number game_id game_no game_number match match_id match_no"
    ),
    Role.DATE: _words(
        "date_played play_date game_date played_on played datetime timestamp when night day "
        "datum fecha data"
    ),
    Role.GAME: _words(
        "game_name game_played game_title name_of_game board_game title spiel spel jeu juego"
    ),
    Role.PLAYER: _words("player_name name your_name who person spieler speler joueur jugador"),
    Role.SCORE: _words(
        "final_score total_score total_points victory_points points scores vp vps pts total "
        "your_score punkte punten puntos"
    ),
    Role.PLACE: _words(
        "final_place placing placement finish finishing_position position pos rank ranking "
        "platz platzierung rang plaats puesto"
    ),
    Role.WINNER: _words("is_winner won win winners who_won victory sieger gewinner gagnant"),
    Role.TEAM: _words("team_name"),
    Role.SCORING: (),
    Role.LOWEST_WINS: _words("low_wins lower_wins low_score_wins lowest_score_wins"),
    Role.HIGHEST_WINS: _words("high_wins higher_wins high_score_wins highest_score_wins"),
    Role.RATED: (),
    Role.COMPLEXITY: (),
    Role.POINTS_PER_PLAYER: (),
    Role.GUEST_NAME: (),
    Role.TEAMS_SUMMED: (),
    Role.NOTE: _words("notes comment comments remarks"),
}

# These may number the plays, or else whole evenings, or the rounds within a play.
MAYBE_A_PLAY = _words("session sessionid sessionno table tableno round roundno heat")

_KEYS = {role: {header_key(word) for word in (role, *words)} for role, words in ALIASES.items()}
_ANCHORS = _KEYS[Role.DATE] | _KEYS[Role.GAME] | _KEYS[Role.PLAY] | {"session", "sessionid"}
_KNOWN = {key for keys in _KEYS.values() for key in keys}
# Words that head a column of figures about the play, where a player's name might be expected.
_NOT_A_NAME = re.compile(
    r"\b(?:players?|plays|games?|count|number|num|no|nr|id|index|unnamed|column|rounds?|turns|"
    r"duration|length|time|minutes|mins|hours|year|month|week|season|table|location|venue|host|"
    r"totals?|sum|average|avg|margin|difference|diff|spread|winner|winning|loser|losing|highest|"
    r"lowest|rating|weight|quantity|qty|bgg|result|expansions?|finished|co ?op|session|"
    r"playtime|hrs|enjoyment|difficulty|level|edition|version|scenario|mission|chapter|"
    r"attendance|attendees|people|seats|wins|"
    r"(?:spiel)?dauer|(?:spiel)?zeit|minuten|runden?|summe|gesamt|dur[ée]e|temps|manches?|somme|"
    r"duraci[oó]n|tiempo|minutos|rondas?|durata|minuti|totale|duração|(?:speel)?duur|tijd|totaal)\b"
    # Later in a header, these may be surnames.
    r"|^(?:high|low|best|top|mean|cost|price|pot|stake|buy ?in|fun|stars|heat)\b"
)
# These could be somebody's nickname, so they are asked about.
_UNLIKE_A_NAME = re.compile(
    r"[$£€¥%#?/=@:]|\((?:s|m|h|kg|km|°?[cf])\)|(?:\S+ ){4}|\b(?:"
    r"pizzas?|food|snacks?|crisps|drinks?|beers?|pints?|wine|tea|coffee|dinner|takeaway|"
    r"paid|owe[sd]|spen[dt]|money|cash|kitty|fees?|subs|prize|bet|gbp|usd|eur|"
    r"weather|temp(?:erature)?|guests|spectators|teach(?:ing)?|setup|min|secs?|seconds|"
    r"target|par|limit|goal|handicap|bonus(?:es)?|penalt(?:y|ies)|tie ?break(?:er)?|median|range|"
    r"gap|streak|elo|hands|tricks|moves|coins|cards|tiles|tokens|birds|eggs|military|science|"
    r"suma|somma|summa|tempo|tid|czas|of|the|per|how|what|our)\b",
    re.IGNORECASE,
)
_ROUND = re.compile("(?:round|hand|deal|runde|manche|ronda|ronde)(?:no|number)?")
_GAME_HINT = re.compile(r"\b(?:what|which|play(?:ed|ing)|(?:board)?games?|title|activity)\b")
_NEVER_THE_GAME = re.compile(
    r"\b(?:where|location|venue|place|host|who|by|winners?|losers?|players?|notes?|comments?|day|"
    r"weekday|month|time|duration|colou?r|faction|character|role|team|board|map|variant|result|"
    r"expansions?|e ?mail|id|type|length)\b(?! games?)"
)
_TOTAL_WORD = "(?:total|final)[ _](?:score|points)|total"
_SCORE_WORD, _PLACE_WORD = f"{_TOTAL_WORD}|scores?|points|pts|vps?", "place|rank|position|pos"
_NAME_AND_WORD = (
    re.compile(rf"(?P<name>.+?)(?:['’]s)?[ _(-]+(?P<word>{_SCORE_WORD}|{_PLACE_WORD})\)?", re.I),
    re.compile(rf"(?P<word>{_SCORE_WORD}|{_PLACE_WORD})[ _(\[:-]+(?P<name>.+?)[)\]]?", re.I),
)
_PLACES = {
    **ORDINALS,
    **dict.fromkeys(("winner", "winners", "gold"), 1),
    **dict.fromkeys(("runnerup", "runnersup", "silver"), 2),
    "bronze": 3,
    **dict.fromkeys(("others", "otherplayers", "alsoplayed", "alsorans"), 999),
    **dict.fromkeys(("last", "loser", "losers"), 1000),
}
_EVERYONE = _words("players playernames participants whoplayed playedby attendees people")


def could_head_plays(cells: Sequence[str]) -> bool:
    keys = [key for key in map(header_key, cells) if key]
    return len(keys) >= 3 and not _ANCHORS.isdisjoint(keys)


def is_round(header: str) -> bool:
    return bool(_ROUND.fullmatch(header_key(header)))


def is_score(header: str) -> bool:
    return header_key(header) in _KEYS[Role.SCORE]


def could_be_a_name(header: str) -> bool:
    words = _spaced(header)
    return (
        any(character.isalpha() for character in header)
        and header_key(header) not in _KNOWN
        and not _NOT_A_NAME.search(words)
        and not re.match(r"[0-9]+(?:st|nd|rd|th)\b", words)
    )


def is_unlike_a_name(header: str) -> bool:
    return bool(_UNLIKE_A_NAME.search(header[:200].replace("_", " ")))


def is_own_total(header: str) -> bool:
    """Whether it heads one player's total, as "Ann total" does."""
    name, word = _name_and_word(header)
    is_everybodys = header_key(name) in ("grand", "running", "sub", "overall", "combined")
    return bool(re.fullmatch(_TOTAL_WORD, word)) and could_be_a_name(name) and not is_everybodys


def hints_at_the_game(header: str) -> bool:
    return bool(_GAME_HINT.search(_spaced(header)))


def is_never_the_game(header: str) -> bool:
    return bool(_NEVER_THE_GAME.search(_spaced(header)))


def _spaced(header: str) -> str:
    return re.sub(r"[\W_]+", " ", header.casefold())


def lists_players(header: str) -> bool:
    return header_key(header) in _EVERYONE


def _name_and_word(header: str) -> tuple[str, str]:
    header = tidy(header[:200])
    match = next(filter(None, (form.fullmatch(header) for form in _NAME_AND_WORD)), None)
    return (match["name"], match["word"].casefold()) if match else (header, "")


def name_in(header: str) -> str:
    """Ann, from "Ann", "Ann's score" or "Place (Ann)"."""
    return _name_and_word(header)[0]


def role_in(header: str) -> Role | None:
    """What a player's own column holds, if its header says."""
    if word := _name_and_word(header)[1]:
        return Role.PLAYER_PLACE if re.fullmatch(_PLACE_WORD, word) else Role.PLAYER_SCORE
    return None


def place_in(header: str) -> int | None:
    """2, from "2nd", "Second place" or "Runner-up"."""
    key = re.sub(r"(?:place|position|rank)(?:name|player)?|(?<=\d..)name", "", header_key(header))
    match = re.fullmatch(r"([0-9]{1,3})(?:st|nd|rd|th)?", key)
    return int(match[1]) if match else _PLACES.get(key)


def seat_role(header: str) -> Role | None:
    """What "Player 2", "Player B", "Score 2" or "P2 score" holds."""
    key = seat_key(header)
    match = re.fullmatch(r"(?:(?:player|p)[0-9]{1,2}([a-z]*)|([a-z]+)[0-9]{1,2})", key)
    word = (match[1] or match[2] or "player") if match else key
    kinds = (Role.PLAYER, Role.SCORE, Role.PLACE, Role.TEAM)
    return next((role for role in kinds if word in _KEYS[role]), None)


def seat_key(header: str) -> str:
    """The header's key, with 1 for a seat lettered A to H."""
    return header_key(re.sub(r"(?<=[ _])[a-h](?![^ _])", "1", tidy(header[:200]), flags=re.I))
