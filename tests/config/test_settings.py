import logging
import re

import pytest
from django.conf import settings
from django.core.cache.backends.redis import RedisCache

from config.cache import ForgivingRedisCache
from config.environment import switch
from config.logs import DiscreetFormatter
from groups.access.actors import OPERATOR
from groups.models import Membership
from groups.services.members import make_invite
from tests.factories import PASSWORD
from tests.helpers import text_of
from tests.processes import ROOT, manage

DOCUMENTED = set(re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/settings.md").read_text(), re.M))


def test_every_setting_is_documented_and_none_that_does_not_exist():
    source = "".join(path.read_text() for path in (ROOT / "config").glob("*.py"))
    read = set(re.findall(r'env\.\w+\(\s*"([A-Z_]+)"', source))
    assert "DATABASE_URL" in read
    assert read == DOCUMENTED


def test_a_setting_that_is_empty_is_as_if_unset(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    checked = manage("check", **dict.fromkeys(DOCUMENTED, ""), **home)
    assert checked.returncode == 0, checked.stderr
    assert list(tmp_path.rglob("secret_key"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TABLETOPPER_PROXIES", "one"),
        ("TABLETOPPER_URL", "scores.example.com"),
        ("REDIS_URL", "redis://:s3cret@cache:port"),
    ],
)
def test_a_setting_that_cannot_be_read_is_named(name, value):
    checked = manage("check", **{name: value})
    assert checked.returncode
    assert name in checked.stderr.splitlines()[-1]
    assert "s3cret" not in checked.stderr


@pytest.mark.parametrize(
    ("value", "is_on"), [("", False), ("0", False), ("False", False), ("1", True), ("ON", True)]
)
def test_a_switch_is_on_or_off(value, is_on):
    assert switch("TABLETOPPER_DEBUG", value) is is_on


def test_the_deploy_check_is_clean_behind_an_https_proxy(db):
    site = {"TABLETOPPER_URL": "https://scores.example.com", "TABLETOPPER_PROXIES": "1"}
    checked = manage(
        "check", "--deploy", "--fail-level", "WARNING", DJANGO_ALLOW_ASYNC_UNSAFE="", **site
    )
    assert checked.returncode == 0, checked.stderr


def test_no_proxy_header_is_believed_unless_configured(client, settings):
    assert not client.get("/", headers={"x-forwarded-proto": "https"}).wsgi_request.is_secure()
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "join": 1}
    statuses = [
        client.post("/join/x/", headers={"x-forwarded-for": f"192.0.2.{n}"}).status_code
        for n in range(5)
    ]
    assert 429 in statuses


def test_sign_up_can_be_by_invitation(group, client, settings):
    settings.SIGN_UP = "invitation"
    form = {"email": "new@example.com", "password1": PASSWORD}
    assert "By invitation" in text_of(client.post("/accounts/signup/", form))
    client.post(make_invite(group, by=OPERATOR).get_absolute_url(), form)
    assert Membership.objects.get().user.email == "new@example.com"


def test_the_cache_uses_redis_and_outlives_it(redis):
    cache = ForgivingRedisCache(redis.url, {})
    cache.set("tries", 1)
    assert RedisCache(redis.url, {}).get("tries") == 1
    redis.stop()
    assert cache.add("tries", 5)
    assert cache.incr("tries") == 6


@pytest.mark.parametrize(
    "line",
    [
        "Internal Server Error: /join/s3cret/",
        "Internal Server Error: /accounts/password/reset/key/1-s3cret/",
        "cannot reach redis://:s3cret@cache:6379/0",
    ],
)
def test_logs_hold_no_secrets(line):
    assert settings.LOGGING["formatters"]["plain"]["class"].endswith(DiscreetFormatter.__name__)
    written = DiscreetFormatter().format(logging.makeLogRecord({"msg": line}))
    assert written.startswith(line[:12])
    assert "s3cret" not in written
