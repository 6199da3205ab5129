from typing import Any

from django.core.management import BaseCommand

from config.server import backgammon


class Command(BaseCommand):
    help = (
        "Plays for the computer and keeps backgammon's clocks, for a site that does not use serve."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        backgammon.run()
