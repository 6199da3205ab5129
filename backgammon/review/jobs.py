"""Works through the games that are waiting for a review, in a process of its own."""

import datetime as dt
from dataclasses import asdict

from django.db import transaction
from django.db.models import Case, F, QuerySet, When
from django.utils import timezone
from django_scopes import scope, scopes_disabled

from backgammon.review import analysis
from backgammon.review.models import GameRecord, Review
from backgammon.review.turns import follow
from groups.background.jobs import log_failure
from groups.streams.nudges import nudge

MOST_TRIES = 3
# A game is left alone for this long after a try begins, in case that one is still going.
HOLD = dt.timedelta(minutes=3)


def is_any_waiting() -> bool:
    with scopes_disabled():
        return _due().exists()


def review_waiting() -> None:
    """Review games until none is waiting. Two of these at once share the work."""
    while record := _next():
        with scope(group=record.group):
            try:
                _take_on(record)
            except Exception as error:
                log_failure(f"group={record.group.slug} task=review game={record.game_id}", error)
                if _due().filter(pk=record.pk).exists():
                    return  # the try could not even be counted, so the database is in trouble


def _due() -> QuerySet[GameRecord]:
    return GameRecord.objects.filter(is_waiting=True, held_until__lte=timezone.now())


def _next() -> GameRecord | None:
    """Played games first, which are those with a seed, and then the newest."""
    with scopes_disabled():
        in_order = _due().order_by(Case(When(seed="", then=1), default=0), "-pk")
        first = in_order.values("pk")[:1]
        return GameRecord.objects.filter(pk__in=first).select_related("group", "game").first()


def _take_on(record: GameRecord) -> None:
    if record.tries >= MOST_TRIES:
        _finish(record, [])
        return
    # Counted before it is made, since a try may kill the process.
    unclaimed = _due().filter(pk=record.pk, tries=record.tries)
    if unclaimed.update(tries=F("tries") + 1, held_until=timezone.now() + HOLD):
        _finish(record, _reviews(record))


def _reviews(record: GameRecord) -> list[Review]:
    turns = follow(record).turns
    verdicts = analysis.judge(turns, jacoby=record.jacoby)
    reviews = []
    for side in (0, 1):
        own = [verdict for turn, verdict in zip(turns, verdicts, strict=True) if turn.side == side]
        costs = [cost for verdict in own for cost in verdict.costs]
        reviews.append(
            Review(
                group=record.group,
                record=record,
                side=side,
                decisions=len(costs),
                cost=sum(costs),
                luck=sum(verdict.luck or 0 for verdict in own),
                verdicts=[asdict(verdict) for verdict in own],
            )
        )
    return reviews


def _finish(record: GameRecord, reviews: list[Review]) -> None:
    """Save them, unless the game has gone or another process has got there first."""
    with transaction.atomic():
        if GameRecord.objects.filter(pk=record.pk, is_waiting=True).update(is_waiting=False):
            Review.objects.bulk_create(reviews)
            nudge(record.group, record.topic)
