"""What every request passes before its handler: the clock, the preflight, the guards and compression."""

from typing import Any, cast

from litestar import Request, Response
from litestar.types import ASGIApp, HTTPScope, Receive, Scope, Send

from regelverk.api import cors
from regelverk.api.compression import compressing, takes_gzip
from regelverk.api.errors import refuse
from regelverk.api.guards import Guards
from regelverk.api.metrics import start_clock
from regelverk.settings import Settings


class Admission:
    def __init__(self, settings: Settings) -> None:
        self._guards = Guards(settings) if settings.api_keys or settings.rate_limit else None

    def middleware(self, app: ASGIApp) -> ASGIApp:
        async def admit(scope: Scope, receive: Receive, send: Send) -> None:
            scope = cast("HTTPScope", scope)
            response = self._instead(scope)
            answer = app if response is None else response.to_asgi_response(None, Request(scope))
            await answer(scope, receive, compressing(send) if takes_gzip(scope) else send)

        return admit

    def handle_error(self, request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
        # Litestar runs no middleware for what its router refuses, as with a 404 or a 405.
        instead = None if "route_handler" in request.scope else self._instead(request.scope)
        return instead or refuse(error, request.scope)

    def _instead(self, scope: HTTPScope) -> Response[bytes] | None:
        """The answer to a request that goes no further."""
        start_clock(scope)
        if cors.is_preflight(scope):
            return cors.preflight(scope)
        if self._guards and (refusal := self._guards.refusal(scope)):
            return refuse(refusal, scope)
        return None
