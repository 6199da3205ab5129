"""Changing the schedule, and ending and naming seasons."""

import datetime as dt

from django.utils import timezone

from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused, require_confirmed
from groups.models import Group
from groups.names import clean_name
from groups.nights.models import NIGHTS
from groups.nights.queries import plays
from groups.ui.wording import day, listed
from groups.writes.writing import writing
from scoring.seasons import DAY, Schedule, Span
from seasons.calendar import Calendar
from seasons.consequences import describe_ending
from seasons.models import NAME_LENGTH, Era, SeasonName


def begin(group: Group) -> None:
    """Give a group its first schedule, which reaches back over all past dates."""
    Era.objects.get_or_create(
        group=group, start=dt.date.min, defaults={"schedule": Schedule.QUARTERLY.value}
    )


def change_schedule(
    group: Group,
    schedule: Schedule,
    *,
    was: str | None = None,
    by: Actor,
    confirmed: Confirmed = True,
) -> None:
    """From the start of the season in progress. With no season yet ended, from the beginning."""
    with writing(group, by) as write:
        calendar = Calendar(group, timezone.now())
        last = calendar.eras[-1]
        if schedule == last.schedule:
            return
        if was not in (None, last.schedule):
            raise Conflict(f"Somebody else has just changed the seasons to {last.schedule}.")
        start = max(calendar.current.start, last.start)
        if len(calendar.eras) == 1 and not _any_ended(calendar):
            start = dt.date.min
        Era.objects.update_or_create(
            group=group, start=start, defaults={"schedule": schedule.value}
        )
        changed = Calendar(group, calendar.now)
        _carry_name(calendar.current, changed.current)
        require_confirmed(_ending_warnings(changed, start), confirmed)
        write.log("season", "rescheduled", activity=NIGHTS, after={"schedule": schedule.value})
        write.stale(NIGHTS)


def end_season(
    group: Group, start: dt.date, last_day: dt.date, *, shown: str | None = None, by: Actor
) -> None:
    """End, by hand, the season that began on `start`. Naming it makes a second tap harmless.

    `shown` is what the page said would come of it, which must still be so.
    """
    with writing(group, by) as write:
        calendar = Calendar(group, timezone.now())
        span = calendar.season_of(start)
        if span.schedule is not Schedule.MANUAL:
            raise Refused("This season ends by itself, on its last day.")
        if span.end is not None:
            raise Refused("This season has already ended.")
        if last_day not in (calendar.today, calendar.today - DAY):
            raise Refused("The last day must be today or yesterday.", field="last_day")
        if last_day < span.start:
            raise Refused(f"This season only begins on {day(span.start)}.", field="last_day")
        if shown not in (None, outcome := describe_ending(span, last_day)):
            raise Refused(f"The table has changed since you opened this page. {outcome}")
        Era.objects.create(group=group, start=last_day + DAY, schedule=Schedule.MANUAL.value)
        write.log("season", "ended", activity=NIGHTS, after={"start": span.start, "end": last_day})
        write.stale(NIGHTS, wait=True)


def name_season(
    group: Group, date: dt.date, name: str, *, was: str | None = None, by: Actor
) -> None:
    """With no name, the season goes back to being called by its dates."""
    with writing(group, by) as write:
        calendar = Calendar(group, timezone.now())
        span = calendar.season_of(date)
        old, usual = calendar.name(span), calendar.default_name(span)
        name = clean_name(name, limit=NAME_LENGTH) if name else usual
        if name == old:
            return
        if was not in (None, old):
            raise Conflict(f"Somebody else has just renamed this season {old}.")
        SeasonName.objects.filter(start=span.start).delete()
        if name != usual:
            SeasonName.objects.create(group=group, start=span.start, name=name)
        after = {"start": span.start, "name": name}
        write.log("season", "named", activity=NIGHTS, before={"name": old}, after=after)


def _carry_name(old: Span, new: Span) -> None:
    """The season in progress keeps its name, though a new schedule moves its first day."""
    named = SeasonName.objects.filter(start=old.start)
    if old.start != new.start and named.exists():
        SeasonName.objects.filter(start=new.start).delete()
        named.update(start=new.start)


def _any_ended(calendar: Calendar) -> bool:
    first = plays().values_list("date", flat=True).first()
    has_old_plays = first is not None and not calendar.season_of(first).holds(calendar.today)
    return has_old_plays or bool(calendar.archived)


def _ending_warnings(calendar: Calendar, start: dt.date) -> list[str]:
    dates = plays().filter(date__gte=start).order_by("date").values_list("date", flat=True)
    spans = dict.fromkeys(calendar.season_of(date) for date in dates.distinct())
    if ended := [calendar.name(span) for span in spans if not span.holds(calendar.today)]:
        which = listed(ended) if len(ended) <= 4 else f"{len(ended)} seasons"
        return [f"This ends {which} at once, and ended seasons stay as they are."]
    return []
