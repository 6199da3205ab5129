"""Rebuilds the open seasons' tables from the plays, and archives the seasons that have ended."""

from collections.abc import Sequence
from dataclasses import dataclass

from groups.replay.derived import Rewrite, Totals
from ladders.history import Counted, PlayerTotal, by_game, player_totals
from ladders.recalculation import Replay
from scoring.seasons import Span
from seasons import race
from seasons.archives import Honours, RevisionSerializer, honours, latest_by_start
from seasons.calendar import Calendar
from seasons.models import OpenSeason, Revision, SeasonGame, SeasonGameLine, SeasonLine


@dataclass(slots=True)
class _GameTotal:
    plays: int = 0


def recalculate(replay: Replay, calendar: Calendar) -> tuple[list[Rewrite], list[Honours]]:
    """Also returns the ended seasons, oldest first. A resumed replay must not touch one."""
    still_open, ended = [], []
    for span, plays in calendar.by_season(replay.plays):
        if calendar.has_ended(span):
            ended.append(honours(span, plays))
        else:
            still_open.append((span, plays))
    rewrites = [*_open_tables(replay, still_open), race.recalculate(replay, still_open)]
    if not replay.resume:
        rewrites.append(_revisions(replay, calendar, ended))
    return rewrites, ended


def _open_tables(replay: Replay, seasons: Sequence[tuple[Span, list[Counted]]]) -> list[Rewrite]:
    resume = replay.resume
    season = {"start__in": [span.start for span, _ in seasons]} if resume else {}
    game = {"game__in": [play.game for play in replay.plays]} if resume else {}
    lines = Totals(
        replay.stored(SeasonLine.objects.filter(**season)),
        ["start", "player"],
        PlayerTotal,
        resume=resume,
    )
    game_lines = Totals(
        replay.stored(SeasonGameLine.objects.filter(**season, **game)),
        ["start", "game", "player"],
        PlayerTotal,
        resume=resume,
    )
    games = Totals(
        SeasonGame.objects.filter(**season, **game), ["start", "game"], _GameTotal, resume=resume
    )
    for span, plays in seasons:
        for played, own in by_game(plays).items():
            games.rows[span.start, played].plays += len(own)
            for player, total in player_totals(own).items():
                for row in (
                    lines.rows[span.start, player],
                    game_lines.rows[span.start, played, player],
                ):
                    row.add(total)
    due = [(span.start, span.archive_at(replay.group.zone)) for span, _ in seasons]
    return [
        *(totals.rewrite(replay.group) for totals in (lines, game_lines, games)),
        Rewrite.of(replay.group, OpenSeason.objects.filter(**season), ["start", "archive_at"], due),
    ]


def _revisions(replay: Replay, calendar: Calendar, ended: list[Honours]) -> Rewrite:
    """A new revision for each ended season that no longer matches its latest."""
    serializer, latest = RevisionSerializer(), latest_by_start()
    emptied = latest.keys() - {season.span.start for season in ended}
    new = []
    for season in [*ended, *(honours(calendar.season_of(start), []) for start in emptied)]:
        contents, last = serializer.contents(season), latest.get(season.span.start)
        if last is None or contents != (last.table, last.winners, last.champions):
            number = last.number + 1 if last else 1
            new.append((season.span.start, season.span.end, number, replay.now, *contents))
    fields = ["start", "end", "number", "made_at", "table", "winners", "champions"]
    return Rewrite(replay.group, Revision, fields, new)
