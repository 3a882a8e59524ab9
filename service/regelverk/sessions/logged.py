"""A request's body as the log holds it: canonical, and as it would be sent alone."""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from regelverk.core import limits
from regelverk.engine.registry import ENDPOINTS
from regelverk.engine.rng import Rng
from regelverk.sessions import canonical
from regelverk.sessions.limits import REQUEST_CONTAINERS

_UNREADABLE_BYTES = 1_000
_RNG_BYTES = 32 * 1024

Logged = tuple[bytes, dict[str, Any] | None]
"""The text, and its value unless it only stands in for the body."""


class _WithRng(Struct):
    rng: Raw


_read_rng = msgspec.json.Decoder(_WithRng).decode


def alone(body: bytes, rng: Rng) -> Logged:
    try:
        value = canonical.read_at_most(body, REQUEST_CONTAINERS)
        return canonical.write(value), value
    except (ValueError, msgspec.DecodeError):
        return _unreadable(body, msgspec.to_builtins(rng)), None


def from_batch(route: str, body: bytes, source: dict[str, str], labels: dict[str, str]) -> Logged:
    """With the batch's session, salt and labels in its `rng`."""
    endpoint = ENDPOINTS.get(route)
    try:
        fits = len(body) <= (endpoint.body_limit if endpoint else limits.BODY_BYTES)
        value = canonical.read_at_most(body, REQUEST_CONTAINERS) if fits else None
        if isinstance(value, dict):
            rng = {} if value.get("rng") is None else value["rng"]
            if isinstance(rng, dict):
                value["rng"] = _completed(rng, source, labels)
            return canonical.write(value), value
    except (ValueError, msgspec.DecodeError):
        pass
    return _unreadable(body, _completed(_own_rng(body), source, labels)), None


def _completed(rng: dict[str, Any], source: dict[str, str], labels: dict[str, str]) -> dict[str, Any]:
    return rng | source | {name: each for name, each in labels.items() if rng.get(name) is None}


def _own_rng(body: bytes) -> dict[str, Any]:
    """Of a body that cannot be logged in full. It may still run, and its dice are then checked against this."""
    try:
        rng = _read_rng(body).rng
        own = canonical.read(rng) if len(rng) <= _RNG_BYTES else None
    except (ValueError, msgspec.DecodeError):
        return {}
    return own if isinstance(own, dict) else {}


def _unreadable(body: bytes, rng: Any) -> bytes:
    """Stands in for a body that is too large, is no object, or has no canonical form."""
    return canonical.write({"rng": rng, "unreadable": body[:_UNREADABLE_BYTES].decode(errors="replace")})
