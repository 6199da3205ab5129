"""Results from before they had a source are given one, as far as it can be known."""

import json

import pytest
from django.core.management import call_command
from django_scopes import scope

from dailies.services.results import paste, record_result
from groups.access.actors import Actor
from groups.models import Change
from groups.services.group_export import export_group, import_group
from tests.backgammon.factories import game, match
from tests.dailies.factories import player, result_input
from tests.groups.api.calling import MATCH, POSTS, writer
from tests.groups.nights.factories import play
from tests.groups.writes.test_sources import import_one_of_each, sources

BEFORE = {"nights": "0002", "dailies": "0002", "backgammon": "0003"}
SOURCES = {
    "play": ["imported", "api", "typed"],
    "daily": ["imported", "api", "api", "typed", "pasted"],
    "backgammon-game": ["imported", "api", "typed", "typed", "api"],
    "backgammon-match": ["api", "typed"],
}


@pytest.fixture
def history(group, admin):
    by, bot = Actor.of(admin), writer(group)
    import_one_of_each(group)
    for path, body in POSTS.items():
        bot.post(path, body)
    play(group, by=by)
    bo = player(group, "Bo")
    record_result(group, bo, "pipes", group.today(), result_input(9), form_token="a", by=by)
    paste(group, bo, "Wordle 1,234 3/6", by=by)
    game(group, by=by)
    begun = match(group, games=[0], by=by)
    carried_on = {"length": 5, "score": None, "games": [{"winner": "Ann"}, {"winner": "Bo"}]}
    bot.put(
        f"backgammon/matches/{begun.public_id}",
        {**MATCH, **carried_on, "date": str(begun.date), "version": 1},
    )
    assert sources() == SOURCES


def migrate_back_and_forth():
    for app, migration in BEFORE.items():
        call_command("migrate", app, migration, verbosity=0)
    call_command("migrate", verbosity=0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_the_migrations_work_out_every_source(history):
    migrate_back_and_forth()
    assert sources() == SOURCES


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_source_that_cannot_be_known_is_left_blank(group):
    result = play(group)
    Change.objects.all().delete()
    migrate_back_and_forth()
    assert sources() == {"play": [""]}
    assert writer(group).get(f"plays/{result.public_id}")["source"] is None


def test_an_old_export_cannot_tell_typed_dailies_from_pasted(history, group):
    export = json.loads("".join(export_group(group)))
    for label in ("nights.play", "dailies.dailyresult", "backgammon.game", "backgammon.match"):
        for row in export["tables"][label]:
            del row["source"]
    with scope(group=import_group(json.dumps(export).encode(), "moved")):
        assert sources() == {**SOURCES, "daily": ["imported", "api", "api", "", ""]}
