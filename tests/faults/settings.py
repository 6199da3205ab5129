"""The real settings, except that replays can be watched and beat's minute lasts half a second."""

from config.settings import *  # noqa: F403
from config.settings import ACTIVITIES, CELERY_BEAT_SCHEDULE

ACTIVITIES[ACTIVITIES.index("config.game_nights.GameNights")] = (
    "tests.faults.watching.WatchedNights"
)
CELERY_BEAT_SCHEDULE["jobs"]["schedule"] = 0.5
CELERY_BEAT_SCHEDULE["notices"]["schedule"] = 0.5
if "backup" in CELERY_BEAT_SCHEDULE:
    CELERY_BEAT_SCHEDULE["backup"]["schedule"] = 3
