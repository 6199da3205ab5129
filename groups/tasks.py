"""Celery tasks for recalculation, notices and the minute's jobs."""

from celery import Task, shared_task
from django.utils import timezone

from groups import schedule
from groups.models import Group
from groups.notices.lanes import start_sending
from groups.replay import recalculation, scheduling


@shared_task(bind=True, max_retries=None)
def recalculate(task: "Task[[int, str], None]", group_id: int, activity: str) -> None:
    group = Group.objects.filter(pk=group_id).first()
    if group is None:
        return  # deleted while the task was queued
    can_wait = task.request.retries < scheduling.LONGEST_WAIT.total_seconds()
    if can_wait and scheduling.in_a_burst(group, timezone.now()):
        raise task.retry(countdown=1)  # rather than sleep, which would hold up other groups
    recalculation.attempt(group, activity)


@shared_task
def run_jobs() -> None:
    schedule.run_jobs(timezone.now())


@shared_task
def send_notices() -> None:
    start_sending(timezone.now())
