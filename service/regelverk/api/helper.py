"""The process beside each worker that calculates odds and plays simulations, so that the table does not wait."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar, TypeVarTuple

from regelverk.engine.processes import process_pool

T = TypeVar("T")
Args = TypeVarTuple("Args")

_log = logging.getLogger("regelverk")


class Helper:
    """Does one piece of work at a time, in the order asked. It starts on first use, which is after the fork."""

    def __init__(self) -> None:
        self._executor: Executor | None = None
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._turn = asyncio.Lock()
        try:
            yield
        finally:
            await self._stop()

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """`work` must be pure. Cancelled while it waits, it is never begun."""
        # The waiting is done here, since a pool takes in work ahead of time and cannot give that back.
        await self._turn.acquire()
        doing = asyncio.ensure_future(self._do(work, *args))
        doing.add_done_callback(self._pass_turn)
        return await asyncio.shield(doing)

    def _pass_turn(self, done: asyncio.Future[T]) -> None:
        self._turn.release()
        if not done.cancelled():
            done.exception()  # Or else asyncio would log the refusal of a request that was abandoned.

    async def _do(self, work: Callable[[*Args], T], *args: *Args) -> T:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._executor or await self._start(), work, *args)
        except BrokenExecutor:
            _log.warning("The helper process has ended, and is replaced.")
            await self._stop()
            return await loop.run_in_executor(await self._start(), work, *args)

    async def _start(self) -> Executor:
        for _ in range(2):
            # Python asserts in a daemon, lacks semaphores on some hosts, and cannot import every main script again.
            with suppress(BrokenExecutor, OSError, NotImplementedError, AssertionError):
                self._executor = process_pool(1)
                await asyncio.wrap_future(self._executor.submit(os.getpid))
                return self._executor
            await self._stop()
        _log.warning("No helper process can be started here, so odds and simulations run in a thread.")
        self._executor = ThreadPoolExecutor(1)
        return self._executor

    async def _stop(self) -> None:
        executor, self._executor = self._executor, None
        if executor is not None:
            await asyncio.to_thread(executor.shutdown)
