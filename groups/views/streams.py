import re

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.views.decorators.http import require_GET

from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Role
from groups.streams.nudges import GROUP, is_public
from groups.streams.responses import StreamResponse

MOST_TOPICS = 8
_TOPIC = re.compile(r"[a-z0-9.-]{1,40}")


@require_GET
@group_view(PUBLIC)
def stream(request: GroupRequest) -> HttpResponse:
    """Server-sent events, each naming a `?topic=` that has changed."""
    topics = set(request.GET.getlist("topic", [GROUP]))
    if len(topics) > MOST_TOPICS or not all(map(_TOPIC.fullmatch, topics)):
        raise BadRequest
    if not all(map(is_public, topics)):
        request.actor.require(Role.MEMBER)
    return StreamResponse(request.group, topics)
