"""Runs an ASGI application under gunicorn, with uvicorn workers."""

import gc
import resource
import socket
from contextlib import suppress
from typing import Any

from gunicorn.app.base import BaseApplication
from uvicorn_worker import UvicornWorker

from regelverk.api.logs import log_config
from regelverk.cli.uvicorn_server import GRACE_SECONDS, KEEP_ALIVE_SECONDS, UVICORN_OPTIONS
from regelverk.engine.processes import collect_seldom

_DEAF_SECONDS = 10


class Worker(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS = UVICORN_OPTIONS


def serve(app: object, host: str, port: int, workers: int, log_level: str = "info") -> None:
    options: dict[str, Any] = {
        "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
        "workers": workers,
        "worker_class": Worker,
        "keepalive": KEEP_ALIVE_SECONDS,
        "graceful_timeout": GRACE_SECONDS + 5,
        "control_socket_disable": True,
        "when_ready": _prepare_for_listeners,
        "logconfig_dict": log_config(log_level),
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> object:
            return app

    # What exists now lives for good. Frozen, it is neither walked by each collection nor copied into each worker.
    gc.collect()
    gc.freeze()
    collect_seldom()
    Server().run()


def _prepare_for_listeners(master: Any) -> None:
    """Each listener holds a file descriptor. One that has stopped reading would keep it, and hold up a shutdown."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):  # macOS refuses its own "unlimited".
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for listening in master.LISTENERS:
        with suppress(AttributeError, OSError):  # Only Linux has it.
            listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * _DEAF_SECONDS)
