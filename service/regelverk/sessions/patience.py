"""Tells a store that is down from a worker that is busy.

Neither the wait for a turn nor a crowded event loop is the store's fault. So time is counted in ticks, which a crowded
loop stretches, and a call that waits for its turn fails only if the store answers nobody.
"""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from msgspec import Struct

from regelverk.sessions.stores.interface import CALL_SECONDS

T = TypeVar("T")

TICK_SECONDS = 0.1
_TICKS = round(CALL_SECONDS / TICK_SECONDS)
_PASSES = 5
"""How many passes of the loop a tick lasts at least. A call that must connect first needs some twenty."""


class _Ticks(Struct, gc=False):
    queued: int
    sent: int | None = None


class Patience:
    def __init__(self, calls_at_once: int) -> None:
        self._turns = asyncio.Semaphore(calls_at_once)
        self._calls: dict[asyncio.Timeout, _Ticks] = {}
        self._is_ticking = False
        self._tick = self._last_answer = 0
        self.answers = 0

    async def call(self, call: Coroutine[Any, Any, T]) -> T:
        """Raises `TimeoutError` when the store has been silent for too long."""
        async with asyncio.timeout(None) as limit:
            ticks = self._calls[limit] = _Ticks(self._tick)
            self._keep_ticking()
            try:
                async with self._turns:
                    ticks.sent = self._tick
                    result = await call
            finally:
                self._calls.pop(limit, None)
                call.close()
        self._last_answer = self._tick
        self.answers += 1
        return result

    def _keep_ticking(self) -> None:
        if self._calls and not self._is_ticking:
            self._is_ticking = True
            asyncio.get_running_loop().call_later(TICK_SECONDS, self._on_tick, _PASSES)

    def _on_tick(self, passes: int) -> None:
        if passes:
            asyncio.get_running_loop().call_soon(self._on_tick, passes - 1)
            return
        self._tick, self._is_ticking = self._tick + 1, False
        too_long_ago = self._tick - _TICKS
        for limit, ticks in list(self._calls.items()):
            is_unanswered = ticks.sent is not None and ticks.sent <= too_long_ago
            if is_unanswered or max(ticks.queued, self._last_answer) <= too_long_ago:
                del self._calls[limit]
                limit.reschedule(0)
        self._keep_ticking()
