"""The rules and the games' tables."""

from functools import partial
from typing import Annotated, Any

from litestar import MediaType, Response, route
from litestar.handlers import HTTPRouteHandler
from msgspec import Meta, defstruct

from regelverk.api.documents import Document
from regelverk.api.exchange import GET, AnyRequest, encode
from regelverk.api.openapi.route import RouteDoc
from regelverk.core.model import Reply
from regelverk.engine.registry import CATALOGS, GAMES


def handlers() -> list[HTTPRouteHandler]:
    documents = {
        path: Document(MediaType.JSON, partial(encode, {"items": catalog.items})) for path, catalog in CATALOGS.items()
    }

    @route(list(CATALOGS), http_method=GET)
    async def items(request: AnyRequest) -> Response[bytes]:
        return await documents[request.scope["path"]].response(request)

    return [items]


def describe() -> list[RouteDoc]:
    tags = {catalog.route: game.title for game in GAMES for catalog in game.catalogs}
    lists = {item: _list_of(item) for item in {catalog.item for catalog in CATALOGS.values()}}
    return [
        RouteDoc(
            method="GET",
            path=path,
            id=catalog.id,
            tag=tags.get(path, "Service"),
            summary=catalog.summary,
            reply=lists[catalog.item],
        )
        for path, catalog in CATALOGS.items()
    ]


def _list_of(item: Any) -> type:
    items: Any = Annotated[list[item], Meta(max_length=10_000, description="The items.")]
    return defstruct(f"{item.__name__}List", [("items", items)], bases=(Reply,), namespace={"__doc__": "A catalogue."})
