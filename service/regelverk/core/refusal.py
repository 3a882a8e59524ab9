"""Refusals, and their form on the wire (RFC 9457)."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, ClassVar, Final, NamedTuple

from msgspec import UNSET, Meta, UnsetType

from regelverk.core.model import Count, Id, Index, Reply, Text
from regelverk.core.record import Face, Keyed, Rolls

CODES: Final[dict[str, tuple[int, str]]] = {
    "malformed_json": (400, "The body is not JSON"),
    "invalid_request": (400, "The request breaks the schema"),
    "unauthorized": (401, "An API key is needed"),
    "forbidden": (403, "The caller may not do this"),
    "not_found": (404, "No such route"),
    "session_not_found": (404, "No such session"),
    "method_not_allowed": (405, "The route does not take this method"),
    "request_timeout": (408, "The body came too slowly"),
    "session_closed": (409, "The session is closed"),
    "session_full": (409, "The session is full"),
    "log_changed": (409, "The session's log has changed"),
    "too_large": (413, "The body is too large"),
    "not_allowed": (422, "The game does not allow this"),
    "conflicting_fields": (422, "The fields do not fit together"),
    "bad_notation": (422, "The dice notation cannot be read"),
    "unknown_name": (422, "No such name"),
    "limit_exceeded": (422, "A limit is exceeded"),
    "bad_die": (422, "A die cannot show that"),
    "idempotency_key_reused": (422, "The idempotency key belongs to another request"),
    "dice_needed": (422, "More dice are needed"),
    "rate_limited": (429, "Too many requests"),
    "internal_error": (500, "The service failed"),
    "busy": (503, "The service is busy"),
    "store_unavailable": (503, "The session store is unavailable"),
    "store_full": (503, "The session store is full"),
}
"""Each code's status and title."""

_TYPE_NAMES = re.compile(r"`([a-z |]+)`")
_JSON_TYPES = {
    "int": "an integer",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}


class NeededDice(Reply, frozen=True):
    """The dice to ask the player for."""

    purpose: Id
    """The list in `rng.dice` to append them to."""
    sides: Face
    """How many sides each has."""
    count: Count
    """How many more are needed now."""
    actor: Id | None = None
    """In a fight: the combatant who throws them."""


class Problem(Keyed):
    """A refusal (RFC 9457)."""

    type: Text
    """A URN for the code."""
    title: Text
    """The code in words. With the status 409 or 422, in the reply's language."""
    status: Annotated[int, Meta(ge=400, le=599)]
    """The HTTP status."""
    detail: Text
    """What is wrong. With the status 409 or 422 it is in the reply's language, and fit to show a player."""
    code: Id
    """The stable id to branch on."""
    pointer: Text | UnsetType = UNSET
    """Where in the body the fault is, as a JSON Pointer."""
    rule: Id | UnsetType = UNSET
    """The rule that forbids the request, as listed by `GET /rules`."""
    advice: Text | UnsetType = UNSET
    """For a developer, in English: how to mend the request, where `detail` does not say."""
    rolls: Rolls | UnsetType = UNSET
    """The rolls made before the refusal."""
    needed: NeededDice | UnsetType = UNSET
    """With `dice_needed`: the dice to throw next."""
    latest: Index | UnsetType = UNSET
    """With the rule `core.pending`, for a fight that has gone on: the `fight_index` to go on from."""


class Place(NamedTuple):
    """What a rule's refusal is about, for one that does not know how the request is laid out."""

    who: str
    """The pointer to someone's sheet, or their id in a fight."""
    path: tuple[str | int, ...]
    on_sheet: bool
    """Whether the path leads into the sheet. If not, it begins beside it."""

    def then(self, *path: str | int) -> "Place":
        return Place(self.who, (*self.path, *path), self.on_sheet)

    def pointer(self) -> str:
        """In a request that holds the sheet."""
        return (self.who if self.on_sheet else self.who.rpartition("/")[0]) + pointer_to(*self.path)

    def in_event(self) -> str:
        """In an event, which holds none."""
        return "" if self.on_sheet else pointer_to(*self.path)


def in_request(*path: str | int) -> Place:
    """A field of the request itself, or of the event."""
    return Place("", path, on_sheet=False)


class Refusal(Exception):
    """A request that is turned down. `detail` tells a developer what is wrong and how to mend it.

    What a player can cause, with the status 409 or 422, is a `KeyedRefusal`.
    """

    def __init__(
        self,
        code: str,
        detail: str,
        pointer: str | Place | None = None,
        *,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.place = pointer if isinstance(pointer, Place) else None
        self.pointer = pointer.pointer() if isinstance(pointer, Place) else pointer
        self.rule: str | None = None
        self.needed: NeededDice | None = None
        self.retry_after = retry_after
        self.latest: int | UnsetType = UNSET

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can be raised in another process."""
        return Exception.__new__, (type(self),), self.__dict__

    def point_at(self, pointer: str | None) -> None:
        self.pointer, self.place = pointer, None

    def point_into(self, event: str) -> None:
        """For what a rule refuses of the event at that pointer."""
        self.point_at(event + (self.place.in_event() if self.place else self.pointer or ""))


class KeyedRefusal(Refusal):
    """It has the key and the values of a message in `text/`, and is worded when the reply's language is known.

    Its `detail` is only the key: `Voice.problem` gives the text.
    """

    def __init__(self, code: str, key: str, pointer: str | Place | None = None, /, **values: Any) -> None:
        super().__init__(code, key, pointer)
        self.key = key
        self.values = values


class _OfOneCode(KeyedRefusal):
    CODE: ClassVar[str]

    def __init__(self, key: str, pointer: str | Place | None = None, /, **values: Any) -> None:
        super().__init__(self.CODE, key, pointer, **values)


class NotAllowed(KeyedRefusal):
    """The game forbids it, by the rule that the key begins with. Raise it before the first die of the event."""

    rule: str

    def __init__(self, key: str, pointer: str | Place | None = None, /, **values: Any) -> None:
        # Tactics and options try many moves that are refused, so this skips a call.
        Refusal.__init__(self, "not_allowed", key, pointer)
        self.rule, self.key, self.values = key.partition(":")[0], key, values

    def under(self, rule: str) -> "NotAllowed":
        """For a message that several rules share."""
        self.rule = rule
        return self


class Conflict(_OfOneCode):
    CODE = "conflicting_fields"


class OverLimit(_OfOneCode):
    CODE = "limit_exceeded"


class UnknownName(_OfOneCode):
    CODE = "unknown_name"


class BadNotation(_OfOneCode):
    CODE = "bad_notation"


@contextmanager
def within(pointer: str) -> Iterator[None]:
    """For checking a part of the body: a refusal's pointer leads into that part."""
    try:
        yield
    except Refusal as refusal:
        refusal.point_at(pointer + (refusal.pointer or ""))
        raise


def pointer_to(*path: str | int) -> str:
    """The JSON Pointer for a path whose keys may be the caller's text."""
    return "".join("/" + str(part).replace("~", "~0").replace("/", "~1") for part in path)


def in_plain_words(fault: str) -> str:
    """A fault that msgspec found, with JSON's words for the types."""
    fault = fault.replace("got `float`", "got a number with a fraction")
    words = _TYPE_NAMES.sub(lambda names: " or ".join(_JSON_TYPES.get(n, n) for n in names[1].split(" | ")), fault)
    words = words.replace("\\\\Z", "$")[:300]
    return words[0].lower() + words[1:]


def shortened(text: str, most: int = 60) -> str:
    """The caller's text, cut short enough to stand in a message."""
    return text if len(text) <= most else f"{text[:most]}…"


def quoted(text: str, most: int = 60) -> str:
    return f'"{shortened(text, most)}"'
