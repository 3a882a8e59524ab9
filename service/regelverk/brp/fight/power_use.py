"""A power in a fight: whom it reaches, and what the fight adds to it (pp. 175-179)."""

from regelverk.brp.catalog import MUTATIONS
from regelverk.brp.combat.exchange import Exchange, Target
from regelverk.brp.fight.actions import BrpPowerAction
from regelverk.brp.fight.arena import BrpArena
from regelverk.brp.fight.attacking import cover_of, require_fair_game, with_ambush
from regelverk.brp.fight.exchange import declare, enlist
from regelverk.brp.fight.fighter import Fighter
from regelverk.brp.fight.state import BrpUnderWay
from regelverk.brp.fight.turn import require_action, require_free, require_sane, spend_manoeuvre
from regelverk.brp.mechanics.attack import BrpUse, BrpUseDeed, BrpUseRoll
from regelverk.brp.powers.activation import Aim, activations, is_rolled
from regelverk.brp.powers.requirements import check_user, require_usable
from regelverk.brp.powers.uses import power_named, use_named
from regelverk.brp.sheet.sources import Source
from regelverk.core.fields import at_most_one, only_where
from regelverk.core.refusal import Conflict, NotAllowed
from regelverk.fight import places
from regelverk.fight.arena import Deed


def targets_of_power(arena: BrpArena, me: Fighter, action: BrpPowerAction, use: BrpUse) -> list[str]:
    """One with a radius strikes friend and foe, and another that fills an area all of one side within its reach."""
    if action.target or action.targets:
        return [action.target] if action.target else list(action.targets)
    if not use.area or not (use.effects or use.is_attack):
        return []
    reach = (use.reach(arena.fight.house_rules.power_range) or 0) if use.radius is None else use.radius
    others = [each for each in arena.combatants if each is not me and not (each.fled or each.is_dead())]
    near = [each for each in others if (arena.distance(me, each) or 0) <= reach and arena.sees(me, each)]
    reached = [each for each in near if use.radius is not None or (each.side == me.side) == use.is_friendly]
    # The hidden are struck too, but give nobody a reason to use it.
    reached.sort(key=lambda each: each.hides_from(me))
    if not reached or reached[0].hides_from(me):
        raise NotAllowed("brp.power.area:nobody")
    return [each.id for each in reached]


def use_of_action(me: Fighter, action: BrpPowerAction) -> tuple[Source, BrpUse]:
    power = power_named(me.character, action.power, action.kind)
    return power, use_named(power, action.use)


def activation_of_action(
    arena: BrpArena, me: Fighter, action: BrpPowerAction, power: Source, use: BrpUse, aimed: bool
) -> Exchange:
    if not (use.takes_action or use.takes_manoeuvre) or use.does is BrpUseDeed.REGENERATE:
        raise NotAllowed("brp.power.elsewhere:no_action", "/use", power=power.title)
    applies = {
        "shares": use.shared,
        "weapon": use.does is BrpUseDeed.SELF_HARM,
        "dice": use.moves_life,
        "points": use.spends_rot,
    }
    only_where(action, applies, f"to {use.id}")
    ids = targets_of_power(arena, me, action, use)
    aims = [_aim(arena, me, action, use, position, id) for position, id in enumerate(ids)]
    strikes = activations(
        me.character,
        power,
        use,
        aims,
        action.modifiers,
        life_dice=action.dice,
        points=action.points,
        next_mutation=MUTATIONS.get(action.next_mutation, "/next_mutation") if action.next_mutation else None,
    )
    return Exchange(me.character, [each.target for each in aims], strikes, action.situations, aimed, me.prone)


def _aim(arena: BrpArena, me: Fighter, action: BrpPowerAction, use: BrpUse, position: int, id: str) -> Aim:
    field = "/target" if action.target else "/targets"
    victim = arena.present(id, field)
    if victim is me:
        raise NotAllowed("brp.fight.oneself:power", field)
    gap = arena.distance(me, victim) if action.distance is None else action.distance
    cover = (
        (0 if use.roll is BrpUseRoll.TOUCH else cover_of(arena, me, victim)) if action.cover is None else action.cover
    )
    return Aim(
        Target(victim.character, gap, cover, action.modifiers, victim.prone, victim.held_by == me.id),
        willing=victim.side == me.side,
        share=action.shares[position] if position < len(action.shares) else None,
        weapon=action.weapon,
    )


def plan_power(arena: BrpArena, me: Fighter, action: BrpPowerAction) -> Deed:
    require_free(me)
    require_sane(me)
    power, use = use_of_action(me, action)
    if not use.takes_manoeuvre:
        require_action(me)
    require_usable(me.character, power, use)
    action = with_ambush(me, action)
    exchange = activation_of_action(arena, me, action, power, use, arena.fight.aimed)
    targets = [arena.by_id[each.character.who] for each in exchange.targets]
    for target in targets if action.target or action.targets else ():
        places.require_sight(arena, me.where, target, "/target" if action.target else "/targets")
    for target in targets if use.is_attack and not use.area else ():
        require_fair_game(arena, me, target, use.roll is BrpUseRoll.TOUCH)
    check_user(me.character, use)
    exchange.check()
    only_where(action, {"ally": is_rolled(use, len(targets))}, "to a use that is not rolled")
    enlist(arena, me, action, exchange)

    def use_power() -> None:
        if use.takes_manoeuvre:
            spend_manoeuvre(arena, me)
        else:
            me.action_spent = True
        me.surprise = me.surprise and not use.is_attack
        if any(each.side != me.side for each in targets):
            arena.reveal(me)
        # An area is told alike however many are in it, since some may be hidden.
        if len(targets) == 1 and not use.area:
            arena.say("brp.fight.turn:power", me, targets[0], power=power.title)
        else:
            arena.say("brp.power", me, power=power.title)
        declare(arena, me, BrpUnderWay(action=action, aimed=arena.fight.aimed), exchange)

    return use_power


def check_power(action: BrpPowerAction) -> None:
    at_most_one(action, "target", "targets")
    if len(set(action.targets)) < len(action.targets):
        raise Conflict("fight.request:target_twice", "/targets")
    if action.next_mutation:
        MUTATIONS.get(action.next_mutation, "/next_mutation")
