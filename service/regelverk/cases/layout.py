"""Lays a case file out for reading. `python -m regelverk.cases.layout FILE ...` rewrites files so."""

import json
import sys
from pathlib import Path
from typing import Any

_WIDTH = 120
_INDENT = "  "


def laid_out(value: Any, indent: str = "", label: str = "") -> str:
    """On one line if that fits, and else with each member on lines of its own."""
    line = indent + label + json.dumps(value, ensure_ascii=False)
    if len(line) < _WIDTH or not value or not isinstance(value, dict | list):
        return line
    inner = indent + _INDENT
    if isinstance(value, dict):
        members = [laid_out(each, inner, f"{json.dumps(key, ensure_ascii=False)}: ") for key, each in value.items()]
    else:
        members = [laid_out(each, inner) for each in value]
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return "\n".join([indent + label + opening, ",\n".join(members), indent + closing])


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        path.write_text(laid_out(json.loads(path.read_bytes())) + "\n", "utf-8")
