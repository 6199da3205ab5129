import pytest

from tests.groups.imports.import_page import ImportPage


@pytest.fixture
def import_page(group, as_admin):
    return ImportPage(group, as_admin)
