from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from groups.access.accounts import password_reset_path
from groups.errors import Refused
from groups.management.base import SiteCommand
from groups.models import User


class Command(SiteCommand):
    help = "Prints a one-time link with which somebody can choose a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = User.objects.filter(email__iexact=email).first()
        if user is None:
            raise Refused(f"No account has the address {email}.")
        self.stdout.write(settings.SITE_URL + password_reset_path(user))
