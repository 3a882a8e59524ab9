"""The chance of a roll: a skill value, with all that a sheet and the circumstances add to it (pp. 172-181)."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import Any

from msgspec import Struct, field

from regelverk.brp.percentile.d100 import BrpWinner
from regelverk.brp.purposes import DEFENDING, HELPING
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpOngoing
from regelverk.brp.sheet.ongoing import MEASURED_ENEMY, REBEL, SNEAK_ATTACK, SPORE_CLOUD
from regelverk.brp.vocabulary import (
    ANIMAL_POWER,
    MUTATION,
    PERCENT_PER_STEP,
    BaseSteps,
    BrpPowerKind,
    BrpSituation,
    PercentModifier,
    Situations,
)
from regelverk.core.table import Table

_WHO = {DEFENDING: "defender", HELPING: "ally"}
_MOST_MODIFIERS_TOLD = 20


class Occasion(Enum):
    """Why a roll is made, which decides what helps it."""

    ACTION = auto()
    ATTACK = auto()
    """With a power's own skill. One with Fight or Shoot counts as an attack anyway."""
    PARRY = auto()
    """An action, but no attack."""
    REACTION = auto()
    """No action: enduring, resisting or noticing something."""


ACTION, ATTACK, PARRY, REACTION = Occasion


class Modifier(Struct, frozen=True, gc=False):
    percent: int
    key: str
    """The message that tells of it. It gets `percent`, besides `values`."""
    values: Mapping[str, object] = field(default_factory=dict)


def asked_modifiers(modifier: int, base_modifier: int) -> list[Modifier]:
    """A request's own `modifier` and `base_modifier`."""
    modifiers = [Modifier(modifier, "brp.modifier")] if modifier else []
    if base_modifier:
        modifiers.append(Modifier(base_modifier * PERCENT_PER_STEP, "brp.base_modifier", {"steps": base_modifier}))
    return modifiers


class Modified(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    modifier: PercentModifier = 0
    """A modifier (modifikation) to the roll, in percent."""
    base_modifier: BaseSteps = 0
    """A modifier in the base game's steps, worth 10% each."""
    situations: Situations = ()
    """Circumstances in which a power helps the roll."""

    @property
    def modifiers(self) -> list[Modifier]:
        return asked_modifiers(self.modifier, self.base_modifier)

    def circumstances(self) -> dict[str, Any]:
        """These fields, for another type that has them."""
        return {field: getattr(self, field) for field in Modified.__struct_fields__}


# pp. 176-179
_POWER_BONUSES = (
    (MUTATION, "four_armed", 10, ("move",), (BrpSituation.CLIMBING,)),
    (MUTATION, "frog_legs", 10, ("move",), (BrpSituation.FLEEING,)),
    (MUTATION, "luminescence", 10, ("move",), (BrpSituation.FLEEING,)),
    (MUTATION, "sprinter", 20, ("move",), (BrpSituation.OUTRUNNING,)),
    (ANIMAL_POWER, "amphibian", 20, ("fight", "sneak"), (BrpSituation.UNDERWATER,)),
    (ANIMAL_POWER, "flight_response", 20, ("move",), (BrpSituation.FLEEING,)),
    (ANIMAL_POWER, "burrower", 20, ("move",), (BrpSituation.DIGGABLE_GROUND,)),
    (ANIMAL_POWER, "hunting_instincts", 10, ("fight", "shoot"), (BrpSituation.QUARRY,)),
    (ANIMAL_POWER, "small", 10, ("move", "sneak"), (BrpSituation.SIZE_HELPS,)),
    (ANIMAL_POWER, "silent", 20, ("sneak",), (BrpSituation.SILENCE_HELPS,)),
    (ANIMAL_POWER, "furry", 20, ("endure",), (BrpSituation.COLD,)),
    (ANIMAL_POWER, "tail", 20, ("move",), (BrpSituation.CLIMBING, BrpSituation.ACROBATICS)),
)
# The mutations that a roll uses through an ongoing effect.
_LASTING_HELP = {"camouflaged": "reptilian", SPORE_CLOUD: "spores"}


class Chance(Struct, frozen=True, gc=False):
    value: int
    modifiers: Sequence[Modifier]
    target: int
    side: str
    skill: str | None = None
    before: BrpCharacter | None = None
    after: BrpCharacter | None = None
    """The sheet, less the bonuses that this roll uses up."""
    power: tuple[BrpPowerKind, str] | None = None
    """The first power that helps."""
    occasion: Occasion = ACTION

    def tell(self, table: Table, opposing: BrpWinner | None = None) -> None:
        """`opposing` is its side in an opposed roll, by which the later steps call it."""
        if not table.listens:
            return
        sheet, skill, value, told = self.before, self.skill, self.value, self.modifiers
        who = opposing or _WHO.get(self.side)
        if sheet and sheet.name:
            key = "brp.skill:opposed" if opposing else "brp.skill:named"
            table.say(key, name=sheet.name, side=opposing, skill=skill, value=value)
        elif sheet:
            table.say("brp.skill:unnamed" if who else "brp.skill", who=who, skill=skill, value=value)
        elif who:
            table.say("brp.skill.bare_value", who=who, value=value)
        elif told:
            told = [each for each in told if each.key != "brp.modifier"]  # The sum tells of it.
        else:
            table.say("brp.target:plain", target=value)
        if sheet and self.occasion is REACTION and sheet.effect(REBEL):
            table.say("brp.no_action")
        if len(told) > _MOST_MODIFIERS_TOLD:  # One request can make a hundred rolls.
            table.say("brp.target:many", count=len(told), percent=self.target - value)
        else:
            for modifier in told:
                table.say(modifier.key, percent=modifier.percent, **modifier.values)
        if self.modifiers:
            table.say("brp.target", skill=value, modifier=self.target - value, target=self.target)


def bare_chance(value: int, modifiers: Sequence[Modifier], side: str) -> Chance:
    return Chance(value, modifiers, _modified(value, modifiers), side)


def _modified(value: int, modifiers: Sequence[Modifier]) -> int:
    for modifier in modifiers:
        value += modifier.percent
    return value


def chance_of(
    character: BrpCharacter,
    skill: str,
    side: str,
    modifiers: Sequence[Modifier] = (),
    situations: Collection[BrpSituation] = (),
    occasion: Occasion = ACTION,
) -> Chance:
    if skill == "shake_it_off" or (skill == "endure" and BrpSituation.COLD in situations):
        occasion = REACTION
    own, powers, after = [], [], character
    for injury in character.injuries():
        if skill in injury.modifiers:
            own.append(Modifier(injury.modifiers[skill], "brp.injury_modifier", {"injury": injury.id}))
    for effect in character.ongoing:
        if _applies(effect, skill, occasion, situations):
            own += [Modifier(effect.modifier, "brp.ongoing_modifier", {"effect": effect.id})] if effect.modifier else []
            after = after.without_first(effect) if effect.once else after
            if (mutation := _LASTING_HELP.get(effect.id)) and character.has_mutation(mutation):
                powers.append((MUTATION, mutation))
    if occasion is PARRY:
        situations = set(situations) - {BrpSituation.QUARRY}  # It is for attacks.
    for kind, power, percent, skills, helped in _POWER_BONUSES if situations else ():
        if skill in skills and not set(helped).isdisjoint(situations) and character.can_use(kind, power):
            own.append(Modifier(percent, "brp.power_bonus", {"power": power}))
            powers.append((kind, power))
    own += modifiers
    value = character.skill_value(skill) or 0
    power_used = powers[0] if powers else None
    return Chance(value, own, _modified(value, own), side, skill, character, after, power_used, occasion)


def _applies(effect: BrpOngoing, skill: str, occasion: Occasion, situations: Collection[BrpSituation]) -> bool:
    if effect.id in (SNEAK_ATTACK, MEASURED_ENEMY) and occasion is not ACTION:
        return occasion is ATTACK
    if effect.id == SPORE_CLOUD and BrpSituation.FLEEING not in situations:
        return False
    if occasion is REACTION and effect.id == REBEL:
        return False
    return not effect.skills or skill in effect.skills
