"""Rows that add up other rows, and rounds that are to be added up into one play."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal

from groups.errors import Refused
from groups.imports.tables import Row, header_key
from groups.names import name_key
from groups.nights.inputs import SeatInput
from groups.nights.readers.plays_from_rows import ParsedPlay

_SUMMARY = re.compile(
    r"(?:grand|season|overall)?(?:totals?|sum|average|avg|mean)(?:points|scores?|wins|plays|games)?"
    r"|wins|winrate|plays|(?:games)?(?:played|won)|summe|gesamt|somme|suma|totaal|totale"
)


class _Sums:
    """Each player's total over some plays."""

    def __init__(self) -> None:
        self.plays = 0
        self.scores: defaultdict[str | None, Decimal] = defaultdict(Decimal)

    def add(self, play: ParsedPlay) -> None:
        self.plays += 1
        for seat in play.seats:
            self.scores[seat.player] += seat.entry.score or 0

    def are_in(self, play: ParsedPlay) -> bool:
        """Whether it holds these totals. A play can repeat the one above, or small figures."""
        scores = [seat.entry.score for seat in play.seats]
        if scores != [self.scores[seat.player] for seat in play.seats] or not any(scores):
            return False
        if not play.rows[0]["game"]:
            return self.plays > 1
        return max(abs(score) for score in scores if score) > len(scores) or self.plays > 2


def is_summary(row: Row) -> bool:
    """Whether it is labelled as a total. A row with both a date and a game never is."""
    if row["date"] and row["game"]:
        return False
    first = next(cell for cell in row.line.cells if cell.strip())
    return bool(_SUMMARY.fullmatch(header_key(first)))


def without_totals(parsed: list[ParsedPlay], skipped: list[str]) -> list[ParsedPlay]:
    """Skip undated rows that sum all those above, or those since the last total or gap."""
    games = {name_key(play.game) for play in parsed if play.rows[0]["date"]}
    plays = []
    overall, section, next_row = _Sums(), _Sums(), 0
    for at, play in enumerate(parsed):
        row = play.rows[0]
        is_last = at == len(parsed) - 1 and overall.plays > 1
        # Only the last row needs no label, and no dated rows to stand out from.
        stands_out = is_last or bool(row["game"] and games)
        is_a_play = row["date"] or row["play"] or name_key(row["game"]) in games
        if stands_out and not is_a_play and (overall.are_in(play) or section.are_in(play)):
            skipped.append(f"{row.where}: it adds up the rows above.")
            continue
        if row.number != next_row:
            section = _Sums()
        overall.add(play)
        section.add(play)
        next_row = play.rows[-1].number + 1
        plays.append(play)
    return plays


def with_rounds_added_up(rounds: list[ParsedPlay]) -> list[ParsedPlay]:
    """A play runs on until its date, game or number changes, or a round's label comes again."""
    plays: list[list[ParsedPlay]] = []
    labels: set[str] = set()
    for each in rounds:
        label = each.rows[0]["round"]
        if not plays or not label or label in labels or not _is_same_play(plays[-1][0], each):
            plays.append([])
            labels = set()
        plays[-1].append(each)
        labels.add(label)
    return [_added_up(play) if len(play) > 1 else play[0] for play in plays]


def _is_same_play(first: ParsedPlay, later: ParsedPlay) -> bool:
    return (
        bool(first.rows[0]["round"])
        and (first.date, name_key(first.game)) == (later.date, name_key(later.game))
        and later.rows[0]["play"] in ("", first.rows[0]["play"])
    )


def _added_up(rounds: list[ParsedPlay]) -> ParsedPlay:
    seats: dict[tuple[str, int], SeatInput] = {}
    for each in rounds:
        seen: Counter[str] = Counter()  # guests share a name
        for seat in each.seats:
            if seat.entry.score is None or seat.entry.place or seat.entry.winner:
                with each.rows[0].blame():
                    raise Refused("Rounds can be added up only if they hold scores alone.")
            seen[name := name_key(seat.player or seat.stand_in)] += 1
            earlier = seats.get((name, seen[name]))
            score = seat.entry.score + ((earlier.entry.score or 0) if earlier else 0)
            seats[name, seen[name]] = replace(
                seat,
                entry=replace(seat.entry, score=score),
                role=(earlier or seat).role or seat.role,
                started=(earlier or seat).started,
            )
    rows = [row for each in rounds for row in each.rows]
    # Lengths that differ are each a round's, and lengths alike are the whole play's.
    lengths = [each.minutes for each in rounds if each.minutes]
    minutes = sum(lengths if len(set(lengths)) > 1 else lengths[:1])
    return replace(rounds[0], rows=rows, seats=list(seats.values()), minutes=minutes or None)
