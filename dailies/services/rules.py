"""Changing the line-up, the scale, grace, hint costs and who may type in results."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.text import slugify

from dailies import catalogue, consequences
from dailies.catalogue import LARGEST_FIGURE, PUZZLES, Measure, slugs_in
from dailies.models import DAILIES, DailyResult, LineUpPeriod, Puzzle, Rules
from dailies.models.rules import ALWAYS, PUZZLE_NAME_LENGTH
from dailies.rulebook import EARLIEST, Rulebook
from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused, require_confirmed
from groups.models import Group
from groups.names import clean_name, name_key
from groups.ui.wording import day
from groups.writes.writing import Write, writing
from scoring.dailies import Scale
from scoring.days import DAY, runs_with

MOST_GRACE_HOURS = 24
MOST_HINT_COST = 3600
MOST_OWN_PUZZLES = 30


def has_begun() -> bool:
    return Rules.objects.exists()


def begin(group: Group, line_up: Iterable[str] = ("house",)) -> None:
    """Give the group its first rules, with this line-up on all past dates."""
    if has_begun():
        return
    Rules.objects.create(group=group, finalised_to=group.today() - DAY, reset_at=timezone.now())
    puzzles = Puzzle.objects.bulk_create(_copy(group, PUZZLES[slug]) for slug in slugs_in(line_up))
    LineUpPeriod.objects.bulk_create(
        LineUpPeriod(group=group, puzzle=each, first=ALWAYS) for each in puzzles
    )


def find_puzzle(group: Group, slug: str) -> Puzzle:
    """The group's puzzle, copied from the catalogue on first use. Call it under the lock."""
    if puzzle := Puzzle.objects.filter(slug=slug).first():
        return puzzle
    if slug not in PUZZLES:
        raise Refused(f"There is no puzzle “{slug}”. The known ones are {', '.join(PUZZLES)}.")
    puzzle = _copy(group, PUZZLES[slug])
    puzzle.save()
    return puzzle


def set_line_up(
    group: Group,
    slugs: Iterable[str],
    *,
    since: dt.date,
    version: int | None = None,
    confirmed: Confirmed = True,
    by: Actor,
) -> None:
    """From `since`, the line-up is these puzzles and no others. Changes still to come stay."""
    with writing(group, by) as write, changing_rules(write, version) as rulebook:
        chosen = [find_puzzle(group, slug) for slug in slugs]
        _set_from(rulebook, since, {puzzle: puzzle in chosen for puzzle in Puzzle.objects.all()})
        undone = consequences.plans_undone(rulebook, Rulebook(group), since)
        _confirm_line_up(rulebook, since, confirmed, also=undone)


def add_to_line_up(
    group: Group, slug: str, *, since: dt.date, confirmed: Confirmed = True, by: Actor
) -> Puzzle:
    with writing(group, by) as write, changing_rules(write) as rulebook:
        puzzle = find_puzzle(group, slug)
        _set_from(rulebook, since, {puzzle: True})
        _confirm_line_up(rulebook, since, confirmed)
        return puzzle


def cancel_change(
    group: Group,
    date: dt.date,
    *,
    version: int | None = None,
    confirmed: Confirmed = True,
    by: Actor,
) -> None:
    """Call off the change to the line-up that is due on this date."""
    with writing(group, by) as write, changing_rules(write, version) as rulebook:
        change = next((each for each in rulebook.coming_changes() if each.date == date), None)
        if change is None:
            raise Refused(f"No change is still to come on {day(date)}.")
        as_before = dict.fromkeys(change.joining, False) | dict.fromkeys(change.leaving, True)
        _set_from(rulebook, date, as_before)
        _confirm_line_up(rulebook, date, confirmed)


def add_own_puzzle(
    group: Group,
    *,
    name: str,
    measure: Measure,
    most: int | None,
    hint_cost: int,
    since: dt.date,
    confirmed: Confirmed = True,
    by: Actor,
) -> Puzzle:
    with writing(group, by) as write, changing_rules(write) as rulebook:
        name = clean_name(name, limit=PUZZLE_NAME_LENGTH)
        slug = slugify(name_key(name), allow_unicode=True)[:PUZZLE_NAME_LENGTH]
        if not slug:
            raise Refused("A puzzle's name needs a letter or a digit.", field="name")
        own = [puzzle.spec for puzzle in Puzzle.objects.exclude(slug__in=PUZZLES)]
        for other in [*PUZZLES.values(), *own]:
            if slug == other.slug or name_key(name) == name_key(other.name):
                raise Refused(f"There is already a puzzle called {other.name}.", field="name")
        if len(own) >= MOST_OWN_PUZZLES:
            raise Refused(f"A group can have up to {MOST_OWN_PUZZLES} puzzles of its own.")
        if most is not None:
            _check_range(most, 1, LARGEST_FIGURE, "A limit", "most")
        _check_range(hint_cost, 0, MOST_HINT_COST, "A hint cost", "hint_cost")
        puzzle = Puzzle.objects.create(
            group=group, slug=slug, name=name, measure=measure, most=most, hint_cost=hint_cost
        )
        _set_from(rulebook, since, {puzzle: True})
        _confirm_line_up(rulebook, since, confirmed)
        return puzzle


def change_rules(
    group: Group,
    *,
    scale: Scale | None = None,
    grace_hours: int | None = None,
    hint_costs: Mapping[str, int] | None = None,
    members_may_type: bool | None = None,
    version: int | None = None,
    confirmed: Confirmed = True,
    by: Actor,
) -> None:
    """Changes the rules that are given, and leaves the rest."""
    with writing(group, by) as write, changing_rules(write, version) as rulebook:
        if scale is not None and scale != rulebook.scale:
            Rules.objects.update(scale=Scale(scale), scale_changed_at=timezone.now())
        if grace_hours is not None:
            _check_range(grace_hours, 0, MOST_GRACE_HOURS, "Grace", "grace_hours")
            Rules.objects.update(grace_hours=grace_hours)
        if members_may_type is not None:
            Rules.objects.update(members_may_type=members_may_type)
        for slug, cost in (hint_costs or {}).items():
            _check_range(cost, 0, MOST_HINT_COST, "A hint cost", f"hint_{slug}")
            Puzzle.objects.filter(pk=find_puzzle(group, slug).pk).update(hint_cost=cost)
        after = Rulebook(group)
        if confirmed is not True and after.rules.grace < rulebook.rules.grace:
            require_confirmed([*consequences.points_lost(rulebook, after, Q())], confirmed)


def reach_back(rulebook: Rulebook, puzzle: Puzzle, date: dt.date) -> LineUpPeriod | None:
    """For an import: start a puzzle on this date, unless it has started by then.

    A puzzle that has been dropped stays dropped. Call it inside `changing_rules`.
    """
    periods = rulebook.periods[puzzle.pk]
    if periods and periods[0].first <= date:
        return None
    period = periods[0] if periods else LineUpPeriod(group=rulebook.group, puzzle=puzzle)
    period.first = date
    period.save()
    return period


@contextmanager
def changing_rules(write: Write, version: int | None = None) -> Iterator[Rulebook]:
    """Yields the rulebook as it was. Any change is then logged, and its points recalculated."""
    rulebook = Rulebook(write.group)
    if version is not None and version != rulebook.rules.version:
        raise Conflict("Somebody else changed the puzzles or their rules while you had this open.")
    before = _snapshot(rulebook)
    yield rulebook
    after = _snapshot(Rulebook(write.group))
    if after != before:
        # The day may now close at another time, so have the reset look again.
        Rules.objects.update(version=rulebook.rules.version + 1, reset_at=timezone.now())
        write.log("rules", "changed", activity=DAILIES, before=before, after=after)
        moves_points = any(after[key] != before[key] for key in after.keys() - {"members_may_type"})
        if moves_points and DailyResult.objects.exists():
            write.stale(DAILIES)


def _snapshot(rulebook: Rulebook) -> dict[str, Any]:
    return {
        "scale": rulebook.rules.scale,
        "grace_hours": rulebook.rules.grace_hours,
        "members_may_type": rulebook.rules.members_may_type,
        "puzzles": [
            {
                "slug": puzzle.slug,
                "hint_cost": puzzle.hint_cost,
                "spells": [[period.first, period.last] for period in rulebook.periods[puzzle.pk]],
            }
            for puzzle in rulebook.puzzles
            if rulebook.periods[puzzle.pk] or puzzle.hint_cost != puzzle.spec.hint_cost
        ],
    }


def _set_from(rulebook: Rulebook, since: dt.date, included: Mapping[Puzzle, bool]) -> None:
    """Put each puzzle in the line-up or out of it, from `since` until its next coming change."""
    if since != ALWAYS and not EARLIEST <= since <= timezone.now().date() + DAY * 366:
        raise Refused(f"Choose a date from {EARLIEST.year} to a year ahead.", field="since")
    later = [change for change in rulebook.coming_changes() if change.date > since]
    for puzzle, is_included in included.items():
        ends = [each.date - DAY for each in later if puzzle in (*each.joining, *each.leaving)]
        old = rulebook.runs(puzzle)
        new = runs_with(old, since, min(ends, default=dt.date.max), included=is_included)
        if new != old:
            _save_periods(puzzle, new)


def _save_periods(puzzle: Puzzle, runs: Sequence[tuple[dt.date, dt.date]]) -> None:
    """Rows are kept where they can be, since an import remembers those that it altered."""
    LineUpPeriod.objects.filter(puzzle=puzzle).exclude(
        first__in=[first for first, _ in runs]
    ).delete()
    for first, last in runs:
        LineUpPeriod.objects.update_or_create(
            group_id=puzzle.group_id,
            puzzle=puzzle,
            first=first,
            defaults={"last": None if last == dt.date.max else last},
        )


def _confirm_line_up(
    before: Rulebook, since: dt.date, confirmed: Confirmed, *, also: Iterable[str] = ()
) -> None:
    if confirmed is not True:
        after = Rulebook(before.group)
        changed = [each for each in before.puzzles if before.runs(each) != after.runs(each)]
        lost = consequences.points_lost(before, after, Q(date__gte=since, puzzle__in=changed))
        require_confirmed([*lost, *consequences.averages_lowered(before, after), *also], confirmed)


def _check_range(value: int, least: int, most: int, what: str, field: str) -> None:
    if not least <= value <= most:
        raise Refused(f"{what} must be from {least} to {most:,}.", field=field)


def _copy(group: Group, spec: catalogue.Puzzle) -> Puzzle:
    return Puzzle(
        group=group,
        slug=spec.slug,
        name=spec.name,
        measure=spec.measure,
        most=spec.most,
        hint_cost=spec.hint_cost,
    )
