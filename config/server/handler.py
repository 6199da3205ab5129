"""Runs Django under ASGI on a fixed pool of threads, and holds event streams beside it.

A thread is taken only once a request has arrived whole, and is free again before its answer is
sent, so no slow phone holds one. Django's own ASGI handler would start a thread, and so open a
database connection, for every request.
"""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import aclosing, suppress
from functools import partial
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest, get_script_prefix
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.urls import set_script_prefix

from config.server.threads import Threads
from groups.streams.channels import channel
from groups.streams.hub import Hub
from groups.streams.responses import StreamResponse

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

THREADS = 8
# The rest are kept for reading, since saves may all be waiting for the database's lock.
# SQLite has one writer, and more would only slow it.
SAVING_THREADS = {"postgresql": 6, "sqlite": 3}
# An import's 100 MB, and the form around it.
MOST_BODY_BYTES = 101 * 2**20
# How long a request's body, or the reading of an answer, may make no progress.
STALL_SECONDS = 30
# Larger bodies go to temporary files, and are sent in parts of this size.
PART_BYTES = 2**18


class TurnedAway(Exception):
    """A request that never reaches Django."""

    def __init__(self, status: HTTPStatus, reason: str) -> None:
        self.response = HttpResponse(
            f"{reason}\n", "text/plain", status, headers={"Connection": "close"}
        )


class Handler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._threads = Threads(THREADS)
        self._saving = asyncio.Semaphore(SAVING_THREADS[connection.vendor])
        self._last_saved_at = 0.0
        self._hub = Hub()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        with SpooledTemporaryFile(PART_BYTES) as body:
            try:
                await _read_body(scope, receive, body)
                response, content = await self._run_in_turn(scope, body)
            except TurnedAway as refusal:
                response, content = refusal.response, _content_of(refusal.response)
        with content:
            if isinstance(response, StreamResponse) and self._hub.has_room:
                scope["is_stream"] = True
                await self._stream(response, receive, send)
            else:
                with suppress(TimeoutError):
                    await _send_answer(response, content, send)
        return None

    async def _run_in_turn(
        self, scope: Scope, body: IO[bytes]
    ) -> tuple[HttpResponseBase, IO[bytes]]:
        run = partial(self._threads.run, partial(self._run, scope, body))
        if scope["method"] in ("GET", "HEAD"):
            return await run()
        arrived_at = time.monotonic()
        async with self._saving:
            # A queue that moves is only long, so just the time since it last did counts as waiting.
            scope["waiting_since"] = max(arrived_at, self._last_saved_at)
            response, content = await run()
            if response.status_code != HTTPStatus.SERVICE_UNAVAILABLE:
                self._last_saved_at = time.monotonic()
            return response, content

    def _run(self, scope: Scope, body: IO[bytes]) -> tuple[HttpResponseBase, IO[bytes]]:
        try:
            request = ASGIRequest(scope, body)
        except UnicodeDecodeError:
            raise TurnedAway(HTTPStatus.BAD_REQUEST, "The address is not UTF-8.") from None
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        response = self.get_response(request)
        try:
            return response, _content_of(response)
        finally:
            response.close()  # sends request_finished

    async def _stream(self, response: StreamResponse, receive: Receive, send: Send) -> None:
        async def send_events() -> None:
            async with aclosing(self._hub.events(response.group_id, response.topics)) as events:
                async for event in events:
                    await send({"type": "http.response.body", "body": event, "more_body": True})
            await send({"type": "http.response.body"})

        response.status_code = 200
        response["Content-Type"] = "text/event-stream"
        response["X-Accel-Buffering"] = "no"  # or nginx would hold the events back
        del response["Content-Length"]
        await send(_start(response))
        sending = asyncio.create_task(send_events())
        try:
            await receive()  # returns when either side has finished
        finally:
            sending.cancel()

    async def _live(self, receive: Receive, send: Send) -> None:
        """Listen for nudges for as long as the server runs."""
        await receive()
        listening = asyncio.create_task(channel().listen(self._hub))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        listening.cancel()
        await asyncio.wait([listening])
        await send({"type": "lifespan.shutdown.complete"})


async def _read_body(scope: Scope, receive: Receive, body: IO[bytes]) -> None:
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    more = True
    while more:
        if max(declared, body.tell()) > MOST_BODY_BYTES:
            raise TurnedAway(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "Send up to 100 MB at a time.")
        try:
            async with asyncio.timeout(STALL_SECONDS):
                message = await receive()
            body.write(message.get("body", b""))
        except TimeoutError:
            raise TurnedAway(HTTPStatus.REQUEST_TIMEOUT, "The request stalled.") from None
        except OSError:
            raise TurnedAway(HTTPStatus.INSUFFICIENT_STORAGE, "The site's disk is full.") from None
        if message["type"] == "http.disconnect":
            raise TurnedAway(HTTPStatus.BAD_REQUEST, "The request was cut short.")
        more = message.get("more_body", False)
    body.seek(0)


def _content_of(response: Any) -> IO[bytes]:
    if not response.streaming:
        return io.BytesIO(response.content)
    content = SpooledTemporaryFile(PART_BYTES)  # noqa: SIM115
    for part in response:
        content.write(part)
    content.seek(0)
    return content


async def _send_answer(response: HttpResponseBase, content: IO[bytes], send: Send) -> None:
    await send(_start(response))
    more = True
    while more:
        part = content.read(PART_BYTES)
        more = len(part) == PART_BYTES
        async with asyncio.timeout(STALL_SECONDS):
            await send({"type": "http.response.body", "body": part, "more_body": more})


def _start(response: HttpResponseBase) -> dict[str, Any]:
    cookies = (("Set-Cookie", each.OutputString()) for each in response.cookies.values())
    headers: Iterable[tuple[str, str]] = (*response.items(), *cookies)
    return {
        "type": "http.response.start",
        "status": response.status_code,
        "headers": [(name.encode("ascii"), value.encode("latin-1")) for name, value in headers],
    }
