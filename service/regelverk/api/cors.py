"""CORS, open to any origin and free of cookies.

Litestar's own leaves the header out of a reply to a request without `Origin`, which a cache then hands to one with it.
"""

from litestar import MediaType, Response
from litestar.types import HTTPScope

from regelverk.api.exchange import header

ON_EVERY_REPLY = (
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"Retry-After, Allow, WWW-Authenticate, Location, ETag"),
)


def is_preflight(scope: HTTPScope) -> bool:
    return scope["method"] == "OPTIONS" and bool(header(scope, b"access-control-request-method"))


def preflight(scope: HTTPScope) -> Response[bytes]:
    headers = {
        "access-control-allow-methods": "GET, POST, DELETE",
        "access-control-allow-headers": (header(scope, b"access-control-request-headers") or b"*").decode("latin-1"),
        "access-control-max-age": "86400",
    }
    return Response(b"", status_code=200, media_type=MediaType.TEXT, headers=headers)
