"""Whether a reply keeps a bound: calculated odds as they are, and simulated ones by their interval."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from regelverk.cases.bounds import LIMITS, Answer, holds, in_words, limits_of, picks, single_value
from regelverk.cases.model import Bound
from regelverk.core.limits import RUNS
from regelverk.core.refusal import pointer_to
from regelverk.simulation.interval import runs_to_tell, wilson
from regelverk.simulation.model import SimulationReply


class Remark(NamedTuple):
    text: str
    fails: bool = True


class Chance(msgspec.Struct):
    value: Answer
    probability: float


def on_odds(bound: Bound, reply: Any) -> Iterator[Remark]:
    name = bound.field or bound.mean or ""
    expectation = f"{pointer_to('odds', name)}: expected {in_words(bound)}"
    try:
        chances = msgspec.convert(reply["odds"][name], list[Chance])
    except (KeyError, TypeError, msgspec.ValidationError):
        yield Remark(f"{expectation}, got no such odds")
        return
    if bound.mean:
        actual = math.fsum(each.value * each.probability for each in chances if isinstance(each.value, int))
    else:
        actual = math.fsum(each.probability for each in chances if picks(bound, each.value))
    if not holds(bound, actual):
        yield Remark(f"{expectation}, got {actual:.10g}")


def on_runs(bound: Bound, reply: SimulationReply) -> Iterator[Remark]:
    if bound.mean:
        ids = [str(id) for id in single_value(bound)]
        means = getattr(reply.mean, bound.mean)
        mean = means.get(*ids, math.nan) if ids else means
        if not holds(bound, mean):
            yield Remark(f"{pointer_to('mean', bound.mean, *ids)}: expected {in_words(bound)}, got {mean:.10g}")
        return
    assert bound.field is not None
    picked = [each for each in getattr(reply.odds, bound.field) if picks(bound, each.value)]
    count, runs = min(sum(each.count for each in picked), reply.runs), reply.runs
    share, (low, high) = count / runs, wilson(count, runs)
    found = f"{pointer_to('odds', bound.field)}: expected {in_words(bound)}, got {share:.3g} ({low:.3g} to {high:.3g})"
    if count:
        found += f", first in run {min(each.example for each in picked if each.count)}"
    undecided = {}
    for name, limit in limits_of(bound).items():
        ends_kept = {LIMITS[name](end, limit) for end in ([share] if limit in (0, 1) else [low, high])}
        if ends_kept == {False}:
            yield Remark(found)
            return
        if False in ends_kept:
            undecided[name] = limit
    if undecided:
        yield Remark(f"{found}. Undecided: {_to_settle(share, undecided)}.", fails=not bound.allow_undecided)


def _to_settle(share: float, limits: dict[str, float]) -> str:
    """One broken limit settles a bound, and else all must be kept."""
    needed = {name: runs_to_tell(share, limit) for name, limit in limits.items()}
    broken = [needed[name] for name, limit in limits.items() if not LIMITS[name](share, limit)]
    runs = min(broken) if broken else max(needed.values())
    if runs > RUNS:
        return "it is too near the limit for more runs to settle"
    step = 10 ** max(0, int(math.log10(runs)) - 1)
    return f"about {(int(runs // step) + 1) * step:,} runs would settle it"
