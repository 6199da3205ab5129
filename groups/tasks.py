from celery import shared_task
from django.utils import timezone

from groups import jobs, recalculation
from groups.models import Group


@shared_task
def recalculate(group_id: int, activity: str) -> None:
    recalculation.attempt(Group.objects.get(pk=group_id), activity)


@shared_task
def run_jobs() -> None:
    jobs.run_jobs(timezone.now())
