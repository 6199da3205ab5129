from django.utils import timezone

from dailies.catalogue import Mode
from dailies.play.moves import Action, Move, make_move
from dailies.play.starting import start_daily, start_new_board
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Difficulty
from groups.access.actors import Actor
from groups.models import Role
from tests.routes import Route


def populate(world):
    group, by = world.group, Actor.of(world.members[Role.OWNER])
    world.attempt = start_daily(group, PLAYABLE["colour-code"], group.today(), by=by)
    over = start_new_board(group, PLAYABLE["equation"], Mode.PRACTICE, Difficulty.EASY, by=by)
    make_move(over, Move(1, Action.GIVE_UP), now=timezone.now(), by=by)


def a_puzzle(world):
    return ["five-letters"]


def an_attempt(world):
    return [world.attempt.public_id]


ROUTES = {
    "puzzle_modes": Route(None),
    "play_puzzle": Route(Role.MEMBER, a_puzzle),
    "play_daily": Route(Role.MEMBER, lambda world: ["five-letters", world.group.today()]),
    "catch_up": Route(Role.MEMBER, a_puzzle),
    "play_for_you": Route(Role.MEMBER, a_puzzle),
    "practise": Route(Role.MEMBER, lambda world: ["pipes", "easy"]),
    "play_for_fun": Route(Role.MEMBER, lambda world: ["lattice", "hard"]),
    "attempt": Route(Role.MEMBER, an_attempt, owned=True),
    # The owner's alone, because the attempt is.
    "attempt_moves": Route(Role.OWNER, an_attempt, owned=True),
    "player_puzzle": Route(
        None, lambda world: [world.player.public_id, "five-letters"], owned=True
    ),
}
