"""The log's hash chain. It never changes: a log verifies in every release."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from regelverk.sessions import canonical
from regelverk.sessions.model import SessionEntry

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_encode = msgspec.json.Encoder().encode


def commitment_to(seed: str) -> str:
    return sha256(f"regelverk-commitment\n{seed}".encode()).hexdigest()


def timestamp(milliseconds: int) -> str:
    return (_EPOCH + timedelta(milliseconds=milliseconds)).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def hash_of(entry: dict[str, Any], previous: str) -> str:
    """The hash that an entry from `canonical.read` should have. It covers fields that this release does not know."""
    return _digest(previous, entry, "hash")


def seal_of(unsealed: dict[str, Any]) -> str:
    """The seal over what a sealed entry hides, as `canonical.read` gives it."""
    return _digest(f"regelverk-seal\n{unsealed['nonce']}\n", unsealed, "index", "nonce")


def _digest(prefix: str, value: dict[str, Any], *less: str) -> str:
    covered = value.copy()
    for name in less:
        covered.pop(name, None)
    if isinstance(value.get("reply"), dict):
        covered["reply"] = value["reply"].copy()
        covered["reply"].pop("rng", None)
    return sha256(prefix.encode() + canonical.write(covered)).hexdigest()


def unused_dice(entered: Mapping[str, list[int] | None], rolls: Iterable[Any]) -> dict[str, list[int]]:
    """The `rng.unused` that follows from an entry's request and rolls."""
    used = Counter(roll.purpose for roll in rolls for die in roll.dice if die.entered)
    return {purpose: left for purpose, faces in entered.items() if (left := (faces or [])[used[purpose] :])}


class Link(Struct, frozen=True, gc=False):
    hash: str
    reply: bytes
    """The reply for the sender, which shows the hash."""
    entry: bytes


def link(previous: str, index: int, at: str, route: str, request: Raw, status: int, body: Any) -> Link:
    """The entry that follows `previous`. `request` is canonical, and a `body` that is no refusal has an `rng`."""
    reply = _encode(body)
    covered = canonical.read(reply)
    entry = {"at": at, "index": index, "reply": covered, "request": request, "route": route, "status": status}
    digest = hash_of(entry, previous)
    if status == 200:
        reply = showing(digest, body)
    return Link(digest, reply, _encode(SessionEntry(index, at, route, request, status, Raw(reply), digest)))


def showing(digest: str, body: Any) -> bytes:
    body.rng = replace(body.rng, hash=digest)
    return _encode(body)
