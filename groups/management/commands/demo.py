from typing import Any

from django.core.management import CommandParser

from groups.management.base import SiteCommand
from groups.models import Group
from groups.services.demo import add_demo
from groups.services.groups import DEMO_SLUG


class Command(SiteCommand):
    help = "Adds the public group `demo`, with an invented history that ends today."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--if-empty", action="store_true", help="only on a site with no groups")

    def handle(self, *args: Any, if_empty: bool, **options: Any) -> None:
        if if_empty and Group.objects.exists():
            return
        group = Group.objects.filter(slug=DEMO_SLUG).first()
        state = "is already" if group else "is now"
        self.stdout.write(f"The demo {state} at {(group or add_demo()).get_absolute_url()}")
