"""A session's live feed, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator

from litestar import route
from litestar.handlers import HTTPRouteHandler
from litestar.response import ServerSentEvent, ServerSentEventMessage
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from regelverk.api.exchange import GET, AnyRequest
from regelverk.api.openapi.route import RouteDoc, parameter
from regelverk.api.routes.session_parameters import (
    AN_INDEX,
    ID,
    REFUSALS,
    from_query,
    owner_token,
    token_parameter,
    whole,
)
from regelverk.sessions.listener import Listener
from regelverk.sessions.service import Sessions

_STALL_SECONDS = 5.0
_HEARTBEAT = ServerSentEventMessage(data=None, comment="waiting", sep="\n")
_HEADERS = {"Cache-Control": "no-store, no-transform"}


def handlers(sessions: Sessions) -> list[HTTPRouteHandler]:
    @route("/sessions/{id:str}/events", http_method=GET)
    async def events(request: AnyRequest) -> ASGIApp:
        id, start, token = request.path_params["id"], _start(request), owner_token(request.scope)

        async def stream(scope: Scope, receive: Receive, send: Send) -> None:
            try:
                async with sessions.listening(id, start, token) as listener:
                    response = ServerSentEvent(_messages(listener) if request.method == "GET" else (), headers=_HEADERS)
                    await response.to_asgi_response(None, request)(scope, receive, _unless_stalled(send))
            except* TimeoutError:
                await send({"type": "http.response.body", "body": b"", "more_body": False})

        return stream

    return [events]


def _start(request: AnyRequest) -> int | None:
    """An `EventSource` that reconnects repeats its first URL, so the header goes before `?start`."""
    start, last = from_query(request, "start"), request.headers.get("last-event-id")
    return whole(last, "Last-Event-ID") + 1 if last else start


async def _messages(listener: Listener) -> AsyncIterator[ServerSentEventMessage]:
    async for event in listener.events():
        yield _HEARTBEAT if event is None else ServerSentEventMessage(event.data, event.name, event.id, sep="\n")


def _unless_stalled(send: Send) -> Send:
    async def send_in_time(message: Message) -> None:
        async with asyncio.timeout(_STALL_SECONDS):
            await send(message)

    return send_in_time


def describe() -> list[RouteDoc]:
    return [
        RouteDoc(
            method="GET",
            path="/sessions/{id}/events",
            id="follow_session",
            tag="Sessions",
            summary="Follow a session as server-sent events",
            description=(
                "The events are `entry` (a `SessionEntry`, with its index as `id`), `unsealed` (a `SessionUnsealed`), "
                "`revealed` (the `Session`) and `deleted` (`{id}`), which ends the stream. A comment comes every 15 "
                "seconds. If the stream ends otherwise, connect again with `Last-Event-ID`."
            ),
            parameters=[
                ID,
                parameter("start", "query", "The first index. Left out, it is that of the next entry.", AN_INDEX),
                parameter("Last-Event-ID", "header", "Begin after this index. It goes before `start`.", AN_INDEX),
                token_parameter("The owner gets `unsealed` at once after each sealed entry."),
            ],
            reply_media_type="text/event-stream",
            refusals=("invalid_request", "busy", *REFUSALS),
        )
    ]
