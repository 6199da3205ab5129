"""One POST to a service. `http.client` follows no redirect, uses no proxy and logs no address."""

import datetime as dt
from collections.abc import Mapping
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection

from groups.notices import hosts
from groups.notices.carriers.failures import Ended, Failed, Rejected

TIMEOUT_SECONDS = 10
_ENDED = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_PASSING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def post(address: str, body: bytes, headers: Mapping[str, str]) -> None:
    """For an address that `hosts` allows. Only the answer's headers are read."""
    origin, path = hosts.split(address)
    scheme, _, host = origin.partition("://")
    connect = HTTPSConnection if scheme == "https" else HTTPConnection
    try:
        with closing(connect(host, timeout=TIMEOUT_SECONDS)) as link:
            link.request("POST", path, body, {"User-Agent": "Tabletopper", **headers})
            with link.getresponse() as answer:
                status, wait = answer.status, answer.getheader("Retry-After", "")
    except TimeoutError:
        raise Failed("The service did not answer in time.") from None
    except (OSError, HTTPException, UnicodeError) as error:
        raise Failed(f"The service could not be reached ({type(error).__name__}).") from None
    if status in _ENDED:
        raise Ended(f"The service says that this address no longer exists ({status}).")
    if status in _PASSING or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        pause = dt.timedelta(seconds=int(wait) if wait.isdecimal() and len(wait) < 7 else 0)
        raise Failed(f"The service is busy or down ({status}).", pause)
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        raise Rejected(f"The service turned the message down ({status}).")
