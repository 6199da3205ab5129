"""Keeps the moves of the games in a match file, and knows the group's own downloads."""

from collections.abc import Mapping, Sequence
from typing import Any

from backgammon.models import Game, Match
from backgammon.readers import matchfiles
from backgammon.review.models import GameRecord
from backgammon.review.turns import Kind, kind_of
from groups.imports.importing import FileImport
from groups.models import Change
from groups.replay.bulk import in_parts
from groups.ui.wording import counted
from scoring.matches import Score


def records(read: matchfiles.Match, games: Mapping[int, Game], series: str) -> list[GameRecord]:
    """Unsaved records for `games`, which are keyed by their places among the file's."""
    made = []
    for index, game in games.items():
        written = read.games[index]
        record = GameRecord(
            group_id=game.group_id,
            game=game,
            series=series,
            number=written.number,
            winner_side=written.winner,
            with_cube=read.with_cube or written.cube > 1,
            # Galaxy's money games, which are headed as matches, have the rule and do not say so.
            jacoby=read.for_money and (read.jacoby or bool(read.length)),
            from_opening=written.from_opening,
        )
        record.score, record.entries = _score_before(read, index), written.entries
        made.append(record)
    return made


def is_own_download(file_import: FileImport, read: matchfiles.Match) -> bool:
    """Whether it names games that are here. If so, it is reported and must add nothing."""
    here: set[str] = set()
    for ids in in_parts(list(read.ids.values())):
        here.update(Game.objects.filter(public_id__in=ids).values_list("public_id", flat=True))
    if not here:
        return False
    file_import.recognise_download({f"{Game.kind}:{public_id}": public_id for public_id in here})
    for game in read.games:
        if read.ids.get(game.number) in here:
            file_import.report.already += 1
        else:
            file_import.report.skipped.append(
                f"Game {game.number}: it is not here, but the games downloaded with it are. "
                "Import the file that it first came from."
            )
    return True


def fill_in(
    file_import: FileImport, read: matchfiles.Match, keys: Sequence[str], result_id: str
) -> None:
    """Give their moves to games that were imported before moves were kept.

    `keys` are those of the file's games that are here, and the last of them led to `result_id`.
    """
    ids = [file_import.known.get(key, "") for key in keys]
    if match := Match.objects.filter(public_id=result_id).first():
        games, series = _lacking_in_match(match, len(keys)), match.public_id
    else:
        games, series = _lacking_alone(ids), ids[0]
    made = GameRecord.objects.bulk_create(records(read, games, series), batch_size=1000)
    for record in made:
        file_import.note_altered(record, {"series": None}, game__public_id=record.game.public_id)
    if made:
        file_import.report.notes.append(
            f"The moves were added to {counted(len(made), 'game')} already here."
        )


def _lacking_in_match(match: Match, count: int) -> dict[int, Game]:
    lacking = {*Game.objects.filter(match=match, record=None).values_list("pk", flat=True)}
    if not lacking:
        return {}
    games = match.game_list()[:count]
    if was := _before_corrections([match.public_id]).get(match.public_id):
        games = games if _are_unchanged(games, was["games"][:count]) else []
    return {index: game for index, game in enumerate(games) if game.pk in lacking}


def _lacking_alone(ids: Sequence[str]) -> dict[int, Game]:
    found = {}
    for part in in_parts(ids):
        was = _before_corrections(part)
        for game in Game.objects.filter(public_id__in=part, record=None):
            if game.public_id not in was or _are_unchanged([game], [was[game.public_id]]):
                found[game.public_id] = game
    return {index: found[each] for index, each in enumerate(ids) if each in found}


def _before_corrections(ids: Sequence[str]) -> dict[str, Any]:
    """The snapshot that each had before it was first corrected, if it ever was."""
    corrections = Change.objects.filter(subject__in=ids, verb="corrected").order_by("-id")
    return dict(corrections.values_list("subject", "before"))


def _are_unchanged(games: Sequence[Game], snapshots: Sequence[Mapping[str, Any]]) -> bool:
    """If not, there is no telling which game is which, or who sat on which side."""

    def facts(snapshot: Mapping[str, Any]) -> list[Any]:
        return [snapshot[name] for name in ("winner", "loser", "result", "cube")]

    return [facts(game.snapshot()) for game in games] == [*map(facts, snapshots)]


def _score_before(read: matchfiles.Match, index: int) -> Score | None:
    game, match_point = read.games[index], read.length - 1
    if read.for_money or max(game.score) > match_point:
        return None
    # A file does not mark the Crawford game, and some clubs play without one.
    crawford = (
        min(game.score) < match_point == max(game.score)
        and (index == 0 or max(read.games[index - 1].score) < match_point)
        and not any(kind_of(text) is Kind.DOUBLE for _, text in game.entries)
    )
    return Score(read.length, game.score, crawford)
