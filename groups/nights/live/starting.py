"""Starting a sheet: its game, its chairs and its categories."""

from collections.abc import Iterable, Sequence

from django.utils import timezone

from groups.access.actors import Actor
from groups.errors import Conflict, Refused
from groups.imports.files import check_seats
from groups.models import Group, Role
from groups.names import PLAYER_NAME_LENGTH, clean_name, name_key, tidy
from groups.nights.inputs import GameInput, SeatInput
from groups.nights.live import queries
from groups.nights.live.models import SHEET_SCORINGS, Chair, Layout, Sheet
from groups.nights.live.timer import Timer
from groups.nights.models import Game
from groups.nights.queries import tonight
from groups.nights.services.games import GameFinder
from groups.streams.waiting import nudge_members
from groups.writes.players import PlayerFinder
from groups.writes.writing import Write, writing
from scoring.plays import Scoring

MAX_CATEGORIES = 30
CATEGORY_LENGTH = 40


def start_sheet(
    group: Group,
    game: str,
    seats: Sequence[SeatInput],
    *,
    scoring: Scoring,
    categories: Sequence[str] | None,
    form_token: str,
    summed: bool = False,
    by: Actor,
) -> Sheet:
    """`categories` is None for rounds, and empty for those that the game remembers."""
    with writing(group, by, Role.MEMBER) as write:
        if scoring not in SHEET_SCORINGS:
            raise Refused(
                "On a sheet, the highest or the lowest score wins, or it is co-op.", field="scoring"
            )
        chosen = GameFinder(write).get_or_add(GameInput(game), scoring)
        sheet = Sheet(group=group, game=chosen, scoring=scoring.value, token=form_token)
        sheet.date, sheet.categories = tonight(group), _choose_categories(write, chosen, categories)
        chairs = _build_chairs(write, sheet, seats)
        sheet.summed = summed and any(chair.team for chair in chairs)
        sheet.timer = Timer(since=timezone.now())
        if started := Sheet.objects.filter(token=form_token).first():
            its_chairs = started.chairs.order_by("seat")
            if _comparable(started, its_chairs) != _comparable(sheet, chairs):
                raise Conflict(f"This form has already started a sheet for {started.game}.")
            return started
        sheet.save()
        Chair.objects.bulk_create(chairs)
        nudge_members(group)
        return sheet


def _comparable(sheet: Sheet, chairs: Iterable[Chair]) -> tuple[object, ...]:
    """What must match for a second post of the start form to count as a repeat."""
    people = [(chair.player_id, chair.guest_name, chair.team) for chair in chairs]
    return sheet.game_id, sheet.scoring, sheet.summed, sheet.categories, people


def _build_chairs(write: Write, sheet: Sheet, seats: Sequence[SeatInput]) -> list[Chair]:
    if not seats:
        raise Refused("Who is playing? Add the players.")
    check_seats(len(seats))
    player_finder = PlayerFinder(write)
    chairs: list[Chair] = []
    for number, seat in enumerate(seats):
        chair = new_chair(sheet, number, seat, player_finder, chairs)
        if chair.player and any(other.player == chair.player for other in chairs):
            raise Refused(f"{chair.player} is at this table twice.")
        chairs.append(chair)
    if len(chairs) > 1 and all(chair.team and chair.team == chairs[0].team for chair in chairs):
        raise Refused("Everybody is on one team. Make another, or choose Co-op.")
    return chairs


def new_chair(
    sheet: Sheet, number: int, seat: SeatInput, player_finder: PlayerFinder, others: Sequence[Chair]
) -> Chair:
    """Not yet saved. Its team is spelt as the `others` spell it."""
    chair = Chair(group=sheet.group, sheet=sheet, seat=number)
    chair.player = None if seat.player is None else player_finder.get_or_add(seat.player)
    chair.guest_name = tidy(seat.guest_name)[:PLAYER_NAME_LENGTH]
    team = "" if sheet.is_co_op else seat.entry.team
    chair.team = next((c.team for c in others if c.team.casefold() == team.casefold()), team)
    return chair


def _choose_categories(write: Write, game: Game, categories: Sequence[str] | None) -> list[str]:
    """The sheet's categories, which are also saved as the game's layout for next time."""
    layout = queries.layouts().get(game)
    names = [clean_name(n, limit=CATEGORY_LENGTH, field="categories") for n in categories or ()]
    if len(names) > MAX_CATEGORIES:
        raise Refused(f"A sheet can have up to {MAX_CATEGORIES} categories.", field="categories")
    if len({name_key(name) for name in names}) < len(names):
        raise Refused("Two categories have the same name.", field="categories")
    names = names or (layout.categories if layout else [])
    in_use = categories is not None
    if names:
        defaults = {"categories": names, "in_use": in_use}
        Layout.objects.update_or_create(group=write.group, game=game, defaults=defaults)
    elif in_use:
        raise Refused(f"{game} has no categories yet. Name them here.", field="categories")
    return names if in_use else []
