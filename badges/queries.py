import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber

from badges.models import Award, BadgeCount, Patron
from groups.models import Group, Player
from groups.nights.models import Play
from groups.standings.boards import Board, RowValues
from scoring.badges import BY_SLUG, FAMILIES, PATRON, Badge, Family

# How many of a badge's holders the group's page names.
NAMED_HOLDERS = 4

_CATALOGUE_ORDER = {slug: n for n, slug in enumerate(BY_SLUG)}


@dataclass(frozen=True)
class NextBadge:
    """The next badge in a family, and how far a player has got towards it."""

    family: Family
    badge: Badge
    count: int


@dataclass(frozen=True)
class Holders:
    """How many players hold a badge, and the first few to earn it."""

    badge: Badge
    count: int
    first: list[Player]

    @property
    def unnamed(self) -> int:
        return self.count - len(self.first)


def patron_awards() -> list[Award]:
    """The Patron medals as unsaved awards, oldest first, so that they show as the others do."""
    dates: dict[Player, dt.date] = {}
    for patron in Patron.objects.select_related("player").order_by("date", "pk"):
        # A merge leaves the row with its player, so that undoing the merge gives it back.
        dates.setdefault(patron.player.current, patron.date)
    return [Award(player=player, slug=PATRON.slug, date=date) for player, date in dates.items()]


def awards_of(player: Player) -> list[Award]:
    awards = Award.objects.filter(player=player).select_related("play")
    earned = awards.only("slug", "date", "play__public_id")
    granted = [award for award in patron_awards() if award.player == player]
    return sorted([*earned, *granted], key=lambda award: _CATALOGUE_ORDER[award.slug])


def awards_in(year: int, player: Player | None) -> list[Award]:
    """The medals of one calendar year: a player's, or with None everybody's."""
    awards = Award.objects.filter(date__year=year, **({"player": player} if player else {}))
    earned = awards.select_related("player", "play").only(
        "slug", "date", "player", "play__public_id"
    )
    granted = [a for a in patron_awards() if a.date.year == year and player in (None, a.player)]
    return sorted(
        [*earned, *granted], key=lambda a: (_CATALOGUE_ORDER[a.slug], a.date, a.player.name_key)
    )


def next_badges(player: Player, awards: Iterable[Award]) -> list[NextBadge]:
    counts = dict(BadgeCount.objects.filter(player=player).values_list("family", "count"))
    # By what is held, not by the count: a streak's count falls, and its badges stay.
    reached = {award.badge.family: award.badge.milestone for award in awards}
    return [
        NextBadge(family, badge, counts.get(family.slug, 0))
        for family in FAMILIES
        if (badge := family.next_badge(reached.get(family.slug, 0)))
    ]


def earned_in(plays: Iterable[Play]) -> list[Award]:
    awards = Award.objects.filter(play__in=list(plays)).select_related("player")
    return sorted(awards, key=lambda award: (award.player.name_key, _CATALOGUE_ORDER[award.slug]))


def awards_for(badge: Badge) -> list[Award] | QuerySet[Award]:
    """Every award of one badge, oldest first."""
    if badge is PATRON:
        return patron_awards()
    awards = Award.objects.filter(slug=badge.slug).select_related("player", "play__game")
    return awards.order_by("date", "play__order", "player__name_key")


def holders() -> dict[str, Holders]:
    """For every badge, how many hold it and who got there first."""
    counts = dict(Award.objects.values_list("slug").annotate(Count("pk")))
    arrival = Window(RowNumber(), partition_by=F("slug"), order_by=["date", "player"])
    earliest = Award.objects.annotate(arrival=arrival).filter(arrival__lte=NAMED_HOLDERS)
    rows = list(earliest.order_by("date", "player").values_list("slug", "player"))
    players = Player.objects.in_bulk({player for _, player in rows})
    first = defaultdict(list)
    for slug, player in rows:
        first[slug].append(players[player])
    patrons = [award.player for award in patron_awards()]
    counts[PATRON.slug], first[PATRON.slug] = len(patrons), patrons[:NAMED_HOLDERS]
    return {
        slug: Holders(badge, counts.get(slug, 0), first[slug]) for slug, badge in BY_SLUG.items()
    }


def _badge_rows(group: Group, date: dt.date) -> RowValues:
    held = defaultdict(list)
    for key, name, slug in Award.objects.values_list("player__name_key", "player__name", "slug"):
        held[key, name].append(slug)
    for award in patron_awards():
        held[award.player.name_key, award.player.name].append(award.slug)
    for (_, name), slugs in sorted(held.items()):
        yield name, sorted(slugs, key=_CATALOGUE_ORDER.__getitem__)


BADGES = Board(("player", "badges"), _badge_rows)
