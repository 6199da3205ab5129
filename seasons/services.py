import datetime as dt

from django.utils import timezone

from groups.actors import Actor
from groups.errors import NeedsConfirming, Refused
from groups.models import Group
from groups.names import clean_name
from groups.nights.models import NIGHTS
from groups.nights.queries import plays
from groups.wording import day, listed
from groups.writing import Write, writing
from scoring.seasons import DAY, Schedule
from seasons.calendar import Calendar
from seasons.models import Era, Revision, SeasonName


def begin(write: Write) -> None:
    """Give a group its first schedule, which reaches back over all past dates."""
    Era.objects.get_or_create(
        group=write.group, start=dt.date.min, defaults={"schedule": Schedule.QUARTERLY.value}
    )


def change_schedule(group: Group, schedule: Schedule, *, by: Actor, confirmed: bool = True) -> None:
    """From the start of the season in progress. With no season yet ended, from the beginning."""
    with writing(group, by) as write:
        calendar = Calendar(group, timezone.now())
        last = calendar.eras[-1]
        if schedule == last.schedule:
            return
        start = calendar.season_of(max(calendar.today, last.start)).start
        if len(calendar.eras) == 1 and not _any_ended(calendar):
            start = dt.date.min
        Era.objects.update_or_create(
            group=group, start=start, defaults={"schedule": schedule.value}
        )
        if not confirmed:
            _ask_about_endings(Calendar(group, calendar.now), start)
        write.log("season", "rescheduled", activity=NIGHTS, after={"schedule": schedule.value})
        write.stale(NIGHTS)


def end_season(group: Group, start: dt.date, last_day: dt.date, *, by: Actor) -> None:
    """End, by hand, the season that began on `start`. Naming it makes a second tap harmless."""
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
        Era.objects.create(group=group, start=last_day + DAY, schedule=Schedule.MANUAL.value)
        write.log("season", "ended", activity=NIGHTS, after={"start": span.start, "end": last_day})
        write.stale(NIGHTS, wait=True)


def name_season(group: Group, date: dt.date, name: str, *, by: Actor) -> None:
    """With no name, the season goes back to being called by its dates."""
    with writing(group, by) as write:
        calendar = Calendar(group, timezone.now())
        span = calendar.season_of(date)
        was = calendar.name(span)
        SeasonName.objects.filter(start=span.start).delete()
        if name:
            name = clean_name(name, limit=80)
            SeasonName.objects.create(group=group, start=span.start, name=name)
        name = name or calendar.default_name(span)
        if name != was:
            after = {"start": span.start, "name": name}
            write.log("season", "named", activity=NIGHTS, before={"name": was}, after=after)


def _any_ended(calendar: Calendar) -> bool:
    first = plays().values_list("date", flat=True).first()
    has_old_plays = first is not None and not calendar.season_of(first).holds(calendar.today)
    return has_old_plays or Revision.objects.exists()


def _ask_about_endings(calendar: Calendar, start: dt.date) -> None:
    dates = plays().filter(date__gte=start).order_by("date").values_list("date", flat=True)
    spans = dict.fromkeys(calendar.season_of(date) for date in dates.distinct())
    if ending := [calendar.name(span) for span in spans if not span.holds(calendar.today)]:
        which = listed(ending) if len(ending) <= 4 else f"{len(ending)} seasons"
        raise NeedsConfirming([f"This ends {which} at once, and ended seasons stay as they are."])
