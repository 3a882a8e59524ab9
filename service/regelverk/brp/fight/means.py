"""The ways in which a combatant can hurt an enemy, each with its average damage.

Most powers have no range of their own, and count as reaching to short range.
"""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.combat.ammunition import FEWEST_ROUNDS
from regelverk.brp.combat.arms import DOG, FISTS, SHORT_RANGE, Arms, arms_of, dice_of, hard_to_hit
from regelverk.brp.fight.actions import BrpAttackAction, BrpPickUpAction, BrpPowerAction, BrpReloadAction
from regelverk.brp.fight.attacking import DOGS_REACH
from regelverk.brp.fight.power_use import activation_of_action
from regelverk.brp.fight.state import Arena, BrpFighter
from regelverk.brp.fight.weapons import rounds_in, state_of
from regelverk.brp.powers.uses import Does, Needs, PowerUse, uses_of
from regelverk.brp.rolls.roller import sheet_roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.core.dice import Sum, d, sum_of
from regelverk.core.refusal import NotAllowed, Refusal
from regelverk.fight.events import Action


class Means(Struct):
    """A way to hurt the chosen enemy."""

    damage: float
    """On average, once it is within reach."""
    action: BrpAttackAction | BrpPowerAction
    reach: int
    shot: bool = False
    first: Action | None = None
    """The manoeuvre that the weapon needs before it can be used."""


def has_one_good_weapon(me: BrpFighter, target: BrpFighter, gap: int) -> bool:
    """Many have only a melee weapon and their fists. Both take the same skill, so no chances need be weighed."""
    sheet = me.character
    if len(sheet.weapons) != 1 or sheet.mutations or sheet.animal_powers or sheet.talents or sheet.dog:
        return False
    weapon = sheet.weapons[0]
    return not weapon.ranged and gap <= weapon.range and _beats_fists(weapon.damage, target.character.protection())


@lru_cache(maxsize=1_024)
def _beats_fists(damage: str, protection: int) -> bool:
    return _average(100, dice_of(damage), protection) >= _average(100, FISTS.damage, protection)


def means_against(arena: Arena, me: BrpFighter, target: BrpFighter, gap: int) -> Iterator[Means]:
    sheet = me.character
    holds = arena.held_by(me) is not None
    arena.weighed += len(sheet.weapons) + 1
    for position in (*range(len(sheet.weapons)), None):
        arms = arms_of(sheet, position, "")
        if not (holds and arms.held) and (means := _weapon(me, target, arms, gap)):
            yield means
    if sheet.dog and sheet.dog.hit_points and (chance := sheet.skill_value("sic_a_dog")):
        damage = _average(chance, DOG.damage, target.character.protection())
        yield Means(damage, BrpAttackAction(actor=me.id, target=target.id, dog=True), DOGS_REACH)
    powers = dict.fromkeys((kind, power.id) for kind, power in sheet.listed_powers()) if me.tactics.powers else ()
    for kind, power in powers:
        for use in uses_of(kind, power).values():
            if use.is_attack and not use.spends_rot and (means := _power(arena, me, target, power, use, gap)):
                yield means


def _weapon(me: BrpFighter, target: BrpFighter, arms: Arms, gap: int) -> Means | None:
    position, bursts = arms.position, 0
    first: Action | None = None
    modifiers = hard_to_hit(target.character, arms, None if me.position is None else min(gap, arms.reach))
    try:
        chance = sheet_roller(me.character, arms.skill, "", modifiers, tool=arms.tool(me.character, "")).chance.target
    except NotAllowed:
        return None
    if position is not None and arms.weapon:
        rounds = rounds_in(me, position)
        if me.weapon_states and state_of(me, position).dropped:
            first = BrpPickUpAction(actor=me.id, weapon=position)
        elif rounds == 0:
            first = BrpReloadAction(actor=me.id, weapon=position)
        if arms.ranged and arms.weapon.automatic and (rounds is None or rounds >= FEWEST_ROUNDS):
            bursts = me.tactics.bursts
    dice = sum_of(arms.damage.notation.plus(1)) if bursts else arms.damage
    damage = _average(chance, dice, target.character.protection() + target.cover * arms.ranged) * (bursts or 1)
    action = BrpAttackAction(actor=me.id, target=target.id, weapon=position, bursts=bursts)
    return Means(damage, action, arms.reach, arms.ranged, first)


def _power(arena: Arena, me: BrpFighter, target: BrpFighter, power: str, use: PowerUse, gap: int) -> Means | None:
    reach = 0 if use.needs is Needs.TOUCH else use.radius or SHORT_RANGE
    action = power_action(me, power, use, target)
    arena.weighed += 5 + (len(arena.combatants) if use.fills_area else 0)
    try:
        used, ids = activation_of_action(arena, me, replace(action, distance=min(gap, reach)), False)
        used.check()
    except Refusal:
        return None
    struck = [arena.by_id[id] for id in ids]
    if any(each.side == me.side for each in struck):
        return None
    chance = used.roller(used.targets[0]).chance.target if used.is_rolled else 100
    if use.needs is Needs.MIND:  # Where both succeed, the higher roll wins.
        resists = min(100, target.character.skill_value("sense_emotion") or 0)
        chance -= min(chance, resists) * (2 * resists - min(chance, resists)) // 200
    stopped = use.bypass is None and not use.moves_life
    dice = (
        arms_of(target.character, action.weapon, "").damage
        if use.does is Does.SELF_HARM
        else d(6, used.targets[0].dice or 0)
    )
    damage = sum(_average(chance, dice, each.character.protection() * stopped) for each in struck if not each.is_down())
    return Means(damage, action, reach, use.needs is Needs.SHOOT)


def power_action(me: BrpFighter, power: str, use: PowerUse, target: BrpFighter | None) -> BrpPowerAction:
    aimed_at = target.id if target and not use.fills_area else None
    weapon = _worst_weapon(target.character) if target and use.does is Does.SELF_HARM else None
    dice = 2 if use.moves_life else None
    return BrpPowerAction(actor=me.id, power=power, use=use.id, target=aimed_at, weapon=weapon, dice=dice)


def _worst_weapon(puppet: BrpCharacter) -> int | None:
    return max((None, *range(len(puppet.weapons))), key=lambda position: arms_of(puppet, position, "").damage.mean)


def _average(chance: int, dice: Sum, protection: int) -> float:
    """A little for any damage at all, since a perfect hit gets through more."""
    return max(0, min(100, chance)) / 100 * (_past(dice, protection) + dice.mean / 1_000)


@lru_cache(maxsize=1_024)
def _past(dice: Sum, protection: int) -> float:
    if dice.work() > 1_000:
        return max(0, dice.mean - protection)
    return sum(chance * max(0, total - protection) for total, chance in dice.readings().items())
