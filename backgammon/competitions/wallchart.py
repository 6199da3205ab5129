"""A competition as its page shows it: rounds of fixtures, the table and the cross-table."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from backgammon.competitions import queries
from backgammon.competitions.models import Competition
from backgammon.competitions.recalculation import entry_of
from backgammon.competitions.wording import deciding, round_name
from groups.models import Player
from scoring.competitions import Fixture, Outcome, standings
from scoring.tiebreaks import Line


class Side(NamedTuple):
    player: Player | None
    seed: int | None
    won: bool
    score: str  # its points, "w/o" for a win without play, or nothing


@dataclass(frozen=True)
class Tie:
    """A fixture with its players."""

    fixture: Fixture
    sides: tuple[Side, Side]
    url: str  # its match's page, or else its own. A bye has neither.

    @property
    def players(self) -> list[Player]:
        return [side.player for side in self.sides if side.player]

    def seen_by(self, player: Player) -> str:
        """Its result in a cross-table, with this player's points first."""
        own, other = self.sides if self.sides[0].player == player else self.sides[::-1]
        if self.fixture.outcome == Outcome.PLAYED:
            return f"{own.score}–{other.score}"
        return "W" if own.won else "L" if other.won else ""


class Stage(NamedTuple):
    """A round."""

    name: str
    length: int
    due: dt.date | None
    ties: list[Tie]
    resting: list[Player]

    @property
    def left(self) -> int:
        return sum(tie.fixture.winner is None for tie in self.ties)


class Row(NamedTuple):
    """A player's row in a round robin's table."""

    player: Player
    line: Line
    reason: str  # what placed them among those with as many wins


class Cell(NamedTuple):
    """One result in the cross-table."""

    text: str
    won: bool
    url: str


class Wallchart:
    def __init__(self, competition: Competition) -> None:
        self.competition = competition
        self.entrants = queries.entrants(competition)
        self.players = {each.player.current.pk: each.player.current for each in self.entrants}
        self._seeds = {each.player.current.pk: each.seed for each in reversed(self.entrants)}

    @cached_property
    def fixtures(self) -> list[Fixture]:
        return [each.as_value for each in queries.fixtures(self.competition)]

    @cached_property
    def winners(self) -> list[Player]:
        return queries.winners(self.competition)

    @cached_property
    def decided(self) -> tuple[int, int]:
        """So many fixtures of so many."""
        real = [each for each in self.fixtures if each.outcome != Outcome.BYE]
        return sum(each.winner is not None for each in real), len(real)

    @cached_property
    def still_playing(self) -> set[int]:
        """The keys of the players who have a fixture to come."""
        left = (each for each in self.fixtures if each.winner is None)
        return {pk for each in left for pk in (each.first, each.second) if pk}

    @property
    def withdrawn(self) -> list[Player]:
        staying = {each.player.current for each in self.entrants if not each.withdrew_at}
        return [player for player in self.players.values() if player not in staying]

    @cached_property
    def stages(self) -> list[Stage]:
        ties = defaultdict(list)
        for fixture in self.fixtures:
            ties[fixture.round].append(self._tie(fixture))
        rounds, stages = list(queries.rounds(self.competition)), []
        for each in rounds:
            busy = {player for tie in ties[each.number] for player in tie.players}
            resting = [player for player in self.players.values() if player not in busy]
            name = round_name(self.competition, each.number, len(rounds))
            stages.append(Stage(name, each.length, each.due, ties[each.number], resting))
        return stages

    @property
    def byes(self) -> list[Player]:
        byes = (each for each in self.fixtures if each.outcome == Outcome.BYE)
        return [player for each in byes if (player := self.players.get(each.winner or 0))]

    @property
    def current_stage(self) -> Stage | None:
        return next((stage for stage in self.stages if stage.left), None)

    @cached_property
    def table(self) -> list[Row]:
        entries = [entry_of(each, each.player.current.pk) for each in self.entrants]
        lines = standings(entries, self.fixtures)
        return [Row(self.players[line.player], line, deciding(line, lines)) for line in lines]

    def cross_table(self) -> list[tuple[Row, list[list[Cell] | None]]]:
        """Each row with its results against each other row. None is the diagonal."""
        cells = defaultdict(list)
        for tie in (tie for stage in self.stages for tie in stage.ties):
            for own, other in (tie.sides, tie.sides[::-1]):
                if own.player and (text := tie.seen_by(own.player)):
                    cells[own.player, other.player].append(Cell(text, own.won, tie.url))
        return [
            (row, [None if each is row else cells[row.player, each.player] for each in self.table])
            for row in self.table
        ]

    def _tie(self, fixture: Fixture) -> Tie:
        group, url = self.competition.group, ""
        if fixture.match:
            url = group.url("backgammon_match", fixture.match)
        elif fixture.outcome != Outcome.BYE:
            place = self.competition.public_id, fixture.round, fixture.number
            url = group.url("competition_fixture", *place)
        sides = self._side(fixture, fixture.first), self._side(fixture, fixture.second)
        return Tie(fixture, sides, url)

    def _side(self, fixture: Fixture, pk: int | None) -> Side:
        won, score = pk is not None and pk == fixture.winner, ""
        if fixture.outcome == Outcome.PLAYED:
            score = str(fixture.length if won else fixture.losers_points)
        elif won and fixture.outcome != Outcome.BYE:
            score = "w/o"
        return Side(self.players.get(pk or 0), self._seeds.get(pk or 0), won, score)
