"""A store as the service uses it: with a time limit on each call, a bound on what it holds, and a sweeper."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from enum import StrEnum
from typing import Any, TypeVar

from regelverk.core.refusal import Refusal
from regelverk.sessions.patience import TICK_SECONDS, Patience
from regelverk.sessions.stores.interface import CALL_SECONDS, NewerFormatError, NoRoomError, Record, Store, StoreError
from regelverk.sessions.stores.redis import RedisStore
from regelverk.sessions.stores.sqlite import SqliteStore

T = TypeVar("T")

_log = logging.getLogger("regelverk")

_SWEEP_SECONDS = 1.0
_PROBE_TICKS = 5
_TURNS = 32


class StoreState(StrEnum):
    """Whether sessions work. A `full` store opens no new ones. One with a `newer_format` needs a newer release."""

    OK = "ok"
    FULL = "full"
    UNAVAILABLE = "unavailable"
    NEWER_FORMAT = "newer_format"


def now() -> int:
    return time.time_ns() // 1_000_000


def store_full() -> Refusal:
    detail = "The session store has no room. Try again when sessions have been deleted or have expired."
    return Refusal("store_full", detail, retry_after=60)


def store_unavailable(why: str = "The session store does not answer.") -> Refusal:
    detail = f"{why} A roll may have been stored: send it again with the same Idempotency-Key."
    return Refusal("store_unavailable", detail, retry_after=1)


class Storage:
    """Opens nothing until it is used, so it can be made before a fork, and while the store is down."""

    def __init__(self, url: str, most_sessions: int, most_bytes: int) -> None:
        self.store: Store = SqliteStore(url) if url.startswith("sqlite:") else RedisStore(url)
        self._most_sessions = most_sessions
        self._most_bytes = most_bytes
        self._reported: dict[str, float] = {}
        self._is_down = False
        self._has_warned = False
        self._patience = Patience(self.store.calls_at_once)
        self._turns = asyncio.Semaphore(_TURNS)
        self._last_failure = (0.0, 0)
        """When a call last failed, and how many had been answered by then."""
        self._probe: asyncio.Task[None] | None = None
        self._state = StoreState.OK

    async def call(self, call: Coroutine[Any, Any, T]) -> T:
        """Await a call to the store, and turn its failure into a refusal."""
        try:
            return await self._patience.call(call)
        except NewerFormatError as error:
            self.report(str(error))
            raise Refusal("store_unavailable", str(error), retry_after=60) from None
        except NoRoomError as error:
            self.report(str(error))
            raise store_full() from None
        except (StoreError, TimeoutError) as error:
            self._is_down, self._last_failure = True, (time.monotonic(), self._patience.answers)
            self.report(str(error) or f"The session store did not answer within {CALL_SECONDS} seconds.")
            raise store_unavailable() from None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """For several calls that should follow closely on each other, which they would not if all began at once."""
        queued = time.monotonic()
        async with self._turns:
            failed, answers = self._last_failure
            if failed > queued and answers == self._patience.answers:
                raise store_unavailable()
            yield

    async def create(self, id: str, record: Record) -> None:
        for _ in range(2):
            if await self.call(self.store.create(id, record, self._most_sessions, self._most_bytes, now())):
                return
            await self.call(self.store.sweep(now()))
        self.report("The session store is full. See REGELVERK_MAX_SESSIONS and REGELVERK_MAX_STORE_BYTES.")
        raise store_full()

    async def has_room(self) -> bool:
        """Whether logs may grow. It asks the store only when it last seemed full."""
        size = self.store.known_size
        if size is None or size >= self._most_bytes:
            size = (await self.call(self.store.usage())).size
        if size >= self._most_bytes:
            self.report("The session store is full. See REGELVERK_MAX_STORE_BYTES.")
        return size < self._most_bytes

    async def state(self) -> StoreState:
        """Whether the store takes writes. While it is too busy to be asked soon, it is as it was last found."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._find_state())
        probe, answers = self._probe, self._patience.answers
        for _ in range(_PROBE_TICKS):
            await asyncio.wait([probe], timeout=TICK_SECONDS)
            if probe.done():
                return self._state
        return self._state if self._patience.answers > answers else StoreState.UNAVAILABLE

    async def _find_state(self) -> None:
        try:
            usage = await self._patience.call(self.store.probe())
        except NewerFormatError:
            self._state = StoreState.NEWER_FORMAT
        except NoRoomError:
            self._state = StoreState.FULL
        except (StoreError, TimeoutError):
            self._state = StoreState.UNAVAILABLE
        else:
            is_full = usage.sessions >= self._most_sessions or usage.size >= self._most_bytes
            self._state = StoreState.FULL if is_full else StoreState.OK

    async def close(self) -> None:
        if self._probe is not None:
            self._probe.cancel()
        await self.store.close()

    async def sweep_until(self, closing: asyncio.Event) -> None:
        while not closing.is_set():
            pause = _SWEEP_SECONDS
            try:
                await self._warn()
                began = time.monotonic()
                if await self.call(self.store.sweep(now())):
                    pause = time.monotonic() - began  # Leaves the store to others half of the time.
                await self.call(self.store.usage())
                if self._is_down:
                    _log.info("The session store answers again.")
                    self._is_down = False
                    self._reported.clear()
            except Refusal:
                pass  # `call` has reported it.
            except Exception:
                _log.exception("Sweeping the session store failed.")
            with suppress(TimeoutError):
                await asyncio.wait_for(closing.wait(), pause)

    async def _warn(self) -> None:
        if not self._has_warned:
            for warning in await self.call(self.store.warnings()):
                _log.warning("%s", warning)
            self._has_warned = True

    def report(self, fault: str) -> None:
        """Log a fault, at most once a minute."""
        moment = time.monotonic()
        self._reported = {each: when for each, when in self._reported.items() if when > moment - 60}
        if fault not in self._reported:
            self._reported[fault] = moment
            _log.error("%s", fault)
