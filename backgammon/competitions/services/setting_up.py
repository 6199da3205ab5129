"""Making, drawing, changing, deleting and restoring a competition."""

import datetime as dt
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from django.utils import timezone

from backgammon.competitions import queries
from backgammon.competitions.models import (
    NAME_LENGTH,
    Competition,
    Entrant,
    Format,
    Round,
    Seeding,
)
from backgammon.competitions.services.common import catch_up, changing, log, settle
from backgammon.competitions.services.entrants import add_entrants, check_room
from backgammon.competitions.wording import kind
from backgammon.inputs import LONGEST_MATCH
from backgammon.models import MatchStanding, Standing
from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused
from groups.models import Group, Player
from groups.models.results import FIRST_YEAR
from groups.names import clean_name
from groups.ui.wording import counted, day
from groups.writes.writing import Write, writing
from scoring import elo, fibs, pairings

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
            _draw(write, competition)
        return competition


def start(competition: Competition, *, by: Actor) -> None:
    """Close the sign-up, and make the draw."""
    with changing(competition, by) as write:
        if not competition.drawn_at:
            _draw(write, competition)


def change_plan(competition: Competition, plan: Plan, *, version: int, by: Actor) -> None:
    """Before the draw, anything can change."""
    with changing(competition, by) as write:
        if competition.drawn_at:
            raise Refused(f"{competition} has started. Only its name and rounds can change now.")
        _check_version(competition, version)
        before = _snapshot(competition)
        _set_plan(write, competition, plan)
        check_room(competition, len(queries.entrants(competition)), field="format")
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
        before = _snapshot(competition)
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
        settle(write, confirmed=confirmed)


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
            settle(write, confirmed=confirmed)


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
    if (after := _snapshot(competition)) != before:
        competition.version += 1
        competition.save()
        log(write, competition, "changed", before=before, **after)


def _draw(write: Write, competition: Competition) -> None:
    entrants: dict[Player, Entrant] = {}
    for each in queries.entrants(competition):
        if entrants.setdefault(each.player.current, each) != each:
            each.delete()  # merged since signing up
    if len(entrants) < 2:
        raise Refused("A competition needs at least two entrants.", field="players")
    if competition.seeding == Seeding.DRAW:
        competition.draw_key = secrets.token_hex(8)
    seeded = _seeded(competition, [*entrants])
    for seed, player in enumerate(seeded, 1):
        entrants[player].seed = seed
    Entrant.objects.bulk_update(entrants.values(), ["seed"])
    Round.objects.bulk_create(_rounds(competition, len(seeded)))
    competition.drawn_at = competition.starts_at = timezone.now()
    if competition.starts_on:
        competition.starts_at = dt.datetime.combine(
            competition.starts_on, dt.time.min, write.group.zone
        )
    competition.starts_on = competition.starts_on or write.group.today()
    competition.version += 1
    competition.save()
    seeds = [player.public_id for player in seeded]
    log(write, competition, "started", players=seeds, **_snapshot(competition))
    settle(write)


def _seeded(competition: Competition, players: list[Player]) -> list[Player]:
    if competition.seeding == Seeding.DRAW:
        by_id = {player.public_id: player for player in players}
        return [by_id[each] for each in pairings.drawn_order(competition.draw_key, by_id)]
    if competition.seeding == Seeding.RATING:
        matches, games = (
            dict(model.objects.filter(player__in=players).values_list("player", "rating"))
            for model in (MatchStanding, Standing)
        )
        return sorted(
            players,
            key=lambda p: (-matches.get(p.pk, fibs.START), -games.get(p.pk, elo.START), p.name_key),
        )
    return players


def _rounds(competition: Competition, size: int) -> list[Round]:
    if competition.is_knockout:
        count = pairings.knockout_rounds(size)
    else:
        count = pairings.round_robin_rounds(size, twice=competition.twice)
    first_due, apart = competition.first_due, dt.timedelta(days=competition.round_days)
    return [
        Round(
            group=competition.group,
            competition=competition,
            number=earlier + 1,
            length=min(competition.length + earlier * competition.growth, LONGEST_MATCH),
            due=first_due + earlier * apart if first_due else None,
        )
        for earlier in range(count)
    ]


def _snapshot(competition: Competition) -> dict[str, Any]:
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
