"""Canonical JSON (RFC 8785).

msgspec's sorted output is already canonical but for three things: numbers with a fraction or an exponent, which `read`
settles as it meets them, and huge integers and the order of some keys, which are rare and get a slower pass.
"""

import math
import re
from decimal import Decimal
from typing import Any

import msgspec
from msgspec import Raw

from regelverk.engine.decoding import brackets_in

_SAFE = 2**53
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_HUGE = b"0" * len(str(_SAFE))
_ABOVE_SURROGATES = re.compile(b"[\xee\xef]")
_ASTRAL = re.compile(b"[\xf0-\xf4]")


def _number(source: str | int) -> int | Raw:
    """The nearest double, as ECMAScript writes it."""
    number = float(str(source))
    if not math.isfinite(number):
        raise ValueError("The number is too large for JSON.")
    if number.is_integer() and abs(number) <= _SAFE:
        return int(number)
    if 1e-6 <= abs(number) < 1e21:
        return Raw(format(Decimal(repr(number)).normalize(), "f").encode())
    return Raw(repr(number).replace("e-0", "e-").encode())


_encode_sorted = msgspec.json.Encoder(order="sorted").encode

read = msgspec.json.Decoder(float_hook=_number).decode
"""JSON as a value for `write`. Raises `ValueError` for what RFC 8785 cannot hold, such as 1e999 or a lone surrogate."""


def read_at_most(text: bytes, containers: int) -> Any:
    """`read` for a stranger's text. Building a megabyte of empty lists would hold the interpreter for 200 ms."""
    if len(text) > 2 * containers and len(brackets_in(text).translate(None, b"]}")) > containers:
        raise ValueError(f"It holds more than {containers:,} lists and objects")
    return read(text)


def read_strictly(text: bytes, containers: int) -> Any:
    """`read_at_most` for a text that must mean the same to every reader, which one that repeats a field does not."""
    value = read_at_most(text, containers)
    # Each field has a colon, so a field that was overwritten takes at least one with it.
    escaped = text.replace(b"\\\\", b"").lower().count(b"\\u003a") if b"\\u003" in text else 0
    if text.count(b":") + escaped != msgspec.json.encode(value).count(b":"):
        raise ValueError("It has a field twice")
    return value


def write(value: Any) -> bytes:
    """The canonical form of a value from `read`. A `Raw` within it must be canonical already."""
    text = _encode_sorted(value)
    # RFC 8785 sorts by UTF-16 units, where astral characters come before U+E000 to U+FFFF.
    unsure_of_order = not text.isascii() and _ASTRAL.search(text) and _ABOVE_SURROGATES.search(text)
    if unsure_of_order or _HUGE in text.translate(_DIGITS_AS_ZERO):
        return msgspec.json.encode(_settled(value))
    return text


def _settled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _settled(value[key]) for key in sorted(value, key=lambda key: key.encode("utf-16-be"))}
    if isinstance(value, list):
        return [_settled(each) for each in value]
    return _number(value) if isinstance(value, int) and abs(value) > _SAFE else value
