"""A result knows how it reached the site, and one that was played there is edited by nobody."""

import csv
import json
from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied
from django_scopes import scope

from backgammon.models import Match
from backgammon.services.matches import resume_match
from dailies.models import DailyResult
from dailies.services.results import paste
from groups.access.actors import OPERATOR, Actor
from groups.activities import result_kinds
from groups.errors import Refused
from groups.models import ResultSource
from groups.services.group_export import export_group, import_group
from tests.backgammon.factories import game, match, sitting
from tests.dailies.factories import import_csv, player, solve
from tests.factories import GroupFactory
from tests.groups.api.calling import GAME, MATCH, PLAY, POSTS, SHARE, writer
from tests.groups.nights.factories import play
from tests.helpers import command, import_text, text_of

# For each kind: how to make one, its page for correcting, its place in the API, and a correction.
KINDS = {
    "play": (play, "correct_play", "plays", PLAY),
    "daily": (
        lambda group, by: solve(group, "Mo", 3, by=by),
        "correct_daily",
        "dailies",
        {"result": 2},
    ),
    "game": (
        lambda group, by: game(group, "Mo", by=by),
        "correct_backgammon_game",
        "backgammon/games",
        GAME,
    ),
    "match": (
        lambda group, by: match(group, games=[0, 1], players=("Mo", "Bo"), by=by),
        "correct_backgammon_match",
        "backgammon/matches",
        MATCH,
    ),
}


def sources():
    """Each kind's sources, oldest first."""
    found = {
        kind: list(model.objects.order_by("pk").values_list("source", flat=True))
        for kind, model in result_kinds().items()
    }
    return {kind: each for kind, each in found.items() if each}


def import_one_of_each(group):
    import_text(group, "date,game,player,place\n2025-03-14,Hive,Ann,1\n2025-03-14,Hive,Bo,2")
    import_text(group, "date,winner,loser,result,cube\n2025-03-14,Ann,Bo,single,1")
    import_csv(group, "2025-03-14,Ann,pipes,61,0,,daily")


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


@pytest.fixture
def played(kind, group, member, typing_allowed):
    """Just played by a member, who could still have fixed a typed one."""
    player(group, "Ann"), player(group, "Bo")
    return kind[0](group, by=replace(Actor.of(member), source=ResultSource.PLAYED))


def test_a_typed_result_says_so_and_stays_typed_when_the_api_corrects_it(kind, group, as_member):
    make, _, path, correction = kind
    result = make(group, by=OPERATOR)
    assert "Typed in." in text_of(as_member.get(result.get_absolute_url()))
    dated = {} if path == "dailies" else {"date": str(result.date)}
    confirmed = {"confirmed": True} if isinstance(result, Match) else {}
    body = {**correction, **dated, **confirmed, "version": 1}
    answer = writer(group).put(f"{path}/{result.public_id}", body)
    assert (answer["version"], answer["source"]) == (2, "typed")


def test_a_pasted_result_says_so(group, as_member):
    [(result, _)] = paste(group, player(group, "Ann"), SHARE["text"], by=OPERATOR).results
    assert "Pasted from share text." in text_of(as_member.get(result.get_absolute_url()))


def test_all_that_the_api_is_sent_is_marked(group):
    bot = writer(group)
    for path, body in POSTS.items():
        bot.post(path, body)
    assert sources() == {
        "play": ["api"],
        "daily": ["api", "api"],
        "backgammon-game": ["api"],
        "backgammon-match": ["api"],
    }
    assert [each["source"] for each in bot.get("dailies")["items"]] == ["api", "api"]


def test_all_that_is_imported_is_marked(group):
    import_one_of_each(group)
    assert sources() == {kind: ["imported"] for kind in ("play", "daily", "backgammon-game")}


def test_no_page_edits_a_played_result(played, kind, group, as_owner, as_member):
    address = group.url(kind[1], played.public_id)
    for client in (as_owner, as_member):
        page = client.get(played.get_absolute_url())
        assert "Played on this site, so nobody can edit it." in text_of(page)
        assert address not in page.text
        for response in (client.get(address), client.post(address, {"version": 1})):
            assert response.status_code == 403
            assert "nobody can edit it" in text_of(response)


def test_the_api_does_not_edit_a_played_result(played, kind, group):
    _, _, path, correction = kind
    bot, address = writer(group), f"{path}/{played.public_id}"
    before = bot.get(address)
    dated = {} if path == "dailies" else {"date": str(played.date)}
    assert bot.refusal("PUT", address, {**correction, **dated, "version": 1}) == (403, None)
    assert bot.get(address) == before
    assert before["source"] == "played"


def test_only_an_admin_deletes_and_restores_a_played_result(played, group, as_admin, as_member):
    delete = group.url("delete_result", played.kind, played.public_id)
    assert delete not in as_member.get(played.get_absolute_url()).text
    assert as_member.post(delete, {"version": 1}).status_code == 403

    assert delete in as_admin.get(played.get_absolute_url()).text
    as_admin.post(delete, {"version": 1})
    played.refresh_from_db()
    assert played.deleted_at
    as_admin.post(group.url("restore_result", played.kind, played.public_id), {"version": 2})
    played.refresh_from_db()
    assert (played.deleted_at, played.source) == (None, "played")


def test_an_unfinished_played_match_is_not_resumed_by_hand(group):
    begun = match(group, games=[0], by=replace(OPERATOR, source=ResultSource.PLAYED))
    assert not begun.may_be_resumed_by(OPERATOR)
    with pytest.raises(PermissionDenied, match="nobody can edit it"):
        resume_match(begun, sitting(group, [1]), version=1, by=OPERATOR)
    assert sources()["backgammon-game"] == ["played"]


def test_no_paste_or_import_changes_a_played_result(group, tmp_path):
    ann = player(group, "Ann")
    paste(group, ann, SHARE["text"], by=OPERATOR)
    DailyResult.objects.update(source=ResultSource.PLAYED)
    before = DailyResult.objects.values().get()

    paste(group, ann, SHARE["text"], by=OPERATOR)
    paste(group, ann, "Wordle 1,234 2/6", by=OPERATOR)
    downloaded = command("export_results", group.slug, "dailies")
    import_text(group, downloaded.replace(",wordle,4,", ",wordle,1,"))
    assert sources() == {"daily": ["played", "pasted"]}
    assert DailyResult.objects.values().get(pk=before["id"]) == before


@pytest.mark.parametrize("download", ["plays", "dailies", "backgammon"])
def test_a_download_lists_sources_but_cannot_pass_a_result_off_as_played(group, download):
    by = replace(OPERATOR, source=ResultSource.PLAYED)
    play(group, by=by), solve(group, "Ann", 3, by=by), game(group, by=by)
    text = command("export_results", group.slug, download)
    assert {row["result_source"] for row in csv.DictReader(text.splitlines())} == {"played"}
    with scope(group=(other := GroupFactory())):
        assert "left out" not in str(import_text(other, text).notes)
        assert list(sources().values()) == [["imported"]]


def test_a_moved_group_keeps_its_sources(played, group):
    import_one_of_each(group)
    before = sources()
    with scope(group=import_group("".join(export_group(group)).encode(), "moved")):
        assert sources() == before


def test_an_export_with_an_unknown_source_is_refused(group):
    play(group)
    export = json.loads("".join(export_group(group)))
    export["tables"]["nights.play"][0]["source"] = "dreamt"
    with pytest.raises(Refused, match="'dreamt' is not a valid choice"):
        import_group(json.dumps(export).encode(), "moved")
