import pytest

from tests.groups.imports.desk import Desk


@pytest.fixture
def desk(group, as_admin):
    return Desk(group, as_admin)
