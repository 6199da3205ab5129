"""Backs the whole site up to one file, which restores on either database and any later release."""

from config.backups.restoring import restore
from config.backups.saving import back_up

__all__ = ["back_up", "restore"]
