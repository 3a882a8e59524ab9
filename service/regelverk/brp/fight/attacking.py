"""An attack in a fight: whom it may go at, and what the fight adds to it (p. 180, and the base game)."""

from typing import TypeVar

from msgspec.structs import replace

from regelverk.brp.combat.arms import DOG, Arms, arms_of
from regelverk.brp.combat.attack import require_shot_to_aim, strikes_of_routine, strikes_with
from regelverk.brp.combat.exchange import Exchange, Target
from regelverk.brp.combat.routine import routine_named
from regelverk.brp.combat.stunts import (
    DAMAGE,
    DROP_ITEM,
    EXTRA_DAMAGE,
    GRAPPLE,
    KNOCK_DOWN,
    Chosen,
    Wishes,
    stunts_for,
)
from regelverk.brp.fight.actions import AimedAction, BrpAttackAction, BrpBurstTarget
from regelverk.brp.fight.arena import BrpArena
from regelverk.brp.fight.exchange import declare, enlist
from regelverk.brp.fight.fighter import Fighter
from regelverk.brp.fight.state import MOST_COUNTED, BrpUnderWay
from regelverk.brp.fight.turn import is_second_attack, require_free
from regelverk.brp.fight.weapons import in_hand, require_in_hand, wielding
from regelverk.brp.percentile.chance import Modifier, asked_modifiers
from regelverk.brp.sheet.ongoing import SNEAK_ATTACK
from regelverk.brp.vocabulary import BrpSituation
from regelverk.core.fields import at_most_one
from regelverk.core.refusal import Conflict, NotAllowed
from regelverk.fight import places
from regelverk.fight.arena import Deed
from regelverk.fight.state import FightControl

Aimed = TypeVar("Aimed", bound=AimedAction)

DOGS_REACH = 10

_ASK, _ALL_DAMAGE = Wishes(ask=True), Wishes(fill=True)


def require_fair_game(arena: BrpArena, me: Fighter, target: Fighter, by_hand: bool) -> None:
    if target is me:
        raise NotAllowed("brp.fight.oneself:target", "/target")
    if (held := arena.held_by(me)) and not (held is target and by_hand):
        raise NotAllowed("brp.fight.grapple:holding")


def is_in_ambush(me: Fighter) -> bool:
    return me.surprise or me.hidden or me.character.effect(SNEAK_ATTACK) is not None


def with_ambush(me: Fighter, action: Aimed) -> Aimed:
    """The action keeps the situation, since declaring it ends the ambush."""
    if not is_in_ambush(me):
        return action
    return replace(action, situations=tuple(dict.fromkeys((*action.situations, BrpSituation.AMBUSH))))


def attack_of_action(arena: BrpArena, me: Fighter, action: BrpAttackAction, aimed: bool) -> Exchange:
    return _attack_with(arena, me, _arms(me, action), action, aimed)


def _attack_with(arena: BrpArena, me: Fighter, arms: Arms, action: BrpAttackAction, aimed: bool) -> Exchange:
    shares = [(_target(arena, me, arms, action, action.modifiers, "/target"), action.bursts)]
    for other in action.other_targets:
        asked = asked_modifiers(action.modifier + other.modifier, action.base_modifier)
        shares.append((_target(arena, me, arms, other, asked, "/other_targets"), other.bursts))
    if action.choices or action.fill_with_extra_damage:
        wishes = Wishes(action.choices, action.fill_with_extra_damage)
    else:
        wishes = _ASK if me.control is FightControl.ASK else usual_wishes(me, arms, arena.by_id[action.target])
    attacker = wielding(me.character, arms)
    if action.aim:
        require_shot_to_aim(attacker, arms)
    routine = routine_named(attacker, action.routine) if action.routine else None
    strikes = strikes_of_routine(attacker, routine, shares) if routine else strikes_with(attacker, arms, shares)
    wishes.check(attacker, arms)
    aim = action.aim or (aimed and arms.ranged)
    return Exchange(attacker, [target for target, _ in shares], strikes, action.situations, aim, me.prone, wishes)


def _arms(me: Fighter, action: BrpAttackAction) -> Arms:
    """For a routine, those of its first strike."""
    if action.routine:
        return routine_named(me.character, action.routine)[0]
    return DOG if action.dog else arms_of(me.character, action.weapon, action.use_power)


def _target(
    arena: BrpArena, me: Fighter, arms: Arms, sent: BrpAttackAction | BrpBurstTarget, asked: list[Modifier], field: str
) -> Target:
    target = arena.present(sent.target, field)
    gap = arena.distance(me, target) if sent.distance is None else sent.distance
    if (
        arms is DOG
        and gap is not None
        and gap <= DOGS_REACH
        and (sent.distance is not None or dog_gets_to(arena, me, target))
    ):
        gap = 0
    cover = (cover_of(arena, me, target) if arms.ranged else 0) if sent.cover is None else sent.cover
    return Target(target.character, gap, cover, asked, target.prone, target.held_by == me.id)


def dog_gets_to(arena: BrpArena, me: Fighter, target: Fighter) -> bool:
    metres = arena.walk(me, target)
    return metres is not None and metres <= DOGS_REACH


def cover_of(arena: BrpArena, me: Fighter, target: Fighter) -> int:
    return target.cover if me.at is None else max(target.cover, arena.ground.cover(me.at, target.at))


def plan_attack(arena: BrpArena, me: Fighter, action: BrpAttackAction) -> Deed:
    fight = arena.fight
    require_free(me)
    arms, ids = _arms(me, action), targets_of_attack(action)
    targets = [arena.present(id, "/other_targets" if position else "/target") for position, id in enumerate(ids)]
    second = is_second_attack(arena, me, action.target, None if action.routine else arms)
    for position, target in enumerate(targets):
        places.require_sight(arena, me.where, target, "/other_targets" if position else "/target")
        require_fair_game(arena, me, target, not arms.held and not action.dog)
    require_in_hand(me, action.weapon)
    aims_now = action.aim and not fight.aimed
    if aims_now and (second or fight.manoeuvre_spent):
        raise NotAllowed("brp.fight.aim:no_manoeuvre", "/aim")
    action = with_ambush(me, action)
    exchange = _attack_with(arena, me, arms, action, fight.aimed)
    exchange.check()
    enlist(arena, me, action, exchange)

    def attack() -> None:
        arena.reveal(me)
        if second or aims_now:
            fight.manoeuvre_spent = True
        me.action_spent, me.attacks, me.character = True, min(me.attacks + 1, MOST_COUNTED), exchange.attacker
        me.surprise = False
        fight.attacked, fight.aimed, fight.has_shot = action.target, False, arms.ranged or action.dog
        arena.say("brp.fight.second_attack" if second else "brp.fight.turn:attack", me, targets[0])
        declare(arena, me, BrpUnderWay(action=action, aimed=exchange.aim), exchange)

    return attack


def usual_wishes(me: Fighter, arms: Arms, target: Fighter) -> Wishes:
    return Wishes(_of_use(me, arms, target), True) if me.tactics.choices else _ALL_DAMAGE


def _of_use(me: Fighter, arms: Arms, target: Fighter) -> Chosen:
    """A stunt that would change nothing is passed over."""
    possible = (DAMAGE, *stunts_for(arms, 1).options)
    idle = {
        DROP_ITEM: not in_hand(target),
        KNOCK_DOWN: target.prone,
        GRAPPLE: target.prone if arms is DOG else target.held_by,
    }
    wished = [each for each in me.tactics.choices if each in possible and not idle.get(each)]
    return tuple(each for at, each in enumerate(wished) if each is EXTRA_DAMAGE or each not in wished[:at])


def targets_of_attack(action: BrpAttackAction) -> list[str]:
    return (
        [action.target, *[other.target for other in action.other_targets]] if action.other_targets else [action.target]
    )


def check_attack(action: BrpAttackAction) -> None:
    at_most_one(action, "weapon", "dog", "routine")
    if action.bursts and action.routine:
        raise Conflict("brp.mechanics:clash", "/bursts", field="bursts", other="routine")
    ids = targets_of_attack(action)
    if len(ids) > 1 and (not (action.bursts or action.routine) or len(set(ids)) < len(ids)):
        raise Conflict("brp.burst:several_targets", "/other_targets")
