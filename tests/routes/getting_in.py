from groups.access.actors import OPERATOR
from groups.models import Role
from groups.services import personal_links
from groups.ui.forms import new_form_token
from tests.factories import PlayerFactory
from tests.routes import SITE_WIDE, Route


def link_for(player):
    return personal_links.make(player, for_a_member=False, form_token=new_form_token(), by=OPERATOR)


def populate(world):
    world.relative = PlayerFactory(group=world.group)
    world.personal_link = link_for(world.relative)


def grow(world):
    for player in PlayerFactory.create_batch(2, group=world.group):
        personal_links.use(personal_links.find(link_for(player)), "a phone")


def a_relative(world):
    return [world.relative.public_id]


ROUTES = {
    "add_password": SITE_WIDE,
    "set_password": SITE_WIDE,
    "start_trial": SITE_WIDE,
    "use_personal_link": SITE_WIDE,
    "keep_trial": Route(Role.OWNER),
    "personal_links": Route(Role.ADMIN),
    "personal_link": Route(Role.ADMIN, a_relative, owned=True),
    "revoke_personal_link": Route(Role.ADMIN, a_relative, owned=True, method="post"),
}
