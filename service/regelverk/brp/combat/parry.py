"""Parrying an attack or a touch (pp. 176-177, 180)."""

from enum import StrEnum
from itertools import compress

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.combat.arms import DOG, Arms, arms_of
from regelverk.brp.combat.stunts import COUNTERATTACK, DISARM, MISS, Choices, Chosen, CombatOffer
from regelverk.brp.damage.dog import hurt_dog
from regelverk.brp.damage.harm import BrpHarm, hurt
from regelverk.brp.percentile.chance import PARRY, Modified
from regelverk.brp.percentile.d100 import DEFENDER, BrpWinner
from regelverk.brp.purposes import DEFENDING
from regelverk.brp.rolls.attempt import Attempt, BrpCheckResult
from regelverk.brp.rolls.mishaps import Power
from regelverk.brp.rolls.offer import Offer
from regelverk.brp.rolls.roller import Roller, sheet_roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.vocabulary import MUTATION, Position
from regelverk.core.dice import d
from regelverk.core.model import Reply, State
from regelverk.core.refusal import NotAllowed, Refusal
from regelverk.core.table import Table


class BrpParryPower(StrEnum):
    """A mutation to parry with: `extreme_reflexes` against any shot, `human_magnet` against bullets and metal."""

    EXTREME_REFLEXES = "extreme_reflexes"
    HUMAN_MAGNET = "human_magnet"


class BrpParry(Modified, State, frozen=True, kw_only=True):
    """A parry (parering), which makes the attack an opposed roll. `{}` parries with bare hands."""

    weapon: Position | None = None
    """The melee weapon to parry with, by its position on the defender's sheet."""
    power: BrpParryPower | None = None
    """The mutation to parry with. Left out against a shot, it is whichever of the two the defender can use."""
    choices: Choices = ()
    """What a won parry is used for, best first: `miss`, `disarm`, `counterattack`. With none, the attack misses."""


class BrpParryResult(Reply, frozen=True, kw_only=True):
    """How a parry (parering) went. It costs the defender an action."""

    check: BrpCheckResult | None
    """The defender's roll. Null if it was made in an earlier request."""
    power: BrpParryPower | None
    """The mutation that was used."""
    winner: BrpWinner
    """Who won the opposed roll. If an ally succeeds, the attack lands whoever did."""
    choices: Choices = ()
    """What a won parry was used for. With `disarm` the weapon stays on the sheet, but is out of the attacker's hand."""
    counterattack: BrpHarm | None = None
    """What a counterattack (motattack) did to the attacker."""


_REFLEXES, _HUMAN_MAGNET = BrpParryPower
_MAGNET = Arms(d(6, 2), "human_magnet")
_EFFECTS = (MISS, DISARM, COUNTERATTACK)


class Parry(Struct, frozen=True):
    orders: BrpParry
    """With its `power` filled in."""
    guard: Arms
    """What it is made with."""
    against: Arms
    ask: bool
    at: str

    def roller(self, defender: BrpCharacter, sheet_at: str) -> Roller:
        """Refuses a parry that the defender, as it is now, cannot make."""
        orders, backlash = self.orders, _MAGNET.damage if self.guard is _MAGNET else None
        self.require_power(defender)
        return sheet_roller(
            defender,
            self.guard.skill,
            sheet_at,
            orders.modifiers,
            orders.situations,
            tool=self.guard.tool(defender, sheet_at),
            power=Power(MUTATION, orders.power.value, backlash) if orders.power else None,
            side=DEFENDING,
            occasion=PARRY,
        )

    def require_power(self, defender: BrpCharacter) -> None:
        if self.orders.power and not defender.has_mutation(self.orders.power):
            detail = f"The defender lacks {self.orders.power}, or cannot use it now. Leave out power."
            raise NotAllowed("brp.parry_power", detail, f"{self.at}/power")

    def tell(self, table: Table) -> None:
        table.say("brp.parry_power" if self.orders.power else "brp.parry", power=self.orders.power)

    def offer(self, attempt: Attempt, distance: int | None) -> CombatOffer | None:
        """What a won parry may be used for."""
        if attempt.success or attempt.winner is not DEFENDER or attempt.defender is None:
            return None
        threatens = attempt.own.check.success
        within_reach = (
            not self.against.ranged or self.guard is _MAGNET or (distance is not None and distance <= self.guard.reach)
        )
        possible = (threatens, within_reach and self.against.held, within_reach)
        options = tuple(compress(_EFFECTS, possible))
        most = min(2 if attempt.defender.check.grade else 1, len(options))
        return Offer("brp.parry", options, most, int(threatens)) if options else None

    def wished(self, offer: CombatOffer) -> Chosen | None:
        """None if the defender is to be asked."""
        if self.ask and not self.orders.choices and offer.options != (MISS,):
            return None
        return offer.first_of(self.orders.choices) or (MISS,) * offer.fewest

    def take_effect(
        self, table: Table, attacker: BrpCharacter, attempt: Attempt, chosen: Chosen
    ) -> tuple[BrpCharacter, BrpHarm | None, bool]:
        """For a won parry. Gives the attacker, what a counterattack did, and whether the attack lands all the same."""
        lands = attempt.own.check.success and MISS not in chosen
        if attempt.own.check.success:
            table.say("brp.parry_lands" if lands else "brp.parry:miss")
        else:
            table.say("brp.parry_lands:failed")
        if DISARM in chosen:
            table.say("brp.parry:disarm")
        if COUNTERATTACK not in chosen:
            return attacker, None, lands
        table.say("brp.parry:counterattack")
        damage = self.guard.roll_damage(table, "counterattack")
        if self.against is DOG:
            return *hurt_dog(table, attacker, max(0, damage), 0), lands
        attacker, harm = hurt(table, attacker, damage)
        return self.guard.poison(table, attacker, harm), harm, lands

    def report(self, attempt: Attempt, chosen: Chosen, counterattack: BrpHarm | None) -> BrpParryResult:
        assert attempt.defender is not None
        assert attempt.winner is not None
        check, power = attempt.defender.fresh_check, self.orders.power
        return BrpParryResult(
            check=check, power=power, winner=attempt.winner, choices=chosen, counterattack=counterattack
        )


def parry_of(defender: BrpCharacter, orders: BrpParry, against: Arms, at: str, ask: bool = False) -> Parry:
    """Refuses a parry that is wrong whatever state the defender is in."""
    power = orders.power
    if power is None and against.ranged:
        power = next((each for each in BrpParryPower if defender.has_mutation(each)), None)
        if power is None:
            detail = "A shot can only be parried with Extreme Reflexes or Human Magnet. Leave out the parry."
            raise NotAllowed("brp.parry_power", detail, at)
    if power is _REFLEXES and not against.ranged:
        detail = "Extreme Reflexes is for parrying shots. Leave out power to parry in melee."
        raise NotAllowed("brp.parry_power", detail, f"{at}/power")
    if power is _HUMAN_MAGNET:
        if not against.held or (against.listed and against.listed.ranged and not against.listed.firearm):
            detail = "Human Magnet parries only bullets and metal melee weapons. Parry in another way, or not at all."
            raise NotAllowed("brp.parry_power", detail, f"{at}/power")
        if orders.weapon is not None:
            detail = "Human Magnet parries without a weapon. Leave out the weapon."
            raise Refusal("conflicting_fields", detail, f"{at}/weapon")
    guard = _MAGNET if power is _HUMAN_MAGNET else arms_of(defender, orders.weapon, f"{at}/weapon")
    if guard.ranged:
        detail = "A ranged weapon cannot parry. Pick a melee weapon, or leave it out to use bare hands."
        raise NotAllowed("brp.parry_means", detail, f"{at}/weapon")
    Offer("brp.parry", _EFFECTS, len(_EFFECTS)).check_each(orders.choices, f"{at}/choices", "brp.choice_once")
    return Parry(replace(orders, power=power), guard, against, ask, at)
