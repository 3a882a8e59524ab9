"""How a combatant plays by default. What is yielded need not be legal: the first that is, is taken."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.combat.ammunition import FEWEST_ROUNDS
from regelverk.brp.combat.arms import DOG, Arms, arms_of, hard_to_hit
from regelverk.brp.combat.attack import Attack
from regelverk.brp.fight.actions import (
    BrpAimAction,
    BrpAttackAction,
    BrpBreakFreeAction,
    BrpChoice,
    BrpFleeAction,
    BrpGetUpAction,
    BrpHealAction,
    BrpMoveAction,
    BrpNoReaction,
    BrpPickUpAction,
    BrpPowerAction,
    BrpReloadAction,
    BrpShedAcidAction,
    BrpStandUpAction,
    BrpTreatAction,
)
from regelverk.brp.fight.attacking import DOGS_REACH, usual_wishes
from regelverk.brp.fight.exchange import parries_of, usual_parry_effects, wants_to_parry
from regelverk.brp.fight.power_use import activation_of_action
from regelverk.brp.fight.state import Arena, BrpFighter
from regelverk.brp.fight.weapons import rounds_in, state_of
from regelverk.brp.powers.uses import Does, Needs, PowerUse, uses_of
from regelverk.brp.recovery.each_round import burns
from regelverk.brp.rolls.roller import sheet_roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.effects import pace_of
from regelverk.core.dice import Sum, d, sum_of
from regelverk.core.refusal import NotAllowed, Refusal
from regelverk.fight.events import Action, Move
from regelverk.fight.referee import distance
from regelverk.fight.targeting import targets_of, wants_to_flee

_POWERS_REACH = 30
"""Most powers have no range of their own, and are not used by default from further than short range."""


class Means(Struct):
    """A way to hurt the chosen enemy."""

    damage: float
    """On average, once it is within reach."""
    action: BrpAttackAction | BrpPowerAction
    reach: int
    shot: bool = False
    first: Action | None = None
    """The manoeuvre that the weapon needs before it can be used."""


def in_turn(arena: Arena, me: BrpFighter) -> Iterator[Move]:
    sheet, id = me.character, me.id
    if me.is_down() or me.held_by:
        yield BrpGetUpAction(actor=id) if me.is_down() else BrpBreakFreeAction(actor=id)
        return
    if sheet.ongoing and burns(sheet) and sheet.skill_value("move"):
        yield BrpShedAcidAction(actor=id)
    if me.prone:
        yield BrpStandUpAction(actor=id)
    enemies = targets_of(arena, me)
    if wants_to_flee(arena, me) and pace_of(sheet):
        yield from _flight(arena, me, enemies)
        return
    if me.tactics.help:
        yield from _help(arena, me)
    if me.action_spent and me.position is None and not (me.weapon_states or sheet.mutations or _has_gun(sheet)):
        return
    if target := arena.held_by(me) or _second_target(arena, me) or next(iter(enemies), None):
        yield from _against(arena, me, target)


def _has_gun(sheet: BrpCharacter) -> bool:
    return any(weapon.ranged for weapon in sheet.weapons)


def _flight(arena: Arena, me: BrpFighter, enemies: list[BrpFighter]) -> Iterator[Move]:
    """Getting some metres away first makes the roll easier."""
    if enemies and me.position is not None and not arena.fight.manoeuvre_spent:
        yield BrpMoveAction(actor=me.id, away_from=min(enemies, key=lambda each: distance(me, each) or 0).id)
    yield BrpFleeAction(actor=me.id)


def _help(arena: Arena, me: BrpFighter) -> Iterator[Move]:
    for ally in arena.combatants:
        if ally.side == me.side and ally.is_down() and not ally.is_dead() and me.character.skill_value("heal"):
            yield BrpTreatAction(actor=me.id, target=ally.id)
            yield BrpHealAction(actor=me.id, target=ally.id)


def _second_target(arena: Arena, me: BrpFighter) -> BrpFighter | None:
    first = arena.by_id.get(arena.fight.attacked or "")
    return first if first and first.side != me.side and not (first.fled or first.is_down()) else None


def _against(arena: Arena, me: BrpFighter, target: BrpFighter) -> Iterator[Move]:
    """The best means that can strike in this turn, after one manoeuvre at most. Else what brings the best nearer."""
    gap, spare = distance(me, target) or 0, not arena.fight.manoeuvre_spent
    means = sorted(_means(arena, me, target, gap), key=lambda each: -each.damage)
    if me.tactics.weapon is not None:
        means.sort(key=lambda each: isinstance(each.action, BrpPowerAction) or each.action.weapon != me.tactics.weapon)
    closing = BrpMoveAction(actor=me.id, toward=target.id)
    for each in means:
        if each.first is None and gap <= each.reach:
            if each.shot and spare and not me.character.has_mutation("extreme_reflexes"):
                yield BrpAimAction(actor=me.id)
            yield each.action
        elif spare and not me.action_spent:
            if each.first and gap <= each.reach:
                yield each.first
            elif each.first is None and gap - each.reach <= pace_of(me.character):
                yield closing
    for each in means:
        if each.first:
            yield each.first
        elif gap > each.reach:
            yield closing
        else:
            return


def _means(arena: Arena, me: BrpFighter, target: BrpFighter, gap: int) -> Iterator[Means]:
    sheet = me.character
    for position in (*range(len(sheet.weapons)), None):
        if means := _weapon(me, target, arms_of(sheet, position, ""), gap):
            yield means
    if sheet.dog and sheet.dog.hit_points and (chance := sheet.skill_value("sic_a_dog")):
        damage = _average(chance, DOG.damage, target.character.protection())
        yield Means(damage, BrpAttackAction(actor=me.id, target=target.id, dog=True), DOGS_REACH)
    for kind, power in sheet.listed_powers() if me.tactics.powers else ():
        for use in uses_of(kind, power.id).values():
            if use.does in (Does.DAMAGE, Does.TAKE_LIFE) and (means := _power(arena, me, target, power.id, use, gap)):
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
    reach = 0 if use.needs is Needs.TOUCH else use.radius or _POWERS_REACH
    action = power_action(me, power, use, target)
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
    dice = d(6, used.targets[0].dice or 0)
    damage = sum(_average(chance, dice, each.character.protection() * stopped) for each in struck if not each.is_down())
    return Means(damage, action, reach, use.needs is Needs.SHOOT)


def power_action(me: BrpFighter, power: str, use: PowerUse, target: BrpFighter | None) -> BrpPowerAction:
    aimed_at = target.id if target and not use.fills_area else None
    return BrpPowerAction(actor=me.id, power=power, use=use.id, target=aimed_at, dice=2 if use.moves_life else None)


def _average(chance: int, dice: Sum, protection: int) -> float:
    """A little for any damage at all, since a perfect hit gets through more."""
    return max(0, min(100, chance)) * (_past(dice, protection) + dice.mean / 1_000)


@lru_cache(maxsize=1_024)
def _past(dice: Sum, protection: int) -> float:
    if dice.work() > 1_000:
        return max(0, dice.mean - protection)
    return sum(chance * max(0, total - protection) for total, chance in dice.readings().items())


def in_reaction(arena: Arena, me: BrpFighter) -> Iterator[Move]:
    if wants_to_parry(me) and (parries := parries_of(arena, me)):
        yield max(parries, key=lambda each: each[1])[0]
    yield BrpNoReaction(actor=me.id)


def in_choice(arena: Arena, me: BrpFighter) -> Iterator[Move]:
    live = arena.live
    assert live is not None
    assert live.open is not None
    if isinstance(live, Attack) and live.open.attempt.success:
        yield BrpChoice(actor=me.id, choices=usual_wishes(me, live.arms).among(live.open.offer) or ())
    else:
        yield BrpChoice(actor=me.id, choices=live.open.offer.first_of(usual_parry_effects(me)))
