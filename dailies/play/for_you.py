"""Picks a player's three For You boards from their results before today, so they hold all day."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from statistics import fmean

from django.contrib.humanize.templatetags.humanize import ordinal

from dailies.catalogue import Mode, Outcome
from dailies.models import DailyResult, Placing
from dailies.play import queries
from dailies.play.models import Attempt
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Difficulty, Puzzle
from dailies.rulebook import Rulebook
from groups.errors import Refused
from groups.models import Player
from groups.ui.wording import counted
from scoring.days import DAY, window
from scoring.rounding import half_up

PICKS = 3
# The rest go to the puzzles played least.
PICKS_BY_PLACE = 2
RECENT_DAYS = 30
RECENT = f"{RECENT_DAYS} days before today"
# The difficulty follows this many of the latest results.
FORM = 3


@dataclass(frozen=True)
class Pick:
    puzzle: Puzzle
    difficulty: Difficulty
    reason: str
    attempt: Attempt | None


def picks(rulebook: Rulebook, player: Player) -> list[Pick]:
    today = rulebook.group.today()
    in_line_up = [each.slug for each in rulebook.line_up(today) if each.is_house]
    slugs = in_line_up if len(in_line_up) >= PICKS else list(PLAYABLE)
    # Puzzles that are level take turns.
    turn = today.toordinal() * PICKS % len(slugs)
    slugs = slugs[turn:] + slugs[:turn]
    results, placings = _recent(rulebook, player)

    weakness = {slug: share for slug in slugs if (share := _weakness(placings[slug]))}
    weak = nlargest(PICKS_BY_PLACE, weakness, key=weakness.__getitem__)
    rare = sorted(slugs, key=lambda slug: len(results[slug]))
    todays = queries.attempts().filter(mode=Mode.FOR_YOU, date=today)
    begun = {attempt.slug: attempt for attempt in queries.attempts_of(player, todays)}
    chosen = list(dict.fromkeys([*weak, *rare]))[:PICKS]
    if not begun.keys() <= {*chosen}:  # a correction has changed the picks since they began one
        chosen = list(dict.fromkeys([*begun, *chosen]))[:PICKS]

    def pick(slug: str) -> Pick:
        difficulty, form = _difficulty(results[slug][:FORM])
        why = _why_weak(placings[slug]) if slug in weak else _why_rare(len(results[slug]))
        if attempt := begun.get(slug):
            difficulty = Difficulty(attempt.board.difficulty)
        return Pick(PLAYABLE[slug], difficulty, f"{why} {form}", attempt)

    return [pick(slug) for slug in chosen]


def pick_of(rulebook: Rulebook, player: Player, puzzle: Puzzle) -> Pick:
    for pick in picks(rulebook, player):
        if pick.puzzle is puzzle:
            return pick
    raise Refused(f"{puzzle.name} is not one of your three for today.")


def _recent(
    rulebook: Rulebook, player: Player
) -> tuple[defaultdict[str, list[DailyResult]], defaultdict[str, list[Placing]]]:
    """Their results, latest first, and their places, by slug."""
    today, slugs = rulebook.group.today(), {each.pk: each.slug for each in rulebook.puzzles}
    dates = [today - DAY * back for back in range(1, RECENT_DAYS + 1)]
    midnight = window(today, rulebook.group.zone).opens
    recent = DailyResult.objects.filter(player=player, date__in=dates, deleted_at=None)
    recent = recent.exclude(mode=Mode.JUST_FOR_FUN).exclude(finished_at__gte=midnight)
    results, placings = defaultdict(list), defaultdict(list)
    for result in recent.order_by("-date", "-pk"):
        results[slugs[result.puzzle_id]].append(result)
    for placing in Placing.objects.filter(date__in=dates, puzzle__in=slugs, player=player):
        placings[slugs[placing.puzzle_id]].append(placing)
    return results, placings


def _weakness(placings: Sequence[Placing]) -> float:
    """The share of the field that did better, on average. With no finish, it is all of it."""
    shares = [(p.place - 1) / p.field if p.place and p.field else 1 for p in placings]
    return fmean(shares) if shares else 0


def _why_weak(placings: Sequence[Placing]) -> str:
    places = [placing.place for placing in placings if placing.place]
    dailies = counted(len(placings), "daily", "dailies")
    if missed := len(placings) - len(places):
        return f"You left the daily unsolved {_times(missed)} in the {RECENT}."
    usual = ordinal(half_up(fmean(places)))
    return f"You place worst here: about {usual}, over {dailies} in the {RECENT}."


def _why_rare(count: int) -> str:
    if not count:
        return f"You did not play it in the {RECENT}."
    return f"You play it least: {_times(count)} in the {RECENT}."


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _difficulty(latest: Sequence[DailyResult]) -> tuple[Difficulty, str]:
    if not latest:
        return Difficulty.EASY, "So it starts easy."
    clean = sum(result.outcome == Outcome.SOLVED and not result.hints for result in latest)
    if clean == FORM:
        difficulty = Difficulty.HARD
    elif clean >= len(latest) / 2:
        difficulty = Difficulty.MEDIUM
    else:
        difficulty = Difficulty.EASY
    form = f"solved {clean} of your last {len(latest)}"
    if len(latest) == 1:
        form = f"{'solved' if clean else 'did not solve'} your last one"
    return difficulty, f"It is {difficulty}, as you {form} without a hint."
