"""The catalogue of badges: what each family counts, and the milestones that earn a medal."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType


class Metal(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"
    PLATINUM = "platinum"
    PURPLE_GOLD = "purple gold"


METAL_BY_STEP = (Metal.BRONZE, Metal.SILVER, Metal.GOLD, Metal.PLATINUM)


@dataclass(frozen=True, slots=True)
class Badge:
    slug: str
    family: str
    milestone: int
    step: int  # from 1, within the family
    metal: Metal
    name: str
    description: str


@dataclass(frozen=True, slots=True)
class Family:
    slug: str
    name: str
    badges: tuple[Badge, ...]

    def next_badge(self, count: int) -> Badge | None:
        """The first badge whose milestone `count` has not reached; None once all are earned."""
        return next((badge for badge in self.badges if count < badge.milestone), None)


def _family(slug: str, name: str, *steps: tuple[int, str, str]) -> Family:
    badges = (
        Badge(f"{slug}-{milestone}", slug, milestone, step, METAL_BY_STEP[step - 1], title, text)
        for step, (milestone, title, text) in enumerate(steps, start=1)
    )
    return Family(slug, name, tuple(badges))


FAMILIES = (
    _family(
        "plays",
        "Plays",
        (1, "First play", "Took part in a play."),
        (10, "Regular", "Took part in 10 plays."),
        (50, "Old hand", "Took part in 50 plays."),
        (250, "Part of the furniture", "Took part in 250 plays."),
    ),
    _family(
        "wins",
        "Wins",
        (1, "First win", "Won a play."),
        (25, "Contender", "Won 25 plays."),
        (100, "Century", "Won 100 plays."),
    ),
    _family(
        "streak",
        "Wins in a row",
        (3, "Hat-trick", "Won 3 plays in a row."),
        (5, "On a roll", "Won 5 plays in a row."),
        (8, "Wildfire", "Won 8 plays in a row."),
    ),
    _family(
        "games",
        "Different games",
        (5, "Dabbler", "Played 5 different games."),
        (20, "All-rounder", "Played 20 different games."),
        (50, "Librarian", "Played 50 different games."),
    ),
    _family(
        "nights",
        "Game nights",
        (5, "Candlelight", "Played on 5 different dates."),
        (25, "Lamplighter", "Played on 25 different dates."),
        (100, "Night owl", "Played on 100 different dates."),
    ),
    _family(
        "upsets",
        "Upsets",
        (1, "Upstart", "Won a play ahead of someone rated 100 or more higher."),
        (10, "Sure shot", "Won 10 plays ahead of someone rated 100 or more higher."),
        (25, "Giant-killer", "Won 25 plays ahead of someone rated 100 or more higher."),
    ),
    _family(
        "champion",
        "Game championships",
        (1, "Champion", "Ended a season as a game's champion."),
        (5, "Serial champion", "Took 5 game championships."),
    ),
    _family(
        "seasons",
        "Seasons won",
        (1, "Top of the table", "Won a season, jointly or alone."),
        (3, "Dynasty", "Won 3 seasons, jointly or alone."),
    ),
    _family(
        "spoon",
        "Wooden spoons",
        (5, "Wooden spoon", "Came last alone 5 times, in plays with four or more sides."),
        (25, "Crossed spoons", "Came last alone 25 times, in plays with four or more sides."),
    ),
)

BADGES = tuple(badge for family in FAMILIES for badge in family.badges)

# Granted, never earned, so it has no milestone and stands outside FAMILIES and BADGES.
PATRON = Badge(
    slug="patron",
    family="patron",
    milestone=0,
    step=1,
    metal=Metal.PURPLE_GOLD,
    name="Patron",
    description="Given by whoever runs this site. It cannot be won, and unlocks nothing.",
)

BY_SLUG: Mapping[str, Badge] = MappingProxyType({badge.slug: badge for badge in (*BADGES, PATRON)})
