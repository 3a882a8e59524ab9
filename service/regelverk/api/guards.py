"""API keys and the rate limit."""

import hashlib
import math
from functools import cached_property, lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from time import monotonic

from litestar.types import HTTPScope

from regelverk.api.exchange import header
from regelverk.api.shared_memory import folder_name, shared_numbers
from regelverk.core.refusal import Refusal
from regelverk.settings import Settings

# Probes cannot send a key, and the pages are where a person enters one.
_OPEN = frozenset(("/", "/docs", "/docs/", "/openapi.json", "/healthz", "/readyz"))
_OPEN_PREFIX = "/static/"

_SLOTS = 2**18


class Guards:
    def __init__(self, settings: Settings) -> None:
        # Looking a key up by its hash tells nothing of the key by the time that it takes.
        self._keys = {_digest(key.encode()) for key in settings.api_keys}
        self._limit = settings.rate_limit and RateLimit(settings.rate_limit)
        self._proxies = settings.trusted_proxies

    def refusal(self, scope: HTTPScope) -> Refusal | None:
        """A client is its API key where it has a valid one, and else its address, so guessing keys is limited too."""
        path = scope["path"]
        if path in _OPEN or path.startswith(_OPEN_PREFIX):
            return None
        key = self._valid_key(scope) if self._keys else None
        is_scrape = path == "/metrics" and (key or not self._keys)
        if self._limit and not is_scrape and (wait := self._limit.wait(key or client_address(scope, self._proxies))):
            detail = f"A client may send {self._limit.rate:g} requests a second. Wait, or send many in one /batch."
            return Refusal("rate_limited", detail, retry_after=math.ceil(wait))
        if self._keys and key is None:
            detail = "The API key is missing or wrong. Send it as the header Authorization: Bearer <key>."
            return Refusal("unauthorized", detail)
        return None

    def _valid_key(self, scope: HTTPScope) -> bytes | None:
        scheme, _, key = (header(scope, b"authorization") or b"").partition(b" ")
        digest = _digest(key.strip())
        return digest if scheme.lower() == b"bearer" and digest in self._keys else None


class RateLimit:
    """Lets a client send a second's worth of requests at once, and then keep to the rate.

    For each client it keeps one time, when the requests so far would all have been due, in a table of fixed size that
    the workers share. They take no lock, so two at the very same moment may count as one.
    """

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self._interval = 1 / rate
        self._lead = (max(1, math.floor(rate)) - 1) / rate

    @cached_property
    def _due(self) -> "memoryview[float]":
        return shared_numbers("rate-limit", _SLOTS)

    @cached_property
    def _salt(self) -> bytes:
        return _digest(folder_name().encode())

    def wait(self, client: bytes, now: float | None = None) -> float:
        """How many seconds the client must wait. At 0 the request is counted."""
        now = monotonic() if now is None else now
        slot = int.from_bytes(_digest(self._salt + client)[:4]) % _SLOTS
        due = max(self._due[slot], now)
        # The microsecond allows for rounding in the sum of the intervals.
        if due - now > self._lead + 1e-6:
            return due - now - self._lead
        self._due[slot] = due + self._interval
        return 0.0


def client_address(scope: HTTPScope, proxies: tuple[IPv4Network | IPv6Network, ...]) -> bytes:
    """The peer or, behind trusted proxies, the last address in X-Forwarded-For that is not one of them."""
    peer = scope.get("client")
    address = _address(peer[0] if peer else "")
    if proxies:
        forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
        for hop in reversed(forwarded.decode("latin-1").rsplit(",", 32)):
            before = _address(hop.strip()[:64])
            if before is None or address is None or not any(address in network for network in proxies):
                break
            address = before
    # One subscriber has a whole /64 of IPv6.
    return address.packed[:8] if address else b""


@lru_cache(maxsize=4096)
def _address(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, as in `192.0.2.1:5000` and `[2001:db8::1]:5000`."""
    host = (
        text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0] if text.count(":") == 1 else text
    )
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
