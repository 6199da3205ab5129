import logging

from django.conf import settings
from django.utils.module_loading import import_string

from groups.models import Group
from groups.streams.breaker import WAIT_SECONDS
from groups.streams.channels import redis_channel

logger = logging.getLogger(__name__)


def send(task: str, group: Group, *args: str | int) -> bool:
    """Queue a Celery task, which gets the group's id first. False if the broker does not answer.

    A broker that is down is no error: the work is noted in the database, where the jobs find it.
    """
    from kombu.exceptions import OperationalError  # slow to import, and most sites never need it

    app = import_string(settings.TASK_APP)
    breaker = redis_channel(settings.REDIS_URL).breaker
    try:
        if not breaker.is_tripped:
            # A connection of its own, since a worker's must be able to wait.
            options = {"socket_timeout": WAIT_SECONDS}
            with app.connection_for_write(transport_options=options) as link:
                app.send_task(task, args=[group.pk, *args], retry=False, connection=link)
            return True
    except OperationalError as error:
        breaker.note(error.__cause__)
    logger.warning("group=%s task=%s not queued: the broker does not answer", group.slug, task)
    return False
