from typing import Any

from django.conf import settings

from groups.management.base import GroupCommand
from groups.models import Group
from groups.services.members import make_owner_link


class Command(GroupCommand):
    help = "Prints a one-time link that makes its opener an owner of the group."

    def run(self, group: Group, **options: Any) -> None:
        self.stdout.write(settings.SITE_URL + make_owner_link(group).get_absolute_url())
