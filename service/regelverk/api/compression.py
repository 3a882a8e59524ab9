"""Compresses large replies for clients that ask for it.

Litestar's own middleware also compresses streams, and does its work on the event loop.
"""

import asyncio
import gzip
from functools import lru_cache

from litestar.types import HTTPResponseStartEvent, HTTPScope, Message, Send

from regelverk.api.exchange import header

_LARGE_BYTES = 16 * 1024
"""Less than this goes out in a connection's first round trip, or nearly, so compressing it would only cost time."""

_LEVEL = 4


def takes_gzip(scope: HTTPScope) -> bool:
    accepted = header(scope, b"accept-encoding")
    return accepted is not None and _allows_gzip(accepted[:256])


@lru_cache(maxsize=64)
def _allows_gzip(accepted: bytes) -> bool:
    choices = (choice.partition(b";q=") for choice in accepted.lower().replace(b" ", b"").split(b","))
    allowed = {name: not weight or bool(weight.strip(b"0.")) for name, _, weight in choices}
    return allowed.get(b"gzip", allowed.get(b"*", False))


def compressing(send: Send) -> Send:
    """A reply that states its length must come in one piece. A stream states none, and passes as it is."""
    held: HTTPResponseStartEvent | None = None

    async def send_compressed(message: Message) -> None:
        nonlocal held
        if message["type"] == "http.response.start":
            headers = dict(message["headers"])
            if int(headers.get(b"content-length", 0)) >= _LARGE_BYTES and b"content-encoding" not in headers:
                held = message
                return
        elif held and message["type"] == "http.response.body":
            body = message["body"] = await asyncio.to_thread(gzip.compress, message["body"], _LEVEL, mtime=0)
            held["headers"] = [
                *(each for each in held["headers"] if each[0] != b"content-length"),
                (b"content-length", b"%d" % len(body)),
                (b"content-encoding", b"gzip"),
                (b"vary", b"accept-encoding"),
            ]
            await send(held)
        await send(message)

    return send_compressed
