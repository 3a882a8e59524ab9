"""Odds."""

from litestar import MediaType, post
from litestar.handlers import HTTPRouteHandler

from regelverk.api.body import BodyReader
from regelverk.api.exchange import AnyRequest, encode
from regelverk.api.openapi.route import RouteDoc
from regelverk.api.routes.operations import RULE_REFUSALS
from regelverk.core import limits
from regelverk.engine.odds import odds
from regelverk.engine.registry import ODDS_ENDPOINTS
from regelverk.engine.turns import Lane


def handlers(bodies: BodyReader) -> list[HTTPRouteHandler]:
    # A calculation can take most of a second, so it runs beside the event loop.
    calculator = Lane("odds")

    @post(list(ODDS_ENDPOINTS), status_code=200, media_type=MediaType.JSON)
    async def calculate(request: AnyRequest) -> bytes:
        endpoint = ODDS_ENDPOINTS[request.scope["path"]]
        body = await bodies.read(request.scope, request.receive, endpoint.body_limit)
        return encode(await calculator.run(odds, endpoint, body))

    return [calculate]


def describe() -> list[RouteDoc]:
    return [
        RouteDoc(
            method="POST",
            path=path,
            id=f"odds_{endpoint.operation.id}",
            tag="Odds",
            summary=f"Odds of {endpoint.route}",
            description=(
                f"Runs the rule of `{endpoint.route}` for every way that the dice can fall. A request that would take "
                f"more than {limits.ODDS_WORK:,} units of work gets `limit_exceeded`."
            ),
            request=endpoint.odds_decoder.type,
            reply=endpoint.odds_reply_type,
            refusals=RULE_REFUSALS,
        )
        for path, endpoint in ODDS_ENDPOINTS.items()
    ]
