import re

import pytest

from groups.models import Role
from tests.browser.scenes import by_following_links
from tests.factories import GroupFactory, MembershipFactory
from tests.helpers import client_for, text_of

WORDS = {"nights": "game.night|score live", "dailies": "puzzle", "backgammon": "backgammon"}


@pytest.mark.parametrize("activity", WORDS)
def test_a_group_with_one_activity_sees_the_others_only_in_its_settings(db, activity):
    group = GroupFactory(activities=[activity])
    owner, pages = by_following_links(group, MembershipFactory(group=group, role=Role.OWNER).user)
    others = re.compile("|".join(WORDS[key] for key in WORDS if key != activity), re.IGNORECASE)
    client = client_for(owner)

    mentions = [name for name, url in pages.items() if others.search(text_of(client.get(url)))]

    assert mentions == ["settings"]
