import os
import shutil

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django_scopes import scope
from hypothesis import HealthCheck, settings

from dailies.models import Rules
from groups.models import Role
from tests.factories import GroupFactory, MembershipFactory
from tests.helpers import client_for
from tests.routes import make_world
from tests.servers import Redis

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks by which tests/run.py shares out the work."""
    if connection.vendor != "sqlite":
        items[:] = [item for item in items if not item.get_closest_marker("sqlite_only")]
    for item in items:
        marker = item.get_closest_marker("django_db")
        fixtures = set(item.fixturenames)
        if (marker and marker.kwargs.get("transaction")) or fixtures & {
            "transactional_db",
            "live_server",
            "browser",
        }:
            item.add_marker("commits")
        if "browser" in fixtures:
            item.add_marker("browser")
        if marker or fixtures & {"db", "django_db_setup", "browser"}:
            item.add_marker("database")


@pytest.hookimpl(wrapper=True, specname="pytest_collection_modifyitems")
def pytest_order_files(items):
    """The long files first, after pytest-django's own sorting, so that no worker ends alone."""
    yield
    if os.environ.get("PYTEST_XDIST_WORKER"):
        items.sort(key=lambda item: item.path.parent.name not in ("browser", "faults", "tests"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings):
    """tests/run.py migrates a database once, and each worker starts from a copy of it."""
    if not os.environ.get("TEST_FROM_COPY"):
        return django_db_keepdb
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        shutil.copy(database["NAME"], database["TEST"]["NAME"])
    else:
        database["TEST"]["TEMPLATE"] = database["NAME"]
    return True


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture
def group(db):
    """A private group with every activity. The test runs in its scope."""
    made = GroupFactory(slug="club", name="The Club")
    with scope(group=made):
        yield made


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """A public group with something on every route. Each test's transaction lies inside its own."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield make_world(is_public=True)
        transaction.set_rollback(True)


@pytest.fixture
def typing_allowed(group):
    """Members may type in results of house puzzles."""
    Rules.objects.update(members_may_type=True)


@pytest.fixture
def owner(group):
    return MembershipFactory(group=group, role=Role.OWNER, player__name="Olive")


@pytest.fixture
def admin(group):
    return MembershipFactory(group=group, role=Role.ADMIN, player__name="Ada")


@pytest.fixture
def member(group):
    return MembershipFactory(group=group, role=Role.MEMBER, player__name="Mo")


@pytest.fixture
def client(db):
    return client_for(None)


@pytest.fixture
def as_owner(owner):
    return client_for(owner.user)


@pytest.fixture
def as_admin(admin):
    return client_for(admin.user)


@pytest.fixture
def as_member(member):
    return client_for(member.user)


@pytest.fixture
def redis():
    if not shutil.which("redis-server"):
        pytest.skip("redis-server was not found")
    with Redis() as server:
        yield server
