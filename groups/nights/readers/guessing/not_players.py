"""Finds columns of figures that stand among the players' own, but may not be players."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from decimal import Decimal

from groups.imports.tables import header_key
from groups.nights.readers import headers
from groups.nights.readers.figures import figure_in, figures_in, is_ranking
from groups.nights.readers.guessing.sample import SampledTab

_MONEY = re.compile(r"[$£€¥%]|[0-9][.,][0-9]0$")
_WORD = re.compile(r"[^\W_]+")


def parts_of_scores(tab: SampledTab, own: Collection[int]) -> set[int]:
    """The columns such as "Ann birds" and "Bo birds", beside "Ann" and "Bo"."""
    by_name = {_words(tab, column): column for column in own}
    by_part = defaultdict(list)
    for column in own:
        for name, part in _splits(_words(tab, column)):
            if name in by_name and _only_beside(tab, column, by_name[name]):
                by_part[part].append(column)
    # Alone, "Ann Marie" is somebody's name, and so are "Ann B" and "Bo B".
    return {
        column
        for part, columns in by_part.items()
        for column in columns
        if not re.fullmatch(r"\D", "".join(part))
        and (len(columns) > 1 or _is_common_noun(tab, column, part))
    }


def are_all_parts(tab: SampledTab, own: Collection[int]) -> bool:
    """Whether they are like "Ann birds, Bo birds, Ann eggs, Bo eggs", with no totals."""
    names = {_words(tab, column) for column in own}
    firsts, rests = {name[:1] for name in names}, {name[1:] for name in names}
    return min(len(firsts), len(rests)) > 1 and len(names) == len(firsts) * len(rests)


def unlikely_players(tab: SampledTab, own: Collection[int], shared: Collection[int]) -> list[int]:
    """The columns whose header, figures or position set them apart from the rest."""
    unlikely = {n for n in own if headers.is_unlike_a_name(headers.name_in(tab.headers[n]))}
    likely = sorted(set(own) - unlikely)
    money = {n for n in likely if any(map(_MONEY.search, tab.sample(n)))}
    if len(money) == 1 and len(likely) > 2:
        unlikely |= money
    if len(likely) > 2:
        figures = {n: figures_in(tab.sample(n)) for n in likely}
        unlikely.update((n for n in likely if _counts_up(figures[n])), _off_scale(figures))
        unlikely.update(n for n in likely if _sums_the_others(tab, n, likely))
        if any(likely[-2] < column < likely[-1] for column in shared):
            unlikely.add(likely[-1])
    return sorted(unlikely)


def _words(tab: SampledTab, column: int) -> tuple[str, ...]:
    return tuple(map(header_key, _WORD.findall(headers.name_in(tab.headers[column]))))


def _splits(words: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    for at in range(1, len(words)):
        yield words[:at], words[at:]
        yield words[at:], words[:at]


def _only_beside(tab: SampledTab, part: int, whole: int) -> bool:
    return all(row.at(whole) or not figure_in(row.at(part)) for row in tab.first_rows)


def _is_common_noun(tab: SampledTab, column: int, part: tuple[str, ...]) -> bool:
    words = _WORD.findall(tab.headers[column])
    return part[-1] in words and part[-1].islower() and not tab.headers[column].islower()


def _sums_the_others(tab: SampledTab, column: int, columns: list[int]) -> bool:
    """Whether it is their total in every row. Places such as 1, 2, 3 add up by chance."""
    rows = [
        (total, figures_in(row.at(n) for n in columns if n != column))
        for row in tab.first_rows
        if (total := figure_in(row.at(column))) is not None
    ]
    return all(total == sum(others) for total, others in rows) and any(
        sum(map(bool, others)) > 1 and not is_ranking([total, *others]) for total, others in rows
    )


def _counts_up(figures: list[Decimal]) -> bool:
    return len(figures) > 3 and all(n == figures[0] + at for at, n in enumerate(figures))


def _off_scale(figures: dict[int, list[Decimal]]) -> list[int]:
    """A column of years, or of a spreadsheet's numbers for dates, among scores."""
    by_size = sorted((max(map(abs, each)), column) for column, each in figures.items() if each)
    if len(by_size) < 2:
        return []
    (runner_up, _), (_, largest) = by_size[-2:]
    return [largest] if min(figures[largest]) > max(10 * runner_up, Decimal(100)) else []
