"""A short queue of requests for heavy work."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from litestar.types import Receive

from regelverk.core.refusal import Refusal

T = TypeVar("T")


class Queue:
    def __init__(self, what: str, places: int, retry_after: int) -> None:
        self._what, self._places, self._retry_after = what, places, retry_after
        self._taken = 0

    async def wait_for(self, work: Callable[[], Awaitable[T]], receive: Receive) -> T:
        """The work's result, unless the queue is full or the client leaves. The body must have been read."""
        if self._taken == self._places:
            detail = (
                f"This worker has {self._places} {self._what} under way, which is its limit. Send it again shortly."
            )
            raise Refusal("busy", detail, retry_after=self._retry_after)
        self._taken += 1
        working, leaving = asyncio.ensure_future(work()), asyncio.ensure_future(_departure(receive))
        try:
            await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise Refusal("request_timeout", "The connection closed before the reply was ready.")
            return working.result()
        finally:
            self._taken -= 1
            working.cancel()
            leaving.cancel()


async def _departure(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
