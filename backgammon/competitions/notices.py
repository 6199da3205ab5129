"""Tells entrants of the draw, and warns both players of a fixture that is nearly due."""

import datetime as dt
from collections.abc import Sequence
from functools import partial

from django.db.models import Q
from django.utils import timezone

from backgammon.competitions import queries, wording
from backgammon.competitions.models import Competition, Round
from backgammon.models import BACKGAMMON
from groups.access.actors import Actor
from groups.models import Player
from groups.notices.kinds import Kind, Message, Occasion
from groups.notices.queueing import EVERYBODY, tell
from groups.notices.reminders import for_each_heard, remind
from groups.ui.wording import day, isolated

DAY = dt.timedelta(days=1)
AHEAD, TIME_OF_DAY = 2 * DAY, dt.time(10)
NEWS_FOR = 2 * DAY


def tell_of_draw(competition: Competition, entrants: Sequence[Player], by: Actor) -> None:
    who, until = EVERYBODY & Q(player__in=entrants), timezone.now() + NEWS_FOR
    tell(competition.group, DRAW, competition.public_id, who, until=until, by=by)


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


def _word_draw(occasion: Occasion) -> Message | None:
    competition = queries.competitions().filter(public_id=occasion.subject).first()
    if competition is None or occasion.player is None:
        return None
    fixture = next(iter(queries.next_for(occasion.player, competition)), None)
    if fixture is None:
        return None
    other = fixture.opponent_of(occasion.player)
    news = f"You play {isolated(other)} next" if other else "You are waiting for an opponent"
    terms = [wording.stage(fixture).lower(), f"to {fixture.length}"]
    if competition.starts_on and competition.starts_on > occasion.group.today():
        terms.append(f"from {day(competition.starts_on)}")
    if fixture.due:
        terms.append(f"by {day(fixture.due)}")
    return Message(
        f"The draw is made for {isolated(competition)}",
        f"{news}: {', '.join(terms)}.",
        competition.get_absolute_url(),
        [fixture.get_absolute_url()],
    )


def _word_warning(occasion: Occasion) -> Message | None:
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
    other = fixture.opponent_of(occasion.player)
    return Message(
        f"Your match against {isolated(other)} is due by {day(due)}",
        f"{isolated(competition)}: {wording.stage(fixture).lower()}, to {fixture.length}.",
        fixture.get_absolute_url(),
        [competition.get_absolute_url()],
    )


DRAW = Kind("draw", "A competition's draw is made", _word_draw)
FIXTURE = Kind("fixture", "A fixture is nearly due", _word_warning)
