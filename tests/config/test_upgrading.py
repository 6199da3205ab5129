import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config.backups import schema
from tests.config.backups import contents, every_row
from tests.helpers import command

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.slow
def test_a_backup_of_an_older_schema_is_restored_into_it_and_migrated(owner, tmp_path):
    """allauth has later migrations, one of which changes rows: it puts addresses in lower case."""
    owner.user.emailaddress_set.create(email="Olive@Example.com")
    latest = schema.applied()
    recorder = MigrationRecorder(connection)
    # These changed no columns, so forgetting them is as good as undoing them, and far quicker.
    recorder.migration_qs.filter(app="account", name__gte="0006").delete()
    command("backup", tmp_path / "site")
    assert contents(tmp_path / "site")["account_emailaddress"][0]["email"] == "Olive@Example.com"

    # As after an upgrade that the operator wants to go back on.
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE groups_hologram (id integer)")
    recorder.record_applied("groups", "0099_holograms")
    command("restore", tmp_path / "site", "--overwrite")
    assert schema.applied() == latest
    assert "groups_hologram" not in connection.introspection.table_names()
    [address] = every_row()["account_emailaddress"].values()
    assert (address["email"], address["user_id"]) == ("olive@example.com", owner.user_id)
