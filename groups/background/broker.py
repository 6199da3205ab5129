import logging

from django.conf import settings
from django.utils.module_loading import import_string

from groups.models import Group

logger = logging.getLogger(__name__)


def send(task: str, group: Group, *args: str | int) -> bool:
    """Queue a Celery task, which gets the group's id first. False if the broker does not answer.

    A broker that is down is no error: the work is noted in the database, where the jobs find it.
    """
    from kombu.exceptions import OperationalError  # slow to import, and most sites never need it

    app = import_string(settings.TASK_APP)
    try:
        # A connection of its own, so that a broker that hangs cannot hang a request for long.
        with app.connection_for_write(transport_options={"socket_timeout": 2}) as link:
            app.send_task(task, args=[group.pk, *args], retry=False, connection=link)
    except OperationalError:
        logger.warning("group=%s task=%s not queued: the broker does not answer", group.slug, task)
        return False
    return True
