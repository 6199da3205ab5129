"""Games as they stand on the shelf: who owns each, how many it seats and how long it takes."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import median

from django.db.models import Count, Max

from groups.models import Player
from groups.nights import queries
from groups.nights.models import Copy, Expansion, Game
from scoring.rounding import half_up
from shelf.merged import Merged

# From this many timed plays, the group's own pace replaces the length on the box.
PLAYS_FOR_A_USUAL_LENGTH = 3


@dataclass
class Box:
    game: Game
    plays: int = 0
    last_played: dt.date | None = None
    # The minutes of its timed plays, shortest first.
    timings: list[int] = field(default_factory=list)
    owners: list[Player] = field(default_factory=list)
    is_the_groups: bool = False

    @property
    def usual_minutes(self) -> int | None:
        if len(self.timings) < PLAYS_FOR_A_USUAL_LENGTH:
            return None
        return half_up(median(self.timings))

    @property
    def minutes(self) -> int | None:
        return self.usual_minutes or self.game.minutes

    @property
    def is_owned(self) -> bool:
        return self.is_the_groups or bool(self.owners)

    @property
    def player_counts(self) -> str:
        """Such as "2–4", or nothing if they are not known."""
        least, most = self.game.least_players, self.game.most_players
        if not most:
            return f"{least}+" if least else ""
        return str(most) if least == most else f"{least or 1}–{most}"

    def seats(self, people: int) -> bool | None:
        """Whether that many can play, or None if it is not known."""
        least, most = self.game.least_players, self.game.most_players
        if not least and not most:
            return None
        return (least or 1) <= people <= (most or people)

    def is_within(self, minutes: int) -> bool | None:
        """Whether it takes no longer than that, or None if it is not known."""
        return self.minutes <= minutes if self.minutes else None


def boxes(only: Game | None = None) -> list[Box]:
    """Every game by name, or just one, in the same few queries."""
    found = {game.pk: Box(game) for game in ([only] if only else queries.games())}
    merged, plays = Merged(Game), queries.plays().order_by()
    copies = Copy.objects.all()
    if only:
        plays, copies = plays.filter(game=only), copies.filter(game__in=merged.family(only.pk))
    for game, count, last in plays.values_list("game").annotate(Count("pk"), Max("date")):
        found[game].plays, found[game].last_played = count, last
    timed = defaultdict[int, Counter[int]](Counter)
    lengths = plays.exclude(minutes=None).values_list("game", "minutes").annotate(Count("pk"))
    for game, minutes, count in lengths:
        timed[game][minutes or 0] = count
    for game, counts in timed.items():
        found[game].timings = sorted(counts.elements())
    for copy in copies.select_related("owner__merged_into"):
        box = found[merged.current(copy.game_id)]
        if copy.owner is None:
            box.is_the_groups = True
        elif copy.owner.current not in box.owners:
            box.owners = sorted([*box.owners, copy.owner.current], key=lambda p: p.sort_key)
    return list(found.values())


def box_of(game: Game) -> Box:
    return boxes(game)[0]


def expansions_of(game: Game) -> dict[str, list[Expansion]]:
    """By name key, in order. Merged games may each have one of a name: the game's own leads."""
    rows = Expansion.objects.filter(game__in=Merged(Game).family(game.pk))
    named = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row.name_key, row.game_id != game.pk, row.pk)):
        named[row.name_key].append(row)
    return dict(named)
