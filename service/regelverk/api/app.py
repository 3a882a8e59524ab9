"""Puts the service together."""

from litestar import Litestar

from regelverk.api.body import BodyReader
from regelverk.api.errors import refuse
from regelverk.api.guards import Guards
from regelverk.api.helper import Helper
from regelverk.api.metrics import Metrics
from regelverk.api.middleware import GuardedLitestar
from regelverk.api.routes import (
    catalogs,
    health,
    odds,
    operations,
    pages,
    schema,
    session_events,
    sessions,
    simulations,
    verify,
)
from regelverk.api.stopping import on_stop
from regelverk.sessions.service import Sessions
from regelverk.sessions.storage import Storage
from regelverk.settings import Settings


def create_app() -> Litestar:
    """The application, with its settings taken from the environment."""
    return build_app(Settings.from_environment())


def build_app(settings: Settings) -> Litestar:
    """Opens nothing and starts no thread, since the workers are forked from it."""
    storage = Storage(settings.store, settings.max_sessions, settings.max_store_bytes)
    service = Sessions(storage, settings.max_listeners)
    bodies = BodyReader(settings.body_timeout)
    metrics = Metrics(settings.access_log)
    helper = Helper()
    return GuardedLitestar(
        Guards(settings) if settings.api_keys or settings.rate_limit else None,
        metrics,
        route_handlers=[
            *operations.handlers(bodies, service),
            *odds.handlers(bodies, helper),
            *simulations.handlers(bodies, helper),
            *sessions.handlers(bodies, service),
            *session_events.handlers(service),
            *verify.handlers(bodies),
            *catalogs.handlers(),
            *health.handlers(storage, metrics),
            *schema.handlers(),
            *pages.handlers(),
        ],
        exception_handlers={Exception: lambda request, error: refuse(error, request.scope)},
        lifespan=[lambda _: helper.running(), lambda _: service.running(), lambda _: on_stop(service.feed.close)],
        openapi_config=None,
        logging_config=None,
    )
