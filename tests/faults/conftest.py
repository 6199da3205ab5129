import pytest
from django.db import connection

from groups.activities import every_activity
from tests.faults.watching import WATCHED
from tests.servers import Postgres, find_postgres


def pytest_collection_modifyitems(config, items):
    """A test that brings its own PostgreSQL would only repeat itself in the run on PostgreSQL."""
    if connection.vendor == "postgresql":
        repeats = [item for item in items if "postgres" in item.fixturenames]
        config.hook.pytest_deselected(items=repeats)
        items[:] = [item for item in items if item not in repeats]


@pytest.fixture(scope="package")
def postgres():
    if not find_postgres():
        pytest.skip("initdb was not found")
    with Postgres() as server:
        yield server


@pytest.fixture
def watched(settings, monkeypatch, tmp_path):
    settings.ACTIVITIES = WATCHED
    monkeypatch.setenv("WATCHING", str(tmp_path))
    every_activity.cache_clear()
    yield
    every_activity.cache_clear()
