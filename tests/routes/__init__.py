"""Every route, with who may use it. Each module here may have:

- `ROUTES`: for each route's name, a `Route`;
- `populate(world)`: makes what its routes need, as attributes of `world`;
- `grow(world)`: adds more history, which must not add queries to any page.
"""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace

from django_scopes import scope

from groups.models import Role
from groups.replay.recalculation import catch_up_all
from tests.factories import GroupFactory, MembershipFactory


@dataclass(frozen=True)
class Route:
    # The least role that may use it; None for the public, where the group is public.
    role: Role | None
    # The address's arguments after the slug.
    args: Callable = lambda world: []
    # Whether those name something of the group's own, which another group must not find.
    owned: bool = False
    method: str = "get"
    # For a route outside any group, whose access its own tests cover.
    site_wide: bool = False


SITE_WIDE = Route(None, site_wide=True)


def modules():
    return [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]


def all_routes():
    return {name: route for module in modules() for name, route in module.ROUTES.items()}


def _call_each(name, world):
    for module in modules():
        if hasattr(module, name):
            getattr(module, name)(world)


def make_world(**settings):
    group = GroupFactory(**settings)
    world = SimpleNamespace(group=group)
    with scope(group=group):
        world.members = {
            role: MembershipFactory(group=group, role=role, player__name=role.label)
            for role in Role
        }
        world.player = world.members[Role.MEMBER].player
        _call_each("populate", world)
    catch_up_all(group)
    return world


def grow_world(world):
    with scope(group=world.group):
        _call_each("grow", world)
    catch_up_all(world.group)


def pages_of(world):
    """The name and address of everything in a group that answers a GET."""
    return {
        name: world.group.url(name, *route.args(world))
        for name, route in all_routes().items()
        if route.method == "get" and not route.site_wide
    }
