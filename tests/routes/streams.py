"""Each topic that a page can listen to, with the least role that may. None is the public."""

from django_scopes import scope

from backgammon.play.models import Contest
from backgammon.play.saving import COMPUTER_TOPIC
from backgammon.play.starting import LOBBY
from backgammon.review.models import GameRecord
from dailies.play.models import Attempt
from groups.imports.models import Draft
from groups.models import Role
from groups.nights.live.models import Sheet
from groups.nights.planning.models import Plan
from groups.streams import waiting
from groups.streams.nudges import GROUP, PROGRESS
from tests.routes import Route

ROUTES = {"stream": Route(None)}

FIXED = {GROUP: None, PROGRESS: None, LOBBY: None, COMPUTER_TOPIC: Role.MEMBER}
# A nudge holds no data, so any member may listen to what only some of them can fetch.
OF_MODELS = {
    Attempt: Role.MEMBER,
    Contest: None,
    Draft: Role.MEMBER,
    GameRecord: Role.MEMBER,
    Plan: Role.MEMBER,
    Sheet: Role.MEMBER,
}


def topics_of(world):
    with scope(group=world.group):
        of_models = {model.objects.first().topic: role for model, role in OF_MODELS.items()}
    return FIXED | of_models | dict.fromkeys(waiting.topics_of(world.player), Role.MEMBER)
