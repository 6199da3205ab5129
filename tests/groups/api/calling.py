import json

from groups.access.actors import OPERATOR
from groups.api.tokens import make_token
from tests.helpers import client_for

PLAY = {"game": "Azul", "seats": [{"player": "Ann", "score": 71}, {"player": "Bo", "score": 64}]}
DAILY = {"player": "Ann", "puzzle": "pipes", "result": "1:23"}
SHARE = {"player": "Ann", "text": "Wordle 1,234 4/6"}
GAME = {"winner": "Ann", "loser": "Bo"}
MATCH = {"players": ["Ann", "Bo"], "length": 3, "score": [3, 1]}
COMPETITION = {"name": "Cup", "format": "knockout", "length": 3, "players": ["Ann", "Bo", "Cy"]}
POSTS = {
    "plays": PLAY,
    "dailies": DAILY,
    "shares": SHARE,
    "backgammon/games": GAME,
    "backgammon/matches": MATCH,
}


class Caller:
    """A program that calls one group's API. A body given as bytes is sent as it is."""

    def __init__(self, group, token=None, client=None):
        self.root, self.client = f"/api/v1/groups/{group.slug}/", client or client_for(None)
        self.token = token

    def send(self, method, path, body=b"", key=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if key is not None:
            headers["Idempotency-Key"] = key
        data = body if isinstance(body, bytes) else json.dumps(body)
        url = path if path.startswith("http") else self.root + path
        return self.client.generic(method, url, data, "application/json", headers=headers)

    def get(self, path):
        return self._expect(200, "GET", path)

    def post(self, path, body, key=None):
        return self._expect(201, "POST", path, body, key)

    def put(self, path, body):
        return self._expect(200, "PUT", path, body)

    def delete(self, path):
        response = self.send("DELETE", path)
        assert (response.status_code, response.content) == (204, b"")

    def refusal(self, *call, **options):
        """The status, and the fields that are blamed."""
        response = self.send(*call, **options)
        errors = response.json()["errors"]
        assert all(set(each) == {"field", "message"} and each["message"] for each in errors)
        return response.status_code, *(each["field"] for each in errors)

    def _expect(self, status, *call):
        response = self.send(*call)
        assert response.status_code == status, response.text
        return response.json()


def writer(group, by=OPERATOR, name="Bot"):
    return Caller(group, make_token(group, name, can_write=True, by=by))


def pick(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]
