"""Writing to a terminal so that text from files and servers stays text."""

import codecs
import json
import os
import re
import sys
from collections.abc import Iterable
from typing import TextIO

import click

# Control characters, line separators, overrides of the writing direction, and what UTF-8 or XML cannot hold.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """One line of plain text: a character that would act instead of show is spelt as a JSON escape."""
    return _NOT_TEXT.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def show(lines: Iterable[str], *, err: bool = False, color: str | None = None) -> None:
    """Print lines. What the stream's encoding lacks is escaped, and `color` is used only in a terminal."""
    encoding = _encoding(sys.stderr if err else sys.stdout)
    for line in lines:
        text = visible(line).encode(encoding, "backslashreplace").decode(encoding)
        click.echo(click.style(text, fg=color) if color and not os.environ.get("NO_COLOR") else text, err=err)


def show_json(text: str) -> None:
    """Print JSON. Where the output is not UTF-8, as in a Windows pipe, it is all ASCII and so survives."""
    if _encoding(sys.stdout) != "utf-8":
        text = re.sub(r"[^\x00-\x7f]+", lambda found: json.dumps(found[0])[1:-1], text)
    click.echo("\n".join(map(visible, text.split("\n"))))


def _encoding(stream: TextIO) -> str:
    """click takes ASCII for a locale that was never set, and writes UTF-8."""
    return codecs.lookup(stream.encoding or "ascii").name.replace("ascii", "utf-8")


class Unusable(click.ClickException):
    """The command could not do its work, as opposed to doing it and finding a fault."""

    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(visible(message))


class Unavailable(Unusable):
    """A server answered 503, as it does when too much is asked of it at once."""
