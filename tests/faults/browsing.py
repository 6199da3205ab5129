"""People at a real server, over HTTP."""

import json
from contextlib import suppress
from http.client import HTTPConnection, IncompleteRead
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

from django.utils.crypto import get_random_string

from groups.models import Role
from tests.factories import MembershipFactory
from tests.groups.nights.factories import form_data
from tests.helpers import client_for, text_of


class Stream:
    def __init__(self, link, answer):
        self.close, self._lines = link.close, answer

    def next(self):
        """The next topic to change, or None once the stream has ended."""
        with suppress(IncompleteRead):
            for line in self._lines:
                if line.startswith(b"data: ") and line != b"data: ping\n":
                    return line.split()[1].decode().partition("@")[0]
        return None


class Visitor:
    def __init__(self, site, group, user):
        self.address, self.group = urlsplit(site).netloc, group
        session, csrf = client_for(user).cookies["sessionid"].value, get_random_string(32)
        self._headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"sessionid={session}; csrftoken={csrf}",
            "X-CSRFToken": csrf,
        }

    def read(self, route):
        response = self._send("GET", self.group.url(route))
        assert response.status == 200
        return text_of(response)

    def state_at(self, path, move=None):
        """A game's state, after the move if one is given."""
        response = self._send("POST" if move else "GET", path, move and json.dumps(move))
        assert response.status == 200, response.text
        return json.loads(response.text)["state"]

    def stream(self, *topics):
        """An open event stream, or None if the page is told to poll."""
        link = HTTPConnection(self.address, timeout=60)
        query = urlencode([("topic", topic) for topic in topics])
        link.request("GET", f"{self.group.url('stream')}?{query}", headers=self._headers)
        answer = link.getresponse()
        if answer.status == 204:
            return link.close()
        assert (answer.status, answer.getheader("Content-Type")) == (200, "text/event-stream")
        stream = Stream(link, answer)
        assert [stream.next() for _ in topics] == sorted(topics)
        return stream

    def _send(self, method, path, body=None):
        link = HTTPConnection(self.address, timeout=60)
        try:
            link.request(method, path, body, self._headers)
            answer = link.getresponse()
            return SimpleNamespace(
                status=answer.status,
                location=answer.getheader("Location", ""),
                text=answer.read().decode(),
            )
        finally:
            link.close()


class Admin(Visitor):
    def __init__(self, site, group):
        user = MembershipFactory(group=group, role=Role.ADMIN, player=None).user
        super().__init__(site, group, user)

    def record(self, winner, loser, form_token):
        """Whether the site said that it was saved."""
        seats = {"name": winner, "score": 2}, {"name": loser, "score": 1}
        data = form_data(*seats, date=self.group.today(), token=form_token)
        return self._post(self.group.url("record_play"), data)

    def delete(self, play):
        return self._post(self.group.url("delete_result", "play", play.public_id), {"sure": 1})

    def _post(self, path, data):
        response = self._send("POST", path, urlencode(data))
        assert response.status in (302, 500), text_of(response)
        assert "/accounts/" not in response.location
        return response.status == 302


class Opponent(Visitor):
    """One side of a game of backgammon."""

    def __init__(self, site, membership, contest):
        super().__init__(site, membership.group, membership.user)
        self._moves = self.group.url("backgammon_moves", contest.public_id)

    def look(self):
        return json.loads(self._send("GET", self._moves).text)["state"]

    def send(self, request):
        """The status of the answer."""
        return self._send("POST", self._moves, json.dumps(request)).status
