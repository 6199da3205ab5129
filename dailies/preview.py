"""What a typed result would earn, said before it is saved."""

import datetime as dt
from collections.abc import Iterator

from dailies.counting import Exclusion
from dailies.explanations import place_in_words
from dailies.models import DailyResult, Placing, Puzzle
from dailies.rulebook import Rulebook
from dailies.wording import MODES, MOST_NAMED, moment, near_day, points_in_words
from groups.models import Player
from groups.ui.wording import counted, day, listed
from scoring.dailies import awards, with_hints
from scoring.days import DAY


def preview_result(rulebook: Rulebook, result: DailyResult, *, has_figure: bool = True) -> str:
    """What a new result, or one changed only in memory, would earn if it were saved."""
    what = f"{result.player}'s {result.puzzle} for {near_day(result.date, rulebook.group.today())}"
    what += f": {result.words}." if has_figure else "."
    if reason := _why_not(rulebook, result):
        return f"{what} It will earn nothing, because {reason}."
    if not has_figure:
        return f"{what} It will count, once you give the result."
    return f"{what} {_place_so_far(rulebook, result)}"


def preview_refusal(reason: str) -> str:
    return f"This cannot be saved yet. {reason}"


def also_open(rulebook: Rulebook, puzzle: Puzzle, date: dt.date, now: dt.datetime) -> Iterator[str]:
    """Warns if another day's puzzle is open too, since that may be the one just played."""
    for other in (date - DAY, date + DAY):
        if puzzle in rulebook.open_now(other, now):
            yield f"{puzzle} for {day(other)} is open now. If it was that one, change the date."


def _why_not(rulebook: Rulebook, result: DailyResult) -> str:
    exclusions = rulebook.exclusions(result)
    window, zone = rulebook.window(result.puzzle, result.date), rulebook.group.zone
    if Exclusion.NOT_THE_DAILY in exclusions:
        return f"it was played as {MODES[result.mode]}, and only the daily scores"
    if Exclusion.NOT_IN_LINE_UP in exclusions:
        return f"{result.puzzle} is not in that day's line-up"
    if Exclusion.EARLY in exclusions:
        return f"it comes before the day opens, at {moment(window.opens, zone)}"
    if Exclusion.LATE in exclusions:
        return f"the day closed at {moment(window.closes, zone)}"
    placings = Placing.objects.filter(date=result.date, puzzle=result.puzzle)
    first = placings.filter(player=result.player).select_related("result__puzzle").first()
    if first and (result.pk is None or first.result_id < result.pk):
        return f"the first result recorded stands, and that was {first.result.words}"
    return ""


def _place_so_far(rulebook: Rulebook, result: DailyResult) -> str:
    if result.figure is None:
        return "It will take no place, though the day will count as played."
    placings = Placing.objects.filter(date=result.date, puzzle=result.puzzle)
    figures = dict(placings.values_list("player", "figure"))
    figures[result.player_id] = with_hints(result.figure, result.hints, result.puzzle.hint_cost)
    earned = awards(figures, rulebook.scale)
    own = earned[result.player_id]
    words = f"{place_in_words(own)} as things stand, for {points_in_words(own.points)}."
    if own.place == 1:
        return words
    first = [player for player, won in earned.items() if won.place == 1]
    if len(first) > MOST_NAMED:
        return f"{words} {counted(len(first), 'player')} are first."
    names = listed(Player.objects.filter(pk__in=first).order_by("name_key"))
    return f"{words} {names} {'is' if len(first) == 1 else 'are'} first."
