"""What a BG Stats file holds beside results. Damage here loses one detail, and never the file."""

from collections.abc import Mapping
from typing import Any

from groups.names import GAME_NAME_LENGTH, tidy
from groups.nights.inputs import BoxInput, GameInput
from groups.nights.readers import common

JsonObject = dict[str, Any]


class Details:
    """Those that a play gives by the id of something else in the file."""

    def __init__(self, export: JsonObject, games: Mapping[str, JsonObject]) -> None:
        self._games = games
        self._locations = {
            _text(location, "id"): common.logged_text(_text(location, "name"))
            for location in _objects(export, "locations")
        }
        user = export.get("userInfo")
        self.owner_ref = _text(user, "meRefId") if isinstance(user, dict) else ""

    def location(self, play: JsonObject) -> str | None:
        ref = _text(play, "locationRefId")
        return self._locations.get(ref) if ref else None

    def expansions(self, play: JsonObject) -> tuple[str, ...]:
        used = _objects(play, "expansionPlays")
        games = (self._games.get(_text(each, "gameRefId"), {}) for each in used)
        names = (tidy(_text(game, "name")) or tidy(_text(game, "bggName")) for game in games)
        return tuple(name[:GAME_NAME_LENGTH] for name in names if name)


def minutes(play: JsonObject, where: str, notes: list[str]) -> int | None:
    return common.logged_minutes(_text(play, "durationMin"), where, notes)


def variant(play: JsonObject) -> str:
    return common.logged_text(_text(play, "board"))


def role(score: JsonObject) -> str:
    """In a play with teams, `role` is the team's, and `teamRole` the player's within it."""
    parts = (_text(score, "role").strip(), _text(score, "teamRole").strip())
    return common.logged_text(" / ".join(filter(None, parts)))


def started(score: JsonObject) -> bool:
    return bool(score.get("startPlayer")) and common.is_yes(_text(score, "startPlayer"))


def is_owned(game: JsonObject) -> bool:
    """Never of a mere expansion, which cannot be played alone."""
    is_expansion, is_base = (common.is_yes(_text(game, k)) for k in ("isExpansion", "isBaseGame"))
    owned = (common.is_yes(_text(copy, "statusOwned")) for copy in _objects(game, "copies"))
    return any(owned) and (is_base or not is_expansion)


def box(game: JsonObject, game_input: GameInput) -> BoxInput:
    """Of a range of lengths it takes the longer, as BoardGameGeek's own playing time does."""
    return common.box(
        game_input,
        players=(_text(game, "minPlayerCount"), _text(game, "maxPlayerCount")),
        minutes=_text(game, "maxPlayTime" if game.get("maxPlayTime") else "minPlayTime"),
        is_owned=is_owned(game),
    )


def _objects(data: JsonObject, key: str) -> list[JsonObject]:
    items = data.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _text(data: JsonObject, key: str) -> str:
    value = data.get(key)
    return "" if value is None or isinstance(value, list | dict) else str(value)
