"""Reads a BoardGameGeek collection, which has no plays but describes each game."""

import re
from dataclasses import replace

from groups.errors import Refused
from groups.imports.files import File
from groups.imports.tables import Aliases, Row, find_table
from groups.imports.values import parse_figure, parse_whole
from groups.names import name_key
from groups.nights.inputs import BoxInput, GameInput, PlayFile
from groups.nights.readers import common

# Not `weight`, which is the owner's own vote.
_COLUMNS: Aliases = dict.fromkeys(
    (
        "objectid",
        "objectname",
        "originalname",
        "avgweight",
        "own",
        "itemtype",
        "minplayers",
        "maxplayers",
        "playingtime",
    ),
    (),
)


def read_bgg_collection(file: File) -> PlayFile | None:
    table = find_table(file, _COLUMNS, required=("objectid", "objectname"))
    if table is None:
        return None
    if "avgweight" not in table.columns:
        raise Refused("This collection has no “avgweight” column, so it gives no complexities.")
    games: dict[int | str, GameInput] = {}
    spellings: dict[int | str, dict[str, str]] = {}
    boxes: list[tuple[int | str, BoxInput]] = []
    skipped, notes = [], ["A collection’s ratings, comments and wishes are left out."]
    for row in table.rows:
        with row.blame():
            game = _game(row)
        # A game has a row for each copy, and editions may differ in name.
        key = game.bgg_id or name_key(game.name)
        boxes.append((key, box := _box(row, game)))
        if game.complexity is None:
            why = f"BoardGameGeek has no complexity for {game.name}."
            if not box.is_owned:
                skipped.append(f"{row.where}: {why}")
                continue
            notes.append(f"In {row.where}: {why}")
        games.setdefault(key, game)
        for name in filter(None, (game.name, row["originalname"])):
            spellings.setdefault(key, {}).setdefault(name_key(name), name)
    games = {
        key: replace(game, aliases=tuple(spellings[key].values())[1:])
        for key, game in games.items()
    }
    return PlayFile(
        "BoardGameGeek collection",
        games=tuple(games.values()),
        boxes=tuple(replace(box, game=games.get(key, box.game)) for key, box in boxes),
        skipped=tuple(skipped),
        notes=tuple(notes),
    )


def _box(row: Row, game: GameInput) -> BoxInput:
    return common.box(
        game,
        players=(row["minplayers"], row["maxplayers"]),
        minutes=row["playingtime"],
        # An expansion cannot be played alone, and the file does not say what it expands.
        is_owned=common.is_yes(row["own"]) and row["itemtype"].casefold() != "expansion",
    )


def _game(row: Row) -> GameInput:
    # An average can run to more decimal places than a typed figure may.
    weight = re.sub(r"(?<=[.,][0-9]{4})[0-9]+$", "", row.value("avgweight"))
    return GameInput(
        common.game_name(row["objectname"]),
        bgg_id=parse_whole(row["objectid"]) or None,
        complexity=common.parse_complexity(weight) if parse_figure(weight) else None,
    )
