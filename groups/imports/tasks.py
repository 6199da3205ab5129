from celery import shared_task

from groups.imports import jobs


@shared_task
def work(group_id: int, draft_id: str) -> None:
    jobs.work(group_id, draft_id)
