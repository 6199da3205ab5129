"""Reads BG Stats files: a whole export, or one shared play (.bgsplay)."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from groups.errors import Refused
from groups.imports.dates import Dates
from groups.imports.files import MAX_SEATS, File, check_rows, check_seats
from groups.imports.limits import parse_json_file
from groups.imports.messages import blame
from groups.imports.options import Options
from groups.imports.tables import tidy_lines
from groups.imports.values import parse_place, parse_whole, parse_yes_no
from groups.names import PLAYER_NAME_LENGTH, name_key, tidy
from groups.nights.inputs import BoxInput, GameInput, PlayFile, PlayInput, SeatInput
from groups.nights.readers import bgstats_details, common
from scoring.plays import Entry, Scoring

JsonObject = dict[str, Any]

_OPENING = re.compile(r"\s*\{")
_OWN_KEYS = re.compile(r'"(?:playerScores|gameRefId|highestWins|isAnonymous|meRefId)"\s*:')
# A play's `scoringSetting`, less the 8 that some add. Any other value leaves it to the game.
_SETTINGS = {
    1: Scoring.HIGHEST,
    2: Scoring.LOWEST,
    3: Scoring.WINNER_ONLY,
    **dict.fromkeys((4, 5, 6), Scoring.CO_OP_WON),
}


def read_bgstats(file: File, options: Options | None = None) -> PlayFile | None:
    if not (_OPENING.match(file.text) and _OWN_KEYS.search(file.text)):
        return None
    try:
        export = parse_json_file(file.text)
    except ValueError as error:
        raise Refused("This BG Stats file is damaged or cut short. Export it again.") from error
    return _ExportReader(export, options or Options()).read()


class _ExportReader:
    def __init__(self, export: JsonObject, options: Options) -> None:
        self.kind = "BG Stats play" if "about" in export else "BG Stats export"
        with blame("this BG Stats file"):
            self.plays = _objects(export, "plays")
            self.games = {_text(game, "id"): game for game in _objects(export, "games")}
            self.players = {_text(player, "id"): player for player in _objects(export, "players")}
        self.details = bgstats_details.Details(export, self.games)
        # Only the games that are played are checked, and then only once.
        self.played: dict[str, GameInput] = {}
        check_rows(len(self.plays))
        self.dates = Dates((), options)
        self.notes: list[str] = []
        self.names = self._tell_namesakes_apart()

    def read(self) -> PlayFile:
        ordered = []
        # Any with too many seats come first, so that the refusal does not wait for the rest.
        for number, play in sorted(enumerate(self.plays, 1), key=lambda each: _fits(each[1])):
            with blame(f"play {number}"):
                moment = self.dates.moment(_text(play, "playDate")).replace(tzinfo=None)
                if (game := self.played.get(ref := _text(play, "gameRefId"))) is None:
                    game = self.played[ref] = _game(
                        _referred(self.games, play, "gameRefId", "game")
                    )
            where = common.describe(number, game, moment)
            with blame(where):
                seats, scoring = self._result(play, game, where)
                play_input = PlayInput(
                    where=where,
                    date=moment.date(),
                    game=game,
                    seats=seats,
                    scoring=scoring,
                    rated=not _flag(play, "ignored"),
                    note=tidy_lines(_text(play, "comments")),
                    source_ids=_source_ids(play),
                    location=self.details.location(play),
                    minutes=bgstats_details.minutes(play, where, self.notes),
                    variant=bgstats_details.variant(play),
                    expansions=self.details.expansions(play),
                )
                # Many plays share a time, and the file's own order changes between exports.
                order = (moment, _text(play, "entryDate"), play_input.source_ids)
                ordered.append((order, _text(play, "modificationDate"), play_input))
        plays, skipped = _latest_versions(ordered)
        return PlayFile(
            self.kind,
            tuple(play for play in plays if play.seats),
            skipped=(*skipped, *(f"{p.where}: it lists no players." for p in plays if not p.seats)),
            boxes=tuple(self._boxes()),
            notes=tuple(dict.fromkeys(self.notes)),
            owner=self.names.get(self.details.owner_ref, ""),
        )

    def _boxes(self) -> Iterator[BoxInput]:
        """Those of the games that are played or owned."""
        for ref, game in self.games.items():
            if ref in self.played:
                yield bgstats_details.box(game, self.played[ref])
            elif bgstats_details.is_owned(game):
                try:
                    yield bgstats_details.box(game, _game(game))
                except Refused as refusal:
                    self.notes.append(f"A game that was never played was left out: {refusal}")

    def _result(
        self, play: JsonObject, game: GameInput, where: str
    ) -> tuple[tuple[SeatInput, ...], Scoring | None]:
        mode = _SETTINGS.get((parse_whole(_text(play, "scoringSetting")) or 0) % 8, game.scoring)
        scores = _objects(play, "playerScores") if "playerScores" in play else []
        check_seats(len(scores))
        seats = []
        for score in scores:
            player = _referred(self.players, score, "playerRefId", "player")
            if _is_bot(player) or _is_bot(score):
                name = tidy(_text(player, "name"))[:PLAYER_NAME_LENGTH]
                self.notes.append(f"{name} was left out where marked as a bot or moderator.")
                continue
            # A game without points may still hold the scores of an earlier setting.
            points = "" if mode is Scoring.WINNER_ONLY else _text(score, "score")
            rank = _text(score, "rank")
            entry = Entry(
                score=common.logged_score(points, where, self.notes),
                place=None if rank == "0" else parse_place(rank),
                winner=_flag(score, "winner"),
                team=tidy(_text(score, "team")) if _flag(play, "usesTeams") else "",
            )
            seats.append(self._seat(player, score, entry))
        common.check_seating(seats)
        table = common.without_placeholder_zeros(_with_winners_ranked(seats))
        return table, _scoring(mode, [seat.entry for seat in table])

    def _seat(self, player: JsonObject, score: JsonObject, entry: Entry) -> SeatInput:
        name = self.names[_text(player, "id")]
        role, started = bgstats_details.role(score), bgstats_details.started(score)
        if _flag(player, "isAnonymous") or not name:
            guest = common.guest_name(_text(score, "anonymousName"))
            return SeatInput(None, entry, guest, role=role, started=started)
        return SeatInput(common.player_name(name), entry, role=role, started=started)

    def _tell_namesakes_apart(self) -> dict[str, str]:
        """Number players who share a name, as they can be merged later but never parted."""
        seated: set[str] = set()
        for number, play in enumerate(self.plays, 1):
            with blame(f"play {number}"):
                scores = _objects(play, "playerScores") if "playerScores" in play else []
                seated.update(_text(score, "playerRefId") for score in scores)
        names = {ref: tidy(_text(player, "name")) for ref, player in self.players.items()}
        taken = {name_key(name) for name in names.values()}
        seen: Counter[str] = Counter()
        for ref in sorted(seated & names.keys(), key=lambda ref: (len(ref), ref)):
            name, key, player = names[ref], name_key(names[ref]), self.players[ref]
            if _flag(player, "isAnonymous") or _is_bot(player) or key in ("", "guest"):
                continue
            seen[key] += 1
            if seen[key] > 1:
                while f"{key} ({seen[key]})" in taken:
                    seen[key] += 1
                names[ref] = f"{name} ({seen[key]})"
                self.notes.append(f"More than one player is called {name}: one is {names[ref]}.")
        return names


def _fits(play: JsonObject) -> bool:
    return len(play.get("playerScores", ())) <= MAX_SEATS


def _with_winners_ranked(seats: list[SeatInput]) -> list[SeatInput]:
    """Where only some are ranked, the rest come last, which would be wrong of a winner."""
    if all(seat.entry.place is None for seat in seats):
        return seats
    return [
        replace(seat, entry=replace(seat.entry, place=Decimal(1)))
        if seat.entry.winner and seat.entry.place is None
        else seat
        for seat in seats
    ]


def _scoring(mode: Scoring | None, entries: list[Entry]) -> Scoring | None:
    if mode is Scoring.CO_OP_WON:
        return mode if any(entry.winner for entry in entries) else Scoring.CO_OP_LOST
    if any(entry.score is not None for entry in entries):
        return mode or common.implied_scoring(entries)
    return common.implied_scoring(entries)


def _game(game: JsonObject) -> GameInput:
    original = tidy(_text(game, "bggName"))
    name = common.game_name(tidy(_text(game, "name")) or original)
    scoring = None
    if _flag(game, "cooperative"):
        scoring = Scoring.CO_OP_WON
    elif _flag(game, "noPoints"):
        scoring = Scoring.WINNER_ONLY
    elif _text(game, "highestWins"):
        scoring = Scoring.HIGHEST if _flag(game, "highestWins") else Scoring.LOWEST
    return GameInput(
        name,
        bgg_id=parse_whole(_text(game, "bggId")) or None,
        aliases=(original,) if original and name_key(original) != name_key(name) else (),
        scoring=scoring,
    )


def _source_ids(play: JsonObject) -> tuple[str, ...]:
    uuid = tidy(_text(play, "uuid")).lower()
    if not uuid or len(uuid) > 64:
        raise Refused("Its uuid is missing or damaged.")
    bgg_id = parse_whole(_text(play, "bggId"))
    return (f"bgstats:{uuid}", f"bgg:{bgg_id}") if bgg_id else (f"bgstats:{uuid}",)


def _latest_versions(
    ordered: list[tuple[Any, str, PlayInput]],
) -> tuple[tuple[PlayInput, ...], tuple[str, ...]]:
    """Each play once, oldest first, and what was skipped. No id is left on two plays."""
    latest = {play.source_ids[0]: play for *_, play in sorted(ordered, key=lambda item: item[1])}
    plays, skipped = [], []
    taken: set[str] = set()
    for *_, play in sorted(ordered, key=lambda item: item[0]):
        if (kept := latest[play.source_ids[0]]) is not play:
            skipped.append(f"{play.where}: an earlier copy of {kept.where}.")
            continue
        plays.append(replace(play, source_ids=tuple(i for i in play.source_ids if i not in taken)))
        taken.update(play.source_ids)
    return tuple(plays), tuple(skipped)


def _is_bot(data: JsonObject) -> bool:
    # JSON inside a string, which is sometimes cut short.
    return bool(re.search(r'"isNpc"\s*:\s*(?:1|true)', str(data.get("metaData"))))


def _referred(
    objects: dict[str, JsonObject], source: JsonObject, key: str, what: str
) -> JsonObject:
    if (data := objects.get(_text(source, key))) is None:
        raise Refused(f"It names a {what} that the file does not list.")
    return data


def _objects(data: JsonObject, key: str) -> list[JsonObject]:
    items = data.get(key)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise Refused(f"The list “{key}” is missing or damaged.")
    return items


def _text(data: JsonObject, key: str) -> str:
    value = data.get(key)
    if isinstance(value, list | dict):
        raise Refused(f"The entry “{key}” is damaged.")
    return "" if value is None else str(value)


def _flag(data: JsonObject, key: str) -> bool:
    return bool(parse_yes_no(_text(data, key)))
