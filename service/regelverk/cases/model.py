"""The case file's format, and the project's own cases."""

from functools import cache
from importlib import resources
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType

from regelverk.core.model import Id, Number, Request, Text

Value = bool | Number | Id
Limit = Annotated[float, Meta(ge=-(10**12), le=10**12)]


class Bound(Request, frozen=True, kw_only=True, omit_defaults=True):
    """Limits on how likely it is that a `field` has a value, or on a `mean`.

    With `field`, pick the values in one way: by `value`, by `values`, or by `min_value` and `max_value`. An impossible
    value has the probability 0.
    """

    field: Id | None = None
    """A field of the reply's `odds`, such as `dead`."""
    mean: Id | None = None
    """Instead of `field`: a field of the odds that is a number, or one of a simulation's `mean`."""
    value: Value | UnsetType | None = UNSET
    """The value, such as `true`, `3` or `"fumble"`, or null for a draw. With a `mean` for each id, the id."""
    values: Annotated[list[Value | None], Meta(min_length=1)] | None = None
    """Any of these values."""
    min_value: Number | None = None
    """Of a number: this value or more."""
    max_value: Number | None = None
    """Of a number: this value or less."""
    below: Limit | None = None
    """The probability, or the mean, must be less than this. 5% is 0.05."""
    at_most: Limit | None = None
    """It must be this or less. 0 means impossible."""
    above: Limit | None = None
    """It must be more than this. 0 means possible."""
    at_least: Limit | None = None
    """It must be this or more."""
    allow_undecided: bool = False
    """In a simulation: pass also when the runs are too few to tell."""


class Case(Request, frozen=True, kw_only=True, omit_defaults=True):
    """A request, and what its reply must contain."""

    name: Text
    """What the case shows."""
    example: Id | None = None
    """In Regelverk's own cases: the name that the request has as an example in the OpenAPI document."""
    route: Id
    """Where to post it, such as `/brp/check`."""
    request: Any
    """The body."""
    status: Annotated[int, Meta(ge=100, le=599)] = 200
    """The status that the reply must have."""
    expect: dict[str, Any] = msgspec.field(default_factory=dict)
    """What the reply must contain. Objects may hold more fields, lists must be as long, fractions match to 1e-9."""
    bounds: list[Bound] = msgspec.field(default_factory=list)
    """For an `/odds/...` or `/simulate/...` route: limits that probabilities and means must keep within."""


class CaseFile(Request, frozen=True, omit_defaults=True):
    """Cases for `regelverk check`."""

    cases: Annotated[list[Case], Meta(min_length=1)]
    """The cases, run in order."""
    schema: Text | None = msgspec.field(default=None, name="$schema")
    """Where an editor finds this schema. `regelverk check` does not read it."""


@cache
def own_cases() -> tuple[Case, ...]:
    files = sorted((resources.files("regelverk.cases") / "data").iterdir(), key=lambda file: file.name)
    return tuple(case for file in files for case in msgspec.json.decode(file.read_bytes(), type=CaseFile).cases)
