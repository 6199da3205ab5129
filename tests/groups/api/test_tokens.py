import re

import pytest
from django.core.exceptions import PermissionDenied

from groups.access.actors import Actor
from groups.api.models import Token
from groups.api.tokens import make_token
from groups.errors import Refused
from groups.models import Change, Role, User
from groups.services import members
from groups.services.accounts import delete_account
from tests.factories import GroupFactory
from tests.groups.api.calling import PLAY, Caller, writer
from tests.helpers import command, text_of
from tests.processes import manage


def secret_in(response):
    return re.search(r"tt_[\w-]+", response.text)[0]


def test_a_token_is_shown_once_and_stored_hashed(group, as_admin):
    assert group.url("tokens") in as_admin.get(group.url("more")).text
    form = {"name": "Chat bot", "can_write": "on", "token": "once"}
    made = as_admin.post(group.url("tokens"), form)
    secret = secret_in(made)
    assert "no-store" in made["Cache-Control"]
    Caller(group, secret).post("plays", PLAY)

    again = as_admin.post(group.url("tokens"), form)
    assert (again.status_code, Token.objects.count()) == (409, 1)
    assert "Chat bot Read-write · made by Ada" in text_of(again)
    kept = [again.text, list(Token.objects.values()), list(Change.objects.values())]
    assert secret[3:] not in str(kept)


def test_a_token_only_reads_unless_asked(group, as_admin):
    made = as_admin.post(group.url("tokens"), {"name": "Wall", "token": "once"})
    assert Caller(group, secret_in(made)).refusal("POST", "plays", PLAY) == (403, None)


def test_the_log_names_a_token_even_once_it_is_revoked(group, admin, as_owner):
    bot = writer(group, Actor.of(admin), "Chat {bot}")
    bot.post("plays", PLAY)
    as_owner.post(group.url("revoke_token", Token.objects.get().public_id))
    assert bot.refusal("GET", "plays") == (401, None)
    log = text_of(as_owner.get(group.url("log")))
    assert "Ada made the read-write API token “Chat {bot}”" in log
    assert "Ada, by the token “Chat {bot}”, recorded" in log
    assert "Olive revoked the API token “Chat {bot}”" in log


def test_only_admins_make_tokens(group, owner, admin, member):
    with pytest.raises(PermissionDenied):
        make_token(group, "Bot", can_write=False, by=Actor.of(member))
    a_moment_ago = Actor.of(admin)
    members.remove(admin, by=Actor.of(owner))
    with pytest.raises(Refused, match="no longer"):
        make_token(group, "Bot", can_write=False, by=a_moment_ago)


@pytest.mark.parametrize(
    "end",
    [
        lambda admin, by: members.change_role(admin, Role.MEMBER, by=by),
        lambda admin, by: members.remove(admin, by=by),
        lambda admin, by: delete_account(admin.user, anonymous=False),
        lambda admin, by: User.objects.filter(pk=admin.user_id).update(is_active=False),
    ],
    ids=["demoted", "removed", "account deleted", "account switched off"],
)
def test_a_token_ends_with_its_makers_role(group, owner, admin, end):
    bot, owners, operators = (
        writer(group, Actor.of(admin)),
        writer(group, Actor.of(owner)),
        writer(group),
    )
    bot.post("plays", PLAY)
    end(admin, Actor.of(owner))
    assert bot.refusal("GET", "plays") == (401, None)
    assert len(owners.get("plays")["items"]) == len(operators.get("plays")["items"]) == 1


def test_promotion_after_demotion_revives_no_token(group, owner, admin):
    bot, by = writer(group, Actor.of(admin)), Actor.of(owner)
    for role in (Role.OWNER, Role.ADMIN):
        members.change_role(admin, role, by=by)
    bot.get("plays")
    for role in (Role.MEMBER, Role.ADMIN):
        members.change_role(admin, role, by=by)
    assert bot.refusal("GET", "plays") == (401, None)


def test_coming_back_as_an_admin_revives_no_token(group, owner, admin):
    bot, by, user = writer(group, Actor.of(admin)), Actor.of(owner), admin.user
    members.remove(admin, by=by)
    back = members.join(members.make_invite(group, by=by), user, player=None)
    members.change_role(back, Role.ADMIN, by=by)
    assert bot.refusal("GET", "plays") == (401, None)


def test_the_command_prints_a_token_of_the_operators_and_nothing_else(group, as_owner):
    [secret] = command("api_token", group.slug).splitlines()
    Caller(group, secret).post("plays", PLAY)
    assert "The operator's token “Command line” recorded" in text_of(as_owner.get(group.url("log")))
    reader = Caller(group, command("api_token", group.slug, "--read-only").strip())
    assert reader.refusal("POST", "plays", PLAY) == (403, None)


@pytest.mark.django_db(transaction=True)
def test_ordinary_commands_start_without_the_api_or_the_file_readers():
    GroupFactory(slug="club")
    for arguments in (["recalculate", "club"], ["api_token", "club"]):
        done = manage(*arguments, PYTHONPROFILEIMPORTTIME="1")
        assert done.returncode == 0
        assert "groups.models" in done.stderr
        assert not re.search(r"ninja|pydantic|openpyxl|nights\.readers|whatsapp", done.stderr)
