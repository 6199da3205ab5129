"""The real settings, with one more page: the floor."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floor"
RATE_LIMITS = dict.fromkeys(RATE_LIMITS, 10**9)  # noqa: F405
