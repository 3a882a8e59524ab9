"""Verifying a log. It needs no store."""

import msgspec
from litestar import MediaType, post
from litestar.handlers import HTTPRouteHandler
from msgspec import Raw

from regelverk.api.body import BodyReader
from regelverk.api.exchange import AnyRequest, encode
from regelverk.api.openapi.route import Json, RouteDoc
from regelverk.engine.execution import Origin, execute, prepare
from regelverk.engine.registry import ENDPOINTS
from regelverk.engine.turns import Lane
from regelverk.sessions import limits
from regelverk.sessions.chain import commitment_to, link
from regelverk.sessions.verification import VerifyReply, VerifyRequest, verify


def handlers(bodies: BodyReader) -> list[HTTPRouteHandler]:
    # A full page takes long enough to hold up other requests, so it is checked beside the event loop.
    checker = Lane("verify")

    @post("/verify", status_code=200, media_type=MediaType.JSON)
    async def verify_log(request: AnyRequest) -> bytes:
        body = await bodies.read(request.scope, request.receive, limits.VERIFY_ONE_ENTRY_BYTES)
        return encode(await checker.run(verify, body))

    return [verify_log]


def describe() -> list[RouteDoc]:
    return [
        RouteDoc(
            method="POST",
            path="/verify",
            id="verify",
            tag="Sessions",
            summary="Verify a session's log",
            description=(
                "Checks the commitment, the chain, the seals and every die, a page at a time. It needs no store and "
                "runs no rule. The body may have 1 MiB, or 8 MiB with a single entry. "
                "A log is proven only up to a hash that you kept yourself, so send that as `head`."
            ),
            request=VerifyRequest,
            examples={"one_roll": {"summary": "A whole log of one roll", "value": _example()}},
            reply=VerifyReply,
        )
    ]


def _example() -> Json:
    seed, session = "regelverk", "5f0c1b7e9a3d4c62b8e1f4a7d2c90b36"
    commitment, request = commitment_to(seed), b'{"notation":"2d6","rng":{"session":"%b"}}' % session.encode()
    answer = execute(prepare(ENDPOINTS["/dice/roll"], request), Origin(seed, session=session))
    first = link(commitment, 0, "2026-01-16T19:30:00.000Z", "/dice/roll", Raw(request), answer.status, answer.body)
    return {"seed": seed, "commitment": commitment, "entries": [msgspec.json.decode(first.entry)], "head": first.hash}
