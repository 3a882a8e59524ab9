"""The OpenAPI document, made from what every route says of itself."""

import json
from functools import cache, lru_cache, partial

from litestar import Response, route
from litestar.handlers import HTTPRouteHandler

from regelverk.api.documents import Document
from regelverk.api.exchange import GET, AnyRequest, encode, path_prefix
from regelverk.api.openapi.document import build_document
from regelverk.api.routes import catalogs, health, odds, operations, session_events, sessions, simulations, verify


@cache
def document() -> bytes:
    modules = (operations, odds, simulations, sessions, session_events, verify, catalogs, health)
    return build_document([doc for module in modules for doc in module.describe()])


@lru_cache(maxsize=4)
def _served(prefix: str) -> Document:
    return Document("application/json", partial(_behind, prefix) if prefix else document)


def _behind(prefix: str) -> bytes:
    return encode(json.loads(document()) | {"servers": [{"url": prefix}]})


def handlers() -> list[HTTPRouteHandler]:
    @route("/openapi.json", http_method=GET)
    async def openapi(request: AnyRequest) -> Response[bytes]:
        return await _served(path_prefix(request)).response(request)

    return [openapi]
