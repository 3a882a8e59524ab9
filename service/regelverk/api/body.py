"""Reading bodies, within a limit on size and on time."""

import asyncio
from time import monotonic

from litestar.types import HTTPScope, Receive

from regelverk.api.exchange import header
from regelverk.core.refusal import Refusal
from regelverk.engine.decoding import too_large


class BodyReader:
    """One timer watches all the bodies being read.

    `asyncio.timeout` for each costs a check 5 to 10% of its rate, which the benchmark's floor cannot spare.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._began: dict[asyncio.Task[object], float] = {}
        """When each reading task began, the oldest first."""
        self._watching: asyncio.AbstractEventLoop | None = None

    async def read(self, scope: HTTPScope, receive: Receive, limit: int) -> bytes:
        # `int` refuses thousands of digits, even if they are leading zeros.
        if float(header(scope, b"content-length") or 0) > limit:
            raise too_large(limit)
        task = asyncio.current_task()
        assert task is not None
        self._began[task] = monotonic()
        if self._watching is not task.get_loop():
            self._watch()
        body = bytearray()
        try:
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > limit:
                    raise too_large(limit)
                if not message.get("more_body"):
                    return bytes(body)
        except asyncio.CancelledError:
            if task in self._began or task.uncancel():
                raise
            raise Refusal("request_timeout", f"The body did not arrive within {self._seconds:g} seconds.") from None
        finally:
            self._began.pop(task, None)
        raise Refusal("malformed_json", "The connection closed before the body's end.")

    def _watch(self) -> None:
        """Cancels the tasks that are late, and sleeps until the next could be."""
        now = monotonic()
        self._watching = None
        for task, began in list(self._began.items()):
            if began + self._seconds > now:
                self._watching = asyncio.get_running_loop()
                self._watching.call_later(began + self._seconds - now, self._watch)
                return
            del self._began[task]
            task.cancel()
