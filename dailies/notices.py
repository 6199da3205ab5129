"""Reminds those who have asked of the day's puzzles, and tells the chat who won."""

import datetime as dt
from functools import partial

from django.db.models import Q, QuerySet

from dailies.models import DAILIES, Leader
from dailies.play.queries import left_to_play
from dailies.presence import Presence, unfinished_on
from dailies.rulebook import Rulebook
from groups.models import Change, Membership
from groups.notices.kinds import CHAT, PEOPLE, Kind, Message, Occasion
from groups.notices.models import Preferences
from groups.notices.queueing import EVERYBODY
from groups.notices.reminders import for_each_heard, remind
from groups.ui.wording import counted, day, isolated, listed
from scoring.days import DAY

REMINDER_LASTS = dt.timedelta(hours=3)
MOST_NAMED = 3


def remind_of_puzzles(now: dt.datetime) -> None:
    """A job."""
    for_each_heard(_who_asked, DAILIES, partial(_remind, now=now))


def _who_asked() -> QuerySet[Membership]:
    ticks = {f"user__notice_preferences__kinds__{way}__{REMINDER.key}": True for way in PEOPLE}
    asked = Membership.objects.filter(Q(**ticks, _connector=Q.OR), EVERYBODY, player__isnull=False)
    return asked.select_related("user__notice_preferences")


def _remind(member: Membership, now: dt.datetime) -> None:
    preferences, group = Preferences.of(member.user), member.group
    at = dt.datetime.combine(
        now.astimezone(preferences.zone), preferences.remind_at, preferences.zone
    )
    if at <= now:
        date = at.astimezone(group.zone).date().isoformat()
        remind(group, REMINDER, date, Q(pk=member.pk), at=at, until=at + REMINDER_LASTS, now=now)


def _word_reminder(occasion: Occasion) -> Message | None:
    group, player, date = occasion.group, occasion.player, dt.date.fromisoformat(occasion.subject)
    if player is None or date != group.today():
        return None
    still_open = Rulebook(group).open_now(date, occasion.now)
    left = list(left_to_play(player, date, still_open))
    presence = Presence(date, still_open, unfinished_on(date, occasion.now))
    if not left or player.pk in presence.playing:
        return None
    more = [counted(len(left) - MOST_NAMED, "other")] if len(left) > MOST_NAMED else []
    return Message(
        f"{counted(len(left), 'puzzle')} left today",
        f"{listed([*left[:MOST_NAMED], *more])}.",
        group.url("puzzle_today"),
        [group.url("puzzle_poll"), group.url("home")],
    )


def _finalised(entry: Change) -> str | None:
    is_a_day = (entry.kind, entry.verb) == ("day", "finalised")
    return str(entry.after["date"]) if is_a_day and entry.after else None


def _word_winner(occasion: Occasion) -> Message | None:
    group, date = occasion.group, dt.date.fromisoformat(occasion.subject)
    # After the site has been down, several days close at once.
    if date < Rulebook(group).last_final_day(occasion.now) - DAY:
        return None
    leaders = Leader.objects.filter(date=date).order_by("player__name_key")
    names = [isolated(name) for name in leaders.values_list("player__name", flat=True)]
    title = f"{listed(names)} won the puzzles of {day(date)}."
    return Message(title, "", group.url("puzzle_day", date)) if names else None


REMINDER = Kind("puzzles", "Puzzles left to play today", _word_reminder, is_usual=False)
WINNER = Kind("winner", "The day's winner at the puzzles", _word_winner, CHAT, logged=_finalised)
