"""The real settings, less two chores that `serve` would repeat for every test that starts it."""

from config.settings import *  # noqa: F403
from config.settings import STORAGES

STORAGES["staticfiles"] = {"BACKEND": "tests.storage.HashedOnce"}
PUZZLE_STOCK = 0
