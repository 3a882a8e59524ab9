"""Runs the service under plain uvicorn, where gunicorn cannot run."""

from typing import Any

import uvicorn

from regelverk.api.logs import log_config

GRACE_SECONDS = 25
"""How long the requests in flight get after SIGTERM."""

KEEP_ALIVE_SECONDS = 120
"""Longer than common proxies reuse an idle connection: Traefik for 90 seconds, and most others for 60."""

UVICORN_OPTIONS: dict[str, Any] = {
    # httptools loses the body of a request with `Upgrade: h2c`, and queues pipelined requests without bound.
    "http": "zttp",
    "ws": "none",
    "lifespan": "on",
    "access_log": False,
    "proxy_headers": False,
    "server_header": False,
    "timeout_keep_alive": KEEP_ALIVE_SECONDS,
    "timeout_graceful_shutdown": GRACE_SECONDS,
}


def serve(host: str, port: int, workers: int, log_level: str) -> None:
    options = {"host": host, "port": port, "workers": workers, "log_config": log_config(log_level), **UVICORN_OPTIONS}
    uvicorn.run("regelverk.api:create_app", factory=True, **options)
