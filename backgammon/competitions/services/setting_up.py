"""Making, starting, changing, deleting and restoring a competition."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from django.utils import timezone

from backgammon.competitions import queries
from backgammon.competitions.models import (
    NAME_LENGTH,
    Competition,
    Format,
    Round,
    Seeding,
)
from backgammon.competitions.services.common import catch_up, changing, log, settle, snapshot
from backgammon.competitions.services.drawing import draw
from backgammon.competitions.services.entrants import add_entrants, check_room
from backgammon.inputs import LONGEST_MATCH
from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused, require_confirmed
from groups.models import Group
from groups.models.results import FIRST_YEAR
from groups.names import clean_name, name_key
from groups.ui.wording import day
from groups.writes.writing import Write, writing

FURTHEST_YEARS = 10


@dataclass(frozen=True, slots=True)
class Plan:
    """A competition as a form or the API gives it."""

    name: str
    format: str
    length: int
    seeding: str = Seeding.LISTED
    twice: bool = False  # for a round robin
    growth: int = 0  # for a knockout: the points added to each round's length
    starts_on: dt.date | None = None  # None is the moment of the draw
    first_due: dt.date | None = None
    round_days: int = 14


def create(
    group: Group,
    plan: Plan,
    names: Sequence[str],
    *,
    by: Actor,
    sign_up: bool = False,
    form_token: str = "",
    confirmed: Confirmed = True,
) -> Competition:
    """Start it with these entrants, or with `sign_up` leave it open for more."""
    with writing(group, by) as write:
        if form_token and (saved := Competition.objects.filter(token=form_token).first()):
            if (saved.name, saved.format, saved.length) != (plan.name, plan.format, plan.length):
                raise Conflict(f"This form has already made a competition: {saved}.")
            return saved
        competition = Competition(group=group, token=form_token)
        _set_plan(write, competition, plan)
        competition.save()
        add_entrants(write, competition, names)
        if sign_up:
            log(write, competition, "opened")
        else:
            draw(write, competition)
        require_confirmed(_namesakes(competition), confirmed)
        return competition


def start(competition: Competition, *, by: Actor) -> None:
    """Close the sign-up, and make the draw."""
    with changing(competition, by) as write:
        if not competition.drawn_at:
            draw(write, competition)


def change_plan(
    competition: Competition, plan: Plan, *, version: int, by: Actor, confirmed: Confirmed = True
) -> None:
    """Before the draw, anything can change."""
    with changing(competition, by) as write:
        if competition.drawn_at:
            raise Refused(f"{competition} has started. Only its name and rounds can change now.")
        _check_version(competition, version)
        before = snapshot(competition)
        _set_plan(write, competition, plan)
        check_room(competition, len(queries.entrants(competition)), field="format")
        require_confirmed(_namesakes(competition, was=before["name"]), confirmed)
        _save_change(write, competition, before)


def change_rounds(
    competition: Competition,
    name: str,
    rounds: Mapping[int, tuple[int, dt.date | None]],
    *,
    version: int,
    by: Actor,
    confirmed: Confirmed = True,
) -> None:
    """After the draw: its name, and each round's length and date."""
    with changing(competition, by) as write:
        _check_version(competition, version)
        before = snapshot(competition)
        competition.name = clean_name(name, limit=NAME_LENGTH, field="name")
        begun = set(queries.fixtures(competition).exclude(match="").values_list("round", flat=True))
        stored = list(queries.rounds(competition))
        for each in stored:
            length, each.due = rounds[each.number]
            if length != each.length and each.number in begun:
                raise Refused(f"Round {each.number} has begun, so it stays at {each.length}.")
            _check_length(length)
            _check_date(write, each.due, field=f"due{each.number}")
            each.length = length
        for earlier, later in pairwise(each for each in stored if each.due):
            if earlier.due and later.due and later.due < earlier.due:
                raise Refused(f"This is before round {earlier.number}.", field=f"due{later.number}")
        Round.objects.bulk_update(stored, ["length", "due"])
        _save_change(write, competition, before)
        settle(write, confirmed=confirmed, also=_namesakes(competition, was=before["name"]))


def set_deleted(
    competition: Competition, *, deleted: bool, by: Actor, confirmed: Confirmed = True
) -> None:
    """Delete or restore it. Its matches stay as they are."""
    with writing(competition.group, by) as write:
        write.own(competition)
        catch_up(write)
        if deleted != bool(competition.deleted_at):
            competition.deleted_at = timezone.now() if deleted else None
            competition.save()
            log(write, competition, "deleted" if deleted else "restored")
            settle(write, confirmed=confirmed, also=[] if deleted else _namesakes(competition))


def _set_plan(write: Write, competition: Competition, plan: Plan) -> None:
    _check_length(plan.length)
    _check_date(write, plan.starts_on, field="starts_on")
    _check_date(write, plan.first_due, field="first_due")
    if plan.twice and plan.format == Format.KNOCKOUT:
        raise Refused("Only a round robin can go twice round.", field="twice")
    if plan.growth and plan.format != Format.KNOCKOUT:
        raise Refused("Only a knockout's matches can grow by round.", field="growth")
    begins = plan.starts_on or write.group.today()
    if plan.first_due and plan.first_due < begins:
        raise Refused(f"This is before it starts, on {day(begins)}.", field="first_due")
    for name, value in asdict(plan).items():
        setattr(competition, name, value)
    competition.name = clean_name(plan.name, limit=NAME_LENGTH, field="name")


def _namesakes(competition: Competition, *, was: str = "") -> list[str]:
    """A warning if it has just taken the name of one that is unfinished."""
    key = name_key(competition.name)
    others = queries.unfinished().exclude(pk=competition.pk)
    twin = next((each for each in others if name_key(each.name) == key), None)
    if twin is None or key == name_key(was):
        return []
    state = "under way" if twin.drawn_at else "open for sign-up"
    return [f"{twin} is already {state}. This would be a second competition of that name."]


def _check_length(length: int) -> None:
    if not 1 <= length <= LONGEST_MATCH:
        raise Refused(f"A match cannot be to {length} points.", field="length")


def _check_date(write: Write, date: dt.date | None, *, field: str) -> None:
    if date and not FIRST_YEAR < date.year <= write.group.today().year + FURTHEST_YEARS:
        raise Refused(f"{day(date)} is too far off. Check the year.", field=field)


def _check_version(competition: Competition, version: int) -> None:
    if version != competition.version:
        raise Conflict(f"Somebody else changed {competition} while you had this open.")


def _save_change(write: Write, competition: Competition, before: dict[str, Any]) -> None:
    if (after := snapshot(competition)) != before:
        competition.version += 1
        competition.save()
        log(write, competition, "changed", before=before, **after)
