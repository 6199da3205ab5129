"""Rounds, terms and tie-breaks in words."""

from collections.abc import Sequence
from typing import Any

from backgammon.competitions.models import Competition
from groups.ui.wording import counted, isolated, signed
from scoring.tiebreaks import Decider, Line

_LAST_ROUNDS = ("Final", "Semi-final", "Quarter-final")


def round_name(competition: Competition, number: int, last: int) -> str:
    if competition.is_knockout and last - number < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[last - number]
    return f"Round {number}"


def stage(fixture: Any) -> str:
    """The round of a fixture from `queries.in_full`."""
    return round_name(fixture.competition, fixture.round, fixture.last_round)


def occasion_of(fixture: Any) -> str:
    """Its competition and its round."""
    return f"{isolated(fixture.competition)} · {stage(fixture)}"


def kind(competition: Competition) -> str:
    return competition.get_format_display() + ", twice round" * competition.twice


def deciding(line: Line, lines: Sequence[Line]) -> str:
    """What placed a player among those with as many wins. Empty if there are none."""
    has_begun = any(each.played for each in lines)
    if line.position is None or line.decider is Decider.WINS or not has_begun:
        return ""
    level = sum(each.won == line.won and each.position is not None for each in lines) - 1
    facts = (
        f"Level on {counted(line.won, 'win')} with {counted(level, 'other')}, "
        f"and won {line.won_among_level} against them."
    )
    if line.decider is Decider.HEAD_TO_HEAD:
        return f"{facts} That decided it."
    difference = f"Points difference, {signed(line.difference)},"
    if line.decider is Decider.DIFFERENCE:
        return f"{facts} {difference} decided it."
    return f"{facts} {difference} is level too, so the place is shared."
