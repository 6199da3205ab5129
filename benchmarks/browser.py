"""A signed-in client on one kept-alive connection, which asks for gzip as a browser would."""

import http.client
import secrets
import statistics
import time
from collections.abc import Callable, Mapping
from urllib.parse import urlencode

CSRF = "a" * 32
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


def medians(*works: Callable[[], object], rounds: int = 21, warm_up: int = 3) -> list[float]:
    """Taken in turn, so that a busy moment falls on a figure and its baseline alike."""
    times = [[seconds(work) for work in works] for _ in range(warm_up + rounds)][warm_up:]
    return [statistics.median(column) for column in zip(*times, strict=True)]
