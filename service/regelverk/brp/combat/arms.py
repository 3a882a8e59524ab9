"""What a character strikes with (pp. 173-181)."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.catalog import WEAPONS, BrpWeaponEntry
from regelverk.brp.damage.dog import DOG_BITE
from regelverk.brp.damage.harm import BrpHarm
from regelverk.brp.percentile.chance import Modifier
from regelverk.brp.rolls.gear import Tool, weapon_tool
from regelverk.brp.rolls.mishaps import Power
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpOngoing, BrpWeapon
from regelverk.brp.sheet.lists import picked
from regelverk.brp.sheet.ongoing import VENOM
from regelverk.brp.vocabulary import ANIMAL_POWER, ROUND
from regelverk.core.dice import Sum, d, sum_of
from regelverk.core.notation import parse
from regelverk.core.table import Table

_SUCKER_PUNCH = d(6, 2)
_HUGE_DAMAGE = 2
_NEAR, SHORT_RANGE = 4, 30
_VENOMOUS = Power(ANIMAL_POWER, "venomous")


class Arms(Struct, frozen=True, gc=False):
    """A weapon, the body or a dog, as one character uses it."""

    damage: Sum
    skill: str = "fight"
    ranged: bool = False
    position: int | None = None
    weapon: BrpWeapon | None = None
    """As it was when it was picked."""
    reach: int = 0
    held: bool = False
    source: str | None = None
    """The power or talent that gives an unarmed attack its damage."""
    power: Power | None = None
    huge: bool = False
    """Whether `damage` includes what Huge adds."""
    venomous: bool = False

    @property
    def listed(self) -> BrpWeaponEntry | None:
        return WEAPONS.by_id.get(self.weapon.id or "") if self.weapon else None

    def tool(self, character: BrpCharacter, at: str) -> Tool | None:
        """Refuses a weapon that the character, whom `at` points to, cannot use now."""
        return None if self.position is None else weapon_tool(character, self.position, f"{at}/weapons/{self.position}")

    def roll_damage(self, table: Table, purpose: str) -> int:
        damage = table.read(purpose, self.damage)
        if self.source:
            table.say("brp.unarmed_damage", source=self.source)
        if self.huge:
            table.say("brp.huge_damage", bonus=_HUGE_DAMAGE)
        table.say("brp.weapon_damage", dice=self.damage.text, damage=damage)
        return damage

    def poison(self, table: Table, victim: BrpCharacter, harm: BrpHarm) -> BrpCharacter:
        if not self.venomous or not harm.damage or victim.dead:
            return victim
        table.say("brp.venomous_bite")
        return victim.with_effect(BrpOngoing(id=VENOM, seconds_left=ROUND), stacks=True)


@lru_cache(maxsize=256)
def dice_of(damage: str) -> Sum:
    return sum_of(parse(damage, ""))


FISTS = Arms(dice_of(WEAPONS.by_id["unarmed"].damage))
DOG = Arms(DOG_BITE, "sic_a_dog")


def arms_of(character: BrpCharacter, position: int | None, at: str, use_power: bool = True) -> Arms:
    arms = FISTS
    if position is not None:
        weapon = picked(character.weapons, position, "weapon", at)
        skill = "shoot" if weapon.ranged else "fight"
        arms = Arms(
            dice_of(weapon.damage), skill, bool(weapon.ranged), position, weapon, weapon.range, weapon.is_held()
        )
    if arms.weapon is None or arms.weapon.id == "unarmed":
        arms = _best_unarmed(character, arms, use_power)
    if arms.ranged or not character.animal_powers:
        return arms
    if character.has_animal_power("huge"):
        arms = replace(arms, damage=sum_of(arms.damage.notation.plus(modifier=_HUGE_DAMAGE)), huge=True)
    if use_power and not arms.held and character.has_animal_power(_VENOMOUS.id):
        arms = replace(arms, venomous=True, power=arms.power or _VENOMOUS)
    return arms


def _best_unarmed(character: BrpCharacter, best: Arms, use_power: bool) -> Arms:
    """Of equal damages the first counts, so a talent goes before a power that could backfire."""
    if character.has_talent("sucker_punch") and _SUCKER_PUNCH.mean > best.damage.mean:
        best = replace(best, damage=_SUCKER_PUNCH, source="sucker_punch")
    for kind, entry in character.listed_powers() if use_power else ():
        if entry.melee_damage and character.can_use(kind, entry.id):
            damage = dice_of(entry.melee_damage)
            if damage.mean > best.damage.mean:
                best = replace(best, damage=damage, source=entry.id, power=Power(kind, entry.id, damage))
    return best


def hard_to_hit(victim: BrpCharacter, arms: Arms, distance: int | None) -> list[Modifier]:
    """For range and for being Small."""
    modifiers = []
    if arms.ranged and distance == 0:
        modifiers.append(Modifier(-30, "brp.range_modifier:arms_length"))
    elif arms.ranged and distance and distance > _NEAR:
        modifiers.append(
            Modifier(-10 if distance <= SHORT_RANGE else -20, "brp.range_modifier", {"distance": distance})
        )
    if victim.has_animal_power("small"):
        modifiers.append(Modifier(-10, "brp.small_target"))
    return modifiers
