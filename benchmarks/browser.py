"""A signed-in client on one kept-alive connection, which asks for gzip as a browser would."""

import http.client
import json
import secrets
import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from urllib.parse import urlencode

CSRF = "a" * 32
WARM_UP = 3
IDLE_SECONDS = 1


class Browser:
    def __init__(self, port: int, session: str) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.last_used = time.monotonic()
        self.headers = {
            "Cookie": f"sessionid={session}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def get(self, path: str) -> bytes:
        return self._send("GET", path, None, 200)

    def save(self, path: str, form: Mapping[str, object]) -> bytes:
        """Send a create form, which must be accepted."""
        return self._send("POST", path, urlencode({**form, "token": secrets.token_hex(8)}), 302)

    def send_json(self, path: str, body: object) -> bytes:
        return self._send("POST", path, json.dumps(body), 200)

    def _send(self, method: str, path: str, body: str | None, expected: int) -> bytes:
        # The server closes an idle connection. Any other loss of one is an error.
        if time.monotonic() - self.last_used > IDLE_SECONDS:
            self.connection.close()
        self.connection.request(method, path, body, self.headers)
        response = self.connection.getresponse()
        content = response.read()
        self.last_used = time.monotonic()
        if response.status != expected:
            raise RuntimeError(f"{method} {path} gave {response.status}")
        return content


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*works: Callable[[], object], rounds: int = 21) -> list[float]:
    return [statistics.median(times[WARM_UP:]) for times in _in_turn(works, WARM_UP + rounds)]


def fastest(*works: Callable[[], object], rounds: int) -> list[float]:
    """For work so long that busy moments fall on about half its rounds, and sway a median."""
    return [min(times) for times in _in_turn(works, rounds)]


def _in_turn(works: Sequence[Callable[[], object]], rounds: int) -> Iterator[tuple[float, ...]]:
    """Each work's times. In turn, so that a busy spell falls on a figure and its baseline alike."""
    return zip(*([seconds(work) for work in works] for _ in range(rounds)), strict=True)
