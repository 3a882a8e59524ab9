"""The shape in which Foundry VTT stores a roll."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from regelverk.core import limits
from regelverk.core.model import Count, Id, Number, Reply, Text


class FoundryOptions(Reply, frozen=True):
    """Foundry's options for a roll or a term."""

    flavor: Id | UnsetType = UNSET
    """On dice: the roll's purpose."""


class FoundryResult(Reply, frozen=True, omit_defaults=True):
    """One die in Foundry's form. What does not apply is left out, since Foundry reads a null as a value."""

    result: Count
    """The face."""
    active: bool
    """Whether it counts."""
    discarded: bool = False
    """True for a dropped die."""
    exploded: bool = False
    """True for a 10 that added a die."""
    success: bool | UnsetType = UNSET
    """In a count: whether it shows the face looked for."""
    count: Count | UnsetType = UNSET
    """In a count: what it adds to the total."""


class FoundryTerm(Reply, frozen=True, tag_field="class"):
    options: FoundryOptions
    """The term's options."""
    evaluated: bool
    """Always true."""


class FoundryDie(FoundryTerm, frozen=True, tag="Die"):
    """Dice of one size."""

    number: Count
    """How many were called for."""
    faces: Count
    """How many sides each has."""
    modifiers: Annotated[list[Id], Meta(max_length=8)]
    """Foundry's modifiers, such as `x10` and `kh2`."""
    results: Annotated[list[FoundryResult], Meta(max_length=limits.DICE)]
    """The dice."""


class FoundryOperator(FoundryTerm, frozen=True, tag="OperatorTerm"):
    """An operator between two terms."""

    operator: Id
    """`+`, `-` or `*`."""


class FoundryNumber(FoundryTerm, frozen=True, tag="NumericTerm"):
    """A constant."""

    number: Number
    """Its value."""


class FoundryRoll(FoundryTerm, frozen=True, tag="Roll"):
    """A roll as Foundry VTT's `Roll.fromData` takes it."""

    dice: Annotated[list[FoundryDie], Meta(max_length=0)]
    """Always empty: Foundry finds the dice in `terms`."""
    formula: Text
    """This throw in Foundry's notation. It describes the dice as they fell, and is not the game's rule."""
    total: Number
    """The roll's value, negative if it is subtracted."""
    terms: Annotated[list[FoundryDie | FoundryOperator | FoundryNumber], Meta(max_length=2 * limits.NOTATION_DICE + 1)]
    """The dice, operators and constants."""
