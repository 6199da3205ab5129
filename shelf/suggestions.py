"""What to play on a planned night, from the shelves of those coming, and why."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Sum
from django.utils import timezone

from groups.models import Player
from groups.nights import queries
from groups.nights.models import Game, Seat
from groups.nights.planning.models import Plan
from groups.nights.planning.queries import attendance
from groups.ui.wording import counted, listed
from scoring.seasons import PLAYS_FOR_A_CHAMPION
from scoring.seating import FEWEST_AT_A_TABLE
from seasons.calendar import Calendar
from seasons.models import SeasonGame, SeasonGameLine
from shelf.boxes import Box, boxes
from shelf.merged import Merged
from shelf.models import Vote

SHOWN = 5
NEGLECTED = dt.timedelta(days=60)
NAMES_IN_A_REASON = 3
# What each reason adds to a game's place in the list.
CHAMPION, UNPLAYED, MISSED, NEW_TO_SOME, JUST_PLAYED = 4, 3, 2, 1, -1


def is_open(plan: Plan) -> bool:
    """Whether it is still worth choosing a game: the night is on, and is not yet over."""
    return not plan.is_cancelled and plan.night >= queries.tonight(plan.group)


@dataclass
class Suggestion:
    box: Box
    # Those coming who own it.
    bringers: list[Player]
    voters: list[Player]
    reasons: list[str] = field(default_factory=list)
    appeal: int = 0
    # Why it will not do for everybody together.
    snags: list[str] = field(default_factory=list)
    # What is not known about it.
    doubts: list[str] = field(default_factory=list)
    is_to_hand: bool = True
    is_too_long: bool = False
    is_too_small: bool = False

    def add_reason(self, reason: str, appeal: int) -> None:
        self.reasons.append(reason)
        self.appeal += appeal


class Suggestions:
    """Every game, judged for one night."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        found = attendance(plan)
        self.players, self.guests, self.parties = found.players, found.guests, found.parties
        self.people = len(self.players) + self.guests
        self.away = set(found.absent)
        self._boxes = boxes()
        # Until the group says who owns what, any game that it knows may turn up.
        self.has_shelves = any(box.is_owned for box in self._boxes)

    @property
    def has_a_number(self) -> bool:
        return self.people >= FEWEST_AT_A_TABLE

    @cached_property
    def ranked(self) -> list[Suggestion]:
        """The most voted for first, then those that fit best, then those with most reason."""
        return sorted(
            map(self._judge, self._boxes),
            key=lambda s: (-len(s.voters), len(s.snags), len(s.doubts), -s.appeal, -s.box.plays),
        )

    @cached_property
    def shown(self) -> list[Suggestion]:
        """The best that fit, and any with a vote. If none fits, the best for a smaller table."""
        unvoted = [each for each in self.ranked if not each.voters]
        best = [each for each in unvoted if not each.snags]
        if not self.any_fits:
            best = [each for each in unvoted if each.is_too_small and len(each.snags) == 1]
        voted = [each for each in self.ranked if each.voters]
        return voted + best[: max(SHOWN - len(voted), 2)]

    @property
    def any_fits(self) -> bool:
        return any(not each.snags for each in self.ranked)

    @property
    def must_split(self) -> bool:
        """Whether there are too many for every game, or for the one with most votes."""
        return not self.any_fits or self.ranked[0].is_too_small

    @property
    def others(self) -> list[Game]:
        """The games that are not shown, by name, which can still be voted for."""
        shown = {each.box.game for each in self.shown}
        return [box.game for box in self._boxes if box.game not in shown]

    def _judge(self, box: Box) -> Suggestion:
        bringers = [owner for owner in box.owners if owner in self.players]
        found = Suggestion(box, bringers, self._voters.get(box.game.pk, []))
        self._check_fit(found)
        self._give_reasons(found)
        return found

    def _check_fit(self, found: Suggestion) -> None:
        box, game = found.box, found.box.game
        if self.has_shelves and not (found.bringers or box.is_the_groups):
            found.is_to_hand = False
            found.snags.append("Nobody coming owns it")
        if self.has_a_number:
            if (seats := box.seats(self.people)) is None:
                found.doubts.append("Player count not known")
            elif not seats and game.most_players and game.most_players < self.people:
                found.is_too_small = True
                found.snags.append(f"Seats only {game.most_players}")
            elif not seats:
                found.snags.append(f"Needs {game.least_players} players")
        if self.plan.minutes:
            if (is_within := box.is_within(self.plan.minutes)) is None:
                found.doubts.append("Length not known")
            elif not is_within:
                found.is_too_long = True
                found.snags.append("Longer than the night")

    def _give_reasons(self, found: Suggestion) -> None:
        box, date = found.box, self.plan.night
        if box.last_played is None:
            found.add_reason("Never played", UNPLAYED)
            return
        if box.game.pk in self._one_short_of_a_champion:
            found.add_reason("One more play gives it a champion this season", CHAMPION)
        if date - (last := box.last_played) >= NEGLECTED:
            is_within_a_year = (last.year + 1, last.month) > (date.year, date.month)
            month = f"{last:%B}" if is_within_a_year else f"{last:%B} {last.year}"
            found.add_reason(f"Not played since {month}", MISSED)
        if new := [p for p in self.players if (box.game.pk, p.pk) not in self._played_before]:
            few = len(new) <= NAMES_IN_A_REASON
            found.add_reason(f"New to {listed(new) if few else f'{len(new)} of you'}", NEW_TO_SOME)
        if box.last_played == date:
            found.add_reason("Already played tonight", JUST_PLAYED)
        if not found.reasons:
            found.add_reason(f"Played {counted(box.plays, 'time')}", 0)

    @cached_property
    def _played_before(self) -> set[tuple[int, int]]:
        seats = Seat.objects.filter(player__in=self.players, play__deleted_at=None)
        return set(seats.values_list("play__game", "player").distinct())

    @cached_property
    def _one_short_of_a_champion(self) -> set[int]:
        """In the night's own season. A game that nobody has won may get no champion even so."""
        start = Calendar(self.plan.group, timezone.now()).season_of(self.plan.night).start
        short = SeasonGame.objects.filter(start=start, plays=PLAYS_FOR_A_CHAMPION - 1)
        lines = SeasonGameLine.objects.filter(start=start, game__in=short.values("game"))
        return {game for game, wins in lines.values_list("game").annotate(Sum("wins")) if wins}

    @cached_property
    def _voters(self) -> dict[int, list[Player]]:
        """By game. The votes of those who have said no, retired or left are kept, uncounted."""
        games, away = Merged(Game), self.away
        voters = defaultdict(set)
        votes = Vote.objects.filter(plan=self.plan, player__former_member=None)
        for vote in votes.select_related("player__merged_into"):
            if not (player := vote.player.current).is_retired:
                voters[games.current(vote.game_id)].add(player)
        return {game: sorted(its - away, key=lambda p: p.sort_key) for game, its in voters.items()}
