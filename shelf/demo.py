"""The demo group's shelf, and the details of some of its plays. No score changes."""

import random
from typing import NamedTuple

from groups.access.actors import OPERATOR, Actor
from groups.models import Group, Player, Role
from groups.nights import queries
from groups.nights.models import Game, Play, Seat
from groups.nights.planning.models import Plan
from groups.services.demo import INVENTOR
from shelf.services import FIGURES, BoxEdit, add_game, vote


class DemoBox(NamedTuple):
    least: int
    most: int
    minutes: int
    # None is the group.
    owners: tuple[str | None, ...]
    expansions: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()

    @property
    def figures(self) -> dict[str, int]:
        return dict(zip(FIGURES, (self.least, self.most, self.minutes), strict=True))


BOXES = {
    "Azul": DemoBox(2, 4, 40, ("Mara", "Priya")),
    "Wingspan": DemoBox(1, 5, 70, ("Zoë",), ("European Expansion", "Oceania Expansion")),
    "6 nimmt!": DemoBox(2, 10, 45, (None,)),
    "Cascadia": DemoBox(1, 4, 45, ("Tom",), ("Landmarks",)),
    "Skull": DemoBox(3, 6, 30, (None, "Callum")),
    "Brass: Birmingham": DemoBox(
        2, 4, 120, ("Idris",), roles=("Arkwright", "Brunel", "Stephenson", "Watt")
    ),
    "Codenames": DemoBox(4, 8, 15, ("Mara",)),
    "Heat": DemoBox(1, 6, 60, ("Ben",), ("Heavy Rain",)),
    "Pandemic": DemoBox(
        2, 4, 45, ("Noor",), roles=("Medic", "Scientist", "Researcher", "Dispatcher")
    ),
    "Ticket to Ride": DemoBox(2, 5, 60, ("Tom", "Hattie")),
    "Patchwork": DemoBox(2, 2, 30, ("Łucja",)),
    "Scythe": DemoBox(
        1, 5, 115, ("Idris",), roles=("Crimea", "Nordic", "Polania", "Rusviet", "Saxony")
    ),
    # Still in their wrappers.
    "The Crew": DemoBox(3, 5, 20, ("Priya",)),
    "Just One": DemoBox(3, 7, 20, ("Tom",)),
    "Concordia": DemoBox(2, 5, 100, ("Zoë",)),
}
VOTES = {"Just One": ("Tom", "Zoë"), "Skull": ("Mara",)}


def add_shelf(group: Group) -> None:
    players = {player.name: player for player in Player.objects.all()}
    for name, box in BOXES.items():
        owners = {players[owner] if owner else None: True for owner in box.owners}
        add_game(group, name, BoxEdit(box.figures, owners, {}, box.expansions), by=OPERATOR)
    _add_details()
    next_night = Plan.objects.earliest("starts_at")
    for name, voters in VOTES.items():
        for voter in voters:
            by = Actor(Role.MEMBER, player=players[voter])
            vote(next_night, Game.objects.get(name=name), wanted=True, by=by)


def add_trial_shelf(group: Group) -> None:
    """The group owns each game that it has played."""
    for game in Game.objects.all():
        add_game(
            group, game.name, BoxEdit(BOXES[game.name].figures, {None: True}, {}, ()), by=INVENTOR
        )


def _add_details() -> None:
    rng = random.Random(9)  # noqa: S311
    plays, seats = [], []
    for play in queries.with_seats(queries.plays()):
        box, table = BOXES[play.game.name], play.seat_list()
        if rng.random() < 0.6:
            play.minutes = max(5, 5 * round(box.minutes * rng.gauss(1.1, 0.18) / 5))
            plays.append(play)
        if rng.random() < 0.8:
            rng.choice(table).started = True
            for seat, role in zip(table, rng.sample(box.roles, len(box.roles)), strict=False):
                seat.role = role
            seats += [seat for seat in table if seat.started or seat.role]
    Play.objects.bulk_update(plays, ["minutes"])
    Seat.objects.bulk_update(seats, ["role", "started"])
