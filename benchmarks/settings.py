"""The real settings, with one more page: the floor."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floor"
RATE_LIMITS = dict.fromkeys(RATE_LIMITS, 10**9)  # noqa: F405
PUZZLE_STOCK = 0  # filled beforehand where it matters, so that its job falls on no measurement
