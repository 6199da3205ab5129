from django.db import migrations

from groups.operations import leave_room_to_update


class Migration(migrations.Migration):
    dependencies = [("ladders", "0001_initial")]

    operations = [leave_room_to_update("ladders_outcome")]
