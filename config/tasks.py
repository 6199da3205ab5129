"""The Celery task for the nightly backup."""

from celery import shared_task
from django.utils import timezone

from config.backups import nightly


@shared_task
def back_up_if_due() -> None:
    """Apart from the minute's jobs, which it would hold up."""
    now = timezone.now()
    if nightly.claim(now):
        nightly.make(now)
