from typing import Any

from django.core.management import CommandParser

from badges.services import grant_patron, remove_patron
from groups.access.actors import OPERATOR
from groups.management.base import GroupCommand
from groups.models import Group


class Command(GroupCommand):
    help = "Gives a player the Patron medal, which unlocks nothing, or takes it away."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("player", help="the player's name")
        parser.add_argument("--remove", action="store_true", help="take the medal away")

    def run(self, group: Group, **options: Any) -> None:
        name = options["player"]
        if options["remove"]:
            remove_patron(group, name, by=OPERATOR)
            self.stdout.write(f"{name} no longer holds the Patron medal.")
        else:
            grant_patron(group, name, by=OPERATOR)
            self.stdout.write(f"{name} holds the Patron medal.")
