"""Stepping through a game, and downloading moves."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from backgammon.computer.availability import why_no_computer
from backgammon.models import BACKGAMMON
from backgammon.review import downloads, queries
from backgammon.review.models import GameRecord
from backgammon.review.replay import Replay
from backgammon.review.verdicts import THRESHOLDS
from groups.access.limits import limited
from groups.access.pages import PUBLIC, GroupRequest, group_view


@group_view(PUBLIC, activity=BACKGAMMON)
def review(request: GroupRequest, game_id: str) -> HttpResponse:
    record = _record(game_id)
    series = list(queries.of_series(record).values_list("game__public_id", flat=True))
    at = series.index(game_id) if game_id in series else None
    return _render(
        request,
        "backgammon/review/review.html",
        record,
        no_computer=record.is_waiting and why_no_computer(),
        has_series=len(series) > 1,
        previous=series[at - 1] if at else None,
        following=series[at + 1] if at is not None and series[at + 1 :] else None,
    )


@group_view(PUBLIC, activity=BACKGAMMON)
def verdicts(request: GroupRequest, game_id: str) -> HttpResponse:
    """The part of the page that changes when the review arrives. Until then, nothing."""
    record = _record(game_id)
    if record.is_waiting:
        return HttpResponse(status=204)
    return _render(request, "backgammon/review/verdicts.html", record)


@group_view(PUBLIC, activity=BACKGAMMON)
@limited("download", methods=("GET",))
def download_game(request: GroupRequest, game_id: str) -> HttpResponse:
    record = _record(game_id)
    return _download(downloads.of_games([record]), record, f"game {record.number}")


@group_view(PUBLIC, activity=BACKGAMMON)
@limited("download", methods=("GET",))
def download_series(request: GroupRequest, game_id: str) -> HttpResponse:
    """The whole match or session that this game is part of."""
    record = _record(game_id)
    records, match = list(queries.of_series(record)), record.game.match
    if not records:
        raise Http404
    text = downloads.of_match(match, records) if match else downloads.of_games(records)
    return _download(text, records[-1], "match" if record.length else "session")


def _record(game_id: str) -> GameRecord:
    return get_object_or_404(queries.records(), game__public_id=game_id)


def _render(
    request: GroupRequest, template: str, record: GameRecord, **context: object
) -> HttpResponse:
    context |= {
        "record": record,
        "game": record.game,
        "replay": Replay(record, request.actor.player),
        "thresholds": THRESHOLDS,
    }
    return render(request, template, context)


def _download(text: str, record: GameRecord, what: str) -> HttpResponse:
    name = slugify(f"{record.game.date} {' v '.join(record.names)} {what}", allow_unicode=True)
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.mat")}
    # Not text/plain, to which phones add ".txt".
    return HttpResponse(text, "application/octet-stream", headers=headers)
