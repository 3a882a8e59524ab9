"""Keeps one slow request from holding up the others on its event loop."""

import asyncio
from collections.abc import Callable, Iterator, Sized
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from typing import TypeVar, TypeVarTuple

from regelverk.engine.registry import FIGHT_ROUTES

T = TypeVar("T")
Args = TypeVarTuple("Args")

LARGE_BYTES = 8 * 1024
"""Work on a body above this size can take long enough to be worth a thread."""

_TURN_SECONDS = 0.002
# A small request needs this many passes of the loop: to be read, to be answered, and to be written.
_PASSES = 3


class Lane:
    """A thread beside the event loop for one kind of work, so that one kind never queues behind another.

    More threads only take turns with each other, which helps where quick work would wait behind slow. They start on
    first use, which is after the fork.
    """

    def __init__(self, name: str, threads: int = 1) -> None:
        self._thread = ThreadPoolExecutor(max_workers=threads, thread_name_prefix=name)

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *args)


_large_bodies = Lane("large")

FIGHTS = Lane("fight", threads=2)
"""A fight's body says nothing of how long it will play on, so every fight is played here."""


async def for_body(body: Sized, work: Callable[[*Args], T], *args: *Args) -> T:
    """`work(*args)`, beside the event loop if the body is large."""
    if len(body) > LARGE_BYTES:
        return await _large_bodies.run(work, *args)
    return work(*args)


async def next_answer(coming: Iterator[T], route: str, body: Sized) -> T:
    """The next of some answers, to a request with this route and body. It is worked out where it would be alone."""
    if route in FIGHT_ROUTES:
        return await FIGHTS.run(next, coming)
    return await for_body(body, next, coming)


class Turn:
    """For work that comes in small pieces: after each, `if turn.is_over(): await turn.give_way()`."""

    def __init__(self) -> None:
        self._ends = perf_counter() + _TURN_SECONDS

    def is_over(self) -> bool:
        return perf_counter() > self._ends

    async def give_way(self) -> None:
        for _ in range(_PASSES):
            await asyncio.sleep(0)
        self._ends = perf_counter() + _TURN_SECONDS
