"""What one result earned and how, or why it earned nothing."""

import datetime as dt
from dataclasses import dataclass, field
from fractions import Fraction

from django.contrib.humanize.templatetags.humanize import ordinal

from dailies.counting import NOT_ON_TIME, Exclusion
from dailies.models import DailyResult, Placing
from dailies.rulebook import Rulebook
from dailies.standings import scale_on
from dailies.wording import MODES, amount, figure_words, moment
from groups.ui.explanations import ExplanationStep
from groups.ui.wording import counted, day, listed, number
from scoring.dailies import Award, Scale, award

# With more on a place than this, they and their rungs are counted instead of listed.
MOST_LISTED = 8


@dataclass
class Explanation:
    """Either an award and the steps to it, or `why_not`."""

    result: DailyResult
    why_not: str = ""
    award: Award | None = None
    steps: list[ExplanationStep] = field(default_factory=list)
    # The earlier result that stands in this one's way.
    standing: DailyResult | None = None
    # The date from which an admin is offered its puzzle, which is not in the line-up.
    add_from: dt.date | None = None
    counts_if_added: bool = False

    @property
    def place(self) -> str:
        return place_in_words(self.award) if self.award else ""


def place_in_words(won: Award) -> str:
    return f"{'Joint ' if won.tied > 1 else ''}{ordinal(won.place)} of {won.field:,}"


def explain_result(rulebook: Rulebook, result: DailyResult) -> Explanation:
    explanation = Explanation(result, add_from=add_from(rulebook, result))
    if exclusions := rulebook.exclusions(result):
        explanation.why_not = _why_not(rulebook, result, exclusions)
        explanation.counts_if_added = exclusions == {Exclusion.NOT_IN_LINE_UP}
        return explanation
    placings = Placing.objects.filter(date=result.date, puzzle=result.puzzle)
    placing = placings.filter(player=result.player).select_related("result").first()
    if placing is None or placing.result_id > result.pk:
        explanation.why_not = "It will be placed once the tables have been recalculated."
    elif placing.result_id != result.pk:
        explanation.standing = placing.result
        explanation.why_not = (
            f"The first result recorded stands, and that was {placing.result.words}."
        )
    elif placing.figure is None:
        explanation.why_not = "With no finish it takes no place, though the day counts as played."
    else:
        won = award(placing.place, placing.tied, placing.field, scale_on(rulebook, result.date))
        level = placings.filter(place=won.place).exclude(pk=placing.pk).order_by("player__name_key")
        names = list(level.values_list("player__name", flat=True)[:MOST_LISTED])
        explanation.award = won
        explanation.steps = [
            ExplanationStep("Result", _hint_cost(result, placing.figure)),
            ExplanationStep("Place", _place(won, names)),
            ExplanationStep("Points", rungs_in_words(won)),
        ]
    return explanation


def add_from(rulebook: Rulebook, result: DailyResult) -> dt.date | None:
    """The date from which to offer an admin the result's puzzle, if it is not in the line-up.

    A late result's puzzle is offered from today, since its own date may be long ago.
    """
    exclusions = rulebook.exclusions(result)
    if exclusions & {Exclusion.DELETED, Exclusion.NOT_THE_DAILY}:
        return None
    date = rulebook.group.today() if exclusions & NOT_ON_TIME else result.date
    return None if rulebook.is_in_line_up(result.puzzle, date) else date


def rungs_in_words(won: Award) -> str:
    scale = "The half-point ladder"
    if won.scale == Scale.STRETCHED:
        scale = f"Stretched over {counted(won.field, 'finisher')}, the scale"
    rungs = won.rungs
    if won.tied == 1:
        return f"{scale} pays {number(won.points)} for {ordinal(won.place)}."
    pot = number(sum(rungs.values(), Fraction()))
    paid = listed(f"{number(points)} for {ordinal(place)}" for place, points in rungs.items())
    if won.tied > MOST_LISTED:
        paid = f"{pot} in all for {ordinal(min(rungs))} to {ordinal(max(rungs))}"
    return f"{scale} pays {paid}. Split evenly, that is {pot} ÷ {won.tied} = {number(won.points)}."


def _why_not(rulebook: Rulebook, result: DailyResult, exclusions: set[Exclusion]) -> str:
    if Exclusion.DELETED in exclusions:
        return "This result has been deleted."
    if Exclusion.NOT_THE_DAILY in exclusions:
        return f"It was played as {MODES[result.mode]}, and only the daily scores."
    if result.finished_at and exclusions & NOT_ON_TIME:
        window, zone = rulebook.window(result.puzzle, result.date), rulebook.group.zone
        limit = f"after its day closed at {moment(window.closes, zone)}"
        if Exclusion.EARLY in exclusions:
            limit = f"before its day opened at {moment(window.opens, zone)}"
        came = result.finished_at.astimezone(zone)
        return f"It came in at {came:%H:%M} on {day(came)}, {limit}, so it is a catch-up."
    return f"{result.puzzle} is not in the line-up for {day(result.date)}, so it earns nothing."


def _hint_cost(result: DailyResult, placed: int) -> str:
    measure, figure = result.puzzle.measure, result.figure or 0
    if not result.hints:
        return f"{figure_words(measure, figure)}, with no hint cost."
    return (
        f"{figure_words(measure, figure)}, plus {amount(measure, max(0, placed - figure))} for "
        f"{counted(result.hints, 'hint')}, is placed as {figure_words(measure, placed)}."
    )


def _place(won: Award, level: list[str]) -> str:
    better = f"{won.place - 1:,}" if won.place > 1 else "none"
    words = f"Of {counted(won.field, 'finisher')}, {better} did better."
    if more := won.tied - 1 - len(level):
        level = [*level, counted(more, "other")]
    return f"{words} Level with {listed(level)}." if level else words
