"""The jobs that run every minute: the site's own, and those of every activity."""

import datetime as dt

from groups.access.jobs import clear_expired_sign_ins
from groups.activities import every_activity
from groups.background import jobs
from groups.imports.jobs import resume_imports
from groups.notices.reminders import forget_old_reminders
from groups.replay.scheduling import resume_overdue
from groups.services.trials import delete_ended_trials


def short_jobs() -> list[jobs.Job]:
    """All but imports, which `serve` runs in processes of their own."""
    of_activities = (job for activity in every_activity().values() for job in activity.jobs)
    own = [resume_overdue, clear_expired_sign_ins, forget_old_reminders, delete_ended_trials]
    return [*own, *of_activities]


def run_jobs(now: dt.datetime) -> None:
    jobs.run([*short_jobs(), resume_imports], now)
