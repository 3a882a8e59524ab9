"""What Litestar costs: the limit's constant, behind its router and with no middleware."""

import sys

from litestar import Litestar, asgi
from litestar.types import Receive, Scope, Send

from bench import limit
from regelverk.cli.gunicorn_server import serve


@asgi("/", copy_scope=False)
async def constant(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await limit.app(scope, receive, send)


if __name__ == "__main__":
    serve(Litestar([constant], openapi_config=None, logging_config=None), "127.0.0.1", int(sys.argv[1]), 1)
