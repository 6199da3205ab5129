from collections.abc import Collection

from django.http import HttpResponse

from groups.models import Group


class StreamResponse(HttpResponse):
    """Asks `config.asgi` to hold an event stream, once the view has checked access and returned.

    Any other server sends it as it is: a 204, which tells the page to poll.
    """

    status_code = 204

    def __init__(self, group: Group, topics: Collection[str]) -> None:
        super().__init__()
        self.group_id, self.topics = group.pk, topics
