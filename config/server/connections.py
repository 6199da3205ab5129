import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

# A connection that begins no request for between one and two of these is dropped.
IDLE_SECONDS = 15


class Connection(H11Protocol):
    """uvicorn's own would wait for ever for headers to be finished, and for a stream to end."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._check = self.loop.call_later(IDLE_SECONDS, self._drop_if_idle, None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._check.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        if self.cycle and self.cycle.scope.get("is_stream"):
            self.transport.close()
        else:
            super().shutdown()

    def _drop_if_idle(self, answered_before: Any) -> None:
        is_busy = (
            self.cycle and not self.cycle.response_complete and not self.transport.is_closing()
        )
        if not is_busy and self.cycle is answered_before:
            self.transport.abort()
        else:
            answered = None if is_busy else self.cycle
            self._check = self.loop.call_later(IDLE_SECONDS, self._drop_if_idle, answered)
