import logging

from django.conf import settings
from django.utils.module_loading import import_string

from groups.models import Group

logger = logging.getLogger(__name__)


def send(task: str, group: Group, *args: str | int) -> None:
    """Queue a Celery task, which gets the group's id first.

    A broker that is down is no error: the work is noted in the database, where the jobs find it.
    """
    from kombu.exceptions import OperationalError  # slow to import, and most sites never need it

    try:
        import_string(settings.TASK_APP).send_task(task, args=[group.pk, *args], retry=False)
    except OperationalError:
        logger.warning("group=%s task=%s not queued: the broker does not answer", group.slug, task)
