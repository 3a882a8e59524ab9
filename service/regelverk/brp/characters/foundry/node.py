"""Reading free JSON: each value knows its pointer, and is either read, warned about or refused."""

import math
import re
from typing import Any

from msgspec import Raw, ValidationError, json

from regelverk.brp.characters.convert_types import BrpWarning
from regelverk.core import limits
from regelverk.core.names import simplified
from regelverk.core.refusal import Refusal, quoted

# A comma is a decimal mark, unless three digits follow it: 1,000 could be either.
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,18}(?:\.[0-9]{0,18}|,[0-9]{1,2})?|\.[0-9]{1,18})")
_FLAGS = {"true": True, "false": False, "1": True, "0": False}

_object = json.Decoder(dict[str, Raw]).decode
_list = json.Decoder(list[Raw]).decode
_scalar = json.Decoder().decode


def opened(raw: Raw | bytes | None) -> Any:
    """One level of a value. What lies below stays raw, so that the parts that nobody reads cost nothing."""
    if raw is None:
        return None
    first = memoryview(raw)[0]
    try:
        return _object(raw) if first == ord("{") else _list(raw) if first == ord("[") else _scalar(raw)
    except ValidationError:
        return math.inf  # A number that is too large to hold.


class Node:
    """A value in the actor. One that is missing, null or blank reads as None."""

    __slots__ = ("_children", "at", "value", "warnings")

    def __init__(self, value: Any, at: str, warnings: list[BrpWarning]) -> None:
        self.value = value
        self.at = at
        self.warnings = warnings
        self._children: dict[str, Node] = {}

    def __getitem__(self, key: str) -> "Node":
        if key not in self._children:
            self._children[key] = Node(opened(self.members().get(key)), f"{self.at}/{key}", self.warnings)
        return self._children[key]

    @property
    def blank(self) -> bool:
        return self.value is None or (isinstance(self.value, str) and not self.value.strip())

    def members(self) -> dict[str, Raw]:
        if isinstance(self.value, dict):
            return self.value
        if self.blank:
            return {}
        raise self.unreadable("an object")

    def elements(self, most: int) -> list["Node"]:
        if self.blank:
            return []
        if not isinstance(self.value, list):
            raise self.unreadable("a list")
        if len(self.value) > most:
            raise Refusal("limit_exceeded", f"This list may have at most {most:,} entries.", self.at)
        return [Node(opened(each), f"{self.at}/{position}", self.warnings) for position, each in enumerate(self.value)]

    def payload(self) -> "Node":
        """The game system's own part of a document: `system` since Foundry 10, and `data` before."""
        return self["data"] if not self["system"].members() and not self["data"].blank else self["system"]

    def current(self) -> "Node":
        """The `value` of `{value, max}`, or the value itself where it stands alone."""
        return self["value"] if isinstance(self.value, dict) else self

    def gauge(self, most: int) -> tuple[int, int]:
        """What `{value, max}` has now and when whole. Many sheets leave `max` at 0."""
        now = self.current().whole(most)
        full = self["max"].whole(most) if isinstance(self.value, dict) else None
        full = full or now or 0
        return full if now is None else now, full

    def text(self) -> str | None:
        if self.blank:
            return None
        if isinstance(self.value, bool) or not isinstance(self.value, str | int):
            raise self.unreadable("text")
        return str(self.value)

    def name(self) -> str | None:
        text = self.text()
        if text and len(text) > limits.NAME_LENGTH:
            self.warn("shortened", f"{quoted(text)} is cut to {limits.NAME_LENGTH} characters.")
        return text and text[: limits.NAME_LENGTH]

    def ref(self) -> str | None:
        text = self.text()
        if text and len(text) > limits.NAME_LENGTH:
            raise Refusal("limit_exceeded", f"An id may have at most {limits.NAME_LENGTH} characters.", self.at)
        return text

    def key(self) -> str:
        """One of the system's own words, such as `range_near`, spelt as loosely as a name may be: `rangenear`."""
        return simplified((self.text() or "")[: limits.NAME_LENGTH])

    def flag(self, default: bool = False) -> bool:
        if self.blank:
            return default
        flag = _FLAGS.get(str(self.value).strip().lower()) if isinstance(self.value, str | int) else None
        if flag is None:
            raise self.unreadable("true or false")
        return flag

    def as_number(self) -> float | None:
        """None for whatever is not a number. Foundry's forms save many numbers as text."""
        if isinstance(self.value, str):
            text = self.value.strip().replace("−", "-")
            return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
        return self.value if isinstance(self.value, int | float) and not isinstance(self.value, bool) else None

    def number(self, most: int) -> float | None:
        if self.blank:
            return None
        number = self.as_number()
        if number is None:
            raise self.unreadable("a number")
        if not 0 <= number <= most:
            raise Refusal("limit_exceeded", f"This must be from 0 to {most:,}. Correct it in Foundry.", self.at)
        return number

    def whole(self, most: int) -> int | None:
        number = self.number(most)
        if number is not None and number % 1:
            raise self.unreadable("a whole number")
        return None if number is None else int(number)

    def warn(self, code: str, text: str) -> None:
        self.warnings.append(BrpWarning(code, text, self.at))

    def unreadable(self, expected: str) -> Refusal:
        detail = f"A Foundry actor has {expected} here, but this is {self._described()}. Correct it, or export again."
        return Refusal("conflicting_fields", detail, self.at)

    def _described(self) -> str:
        if self.blank:
            return "missing"
        if isinstance(self.value, dict | list):
            return "an object" if isinstance(self.value, dict) else "a list"
        return quoted(self.value) if isinstance(self.value, str) else str(self.value).lower()[:60]
