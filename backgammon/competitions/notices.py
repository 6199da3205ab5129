"""Warns both players of a fixture that is nearly due."""

import datetime as dt
from functools import partial

from django.db.models import Q

from backgammon.competitions import queries, wording
from backgammon.competitions.models import Round
from backgammon.models import BACKGAMMON
from groups.notices.kinds import Kind, Message, Occasion
from groups.notices.reminders import for_each_heard, remind
from groups.ui.wording import day, isolated

DAY = dt.timedelta(days=1)
AHEAD, TIME_OF_DAY = 2 * DAY, dt.time(10)


def warn_of_fixtures(now: dt.datetime) -> None:
    """A job. The extra day at each end is for time zones."""
    dates = now.date() - DAY, now.date() + AHEAD + DAY
    near = Q(due__range=dates, competition__deleted_at=None)
    for_each_heard(lambda: Round.objects.filter(near), BACKGAMMON, partial(_warn, now=now))


def _warn(stage: Round, now: dt.datetime) -> None:
    if stage.due is None:
        return
    group = stage.group
    players = queries.open_fixtures().filter(
        competition=stage.competition_id,
        round=stage.number,
        first__isnull=False,
        second__isnull=False,
    )
    remind(
        group,
        FIXTURE,
        f"{stage.competition.public_id} {stage.number}",
        Q(player__in=players.values("first")) | Q(player__in=players.values("second")),
        at=dt.datetime.combine(stage.due - AHEAD, TIME_OF_DAY, group.zone),
        until=dt.datetime.combine(stage.due + DAY, dt.time(), group.zone),
        now=now,
        detail=stage.due.isoformat(),
    )


def _word(occasion: Occasion) -> Message | None:
    public_id, number = occasion.subject.split()
    competition = queries.competitions().filter(public_id=public_id).first()
    if competition is None or occasion.player is None:
        return None
    own = queries.fixtures(competition).filter(
        queries.involving(occasion.player), round=int(number)
    )
    due = dt.date.fromisoformat(occasion.detail)
    fixture = queries.in_full(own).filter(Q(("due", due))).first()
    if fixture is None or not fixture.is_ready:
        return None
    other = fixture.second if fixture.first == occasion.player else fixture.first
    return Message(
        f"Your match against {isolated(other)} is due by {day(due)}",
        f"{isolated(competition)}: {wording.stage(fixture).lower()}, to {fixture.length}.",
        occasion.group.url("competition_fixture", public_id, fixture.round, fixture.number),
        [competition.get_absolute_url()],
    )


FIXTURE = Kind("fixture", "A fixture is nearly due", _word)
