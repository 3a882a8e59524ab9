"""The connections to one Redis primary, and its faults in plain words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha1
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, OutOfMemoryError, RedisError, ResponseError

from regelverk.sessions.stores.interface import NewerFormatError, NoRoomError, StoreError
from regelverk.sessions.stores.redis_scripts import NEWER_FORMAT

_BAD_URL = "REGELVERK_STORE is not a Redis URL such as redis://:password@host:6379/0. Percent-encode the password."

# No retries, since a command whose reply was lost would be applied twice. The caller limits the calls and their time.
_FIXED: dict[str, Any] = {
    "retry": Retry(NoBackoff(), 0),
    "socket_timeout": None,
    "socket_connect_timeout": None,
    "max_connections": 100,
    "protocol": 2,
}
_IGNORED = {*_FIXED, "retry_on_timeout", "retry_on_error", "timeout", "health_check_interval", "decode_responses"}


class RedisClient:
    def __init__(self, url: str) -> None:
        self._url = url
        self._redis: Redis | None = None

    @property
    def redis(self) -> Any:
        if self._redis is None:
            try:
                if self._url.count("@") != urlsplit(self._url).netloc.count("@"):
                    raise ValueError  # A bare / ? or # in the password, part of which would be taken for the address.
                options: Any = {name: value for name, value in parse_url(self._url).items() if name not in _IGNORED}
                pool = ConnectionPool(**options, **_FIXED)
                pool.make_connection()  # type: ignore[no-untyped-call]
            except (ValueError, TypeError, RedisError):
                raise StoreError(_BAD_URL) from None
            self._redis = Redis.from_pool(pool)
        return self._redis

    async def run(self, script: str, keys: Sequence[str], *arguments: Any) -> Any:
        with in_plain_words():
            try:
                return await self._evaluate(script, keys, arguments)
            except ResponseError as error:
                if "read only replica" not in str(error):
                    raise
            # After a failover the address leads to the new primary, but open connections stay on the old one.
            # A replica wrote nothing, so this one retry is safe.
            await self.redis.connection_pool.disconnect(inuse_connections=False)
            return await self._evaluate(script, keys, arguments)

    async def warnings(self) -> list[str]:
        with in_plain_words():
            try:
                info = await self.redis.info()
            except ResponseError:
                info = {}  # This user may not ask.
        warnings = []
        if info.get("cluster_enabled"):
            warnings.append(
                "This Redis is a Cluster, which the service cannot follow: sessions fail unless this one node has "
                "every slot. Give REGELVERK_STORE a single primary."
            )
        if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            warnings.append(
                f"Redis's maxmemory-policy is {policy}, so it can evict sessions, or parts of their logs, when it "
                "reaches its maxmemory. Set maxmemory-policy noeviction."
            )
        if ignored := sorted(_IGNORED & parse_url(self._url).keys()):
            warnings.append(
                f"The service sets these itself, and ignores them in REGELVERK_STORE: {', '.join(ignored)}."
            )
        return warnings

    async def close(self) -> None:
        if self._redis is not None:
            with suppress(RedisError, OSError):
                await self._redis.aclose()

    async def _evaluate(self, script: str, keys: Sequence[str], arguments: Sequence[Any]) -> Any:
        try:
            return await self.redis.evalsha(_digest(script), len(keys), *keys, *arguments)
        except NoScriptError:
            return await self.redis.eval(script, len(keys), *keys, *arguments)


@contextmanager
def in_plain_words() -> Iterator[None]:
    try:
        yield
    except OutOfMemoryError:
        raise NoRoomError("Redis has reached its maxmemory.") from None
    except (RedisError, OSError) as error:
        if str(error).startswith(NEWER_FORMAT):
            raise NewerFormatError(int(str(error).split()[1])) from None
        # Redis repeats the arguments of a command that it does not know, and the name of a key that it refuses.
        cause = re.sub(r"\{[0-9a-f]{32}\}", "{…}", str(error).partition(", with args")[0])
        raise StoreError(f"Redis cannot be used: {cause or 'it does not answer.'}") from None


@cache
def _digest(script: str) -> str:
    return sha1(script.encode(), usedforsecurity=False).hexdigest()
