"""Whom a power is used on, and what comes of it for them."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from regelverk.brp.combat.parry import BrpParryResult, Parry
from regelverk.brp.damage.harm import BrpHarm
from regelverk.brp.damage.rot import BrpRotHarm
from regelverk.brp.percentile.chance import Modifier
from regelverk.brp.percentile.d100 import BrpWinner
from regelverk.brp.rolls.attempt import BrpCheckResult
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpOngoing
from regelverk.brp.vocabulary import BrpSituation
from regelverk.core.model import Id, Number, Reply


class Victim(Struct):
    character: BrpCharacter
    distance: int | None = None
    cover: int = 0
    willing: bool = False
    parry: Parry | None = None
    modifiers: Sequence[Modifier] = ()
    situations: Collection[BrpSituation] = ()
    dice: int | None = None
    """The D6s of damage or of hit points to move."""
    weapon: int | None = None
    shake_it_off: bool = True
    at: str = ""


class BrpPowerOutcome(Reply, frozen=True, kw_only=True):
    """What came of a power for one target."""

    affected: bool = False
    """Whether the power took effect on this target, even if armour then stopped the damage."""
    skipped: Id | None = None
    """The rule by which the target was passed over."""
    check: BrpCheckResult | None = None
    """The user's roll against this target."""
    defender_check: BrpCheckResult | None = None
    """The target's own roll."""
    winner: BrpWinner | None = None
    """Who won an opposed roll (motståndsslag). The user is the `attacker`."""
    harm: BrpHarm | None = None
    """What damage did."""
    rot: BrpRotHarm | None = None
    """What rot did."""
    ongoing: BrpOngoing | None = None
    """The lasting effect that the power gave."""
    hit_points: Number = 0
    """The change in hit points."""
    parry: BrpParryResult | None = None
    """How a parry went, and what it was used for."""
