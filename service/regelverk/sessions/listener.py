"""The events that one listener gets."""

import time
from collections.abc import AsyncIterator

import msgspec
from msgspec import Struct

from regelverk.core.refusal import Refusal
from regelverk.sessions.facts import view
from regelverk.sessions.feed import RETRY_SECONDS, Channel
from regelverk.sessions.log import Standing
from regelverk.sessions.sight import Sight

HEARTBEAT_SECONDS = 15.0


class Event(Struct, frozen=True, gc=False):
    name: str
    data: bytes
    id: int | None = None


class Listener:
    def __init__(self, channel: Channel, standing: Standing, is_owner: bool, start: int | None) -> None:
        self._channel = channel
        self._sight = Sight(is_owner, standing.stamps)
        self._next = standing.record.next_index
        if start is not None:
            self._sight, self._next = self._sight.as_of(start), start
        self._unsealed: list[int] = []
        """Earlier entries that have come into view, and are yet to be sent."""
        self._knows_seed = False

    async def events(self) -> AsyncIterator[Event | None]:
        """None is a heartbeat. They end when the session is gone or the worker stops, but outlast a store's outage."""
        channel, heartbeat = self._channel, 0.0
        while not channel.is_closed:
            if time.monotonic() >= heartbeat:
                heartbeat = time.monotonic() + HEARTBEAT_SECONDS
                yield None
            standing, patience = channel.standing, HEARTBEAT_SECONDS
            if standing is None:
                yield Event("deleted", msgspec.json.encode({"id": channel.id}))
                return
            try:
                async for event in self._catch_up(standing):
                    yield event
                    if channel.is_closed:
                        return
            except Refusal:
                patience = RETRY_SECONDS
            await channel.change(standing, min(patience, heartbeat - time.monotonic()))

    async def _catch_up(self, standing: Standing) -> AsyncIterator[Event]:
        """It notes each step as it goes, so that it can be run again after a failure."""
        channel, end = self._channel, standing.record.next_index
        if len(standing.stamps) > len(self._sight.stamps):
            earlier, self._sight = self._sight, Sight(self._sight.is_privy, standing.stamps)
            self._unsealed = sorted(self._unsealed + self._sight.gained_since(earlier, self._next))
        if self._unsealed:
            async for index, hidden in channel.log.unsealed(channel.id, self._unsealed.copy(), self._sight):
                del self._unsealed[: self._unsealed.index(index) + 1]
                yield Event("unsealed", hidden)
            self._unsealed.clear()
        while self._next < end:
            start, page = self._next, await channel.page(self._next, end, self._sight)
            self._next += page.count
            for index, entry in enumerate(page.split(), start):
                yield Event("entry", entry, index)
                if index in page.unsealed:
                    yield Event("unsealed", page.unsealed[index])
        if standing.record.revealed and not self._knows_seed:
            self._knows_seed = True
            yield Event("revealed", msgspec.json.encode(view(channel.id, standing.record)))
