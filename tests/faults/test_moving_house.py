import pytest

from groups.models import Group
from tests.config.backups import (
    awkward_site,
    boards,
    every_row,
)
from tests.factories import GroupFactory
from tests.helpers import command
from tests.processes import using_database


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_site_moves_from_sqlite_to_an_empty_postgresql(postgres, tmp_path):
    group = awkward_site()
    rows, tables = every_row(), boards(group)
    command("backup", tmp_path / "site")
    with using_database(postgres.create("moved")):
        command("restore", tmp_path / "site")
        assert every_row() == rows
        assert boards(Group.objects.get(slug=group.slug)) == tables
        assert GroupFactory().pk > group.pk
