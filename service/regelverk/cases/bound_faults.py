"""Bounds that make no sense. A misspelt value would otherwise pass as an impossible one."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, Literal, NamedTuple

import msgspec

from regelverk.cases.bounds import LIMITS, as_json, is_ranged, limits_of, single_value
from regelverk.cases.model import Bound, Case
from regelverk.core.model import Id
from regelverk.core.refusal import Refusal, quoted
from regelverk.engine.registry import ODDS_ENDPOINTS
from regelverk.engine.simulating import checked
from regelverk.fight.state import Round
from regelverk.simulation.counts import MEANS_BY_ID, OF_IDS, OF_SIDES, PLAIN_MEANS

PROBABILITY = "A probability is a number from 0 to 1: 5% is 0.05."

Faults = Iterator[tuple[str, str]]
"""Each field of a bound that is at fault, and why."""


class Field(NamedTuple):
    type: Any
    several: bool = False


class Offer(NamedTuple):
    """What a case's reply will have to set bounds on."""

    route: str
    fields: Mapping[str, Field]
    means: Mapping[str, Any]
    """The type of the id that each takes, or None if it takes none."""


def offer_of(case: Case) -> Offer:
    if endpoint := ODDS_ENDPOINTS.get(case.route):
        questions = endpoint.operation.odds
        numbers = [each.name for each in questions if isinstance(_info(each.type), msgspec.inspect.IntType)]
        fields = {each.name: Field(each.type, each.several) for each in questions}
        return Offer(case.route, fields, dict.fromkeys(numbers))
    ids: Any = Id
    sides: Any = Id
    # A request that is refused fails when it is run, with the reason.
    with suppress(Refusal):
        counts = checked(case.route, json.dumps(case.request).encode()).no_runs()
        ids, sides = Literal[tuple(counts.ids)], Literal[tuple(counts.sides)]
    fields = {"winner": Field(sides | None), "rounds": Field(Round)}
    fields |= dict.fromkeys(OF_IDS, Field(ids, several=True)) | dict.fromkeys(OF_SIDES, Field(sides, several=True))
    return Offer(case.route, fields, dict.fromkeys(PLAIN_MEANS) | dict.fromkeys(MEANS_BY_ID, ids))


def faults(bound: Bound, offer: Offer) -> Faults:
    if bound.field is not None and bound.mean is None:
        yield from _of_a_probability(bound, bound.field, offer)
    elif bound.mean is not None and bound.field is None:
        yield from _of_a_mean(bound, bound.mean, offer)
    else:
        yield "field", "A bound has either a field, for a probability, or a mean."
    if not limits_of(bound):
        yield "field", f"A bound needs a limit: one of {', '.join(LIMITS)}."


def _of_a_probability(bound: Bound, name: str, offer: Offer) -> Faults:
    if name not in offer.fields:
        yield "field", f"{offer.route} has no odds for {quoted(name)}. It has: {', '.join(offer.fields)}."
        return
    field = offer.fields[name]
    if len(single_value(bound)) + (bound.values is not None) + is_ranged(bound) != 1:
        yield "field", "A bound picks its values in one way: by value, by values, or by min_value and max_value."
    if field.several and (is_ranged(bound) or len(bound.values or ()) > 1):
        yield "field", f"Several {name} can hold at once, so their odds do not add up. Give each its own bound."
    if bound.min_value is not None and bound.max_value is not None and bound.min_value > bound.max_value:
        yield "min_value", "No value is in the range: min_value is above max_value."
    named = [("value", value) for value in single_value(bound)]
    named += [(end, value) for end in ("min_value", "max_value") if (value := getattr(bound, end)) is not None]
    named += [(f"values/{position}", value) for position, value in enumerate(bound.values or ())]
    for place, value in named:
        if not _fits(value, field.type):
            yield place, f"{as_json(value)} is not a value of {name}, which is {_kind(field.type)}."
    for place, limit in limits_of(bound).items():
        if not 0 <= limit <= 1:
            yield place, PROBABILITY


def _of_a_mean(bound: Bound, name: str, offer: Offer) -> Faults:
    if name not in offer.means:
        yield "mean", f"{offer.route} has no mean of {quoted(name)}. It has: {', '.join(offer.means) or 'none'}."
        return
    ids = offer.means[name]
    if bound.values is not None or is_ranged(bound) or (ids is None and single_value(bound)):
        yield "mean", "A mean is taken over all values. Leave out those that the bound picks."
    elif ids is not None and not _fits(bound.value, ids):
        yield "value", f"There is a mean of {name} for each id. Give value, which is {_kind(ids)}."


def _fits(value: object, answer: Any) -> bool:
    try:
        msgspec.convert(value, answer)
    except msgspec.ValidationError:
        return False
    return True


def _info(answer: Any) -> msgspec.inspect.Type:
    info = msgspec.inspect.type_info(answer)
    return info.type if isinstance(info, msgspec.inspect.Metadata) else info


def _kind(answer: Any) -> str:
    if isinstance(answer, type) and issubclass(answer, Enum):
        return "one of " + ", ".join(as_json(member.value) for member in answer)
    return _in_words(_info(answer))


def _in_words(info: msgspec.inspect.Type) -> str:
    match info:
        case msgspec.inspect.UnionType():
            return f"{_in_words(info.types[0])}, or null for a draw"
        case msgspec.inspect.LiteralType():
            return "one of " + ", ".join(map(as_json, info.values))
        case msgspec.inspect.IntType():
            return f"an integer from {info.ge} to {info.le}"
        case msgspec.inspect.BoolType():
            return "true or false"
    return "text"
