"""What every change to a competition shares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from backgammon.competitions import queries, recalculation
from backgammon.competitions.change_log import COMPETITION
from backgammon.competitions.models import Competition
from backgammon.competitions.wording import kind
from backgammon.models import BACKGAMMON
from groups.access.actors import Actor
from groups.errors import Confirmed, Refused
from groups.models import Group, Role
from groups.queries import recalculation_awaited
from groups.streams.waiting import nudge_members
from groups.ui.wording import counted, day
from groups.writes.writing import Write, writing


@contextmanager
def changing(competition: Competition, by: Actor, role: Role = Role.ADMIN) -> Iterator[Write]:
    with writing(competition.group, by, role) as write:
        write.own(competition)
        if competition.deleted_at:
            raise Refused(f"{competition} has been deleted. An admin can restore it.")
        catch_up(write)
        yield write


def log(
    write: Write, competition: Competition, verb: str, *, before: Any = None, **facts: Any
) -> None:
    after = {"competition": competition.public_id, "name": competition.name, **facts}
    subject = competition.public_id
    write.log(COMPETITION, verb, activity=BACKGAMMON, subject=subject, before=before, after=after)
    nudge_members(write.group)


def catch_up(write: Write) -> None:
    """Bring the fixtures up to date if a replay is awaited, so that checks can rely on them."""
    if recalculation_awaited(write.group, BACKGAMMON):
        settle(write)


def catch_up_fixtures(group: Group, *, by: Actor) -> None:
    """Call this before changing a match, so that any warning is about that change alone."""
    if recalculation_awaited(group, BACKGAMMON) and queries.competitions().exists():
        with writing(group, by, Role.MEMBER) as write:
            catch_up(write)


def settle(write: Write, *, confirmed: Confirmed = True, also: Sequence[str] = ()) -> None:
    """Ask about any consequences, and rewrite the fixtures. No rating can have changed."""
    write.confirm(BACKGAMMON, None, confirmed=confirmed, also=also)
    for rewrite in recalculation.recalculate(write.group):
        rewrite.apply()
    if recalculation_awaited(write.group, BACKGAMMON):
        write.stale(BACKGAMMON)  # or a replay that is under way would publish older fixtures


def snapshot(competition: Competition) -> dict[str, Any]:
    """Its facts, for the change log."""
    terms = [
        kind(competition),
        f"Seeded {competition.get_seeding_display().lower()} {competition.draw_key}".strip(),
    ]
    if competition.starts_on:
        terms.append(f"From {day(competition.starts_on)}")
    if not competition.drawn_at:
        terms.append(f"To {competition.length}, and {competition.growth} more each round")
        if due := competition.first_due:
            terms.append(f"By {day(due)}, then every {counted(competition.round_days, 'day')}")
    rounds = queries.rounds(competition).values_list("number", "length", "due")
    return {
        "name": competition.name,
        "terms": terms,
        "rounds": [[number, length, due and due.isoformat()] for number, length, due in rounds],
    }
