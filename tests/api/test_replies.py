"""Compression, ETags, and what a proxy's path prefix changes."""

import asyncio

import pytest
from litestar import Litestar

from regelverk.api import create_app
from regelverk.api.compression import compressing
from regelverk.engine.registry import CATALOGS

BATCH = {"requests": [{"route": "/brp/check", "body": {"skill": 50}}] * 100, "rng": {"seed": "regelverk"}}
PLAIN = {"accept-encoding": "identity"}


def test_every_route_of_the_schema_is_registered_on_a_litestar_application(http):
    app = create_app()
    assert isinstance(app, Litestar)
    assert set(http.get("/openapi.json").json()["paths"]) <= {route.path_format for route in app.routes}


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip", "gzip"), ("br, GZIP; q=0.5", "gzip"), ("*", "gzip"), ("*, gzip;q=0.0", None), ("br", None), ("", None)],
)
def test_a_large_reply_is_compressed_for_those_who_ask(http, accepted, encoding):
    reply = http.post("/batch", json=BATCH, headers={"accept-encoding": accepted})
    assert reply.headers.get("content-encoding") == encoding
    assert reply.content == http.post("/batch", json=BATCH, headers=PLAIN).content


def test_a_long_log_is_compressed_and_a_small_reply_is_not(http):
    session = http.post("/sessions").json()["id"]
    http.post("/batch", json=BATCH | {"rng": {"session": session}})
    log = http.get(f"/sessions/{session}/log")
    assert len(log.json()["entries"]) == 100
    assert int(log.headers["content-length"]) < len(log.content) / 4
    assert (log.headers["vary"], log.headers["cache-control"]) == ("accept-encoding", "no-store")
    assert http.head(log.url).headers["content-length"] == log.headers["content-length"]
    assert "content-encoding" not in http.post("/brp/check", json={"skill": 50}).headers


def test_each_part_of_a_stream_goes_out_at_once_and_as_it_is():
    start = {"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"text/event-stream")]}
    part = {"type": "http.response.body", "body": bytes(100_000), "more_body": True}

    async def stream():
        sent = asyncio.Queue()
        send = compressing(sent.put)
        for message in (start, part):
            await send(message.copy())
            assert sent.get_nowait() == message

    asyncio.run(stream())


@pytest.mark.parametrize("path", ["/openapi.json", *CATALOGS])
def test_what_never_changes_is_not_sent_to_a_client_that_has_it(http, path):
    first = http.get(path)
    again = http.get(path, headers={"if-none-match": f'"other", {first.headers["etag"]}'})
    assert (again.status_code, again.content, again.headers["etag"]) == (304, b"", first.headers["etag"])
    assert http.get(path, headers={"if-none-match": '"other"', **PLAIN}).json() == first.json()
    assert "ETag" in first.headers["access-control-expose-headers"]


@pytest.mark.parametrize(("sent", "prefix"), [("/games/rules", "/games/rules"), ("/a/", "/a"), ("//other.test", "")])
def test_the_location_and_the_schema_s_server_follow_a_proxy_s_prefix(http, sent, prefix):
    opened = http.post("/sessions", headers={"x-forwarded-prefix": sent})
    assert opened.headers["location"] == f"{prefix}/sessions/{opened.json()['id']}"
    schema = http.get("/openapi.json", headers={"x-forwarded-prefix": sent}).json()
    assert schema.get("servers") == ([{"url": prefix}] if prefix else None)


@pytest.mark.parametrize(("bare", "in_quotes"), [("turn-1", '"turn-1"'), ('a"b\\', r'"a\"b\\"'), ("k" * 255, None)])
def test_an_idempotency_key_is_the_same_in_quotes(http, bare, in_quotes):
    check = {"skill": 50, "rng": {"session": http.post("/sessions").json()["id"]}}
    keys = (bare, in_quotes or f'"{bare}"', '"other"')
    indexes = [http.post("/brp/check", json=check, headers={"idempotency-key": k}).json()["rng"]["index"] for k in keys]
    assert indexes == [0, 0, 1]
