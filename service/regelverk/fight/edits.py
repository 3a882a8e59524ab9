"""Saying what the game master's `edit` changed."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from regelverk.core.message import key_of_term
from regelverk.fight.arena import C
from regelverk.fight.referee import Referee

_SHEETS = ("character", "machine")
_FREE_TEXT = ("notes", "ref")
_COMINGS_AND_GOINGS = {
    "hidden": {True: "fight.edit:hides", False: "fight.edit:shows"},
    "fled": {True: "fight.edit:takes_out", False: "fight.edit:brings_back"},
}


def tell_of_edit(referee: Referee[Any, C], before: C, after: C) -> None:
    say, name = referee.table.say, referee.name(after)
    found = _changes(referee.written(before), referee.written(after))
    changes = [each for each in found if each[0] not in referee.bookkeeping]
    for field, old, new in changes:
        term, was, now = _term(referee, field), _shown(referee, old), _shown(referee, new)
        if field in _COMINGS_AND_GOINGS:
            say(_COMINGS_AND_GOINGS[field][bool(new)], name=name)
        elif field in _FREE_TEXT or was is None or now is None or was == now:
            say("fight.edit", name=name, field=term)
        else:
            say("fight.edit:value", name=name, field=term, before=was, after=now)
    if not changes:
        say("fight.edit:nothing", name=name)


def _changes(before: Struct, after: Struct) -> Iterator[tuple[str, object, object]]:
    """A sheet's fields are told one by one."""
    for field, new in asdict(after).items():
        old = getattr(before, field)
        if field in _SHEETS and old is not None and new is not None:
            yield from _changes(old, new)
        elif old != new:
            yield field, old, new


def _shown(referee: Referee[Any, C], value: object) -> str | list[str] | None:
    """The things in a list are named. Of any other value with parts, it is only told that it has changed."""
    match value:
        case None | ():
            return _term(referee, "none")
        case bool():
            return _term(referee, "yes" if value else "no")
        case StrEnum():
            return _term(referee, value)
        case int() | str():
            return str(value)
        case [StrEnum(), *_]:
            return [_term(referee, str(each)) for each in value]
        case [Struct(), *_]:
            return [getattr(each, "name", None) or _term(referee, getattr(each, "id", "")) for each in value]
    return None


def _term(referee: Referee[Any, C], id: str) -> str:
    """One that has no term is told as it is."""
    terms = referee.table.voice.wording.terms
    return next(
        (key_of_term(each, id) for each in ("fight.term", *referee.term_groups) if id in terms.get(each, ())), id
    )
