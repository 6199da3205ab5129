import datetime as dt
import json
import tracemalloc

import pytest
from django.apps import apps
from django_scopes import scope

from backgammon.play.models import Contest
from backgammon.play.models.contests import new_seed
from backgammon.review.models import GameRecord
from groups.activities import boards_of
from groups.errors import Refused
from groups.models import Change, Group, GroupRow, Membership, Role, User
from groups.nights.planning.models import Feed
from groups.services import export_file, group_export
from groups.views import downloads
from tests.backgammon.factories import match
from tests.factories import MembershipFactory
from tests.groups.nights.factories import play
from tests.helpers import board, client_for, column, command, import_text, text_of
from tests.routes import make_world

# Accounts and what they hold, the operator's gifts, and work in hand.
STAYS_BEHIND = {
    "groups.membership",
    "groups.formermember",
    "groups.invite",
    "groups.removal",
    "groups.progress",
    "api.token",
    "api.receipt",
    "badges.patron",
    "live.sheet",
    "live.chair",
    "live.tap",
    "planning.feed",
}
DERIVED = {"seasons.openseason", "dailies.day"}


def exported(group):
    with scope(group=group):
        return json.loads("".join(group_export.export_group(group)))


def without_ids(export):
    """Each table's rows, with row numbers in place of this site's ids."""
    numbers = {
        group_export.tables()[label].model: {row["id"]: n for n, row in enumerate(rows)}
        for label, rows in export["tables"].items()
    }

    def value(table, name, given):
        target = table if name == "id" else table._meta.get_field(name).related_model
        return numbers[target][given] if target and given else given

    return {
        label: [
            {k: value(group_export.tables()[label].model, k, v) for k, v in row.items()}
            for row in rows
        ]
        for label, rows in export["tables"].items()
    }


def test_every_table_is_exported_or_known_not_to_be():
    def is_derived(model):
        return any(not getattr(f, "db_constraint", True) for f in model._meta.concrete_fields)

    unplaced = {
        model._meta.label_lower
        for model in apps.get_models()
        if issubclass(model, GroupRow)
        and not is_derived(model)
        and getattr(model, "exported", True)
    }
    assert unplaced - STAYS_BEHIND - DERIVED == set(group_export.tables())


def test_every_column_is_exported_or_known_not_to_be():
    left_out = {
        f"{label}.{field.name}"
        for label, table in group_export.tables().items()
        for field in table.model._meta.concrete_fields
        if field.name not in (*table.fields, "id", "group", "token")
        and field.related_model is not User
    }
    assert left_out == {
        "dailies.rules.invented_to",
        *(f"review.gamerecord.{name}" for name in ("is_waiting", "tries", "held_until")),
        *(f"play.attempt.{name}" for name in ("hint", "version", "last_move")),
    }


def test_a_group_moves_whole_and_brings_no_accounts(db, tmp_path):
    world, file = make_world(), tmp_path / "group.json"
    command("export_group", world.group.slug, file)
    assert "@example.com" not in file.read_text()
    printed = command("import_group", file, "--slug", "moved")
    assert "with the slug moved." in printed
    assert "/join/" in printed

    moved = Group.objects.get(slug="moved")
    before, after = without_ids(exported(world.group)), without_ids(exported(moved))
    assert after["groups.change"].pop()["verb"] == "moved in"
    assert after == before
    with scope(group=moved):
        assert not Membership.objects.exists()
        tables = {name: board(moved, name) for name in boards_of(moved) if name != "badges"}
    with scope(group=world.group):
        assert tables == {name: board(world.group, name) for name in tables}

    download = client_for(world.members[Role.OWNER].user).get(world.group.url("download_group"))
    assert download.text == file.read_text()


def test_a_group_brings_its_replays_plans_and_competitions_and_no_secrets(db):
    world = make_world()
    with scope(group=world.group):
        for game in Contest.objects.filter(ended_at=None):  # the factory gives them all one seed
            Contest.objects.filter(pk=game.pk).update(seed=new_seed())
        replays = [record.game.public_id for record in GameRecord.objects.exclude(seed="")]
        secrets = [
            *Contest.objects.filter(ended_at=None).values_list("seed", flat=True),
            *Contest.objects.values_list("next_seed", flat=True),
            *User.objects.values_list("password", flat=True),
            *(world.invite.secret, world.writer, world.token.digest, Feed.objects.get().secret),
        ]
        text = "".join(group_export.export_group(world.group))
    assert [secret for secret in secrets if secret in text] == []
    assert world.attempt.public_id not in text  # today's daily, whose board would come with it

    moved = group_export.import_group(text.encode(), "moved")
    with scope(group=moved):
        newcomer = client_for(MembershipFactory(group=moved).user)

    def read(route, public_id):
        page = newcomer.get(moved.url(route, public_id))
        assert page.status_code == 200
        return page

    owner = client_for(world.members[Role.OWNER].user)
    assert replays
    for game in replays:
        read("backgammon_review", game)
        at_home = owner.get(world.group.url("download_backgammon_game", game))
        assert read("download_backgammon_game", game).text == at_home.text
    assert all(words in text_of(read("plan", world.plan.public_id)) for words in ("Long g", "Ann"))
    assert "A secret place" in text_of(read("poll", world.poll.public_id))
    assert f"Winner {world.player.name}" in text_of(read("competition", world.cup.public_id))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-30], "cut short"),
        (lambda text: "[]", "not a group's export"),
        (lambda text: "", "cut short"),
        (lambda text: text + text, "trailing garbage"),
        (lambda text: text.replace('"tables"', '"chairs"'), "it has no tables"),
        (lambda text: text.replace('"nights.game": [', '"nights.game": [7, '), "damaged"),
        (lambda text: text.replace('"Azul"', "[" * 101), "nested more than 100 deep"),
        (lambda text: text.replace('"version": 1, "group"', '"version": 2, "group"'), "newer"),
        (lambda text: text.replace('"nights.game"', '"darts.leg"'), "does not know: darts.leg"),
        (lambda text: text.replace('"complexity": "3.0000"', '"complexity": "x"'), "decimal"),
        (lambda text: text.replace('"game": ', '"game": 9'), "damaged|cut short"),
        (lambda text: text.replace("Europe/London", "Mars/Olympus"), "damaged"),
    ],
)
def test_a_damaged_export_is_refused_whole(group, damage, message):
    play(group)
    with pytest.raises(Refused, match=message):
        group_export.import_group(
            damage("".join(group_export.export_group(group))).encode(), "moved"
        )
    assert Group.objects.count() == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_has_sorted_and_saved_moves_whole(group, monkeypatch, encoding):
    monkeypatch.setattr(group_export, "_ROWS_AT_ONCE", 2)
    monkeypatch.setattr(export_file, "_PART_BYTES", 7)
    play(group, "Zoë Bo Cy")
    with scope(group=group):
        Change.objects.update(after={"figures": [1.5, 2**70, None]})
    before = exported(group)
    saved = json.dumps(before, sort_keys=True, indent=2, ensure_ascii=False).encode(encoding)

    after = without_ids(exported(group_export.import_group(saved, "moved")))

    assert after["groups.change"].pop()["verb"] == "moved in"
    assert after == without_ids(before)


@pytest.mark.parametrize(
    ("row", "message"),
    [("[" + "1," * 100, "more than 100 values"), ('"' + "a" * 2**21, "larger than 1 MB")],
    ids=["values", "size"],
)
def test_a_row_past_a_limit_is_refused(db, monkeypatch, row, message):
    monkeypatch.setattr(export_file, "MAX_ROW_VALUES", 100)
    monkeypatch.setattr(export_file, "MAX_ROW_MEGABYTES", 1)
    with pytest.raises(Refused, match=message):
        group_export.import_group(b'{"tables": {"groups.player": [' + row.encode())


def test_an_export_is_never_held_whole(group, monkeypatch):
    monkeypatch.setattr(group_export, "_ROWS_AT_ONCE", 10)
    play(group)
    export = exported(group)
    export["tables"]["groups.change"] += [
        export["tables"]["groups.change"][-1] | {"verb": "noted", "after": {"note": "a" * 20_000}}
    ] * 1000
    data = json.dumps(export).encode()
    tracemalloc.start()
    try:
        group_export.import_group(data, "moved")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < len(data) / 3


def test_a_large_download_is_sent_from_a_file(group, as_owner, monkeypatch):
    whole = as_owner.get(group.url("download_group"))
    monkeypatch.setattr(downloads, "MOST_BYTES_IN_MEMORY", 100)
    streamed = as_owner.get(group.url("download_group"))
    assert b"".join(streamed.streaming_content) == whole.content
    assert streamed["Content-Disposition"] == whole["Content-Disposition"]


def test_boards_and_results_download_as_csv_with_text_kept_as_text(group, as_member):
    play(group, "@Zoë Bo")
    ratings = as_member.get(group.url("download_board", "rating"))
    assert ratings.text.splitlines()[:2] == [
        "\ufeffposition,player,rating,rank",
        "1,'@Zoë,1016,Roller",
    ]
    assert "attachment" in ratings["Content-Disposition"]
    plays = as_member.get(group.url("download_results", "plays"))
    assert plays.text == "\ufeff" + command("export_results", "club", "plays")
    assert as_member.get(group.url("download_board", "darts")).status_code == 404


def test_the_longer_tables_are_boards_too(time_machine, group):
    time_machine.move_to("2026-06-10 12:00 +0000")
    play(group, "Ann Bo", date=dt.date(2026, 1, 8))
    play(group, "Bo Ann Cy")
    assert board(group, "winners") == [
        {"season": "Jan–Mar 2026", "last_day": "2026-03-31", "players": ["Ann"]}
    ]
    assert column(board(group, "all-time"), "points") == {"Ann": 4, "Bo": 4, "Cy": 1}
    assert column(board(group, "all-time"), "seasons") == {"Ann": 1, "Bo": 0, "Cy": 0}

    results = ["2026-06-01,Ann,pipes,50", "2026-06-09,Ann,pipes,50", "2026-06-09,Bo,pipes,40"]
    import_text(group, "\n".join(["date,player,puzzle,result", *results]))
    assert column(board(group, "week"), "points") == {"Bo": 10, "Ann": 9.5}
    assert column(board(group, "month"), "points") == {"Ann": 19.5, "Bo": 10}
    assert column(board(group, "puzzles"), "firsts") == {"Ann": 1, "Bo": 1}

    match(group, 9, score=(9, 4), players=("Ann", "Bo"))
    assert column(board(group, "match-rating"), "rating") == {"Ann": 1530, "Bo": 1470}
    assert list(board(group, "matches")[0].values()) == ["2026-06-10", 9, "Ann", 9, "Bo", 4, ""]
