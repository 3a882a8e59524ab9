"""What a combatant does when nobody says otherwise."""

from collections.abc import Iterator

from regelverk.darkspace.characters.state import PAIN_RESISTANT
from regelverk.darkspace.fight import actions, costs, movement
from regelverk.darkspace.fight.arena import DarkSpaceArena
from regelverk.darkspace.fight.attack import chance_to_hit, usable_weapons
from regelverk.darkspace.fight.participant import Participant
from regelverk.darkspace.fight.state import REACH, DarkSpaceFinishing, DarkSpaceWeapon
from regelverk.darkspace.outcomes import chance_of_botch, chance_of_success
from regelverk.fight import places
from regelverk.fight.events import Move
from regelverk.fight.state import FightTargeting
from regelverk.fight.targeting import ranked, targets_of, wants_to_flee


def preferences(arena: DarkSpaceArena, me: Participant) -> Iterator[Move]:
    done, tactics = arena.fight.done, me.tactics
    if "wait" in done or ("attack" in done and not tactics.fill_phase):
        return
    may_recover = tactics.fill_phase or not done
    if me.is_down() and me.can_recover():
        rise = (actions.DarkSpaceRallyAction if me.character else actions.DarkSpaceRestartAction)(actor=me.id)
        if may_recover and costs.fits(arena, rise):
            yield rise
        return
    if wants_to_flee(arena, me):
        yield actions.DarkSpaceFleeAction(actor=me.id)
        return
    weapons = _favourites(me)
    if may_recover and not me.is_down():
        for recovery in _recoveries(arena, me, armed=bool(weapons)):
            if costs.fits(arena, recovery):
                yield recovery
    affordable = [each for each in weapons if arena.has_room(me.weapons[each].action_units)]
    if affordable or (weapons and "attack" not in done):
        yield from _attacks(arena, me, weapons, affordable)
    if not done:
        yield actions.DarkSpaceWaitAction(actor=me.id)


def _recoveries(arena: DarkSpaceArena, me: Participant, armed: bool) -> Iterator[Move]:
    if me.tactics.rally_when_struck and me.can_recover():
        yield actions.DarkSpaceRallyAction(actor=me.id)
    if not armed and me.machine is not None:
        yield actions.DarkSpaceRestartAction(actor=me.id)
    for ally in arena.combatants if me.tactics.help else ():
        if (
            ally.side == me.side
            and ally.is_down()
            and _can_be_helped_up(ally)
            and (arena.distance(me, ally) or 0) <= REACH
        ):
            aid = actions.DarkSpaceFirstAidAction if ally.character else actions.DarkSpaceRestartAction
            yield aid(actor=me.id, target=ally.id)


def _can_be_helped_up(ally: Participant) -> bool:
    return not (ally.fled or ally.is_dead()) and (ally.character is None or ally.has_phases())


def usual_attack(arena: DarkSpaceArena, me: Participant) -> actions.DarkSpaceAttackAction | None:
    """The attack that tactics would make on a character, who has body parts to aim at."""
    weapons = _favourites(me)
    affordable = [each for each in weapons if arena.has_room(me.weapons[each].action_units)]
    moves = _attacks(arena, me, weapons, affordable) if affordable else ()
    attacks = (move for move in moves if isinstance(move, actions.DarkSpaceAttackAction))
    return next((attack for attack in attacks if arena.by_id[attack.target].character), None)


def _favourites(me: Participant) -> list[int]:
    usable = usable_weapons(me)
    return [me.tactics.weapon] if me.tactics.weapon is not None and me.tactics.weapon in usable else usable


def _targets(arena: DarkSpaceArena, me: Participant, weapons: list[int], reach: int) -> list[Participant]:
    standing, finish = targets_of(arena, me, reach), me.tactics.finish
    if finish is DarkSpaceFinishing.NEVER:
        return standing
    # Of the downed, those who may get up have a marker.
    others = [each for each in arena.combatants if each.side != me.side and each.field is not None]
    downed = [each for each in others if each.is_down() and each.can_recover()]
    if not downed:
        return standing
    downed = ranked(arena, me, [each for each in downed if not each.hidden], reach)
    if finish is DarkSpaceFinishing.FIRST or not standing:
        return downed + standing
    if me.tactics.prefer or me.tactics.target in (FightTargeting.STRONGEST, FightTargeting.RANDOM):
        return standing
    # It takes two failed tests to fell the unhurt, and one to finish the downed. That is not worth a walk.
    least = max(_harm(me, each, standing[0]) for each in weapons) / 2
    near = [each for each in downed if (arena.distance(me, each) or 0) <= reach and arena.sees(me, each)]
    return [it for it in near if any(_harm(me, each, it) > least for each in weapons)] + standing


def _attacks(arena: DarkSpaceArena, me: Participant, weapons: list[int], affordable: list[int]) -> Iterator[Move]:
    """Close in on the first choice of target if no weapon reaches it. The others are for when that cannot be done."""
    reach = max(me.weapons[position].reach for position in weapons)
    for rank, target in enumerate(_targets(arena, me, weapons, reach)):
        metres = arena.distance(me, target) or 0
        if metres <= reach and arena.sees(me, target):
            for position in _best_first(me, target, [each for each in affordable if me.weapons[each].reach >= metres]):
                yield actions.DarkSpaceAttackAction(actor=me.id, target=target.id, weapon=position)
        elif rank == 0 and reach == REACH:
            yield actions.DarkSpaceMoveAction(actor=me.id, toward=target.id)
        elif rank == 0 and (route := places.toward(arena, me, target, movement.metres_left(arena, me), reach)):
            if me.at and route.arrives:
                yield actions.DarkSpaceMoveAction(actor=me.id, destination=route.end)
            short = route.metres if route.metres < movement.metres_left(arena, me) else None
            yield actions.DarkSpaceMoveAction(actor=me.id, toward=target.id, metres=short)


def _chance_to_harm(target: Participant, weapon: DarkSpaceWeapon) -> float:
    test, character = target.protection.against(weapon.penetration), target.character
    if character is not None and (PAIN_RESISTANT in character.conditions or target.is_down()):
        return chance_of_botch(test)
    return 1 - chance_of_success(test)


def _harm(me: Participant, position: int, target: Participant) -> float:
    """The game has no damage, so a weapon's worth is the protection tests that do harm, for each action unit."""
    weapon = me.weapons[position]
    return chance_to_hit(me, weapon) * _chance_to_harm(target, weapon) / weapon.action_units


def _best_first(me: Participant, target: Participant, weapons: list[int]) -> list[int]:
    return sorted(weapons, key=lambda each: -_harm(me, each, target)) if len(weapons) > 1 else weapons
