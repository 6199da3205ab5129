"""The bands into which a player's results in a puzzle are sorted. Each is named by its floor."""

from bisect import bisect_right

from dailies.catalogue import Measure
from dailies.wording import clock

NO_FINISH = -1
_TIMES = (0, 30, 60, 90, 120, 180, 300, 600)
_COUNTS = (*range(21), 30, 50, 100)


def floors(measure: str) -> tuple[int, ...]:
    return _TIMES if measure == Measure.SECONDS else _COUNTS


def band_of(measure: str, figure: int | None) -> int:
    bands = floors(measure)
    return NO_FINISH if figure is None else bands[bisect_right(bands, figure) - 1]


def band_label(measure: str, band: int) -> str:
    if band == NO_FINISH:
        return "No finish"
    show = clock if measure == Measure.SECONDS else str
    above = next((floor for floor in floors(measure) if floor > band), None)
    if above is None:
        return f"{show(band)}+"
    return show(band) if above == band + 1 else f"{show(band)}–{show(above - 1)}"
