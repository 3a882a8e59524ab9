"""Reading JSON files as people save them."""

import json
import math
import os
import re
import sys
from bisect import bisect
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from regelverk.cli.terminal import Unusable
from regelverk.core.names import nearest
from regelverk.core.refusal import pointer_to, quoted

NESTING = 200
"""Well above what the service takes, so that a case can hold a request that is refused for its depth."""

_LINK = "$file"
_LINKS = 100_000
"""A few files that each name the next many times would otherwise fill the memory."""

_LINE_END = re.compile(r"\r\n?")
_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{},:]|[^\s\[\]{},:"]+')
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_NUMBER = re.compile(r"-?(?:[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|Infinity)|NaN")
_HINTS = [
    (re.compile(r"```"), "Take away the Markdown fence"),
    (re.compile(r"/[/*]|#"), "JSON has no comments"),
    (re.compile(r"['‘’“”„]"), 'Text goes between straight double quotes (")'),
    (re.compile(r"[\u00a0\u200b\u202f\ufeff]"), "An invisible character stands here; delete it"),
    (re.compile(r"[−–]"), "A minus is written as a plain hyphen (-)"),
    (re.compile(r"True|False|None"), "JSON spells them true, false and null"),
]


def read_json(path_or_dash: str | os.PathLike[str]) -> Any:
    """The value in a file, or in standard input for `-`. Anything but JSON raises `Unusable`, with the line."""
    return JsonFile(path_or_dash).value


def json_files(path: str) -> list[str]:
    """The .json files at any depth of a folder, or else the path itself."""
    if path in ("", "-") or not Path(path).is_dir():
        return [path]
    files = sorted(str(each) for each in Path(path).rglob("*") if each.suffix.lower() == ".json" and each.is_file())
    if not files:
        raise Unusable(f"{path}: The folder holds no .json file.")
    return files


def as_body(value: Any) -> bytes:
    """A value as it is sent: compact, so that the way it was saved does not count against a size limit."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


class JsonFile:
    """A file in UTF-8, UTF-16 or UTF-32, with or without a BOM, with any line ends."""

    def __init__(self, path_or_dash: str | os.PathLike[str]) -> None:
        path = os.fspath(path_or_dash)
        self.name = "standard input" if path == "-" else path
        try:
            data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        except OSError as error:
            raise Unusable(f"{self.name}: Cannot be read: {error.strerror}.") from None
        self._text = self._decoded(data)
        self.value = self._parsed()

    def lines(self, *pointers: str) -> list[int]:
        """The line that each JSON Pointer leads to, or else that of the nearest value around it."""
        starts = {pointer_to(*path): offset for path, offset, _ in self._values()}
        breaks = [found.start() for found in re.finditer("\n", self._text)]
        lines = []
        for pointer in pointers:
            while pointer not in starts:
                pointer = pointer.rpartition("/")[0]
            lines.append(bisect(breaks, starts[pointer]) + 1)
        return lines

    def error(self, pointer: str, message: str) -> Unusable:
        return Unusable(f"{self.name}, line {self.lines(pointer)[0]}: {message}")

    def _error_at(self, offset: int, message: str) -> Unusable:
        line, column = self._text.count("\n", 0, offset) + 1, offset - self._text.rfind("\n", 0, offset)
        return Unusable(f"{self.name}, line {line}, column {column}: {message}")

    def _decoded(self, data: bytes) -> str:
        encoding = json.detect_encoding(data)
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(error.encoding, "replace")
            line = _LINE_END.sub("\n", before).count("\n") + 1
            message = f"The text is not valid {encoding.upper().removesuffix('-SIG')}. Save the file as UTF-8."
            raise Unusable(f"{self.name}, line {line}: {message}") from None
        # Older Windows tools end a file with Ctrl-Z, and each pass through PowerShell can add a BOM.
        return _LINE_END.sub("\n", text.lstrip("\ufeff").removesuffix("\x1a"))

    def _parsed(self) -> Any:
        if not self._text.strip():
            raise self._error_at(0, "It is empty, and JSON was expected.")
        try:
            value = json.loads(self._text, object_pairs_hook=_unique, parse_float=_finite, parse_constant=_finite)
            if _depth(value) <= NESTING:
                json.dumps(value, ensure_ascii=False).encode()
                return value
        except json.JSONDecodeError as error:
            raise self._error_at(error.pos, f"Not JSON. {self._hint(error)}.") from None
        except (ValueError, RecursionError):
            pass
        raise next(self._faults())

    def _hint(self, error: json.JSONDecodeError) -> str:
        before, after = self._text[: error.pos].rstrip(), self._text[error.pos :].strip()
        if not after:
            return "It ends too early"
        if "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
            return "No comma may follow the last item"
        if error.msg == "Extra data" and after[0] in "[{":
            return "A second value begins here, and a file holds only one"
        hints = (hint for pattern, hint in _HINTS if pattern.match(after))
        return next(hints, error.msg.removesuffix(" at").removesuffix(" starting"))

    def _faults(self) -> Iterator[Unusable]:
        """What Python's parser lets through, or stops at without saying where."""
        seen = set()
        for path, offset, token in self._values():
            if len(path) >= NESTING:
                yield self._error_at(offset, f"It is nested deeper than {NESTING} levels.")
            if path in seen:
                yield self._error_at(offset, f"The field {quoted(str(path[-1]))} is given twice. Keep one.")
            seen.add(path)
            texts = [*map(str, path[-1:]), json.loads(token) if token.startswith('"') else ""]
            if any(map(_SURROGATE.search, texts)):
                yield self._error_at(offset, "A \\u escape here is only half of a character.")
            if (number := _NUMBER.match(token)) and not math.isfinite(float(number[0])):
                yield self._error_at(offset, f"{quoted(token)} is not a number that JSON can hold.")
        yield self._error_at(0, "Not JSON.")

    def _values(self) -> Iterator[tuple[tuple[str | int, ...], int, str]]:
        """The path, offset and first token of every value."""
        path: list[str | int] = []
        previous = ""
        for found in _TOKEN.finditer(self._text):
            token = found[0]
            if token in ("]", "}"):
                path.pop()
            elif token == "," and isinstance(path[-1], int):
                path[-1] += 1
            elif previous in ("{", ",") and isinstance(path[-1], str):
                path[-1] = json.loads(token)
            elif token not in (",", ":"):
                yield tuple(path), found.start(), token
                if token in ("[", "{"):
                    path.append(0 if token == "[" else "")
            previous = token


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


class Document:
    """A file's JSON, in which `{"$file": "monsters/ghoul.json"}` stands for that file's."""

    def __init__(self, path_or_dash: str | os.PathLike[str]) -> None:
        first = JsonFile(path_or_dash)
        self.name = first.name
        self.linked: dict[Path, JsonFile] = {}
        """The files that were named, by their real paths."""
        self._sources = {"": first}
        """By pointer into `value`: the file whose JSON stands there."""
        self.value = self._expanded(first.value, "", "", {Path(path_or_dash).resolve(): first})

    def places(self, *pointers: str) -> list[Place]:
        """Where each JSON Pointer into `value` is written."""
        asked: dict[JsonFile, dict[str, str]] = {}
        for pointer in pointers:
            root = pointer
            while root not in self._sources:
                root = root.rpartition("/")[0]
            asked.setdefault(self._sources[root], {})[pointer] = pointer.removeprefix(root)
        found = {
            pointer: Place(file.name, line)
            for file, inner in asked.items()
            for pointer, line in zip(inner, file.lines(*inner.values()), strict=True)
        }
        return [found[pointer] for pointer in pointers]

    def error(self, pointer: str, message: str) -> Unusable:
        return Unusable(f"{self.places(pointer)[0]}: {message}")

    def _expanded(self, value: Any, root: str, inner: str, chain: dict[Path, JsonFile]) -> Any:
        """`value` stands at `inner` in the last file of the `chain`, and that file at `root`."""
        if not isinstance(value, dict | list):
            return value
        if root.count("/") + inner.count("/") + len(chain) > NESTING:
            raise self.error(root + inner, f"With the files that lead here, it is nested deeper than {NESTING} levels.")
        if isinstance(value, list):
            return [self._expanded(each, root, f"{inner}/{position}", chain) for position, each in enumerate(value)]
        if _LINK not in value:
            return {key: self._expanded(each, root, inner + pointer_to(key), chain) for key, each in value.items()}
        try:
            path, file = self._follow(value, chain)
        except _BadLink as bad:
            raise [*chain.values()][-1].error(f"{inner}/{_LINK}", str(bad)) from None
        self._sources[root + inner] = file
        return self._expanded(file.value, root + inner, "", chain | {path: file})

    def _follow(self, link: dict[str, Any], chain: dict[Path, JsonFile]) -> tuple[Path, JsonFile]:
        if other := next((key for key in link if key != _LINK), None):
            raise _BadLink(f"{_LINK} stands for a whole file, so {quoted(other)} cannot stand beside it.")
        if not isinstance(link[_LINK], str) or not link[_LINK].strip():
            raise _BadLink(f'{_LINK} must be a path, such as "monsters/ghoul.json".')
        if len(self._sources) > _LINKS:
            raise _BadLink(f"{_LINK} has been followed {_LINKS:,} times, which is the limit.")
        folder = Path([*chain.values()][-1].name).parent
        # Written on Windows, it must still work in CI.
        name = folder / link[_LINK].strip().replace("\\", "/")
        if not os.path.isfile(name):  # noqa: PTH113  Path.is_file raises for a name that is too long.
            raise _BadLink(_missing(name))
        path = name.resolve()
        if path in chain:
            cycle = [file.name for file in chain.values()][[*chain].index(path) :]
            raise _BadLink(f"These files name each other in a cycle: {' -> '.join([*cycle, cycle[0]])}.")
        if path not in self.linked:
            self.linked[path] = JsonFile(path if name.is_absolute() or path.name == "-" else os.path.relpath(path))
        return path, self.linked[path]


class _BadLink(Exception):
    pass


def _missing(path: Path) -> str:
    try:
        beside = [each.name for each in path.parent.iterdir() if each.is_file()]
    except (OSError, ValueError):
        beside = []
    near = "".join(f" Did you mean {each}?" for each in nearest(path.name, beside, most=1))
    return f"There is no file {os.path.normpath(path)}. A path counts from the folder of the file that names it.{near}"


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError
    return fields


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError
    return number


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level:
        depth += 1
        lists = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [item for items in lists for item in items]
    return depth
