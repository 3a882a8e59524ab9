"""One request in a session: as it was sent, and with what it got."""

from msgspec import Raw, Struct

from regelverk.engine.execution import Answer, Call
from regelverk.sessions.labels import Labels


class Sent(Struct, frozen=True):
    route: str
    request: Raw
    """The canonical body, as it would be sent alone."""
    labels: Labels | None
    """None unless its entry is to be sealed."""


class Attempt(Struct, frozen=True):
    sent: Sent
    call: Call | None
    """None if it never ran."""
    answer: Answer
