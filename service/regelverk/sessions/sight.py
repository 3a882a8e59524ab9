"""Who may see what a seal hides. The log, the feed, retries, refusals and batches all ask `Sight.may_see`."""

from functools import cached_property

import msgspec

# Each unsealing is one stamp: the length of the log at the time, and the indices, or null for all.
_read_stamps = msgspec.json.Decoder(tuple[int, list[int] | None]).decode_lines


class Sight:
    """A reader's view of one session. The owner is privy to all of it, and a sender to the entries of its own retry."""

    def __init__(self, is_privy: bool, stamps: bytes = b"") -> None:
        self.is_privy = is_privy
        self.stamps = stamps

    def may_see(self, index: int) -> bool:
        """Whether the reader may see what this entry hides, if it is sealed."""
        below, singly = self._public
        return self.is_privy or index < below or index in singly

    def as_of(self, index: int) -> "Sight":
        """The view as it was when the entry before `index` had just been logged."""
        earlier = sum(length < index for length, _ in _read_stamps(self.stamps))
        return Sight(self.is_privy, b"".join(self.stamps.splitlines(keepends=True)[:earlier]))

    def gained_since(self, earlier: "Sight", end: int) -> list[int]:
        """The indices below `end` that have come into view."""
        below, singly = self._public
        candidates = singly.union(range(earlier._public[0], below))
        return sorted(index for index in candidates if index < end and not earlier.may_see(index))

    @cached_property
    def _public(self) -> tuple[int, set[int]]:
        stamps = _read_stamps(self.stamps)
        below = max((length for length, indices in stamps if indices is None), default=0)
        return below, {index for _, indices in stamps for index in indices or ()}
