from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.db import transaction

from dailies.catalogue import slugs_in
from dailies.models.rules import ALWAYS
from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR
from groups.activities import every_activity
from groups.management.base import SiteCommand
from groups.replay.recalculation import catch_up_all
from groups.services.groups import create_group
from groups.services.members import make_owner_link
from scoring.seasons import Schedule
from seasons.services import change_schedule


class Command(SiteCommand):
    help = "Makes a group with every activity, and prints a link that makes its opener the owner."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="its address will be /g/SLUG/")
        parser.add_argument("--name", help="the slug, unless given")
        parser.add_argument("--public", action="store_true", help="let anyone read its tables")
        parser.add_argument(
            "--seasons", choices=[each.value for each in Schedule], default=Schedule.QUARTERLY.value
        )
        parser.add_argument(
            "--puzzles",
            type=_slugs,
            default="house",
            metavar="house|none|SLUG,…",
            help="the daily puzzles' line-up, on all past dates too",
        )

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        with transaction.atomic():
            group = create_group(
                slug,
                options["name"] or slug,
                activities=list(every_activity()),
                is_public=options["public"],
            )
            change_schedule(group, Schedule(options["seasons"]), by=OPERATOR)
            set_line_up(group, options["puzzles"], since=ALWAYS, by=OPERATOR)
            link = make_owner_link(group)
        catch_up_all(group)
        self.stdout.write(f"Made {group}. Whoever joins by this link first becomes its owner:")
        self.stdout.write(settings.SITE_URL + link.get_absolute_url())


def _slugs(text: str) -> list[str]:
    return slugs_in(word.strip().lower() for word in text.split(","))
