"""Hearing that the server is to stop.

ASGI tells an application only after the last request has ended, and a stream never ends by itself.
"""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import FrameType
from typing import Any


@asynccontextmanager
async def on_stop(callback: Callable[[], None]) -> AsyncIterator[None]:
    """Call back on each signal that the server stops for, and pass the signal on to the server."""
    loop = asyncio.get_running_loop()
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    servers: dict[int, Any] = {number: handler for number in numbers if callable(handler := signal.getsignal(number))}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        servers[number](number, frame)

    for number in servers:
        signal.signal(number, handle)
    try:
        yield
    finally:
        for number, handler in servers.items():
            signal.signal(number, handler)
