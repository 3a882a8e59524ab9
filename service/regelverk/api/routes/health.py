"""The state of the service."""

from litestar import route
from litestar.handlers import HTTPRouteHandler

from regelverk.api.exchange import GET
from regelverk.api.metrics import Metrics
from regelverk.api.openapi.route import RouteDoc
from regelverk.core.model import Id, Reply
from regelverk.sessions.storage import Storage, StoreState


class Health(Reply, frozen=True):
    """The process answers."""

    status: Id
    """`ok`."""


class Readiness(Reply, frozen=True):
    """The service takes requests. Those without a session work whatever the state of the store."""

    status: Id
    """`ok`."""
    store: StoreState
    """The state of the session store."""


def handlers(storage: Storage, metrics: Metrics) -> list[HTTPRouteHandler]:
    @route("/healthz", http_method=GET)
    async def healthz() -> Health:
        return Health("ok")

    @route("/readyz", http_method=GET)
    async def readyz() -> Readiness:
        return Readiness("ok", await storage.state())

    @route("/metrics", http_method=GET, media_type="text/plain; version=0.0.4")
    async def scrape() -> bytes:
        return metrics.text()

    return [healthz, readyz, scrape]


def describe() -> list[RouteDoc]:
    return [
        RouteDoc(
            method="GET",
            path="/healthz",
            id="health",
            tag="Service",
            summary="Whether the process answers",
            reply=Health,
            guarded=False,
        ),
        RouteDoc(
            method="GET",
            path="/readyz",
            id="readiness",
            tag="Service",
            summary="Whether the service takes requests, and the state of its store",
            description="It is 200 even when the store is down, so that the routes without a session stay in service.",
            reply=Readiness,
            guarded=False,
        ),
        RouteDoc(
            method="GET",
            path="/metrics",
            id="metrics",
            tag="Service",
            summary="Prometheus metrics of all workers",
            reply_media_type="text/plain",
        ),
    ]
