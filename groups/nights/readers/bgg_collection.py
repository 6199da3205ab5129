"""Reads a BoardGameGeek collection, which has no plays but gives each game's complexity."""

import re
from dataclasses import replace

from groups.errors import Refused
from groups.imports.files import File
from groups.imports.tables import Aliases, Row, find_table
from groups.imports.values import parse_figure, parse_whole
from groups.names import name_key
from groups.nights.inputs import GameInput, PlayFile
from groups.nights.readers import common

# Not `weight`, which is the owner's own vote.
_COLUMNS: Aliases = dict.fromkeys(("objectid", "objectname", "originalname", "avgweight"), ())


def read_bgg_collection(file: File) -> PlayFile | None:
    table = find_table(file, _COLUMNS, required=("objectid", "objectname"))
    if table is None:
        return None
    if "avgweight" not in table.columns:
        raise Refused("This collection has no “avgweight” column, so it gives no complexities.")
    games: dict[int | str, GameInput] = {}
    spellings: dict[int | str, dict[str, str]] = {}
    skipped = []
    for row in table.rows:
        with row.blame():
            game = _game(row)
        if game.complexity is None:
            skipped.append(f"{row.where}: BoardGameGeek has no complexity for {game.name}.")
            continue
        # A game has a row for each copy, and editions may differ in name.
        key = game.bgg_id or name_key(game.name)
        games.setdefault(key, game)
        for name in filter(None, (game.name, row["originalname"])):
            spellings.setdefault(key, {}).setdefault(name_key(name), name)
    return PlayFile(
        "BoardGameGeek collection",
        games=tuple(
            replace(game, aliases=tuple(spellings[key].values())[1:]) for key, game in games.items()
        ),
        skipped=tuple(skipped),
        notes=("Only the games’ names and complexities are taken from a collection.",),
    )


def _game(row: Row) -> GameInput:
    # An average can run to more decimal places than a typed figure may.
    weight = re.sub(r"(?<=[.,][0-9]{4})[0-9]+$", "", row.value("avgweight"))
    return GameInput(
        common.game_name(row["objectname"]),
        bgg_id=parse_whole(row["objectid"]) or None,
        complexity=common.parse_complexity(weight) if parse_figure(weight) else None,
    )
