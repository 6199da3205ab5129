import json
import stat

import pytest
from django.core.management import CommandError
from django_scopes import scope

from groups.activities import boards_of
from groups.models import Group
from ladders.models import Outcome, Standing
from tests.groups.nights.factories import play
from tests.helpers import board, command
from tests.processes import manage


def test_standings_in_each_format(group):
    play(group, "bo=Ann Cy")
    assert command("standings", "club", "league").splitlines() == [
        "position  player  points  plays  wins",
        "       1  Ann          2      1     1",
        "       1  bo           2      1     1",
        "       3  Cy           1      1     0",
    ]
    assert command("standings", "club", "league", "--format", "csv").splitlines()[3] == "3,Cy,1,1,0"
    assert (
        json.loads(command("standings", "club", "league", "--format=json", "--date=2001-01-01"))
        == []
    )


@pytest.mark.parametrize(
    "damage", [lambda: Standing.objects.update(peak=1), lambda: Outcome.objects.all().delete()]
)
def test_recalculate_check_finds_damage_and_recalculate_mends_it(group, damage):
    play(group)
    command("recalculate", "club", "--check")
    damage()
    for _ in range(2):
        with pytest.raises(CommandError, match="differ from a replay"):
            command("recalculate", "club", "--check")
    command("recalculate", "club")
    assert "match" in command("recalculate", "club", "--check")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["standings", "nobody", "league"], "no group called “nobody”"),
        (["standings", "club", "darts"], "no board “darts”"),
        (["standings", "club", "league", "--date", "soon"], "not a date"),
        (["create_group", "club"], "already a group"),
        (["create_group", "a b"], "cannot be an address"),
    ],
)
def test_refusals(group, arguments, message):
    with pytest.raises(CommandError, match=message):
        command(*arguments)


def test_the_demo_is_public_fills_every_board_and_is_added_once(client):
    command("demo", "--if-empty")
    assert "already" in command("demo")
    demo = Group.objects.get()
    assert demo.url("home") in client.get("/").text
    assert client.get(demo.url("home")).status_code == 200
    with scope(group=demo):
        assert len(board(demo, "rating")) == 10
        assert [
            name
            for name, each in boards_of(demo).items()
            if name != "champions" and not each.rows(demo, demo.today())
        ] == []


def test_a_new_site_makes_its_folder_and_a_private_key_and_fails_plainly(tmp_path):
    site = {"TABLETOPPER_DATA_DIR": str(tmp_path / "new" / "data"), "DATABASE_URL": ""}
    failed = manage("standings", "demo", "league", **site)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert (
        failed.stderr
        == "CommandError: There is no database yet. Run the command `migrate` first.\n"
    )
    assert stat.S_IMODE((tmp_path / "new/data/secret_key").stat().st_mode) == 0o600
