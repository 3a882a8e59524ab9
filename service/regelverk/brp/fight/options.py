"""The moves that a decision offers, and their labels. The referee's `plan` sifts out what is not legal."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from regelverk.brp.catalog import BARE_HANDS
from regelverk.brp.combat.ammunition import MOST_BURSTS
from regelverk.brp.combat.stunts import EXTRA_DAMAGE
from regelverk.brp.combat.to_hit import hard_to_hit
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
    BrpParryReaction,
    BrpPickUpAction,
    BrpPowerAction,
    BrpReloadAction,
    BrpRemedyAction,
    BrpShedAcidAction,
    BrpSkillAction,
    BrpStandUpAction,
    BrpTakeCoverAction,
    BrpTreatAction,
)
from regelverk.brp.fight.arena import BrpArena
from regelverk.brp.fight.attacking import attack_of_action, with_ambush
from regelverk.brp.fight.exchange import waiting_exchange
from regelverk.brp.fight.fighter import Fighter
from regelverk.brp.fight.movement import flight_roller
from regelverk.brp.fight.parrying import parries_of
from regelverk.brp.fight.recovering import remedies
from regelverk.brp.fight.turn import may_attack
from regelverk.brp.fight.weighing import power_action
from regelverk.brp.mechanics.attack import BrpUseDeed
from regelverk.brp.powers.uses import BASE_GAME, usable_things
from regelverk.brp.recovery.remedies import remedy_roller
from regelverk.brp.rolls.roller import Roller
from regelverk.brp.skills.uses import BrpSkillGoal
from regelverk.core.voice import Said, said
from regelverk.fight.events import Move, ids_in
from regelverk.fight.places import fields_for

_USUAL_COVER = (3, 6)
_FEW_ATTACKS = 200
"""With more pairs of target and weapon than this, the numbers of bursts are not listed."""
_PLAIN_LABELS: dict[type[Move], str] = {
    BrpGetUpAction: "brp.fight.turn:label_get_up",
    BrpShedAcidAction: "brp.fight.turn:label_shed_acid",
    BrpBreakFreeAction: "brp.fight.break_free:label",
    BrpAimAction: "brp.fight.aim:label",
    BrpStandUpAction: "brp.fight.prone:label",
    BrpNoReaction: "brp.fight.parry_cost:label_none",
}


def for_turn(arena: BrpArena, me: Fighter) -> Iterator[Move]:
    sheet, id = me.character, me.id
    others = [each for each in arena.combatants if each is not me and not (each.fled or each.is_dead())]
    others = [each for each in others if not each.hides_from(me)]
    enemies = sorted((each for each in others if each.side != me.side), key=Fighter.is_down)
    for enemy in enemies if may_attack(arena, me) else ():
        yield from _attacks(me, enemy.id, len(enemies) * len(sheet.weapons) <= _FEW_ATTACKS)
    yield from _powers(me, enemies, [each for each in others if each.side == me.side])
    for other in others:
        if other.side == me.side and (other.is_down() or other.character.critical_injuries):
            yield from (BrpHealAction(actor=id, target=other.id), BrpTreatAction(actor=id, target=other.id))
    yield from (
        action(actor=id) for action in (BrpGetUpAction, BrpShedAcidAction, BrpBreakFreeAction, BrpStandUpAction)
    )
    yield from remedies(me, [each for each in others if each.side == me.side])
    for position, weapon in enumerate(sheet.weapons):
        yield BrpPickUpAction(actor=id, weapon=position)
        if weapon.figures.ranged:
            yield BrpReloadAction(actor=id, weapon=position)
    yield BrpAimAction(actor=id)
    yield from _moves(arena, me, others)
    yield from (BrpTakeCoverAction(actor=id, cover=cover) for cover in _USUAL_COVER)
    yield BrpSkillAction(actor=id, skill="sneak", goal=BrpSkillGoal.SNEAK_ATTACK)
    if sheet.skill_value("measure_enemy"):
        yield BrpSkillAction(actor=id, skill="measure_enemy")
    if sheet.skill_value("intimidate"):
        yield from (
            BrpSkillAction(actor=id, skill="intimidate", target=each.id) for each in enemies if not each.is_down()
        )
    yield BrpFleeAction(actor=id)


def _attacks(me: Fighter, target: str, each_count: bool) -> Iterator[Move]:
    weapons = me.character.weapons
    for position, weapon in enumerate(weapons):
        for bursts in range(MOST_BURSTS + 1 if weapon.figures.automatic and each_count else 1):
            yield BrpAttackAction(actor=me.id, target=target, weapon=position, bursts=bursts)
    if not any(weapon.figures.unarmed for weapon in weapons):
        yield BrpAttackAction(actor=me.id, target=target)
    yield from (
        BrpAttackAction(actor=me.id, target=target, routine=each.title) for each in me.character.having("routine")
    )
    if me.character.dog:
        yield BrpAttackAction(actor=me.id, target=target, dog=True)


def _powers(me: Fighter, enemies: list[Fighter], allies: list[Fighter]) -> Iterator[Move]:
    powers = {(power.kind or "", power.title): power for power in reversed(usable_things(me.character))}
    for _, power in sorted(powers.items()):
        for use in (
            [use for use in power.mechanics.uses if use.id != BASE_GAME.id] if power.mechanics.given else [BASE_GAME]
        ):
            if use.does is BrpUseDeed.REMOVED or not (
                use.takes_manoeuvre or (use.takes_action and not me.action_spent)
            ):
                continue
            if use.area or not use.most_targets:
                yield power_action(me, power, use, None)
            else:
                targets = allies if use.is_friendly else enemies
                yield from (power_action(me, power, use, each) for each in targets)


def _moves(arena: BrpArena, me: Fighter, others: list[Fighter]) -> Iterator[Move]:
    if me.where is None:
        return
    for other in others:
        if other.side != me.side or other.is_down():
            yield BrpMoveAction(actor=me.id, toward=other.id)
    if enemies := [each for each in others if each.side != me.side and not each.is_down()]:
        yield BrpMoveAction(actor=me.id, away_from=min(enemies, key=lambda each: arena.distance(me, each) or 0).id)
    for place in dict.fromkeys(each.lies_at for each in me.character.weapons if each.lies_at is not None):
        yield BrpMoveAction(actor=me.id, **fields_for(place))


def for_reaction(arena: BrpArena, me: Fighter) -> Iterator[Move]:
    yield from (reaction for reaction, _ in parries_of(arena, me, waiting_exchange(arena)))
    yield BrpNoReaction(actor=me.id)


def for_choice(arena: BrpArena, me: Fighter) -> Iterator[Move]:
    """One or two different things, with what is left of a perfect hit's stunts as extra damage."""
    choice = waiting_exchange(arena).open
    assert choice is not None
    offer = choice.offer
    once = [each for each in offer.options if each not in offer.repeatable]
    for count in range(min(offer.most, 2) + 1):
        for chosen in combinations(once, count):
            yield BrpChoice(actor=me.id, choices=chosen + offer.repeatable * (offer.most - count))


def label_of(arena: BrpArena, me: Fighter, move: Move) -> Said:
    other = next((arena.by_id[id] for field, id in ids_in(move) if field != "/actor"), None)
    word = partial(said, target=other and arena.name(other))
    match move:
        case BrpAttackAction():
            attack = attack_of_action(arena, me, with_ambush(me, move), arena.fight.aimed)
            return _attack_label(arena, me, move, _percent(attack.means.roller(attack)))
        case BrpPowerAction():
            key = "brp.fight.turn:label_power_on" if other else "brp.fight.turn:label_power"
            return word(key, power=move.power, use=move.use)
        case BrpSkillAction():
            return word("brp.fight.turn:label_skill_on" if other else "brp.fight.turn:label_skill", skill=move.skill)
        case BrpHealAction() | BrpTreatAction():
            return word(
                "brp.fight.reach:label_heal" if isinstance(move, BrpHealAction) else "brp.fight.reach:label_treat"
            )
        case BrpRemedyAction():
            effect, roller = remedy_roller((other or me).character, me.character if other else None, move.effect)
            key = "brp.remedy:label_other" if other else "brp.remedy:label"
            return word(key, effect=effect.id, skill=roller.chance.skill, chance=_percent(roller))
        case BrpFleeAction():
            return word("brp.fight.flee:label", chance=_percent(flight_roller(arena, me, move)))
        case BrpMoveAction():
            key = "brp.fight.move:label_toward" if move.toward else "brp.fight.move:label_away"
            return word(key if other else "brp.fight.move:label_to", position=move.destination or move.to)
        case BrpTakeCoverAction():
            return word("brp.fight.cover:label", cover=move.cover)
        case BrpReloadAction() | BrpPickUpAction():
            key = "brp.reload:label" if isinstance(move, BrpReloadAction) else "brp.fight.dropped:label"
            return word(key, weapon=_weapon(me, move.weapon))
        case BrpParryReaction() | BrpChoice():
            return _label_out_of_turn(arena, me, move)
    return word(_PLAIN_LABELS[type(move)])


def discreet_label_of(arena: BrpArena, me: Fighter, move: Move) -> Said | None:
    """Without the chance, for an attack on someone whose powers change it."""
    if not isinstance(move, BrpAttackAction):
        return None
    attack = attack_of_action(arena, me, with_ambush(me, move), arena.fight.aimed)
    arms = attack.means.threat
    if arms is None or not hard_to_hit(attack.target.character, arms, None, attack.circumstances()):
        return None
    return _attack_label(arena, me, move, None)


def _attack_label(arena: BrpArena, me: Fighter, move: BrpAttackAction, chance: int | None) -> Said:
    if move.routine:
        whole, discreet = "brp.routine:label", "brp.routine:label_seen"
    elif move.dog:
        whole, discreet = "brp.fight.turn:label_dog", "brp.fight.turn:label_dog_seen"
    elif move.bursts:
        whole, discreet = "brp.fight.turn:label_bursts", "brp.fight.turn:label_bursts_seen"
    else:
        whole, discreet = "brp.fight.turn:label_attack", "brp.fight.turn:label_attack_seen"
    target, weapon = arena.name(arena.by_id[move.target]), move.routine or _weapon(me, move.weapon)
    word = partial(said, target=target, weapon=weapon, bursts=move.bursts)
    return word(discreet) if chance is None else word(whole, chance=chance)


def _label_out_of_turn(arena: BrpArena, me: Fighter, move: BrpParryReaction | BrpChoice) -> Said:
    if isinstance(move, BrpChoice):
        dice = move.choices.count(EXTRA_DAMAGE)
        choices = [each for each in move.choices if each is not EXTRA_DAMAGE]
        if choices:
            return said("brp.stunts:label", choices=choices, dice=dice or None)
        return said("brp.stunts:label_extra" if dice else "brp.stunts:label_none", dice=dice)
    chance = max(0, min(100, dict(parries_of(arena, me, waiting_exchange(arena)))[move]))
    if move.power or move.using:
        return said("brp.fight.parry_cost:label_power", power=move.power or move.using, chance=chance)
    return said("brp.fight.parry_cost:label", weapon=_weapon(me, move.weapon), chance=chance)


def _weapon(me: Fighter, position: int | None) -> str:
    return BARE_HANDS.id if position is None else me.character.weapons[position].title


def _percent(roller: Roller | None) -> int:
    return max(0, min(100, roller.chance.target)) if roller else 100
