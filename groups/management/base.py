"""Base classes and argument types for the management commands."""

import argparse
import datetime as dt
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils import timezone
from django_scopes import scope

from groups.errors import Refused
from groups.models import Group
from groups.outages import giving_space_back, outage_behind


class SiteCommand(BaseCommand):
    """A command whose refusals are a plain message and a non-zero exit."""

    requires_system_checks = ()  # they import every view, which doubles the start-up time

    def execute(self, *args: Any, **options: Any) -> Any:
        if Group._meta.db_table not in connection.introspection.table_names():
            raise CommandError("There is no database yet. Run the command `migrate` first.")
        try:
            with giving_space_back():
                return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        except DatabaseError as error:
            if outage := outage_behind(error):
                raise CommandError(f"{outage} ({error})") from None
            raise


class GroupCommand(SiteCommand):
    """A command that takes a group's slug, and runs in that group's scope."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the group, as in /g/SLUG/")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        group = Group.objects.filter(slug=slug).first()
        if group is None:
            raise Refused(f"There is no group called “{slug}”.")
        with scope(group=group), timezone.override(group.zone):
            self.run(group, **options)

    def run(self, group: Group, **options: Any) -> None:
        raise NotImplementedError


def date_argument(text: str) -> dt.date:
    try:
        date = dt.date.fromisoformat(text)
    except ValueError:
        date = None
    if date is None or not 1900 <= date.year < 9000:
        raise argparse.ArgumentTypeError(f"“{text}” is not a date such as 2026-03-14")
    return date
