"""Following sessions as they change.

The store says only that a session has changed. One channel for each session then loads how it stands, and its listeners
read from the log what they lack, each from its own place. So nothing is queued for a listener, and a word from the
store that is lost or repeated can delay an event, but never lose or repeat one.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from regelverk.core.refusal import Refusal
from regelverk.sessions import limits
from regelverk.sessions.log import Log, Page, Standing
from regelverk.sessions.sight import Sight
from regelverk.sessions.storage import Storage, now
from regelverk.sessions.stores.interface import StoreError

_log = logging.getLogger("regelverk")

RETRY_SECONDS = 1.0
_UNTOLD_SECONDS = 15.0
"""How soon a change is found that the store did not tell of."""
_PAGE_BYTES = 64 * 1024
"""About the most that a stalled listener keeps in memory."""


class Channel:
    """One session, for all who follow it in this worker."""

    def __init__(self, log: Log, id: str, standing: Standing) -> None:
        self.log = log
        self.id = id
        self.standing: Standing | None = standing
        """None once the session is gone."""
        self.listeners = 0
        self.is_closed = False
        self.stale = asyncio.Event()
        self._changed = asyncio.Event()
        self._reads: dict[tuple[int, int, bool, int], asyncio.Task[Page]] = {}
        self._follower = asyncio.create_task(self._follow())

    async def change(self, seen: Standing | None, seconds: float) -> None:
        """Wait at most so long for the session to stand otherwise, or for the channel to close."""
        if self.standing is seen and not self.is_closed:
            await _wait(self._changed, seconds)

    async def page(self, start: int, end: int, sight: Sight) -> Page:
        """Listeners that ask for the same page at the same time share one read."""
        key = (start, end, sight.is_privy, len(sight.stamps))
        if key not in self._reads:
            read = self.log.page(self.id, start, min(end - start, limits.PAGE_ENTRIES), _PAGE_BYTES, sight)
            self._reads[key] = asyncio.create_task(read)
            self._reads[key].add_done_callback(lambda _: self._reads.pop(key))
        return await asyncio.shield(self._reads[key])

    def close(self) -> None:
        self.is_closed = True
        self._follower.cancel()
        self._changed.set()

    async def _follow(self) -> None:
        while self.standing is not None:
            self.stale.clear()
            try:
                standing = await self.log.standing(self.id)
            except Refusal as refusal:
                if refusal.code == "session_not_found":
                    self._stands(None)
                else:
                    await asyncio.sleep(RETRY_SECONDS)
            else:
                self._stands(standing)
                await _wait(self.stale, min(_UNTOLD_SECONDS, (standing.record.expires - now()) / 1000))

    def _stands(self, standing: Standing | None) -> None:
        if standing != self.standing:
            self.standing = standing
            self._changed.set()
            self._changed = asyncio.Event()


class Feed:
    def __init__(self, storage: Storage, log: Log, most_listeners: int) -> None:
        self._storage = storage
        self._watch = storage.store.watch
        self._log = log
        self._free = most_listeners
        self._channels: dict[str, Channel] = {}
        self._watcher: asyncio.Task[None] | None = None
        self._is_closed = False

    @contextmanager
    def listening(self, id: str, standing: Standing) -> Iterator[Channel]:
        """Take one of this worker's places for listeners."""
        if not self._free:
            self._storage.report("A worker has all the listeners that it may have. See REGELVERK_MAX_LISTENERS.")
            raise Refusal("busy", "Too many are following sessions here. Try again, or read the log.", retry_after=5)
        if id not in self._channels:
            self._channels[id] = Channel(self._log, id, standing)
            self._watch.add(id)
            self._watcher = self._watcher or asyncio.create_task(self._keep_watching())
        channel = self._channels[id]
        if self._is_closed:
            channel.close()
        self._free, channel.listeners = self._free - 1, channel.listeners + 1
        try:
            yield channel
        finally:
            self._free, channel.listeners = self._free + 1, channel.listeners - 1
            if not channel.listeners:
                self._remove(id)

    def close(self) -> None:
        """Send all listeners away, now and from now on."""
        self._is_closed = True
        for channel in self._channels.values():
            channel.close()

    def _remove(self, id: str) -> None:
        self._channels.pop(id).close()
        self._watch.remove(id)
        if self._watcher is not None and not self._channels:
            self._watcher.cancel()
            self._watcher = None

    def _changed(self, id: str) -> None:
        if channel := self._channels.get(id):
            channel.stale.set()

    async def _keep_watching(self) -> None:
        """While the watch fails, every session is looked at each time that it is tried again."""
        while True:
            try:
                await self._watch.run(self._changed)
            except StoreError as error:
                self._storage.report(f"Listeners are served late, since sessions cannot be watched. {error}")
            except Exception:
                _log.exception("Watching the session store failed.")
            await asyncio.sleep(RETRY_SECONDS)
            for id in self._channels:
                self._changed(id)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
