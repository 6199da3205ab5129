"""The setting that says whether members may type in results of house puzzles."""

import json

import pytest
from django.core.management import call_command
from django_scopes import scope

from dailies.catalogue import Mode
from dailies.models import DailyResult, Rules
from dailies.models.rules import ALWAYS
from dailies.services.results import correct_result, paste
from dailies.services.rules import change_rules, set_line_up
from groups.access.actors import OPERATOR, Actor
from groups.errors import Refused
from groups.models import ResultSource
from groups.services.group_export import export_group, import_group
from groups.writes.results import delete_result
from tests.dailies.factories import import_csv, player, result_input, solve
from tests.factories import GroupFactory
from tests.groups.api.calling import DAILY, writer
from tests.helpers import text_of

FORM = {"puzzle": "pipes", "outcome": "solved", "result": "1:23", "mode": "daily", "token": "t"}


def is_on(group):
    with scope(group=group):
        return Rules.objects.get().members_may_type


def test_a_member_is_refused_and_led_to_playing(group, as_member):
    sent = FORM | {"date": group.today()}
    for checking in ({"check": ""}, {}):
        page = as_member.post(group.url("enter_result"), sent | checking)
        assert "Pipes is played on the site, and only an admin can type" in text_of(page)
        assert f'<a href="{group.url("puzzle_today")}">Play today' in page.text
    assert not DailyResult.objects.exists()


def test_a_member_is_offered_it_only_when_it_is_on(group, as_member):
    long_ago = group.today().replace(year=2020)
    urls = [group.url(route) for route in ("puzzle_today", "paste_results")]
    urls += [group.url("puzzle", "pipes"), group.url("puzzle_day", long_ago)]

    def offers():
        return [group.url("enter_result") in as_member.get(url).text for url in urls]

    assert offers() == [False] * 4
    assert "Save the result" not in as_member.get(group.url("enter_result")).text
    change_rules(group, members_may_type=True, by=OPERATOR)
    assert offers() == [True] * 4


def test_other_puzzles_can_always_be_typed(group, member, as_member):
    set_line_up(group, ["pipes", "wordle"], since=ALWAYS, by=OPERATOR)
    assert list(as_member.get(group.url("enter_result")).context["form"].puzzles) == ["wordle"]
    assert solve(group, "Mo", 3, "wordle", by=Actor.of(member)).figure == 3


def test_admins_imports_and_the_api_always_may(group, admin):
    solve(group, "Ada", 3, by=Actor.of(admin))
    import_csv(group, f"{group.today()},Bo,pipes,50")
    writer(group).post("dailies", DAILY)
    assert (DailyResult.objects.count(), is_on(group)) == (3, False)


def test_a_member_may_still_fix_a_typed_result_but_not_make_it_the_daily(group, member):
    by, daily = Actor.of(member), solve(group, "Mo", 4)
    correct_result(daily, result_input(3), version=None, by=by)
    assert DailyResult.objects.get().figure == 3
    delete_result(daily, by=by)
    practice = solve(group, "Mo", 2, mode=Mode.PRACTICE)
    with pytest.raises(Refused, match="Five Letters is played on the site"):
        correct_result(practice, result_input(2), version=None, by=by)


def test_the_rules_form_changes_it_and_logs_it_with_no_recalculation(group, as_admin):
    solve(group, "Ann", 3)
    assert "Only an admin can type in a result" in text_of(as_admin.get(group.url("line_up")))
    form = as_admin.get(group.url("puzzle_rules")).context["form"]
    sent = {field.name: field.value() for field in form} | {"members_may_type": "on"}
    text = text_of(as_admin.post(group.url("puzzle_rules"), sent, follow=True))
    assert "Members may also type in their results" in text
    assert "Recalculating" not in text
    log = text_of(as_admin.get(group.url("log")))
    assert "Only admins may type in results of house puzzles" in log
    assert "Members may type in results of house puzzles" in log


@pytest.fixture
def histories(group):
    """Groups with typed, imported, played, pasted and no results. The first two keep typing."""
    groups = [group, *GroupFactory.create_batch(4)]
    solve(group, "Ann", 3)
    with scope(group=groups[1]):
        import_csv(groups[1], "2024-05-01,Ann,pipes,50")
    with scope(group=groups[2]):
        solve(groups[2], "Ann", 3)
        DailyResult.objects.update(source=ResultSource.PLAYED)
    with scope(group=groups[3]):
        paste(groups[3], player(groups[3], "Ann"), "Wordle 1,234 3/6", by=OPERATOR)
    return groups


@pytest.mark.django_db(transaction=True)
def test_the_migration_turns_it_on_where_there_are_such_results(histories):
    call_command("migrate", "dailies", "0003", verbosity=0)
    call_command("migrate", verbosity=0)
    assert [is_on(each) for each in histories] == [True, True, False, False, False]


def exported(group):
    with scope(group=group):
        return json.loads("".join(export_group(group)))


def imported(export, slug):
    return import_group(json.dumps(export).encode(), slug)


def test_an_export_that_lacks_it_is_treated_as_the_migration_would(histories):
    exports = [exported(each) for each in histories]
    for export in exports:
        del export["tables"]["dailies.rules"][0]["members_may_type"]
        for row in export["tables"]["dailies.dailyresult"]:
            del row["grid"]
    moved = [imported(export, f"moved-{number}") for number, export in enumerate(exports)]
    assert [is_on(each) for each in moved] == [True, True, False, False, False]


def test_an_export_keeps_it_whatever_the_results(group):
    change_rules(group, members_may_type=True, by=OPERATOR)
    assert is_on(imported(exported(group), "on"))
    solve(group, "Ann", 3)
    change_rules(group, members_may_type=False, by=OPERATOR)
    assert not is_on(imported(exported(group), "off"))
