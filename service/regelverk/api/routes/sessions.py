"""Opening, reading, revealing and deleting sessions."""

from functools import partial

from litestar import HttpMethod, MediaType, Response, post, route
from litestar.handlers import HTTPRouteHandler

from regelverk.api.body import BodyReader
from regelverk.api.exchange import GET, AnyRequest, encode, header, path_prefix
from regelverk.api.openapi.route import Json, RouteDoc, parameter
from regelverk.core.limits import BODY_BYTES, INDEX
from regelverk.core.refusal import Refusal, quoted
from regelverk.engine.decoding import Decoder
from regelverk.sessions import limits
from regelverk.sessions.model import OpenedSession, Session, SessionLog, SessionRequest
from regelverk.sessions.service import Sessions

_decoder = Decoder(SessionRequest)


def handlers(bodies: BodyReader, sessions: Sessions) -> list[HTTPRouteHandler]:
    @post("/sessions", status_code=201)
    async def open_session(request: AnyRequest) -> Response[bytes]:
        body = await bodies.read(request.scope, request.receive, BODY_BYTES)
        session = await sessions.open(_decoder.decode(body.strip() or b"{}"))
        return _json(encode(session), location=f"{path_prefix(request)}/sessions/{session.id}")

    # One handler, since Litestar's Allow header names the methods of only one.
    @route("/sessions/{id:str}", http_method=[*GET, HttpMethod.DELETE], status_code=200)
    async def show_or_delete(request: AnyRequest) -> Response[bytes]:
        if request.method == "DELETE":
            await sessions.delete(request.path_params["id"], _owner_token(request))
            return Response(b"", status_code=204)
        return _json(encode(await sessions.get(request.path_params["id"])))

    @route("/sessions/{id:str}/log", http_method=GET)
    async def log(request: AnyRequest) -> Response[bytes]:
        start = _whole(request, "start", 0, default=0)
        limit = min(_whole(request, "limit", 1, default=limits.PAGE_ENTRIES), limits.PAGE_ENTRIES)
        return _json(await sessions.page(request.path_params["id"], start, limit))

    @post("/sessions/{id:str}/reveal", status_code=200)
    async def reveal(request: AnyRequest) -> Response[bytes]:
        return _json(encode(await sessions.reveal(request.path_params["id"], _owner_token(request))))

    return [open_session, show_or_delete, log, reveal]


def _json(body: bytes, **headers: str) -> Response[bytes]:
    return Response(body, media_type=MediaType.JSON, headers={"cache-control": "no-store", **headers})


def _owner_token(request: AnyRequest) -> bytes | None:
    return header(request.scope, b"x-owner-token")


def _whole(request: AnyRequest, name: str, least: int, default: int) -> int:
    texts: list[str] = request.query_params.getall(name, [str(default)])
    text = ",".join(texts)
    if not (text.isascii() and text.isdigit() and len(text) <= len(str(INDEX)) and least <= int(text) <= INDEX):
        raise Refusal("invalid_request", f"?{name} must be a whole number from {least} to {INDEX}, not {quoted(text)}.")
    return int(text)


_ID = parameter("id", "path", "The session's id.", {"type": "string", "minLength": 1, "maxLength": 128}, required=True)
_TOKEN = parameter(
    "X-Owner-Token",
    "header",
    "The `owner_token` that the session was opened with.",
    {"type": "string", "minLength": 1, "maxLength": 128},
    required=True,
)
_PAGING = (
    parameter("start", "query", "The first index.", {"type": "integer", "minimum": 0, "maximum": INDEX, "default": 0}),
    parameter(
        "limit",
        "query",
        "The most entries to give. A page never has more than 1,000.",
        {"type": "integer", "minimum": 1, "maximum": INDEX, "default": limits.PAGE_ENTRIES},
    ),
)
_OF_A_SESSION = ("not_found", "session_not_found", "store_unavailable")

_THIS = {"id": "$response.body#/id"}
_AS_OWNER = _THIS | {"header.X-Owner-Token": "$response.body#/owner_token"}
_IN_THIS = {"session": "$response.body#/id"}
_READING: dict[str, Json] = {
    "get": {"operationId": "get_session", "parameters": _THIS},
    "log": {"operationId": "get_session_log", "parameters": _THIS},
}
_AFTER_OPENING: dict[str, Json] = _READING | {
    "roll": {"operationId": "dice_roll", "requestBody": {"notation": "2d6", "rng": _IN_THIS}},
    "batch": {
        "operationId": "batch",
        "requestBody": {"requests": [{"route": "/dice/roll", "body": {"notation": "d20"}}], "rng": _IN_THIS},
    },
    "reveal": {"operationId": "reveal_session", "parameters": _AS_OWNER},
    "delete": {"operationId": "delete_session", "parameters": _AS_OWNER},
}
_PROOF = {"seed": "$response.body#/seed", "commitment": "$response.body#/commitment"}
_AFTER_REVEALING: dict[str, Json] = _READING | {"verify": {"operationId": "verify", "requestBody": _PROOF}}


def describe() -> list[RouteDoc]:
    doc = partial(RouteDoc, tag="Sessions")
    return [
        doc(
            method="POST",
            path="/sessions",
            id="open_session",
            summary="Open a session",
            description="Give players its `id` and `commitment`, and keep the `owner_token`. The body may be empty.",
            request=SessionRequest,
            body_required=False,
            examples={
                "secret_seed": {"summary": "A game night, with a secret seed", "value": {"label": "Friday's game"}},
                "own_seed": {"summary": "A replayable test", "value": {"seed": "regelverk", "ttl_seconds": 3600}},
            },
            status=201,
            reply=OpenedSession,
            links=_AFTER_OPENING,
            refusals=("store_unavailable", "store_full"),
        ),
        doc(
            method="GET",
            path="/sessions/{id}",
            id="get_session",
            summary="Get a session",
            parameters=[_ID],
            reply=Session,
            links={"log": _READING["log"]},
            refusals=_OF_A_SESSION,
        ),
        doc(
            method="GET",
            path="/sessions/{id}/log",
            id="get_session_log",
            summary="Get a page of a session's log",
            description="A page ends at 1,000 entries or 512 KiB, and holds at least one if `start` is in the log.",
            parameters=[_ID, *_PAGING],
            reply=SessionLog,
            refusals=("invalid_request", *_OF_A_SESSION),
        ),
        doc(
            method="POST",
            path="/sessions/{id}/reveal",
            id="reveal_session",
            summary="Close a session and reveal its seed",
            description="The session takes no more rolls, for good. Revealing it again gives the same reply.",
            parameters=[_ID, _TOKEN],
            reply=Session,
            links=_AFTER_REVEALING,
            refusals=("forbidden", "store_full", *_OF_A_SESSION),
        ),
        doc(
            method="DELETE",
            path="/sessions/{id}",
            id="delete_session",
            summary="Delete a session and its log",
            parameters=[_ID, _TOKEN],
            status=204,
            links={"get": {"operationId": "get_session", "parameters": {"id": "$request.path.id"}}},
            refusals=("forbidden", "store_full", *_OF_A_SESSION),
        ),
    ]
