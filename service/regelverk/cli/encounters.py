"""An encounter's file: which game it is of, and the variants of it that `--vary` asks for."""

import json
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import product
from typing import Any, NamedTuple, get_args, get_type_hints

import msgspec
from msgspec import Struct

from regelverk.cli.files import as_body
from regelverk.cli.terminal import Unusable
from regelverk.core.refusal import Refusal, quoted
from regelverk.engine.registry import SIMULATION_ENDPOINTS

GAMES = {route.split("/")[2]: route for route in SIMULATION_ENDPOINTS}

_RANGE = re.compile(r"(-?[0-9]{1,9})\.\.(-?[0-9]{1,9})")
_VARIANTS = 1_000


def game_of(encounter: dict[str, Any]) -> str:
    """The game that knows most of the combatants' fields, so that a misspelt one is refused by the right game."""
    fits = {game: _fit(route, encounter) for game, route in GAMES.items()}
    best = [game for game, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1 and fits[best[0]][0]:
        raise Unusable(f"The combatants could be of {' or '.join(best)}. Say which, with --game.")
    return best[0]


def opening_of(encounter: dict[str, Any]) -> dict[str, Any]:
    """The request that opens an encounter's fight, with the dice of its simulation's first run."""
    rng = {field: encounter[field] for field in ("seed", "index") if field in encounter}
    opening = {field: each for field, each in encounter.items() if field not in ("runs", *rng)}
    return opening if not rng else {"rng": rng} | opening


def _fit(route: str, encounter: dict[str, Any]) -> tuple[bool, int]:
    """Whether the game's schema takes the combatants, and how many of their fields it knows."""
    endpoint, combatants = SIMULATION_ENDPOINTS[route], encounter.get("combatants")
    known = _known(combatants, endpoint.operation.referee.combatant_type)
    try:
        endpoint.simulation_decoder.decode(as_body({"combatants": combatants}))
    except Refusal:
        return False, known
    return True, known


def _known(value: Any, annotation: Any) -> int:
    if isinstance(value, list):
        return sum(_known(each, annotation) for each in value)
    if not isinstance(value, dict):
        return 0
    if not (isinstance(annotation, type) and issubclass(annotation, Struct)):
        return max((_known(value, each) for each in get_args(annotation)), default=0)
    fields = get_type_hints(annotation)
    return sum(1 + _known(each, fields[name]) for name, each in value.items() if name in fields)


class Variant(NamedTuple):
    values: dict[str, Any]
    """By pointer, as it was typed."""
    request: dict[str, Any]


def variants(encounter: dict[str, Any], varied: Sequence[str]) -> Iterator[Variant]:
    """Each combination of the values of `POINTER=V1,V2,...`. With nothing varied, that is the encounter itself."""
    choices = dict(map(_choice, varied))
    if len(choices) < len(varied):
        raise Unusable("--vary names a pointer twice. Give it once, with all its values.")
    for number, values in enumerate(product(*choices.values())):
        if number == _VARIANTS:
            raise Unusable(f"--vary makes more than {_VARIANTS:,} variants.")
        variant = Variant(dict(zip(choices, values, strict=True)), deepcopy(encounter))
        for pointer, value in variant.values.items():
            _put(variant.request, pointer, deepcopy(value))
        yield variant


def _choice(text: str) -> tuple[str, Sequence[Any]]:
    pointer, _, listed = (part.strip() for part in text.partition("="))
    values = _values(listed) if listed else []
    if not pointer.strip("/") or not values:
        raise Unusable(f"--vary takes a pointer and values, such as /combatants/1/count=3,4,5, not {quoted(text)}.")
    return "/" + pointer.removeprefix("/"), values


def _values(listed: str) -> Sequence[Any]:
    if ends := _RANGE.fullmatch(listed):
        return range(int(ends[1]), int(ends[2]) + 1)[: _VARIANTS + 1]
    values = _json_or_text(f"[{listed}]")
    return values if isinstance(values, list) else [_json_or_text(each.strip()) for each in listed.split(",")]


def _json_or_text(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return text


def _put(holder: Any, pointer: str, value: Any) -> None:
    """Fields that were left at their defaults are added on the way."""
    *path, last = (part.replace("~1", "/").replace("~0", "~") for part in pointer.split("/")[1:])
    for part in path:
        key = _key(holder, part, pointer)
        if isinstance(holder, dict) and holder.get(key) is None:
            holder[key] = {}
        holder = holder[key]
    holder[_key(holder, last, pointer)] = value


def _key(holder: Any, part: str, pointer: str) -> Any:
    if isinstance(holder, dict):
        return part
    if not isinstance(holder, list):
        raise Unusable(f"--vary {pointer}: {quoted(part)} would be inside {quoted(json.dumps(holder))}.")
    ids = {each["id"]: n for n, each in enumerate(holder) if isinstance(each, dict) and isinstance(each.get("id"), str)}
    positions = ids | {str(position): position for position in range(len(holder))}
    if part not in positions:
        raise Unusable(
            f"--vary {pointer}: The list has no {quoted(part)}. It has: {', '.join(positions) or 'nothing'}."
        )
    return positions[part]
