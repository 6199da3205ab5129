"""One player's figures and charts in the puzzles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Max
from django.utils.safestring import SafeString

from dailies import spread, standings
from dailies.models import Leader, Puzzle, Spread, Streak, Total
from dailies.rulebook import Rulebook
from dailies.wording import three_places
from groups.activities import PlayerFigure
from groups.models import Group, Player
from groups.ui.charts import Bar, bar_chart
from groups.ui.wording import number
from scoring.days import DAY, Span

DAYS_CHARTED = 30


class PlayerStats:
    def __init__(self, group: Group, player: Player) -> None:
        self.rulebook, self.player, self.today = Rulebook(group), player, group.today()
        own = standings.totals(Span.ALL_TIME, self.today).row_of(player)
        self.position: int | None = own[0] if own else None
        self.standing: Total | None = own[1] if own else None
        self._streaks = Streak.objects.filter(player=player)

    @property
    def streak(self) -> int:
        """Days in the current streak, which lasts until a day closes without a result."""
        latest = self._streaks.order_by("-last").first()
        return latest.days if latest and latest.last >= self.rulebook.last_final_day() else 0

    @property
    def best_streak(self) -> int:
        return int(self._streaks.aggregate(best=Max("days", default=0))["best"])

    @property
    def days_won(self) -> int:
        final = min(self.rulebook.rules.finalised_to, self.rulebook.last_final_day())
        return Leader.objects.filter(player=self.player, date__lte=final).count()

    @property
    def chart(self) -> SafeString:
        """Their daily totals for the month up to the last day they played."""
        last = self._streaks.aggregate(last=Max("last", default=self.today))["last"]
        dates = [last - DAY * back for back in reversed(range(DAYS_CHARTED))]
        days = Total.objects.filter(span=Span.DAY, start__in=dates, player=self.player)
        points = dict(days.values_list("start", "merit"))
        first = min(points, default=last)
        return bar_chart(
            [
                Bar(f"{date.day} {date:%b}", points.get(date, 0), date == self.today)
                for date in dates
                if date >= first
            ],
            caption="Daily totals",
            bar_label="Day",
            value_label="Points",
            show=lambda value: number(value, 2),
        )

    @property
    def spreads(self) -> Iterator[tuple[Puzzle, SafeString]]:
        counts: defaultdict[int, dict[int, int]] = defaultdict(dict)
        rows = Spread.objects.filter(player=self.player).values_list("puzzle", "band", "results")
        for puzzle_id, band, results in rows:
            counts[puzzle_id][band] = results
        for puzzle in self.rulebook.puzzles:
            if puzzle.pk in counts:
                yield puzzle, spread_chart(puzzle, counts[puzzle.pk])


def spread_chart(puzzle: Puzzle, counts: dict[int, int]) -> SafeString:
    finishes = counts.keys() - {spread.NO_FINISH}
    bands = [
        band
        for band in spread.floors(puzzle.measure)
        if finishes and min(finishes) <= band <= max(finishes)
    ]
    bands += counts.keys() - finishes
    return bar_chart(
        [Bar(spread.band_label(puzzle.measure, band), counts.get(band, 0)) for band in bands],
        caption="Results, hints included",
        bar_label=puzzle.measure_name,
        value_label="Days",
    )


def player_figures(group: Group, players: Sequence[Player]) -> dict[int, PlayerFigure]:
    start = Span.ALL_TIME.around(group.today())[0]
    totals = Total.objects.filter(span=Span.ALL_TIME, start=start, player__in=players)
    return {each.player_id: PlayerFigure(three_places(each.average), "average") for each in totals}
