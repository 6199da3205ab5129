"""Which jobs run when: the site's own, and those of every activity."""

import datetime as dt

from groups.activities import every_activity
from groups.background import jobs
from groups.imports.jobs import resume_imports
from groups.replay import scheduling


def run_jobs(now: dt.datetime) -> None:
    """Run every job. Celery beat or `serve` calls this each minute."""
    of_activities = (job for activity in every_activity().values() for job in activity.jobs)
    jobs.run([scheduling.resume_overdue, resume_imports, *of_activities], now)


def run_quick_jobs(now: dt.datetime) -> None:
    """Run the jobs that somebody is waiting on. With no broker, `serve` calls this often."""
    jobs.run([scheduling.resume_when_quiet, resume_imports], now)
