"""What a combatant would like to do, best first."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf, sqrt
from operator import itemgetter
from typing import Final

from regelverk.fight.events import Move
from regelverk.fight.places import fields_for, toward
from regelverk.fight.targeting import ANY_DISTANCE, gap_to, targets_of, wants_to_flee
from regelverk.geometry.model import Place
from regelverk.noir.character import DAZED, daze_penalty
from regelverk.noir.combat.attack import Attack
from regelverk.noir.combat.defenseless import is_club
from regelverk.noir.combat.defenses import DEFEND, SHOOT_BACK, TRUST_LUCK, chance_to_hit, guard, usual_defense
from regelverk.noir.combat.modes import BLIND, PLAIN, RAGE, SWEEP, Mode, damage_for
from regelverk.noir.combat.tempo import LOW
from regelverk.noir.combat.weapons import (
    FIREARM,
    MELEE,
    UNARMED,
    NoirWeapon,
    dice_in,
    is_loaded,
    loaded_firearms,
    range_modifier,
)
from regelverk.noir.effects import can_act, is_defenseless
from regelverk.noir.events import NoirMeans
from regelverk.noir.fight import ground, moves
from regelverk.noir.fight.arena import NoirArena
from regelverk.noir.fight.options import attack_event, leads_a_pair, lookout, modes_of
from regelverk.noir.fight.participant import Participant

A_DIE: Final = 6
"""About what a die comes to, with those that tens add."""
A_TURN_LATER: Final = 0.5
"""What an attack is worth when a turn must first go to drawing, reloading or running."""
BARE_HANDS: Final = A_TURN_LATER
"""So that nobody goes on punching while a better weapon only needs drawing or reloading."""

Wish = tuple[float, Callable[[], Move]]
"""A move's worth, and what makes it. Few are ever made."""


def actions(arena: NoirArena, me: Participant) -> Iterator[Move]:
    actor = me.id
    if not can_act(me.character):
        if me.character.consciousness is DAZED:
            yield moves.NoirFightComeToEvent(actor=actor)
        elif me.tactics.spend_fate and me.character.fate:
            yield moves.NoirFightActAnywayEvent(actor=actor, by=NoirMeans.FATE)
        return
    if wants_to_flee(arena, me):
        yield moves.NoirFightMoveEvent(actor=actor, flee=True)
        yield from _breaking_free(me)
    reach = ANY_DISTANCE if any(map(_carries_far, me.weapons)) else 0
    enemies = targets_of(arena, me, reach, _is_no_threat)
    # Each defence costs initiative, so whoever always surveyed when it is low might never fight back.
    if (me.character.initiative or 1) <= LOW and me.last_action != "survey" and not all(map(_is_no_threat, enemies)):
        yield moves.NoirFightSurveyEvent(actor=actor)
    if enemies:
        # Whoever cannot get at the chosen enemy makes do with the nearest.
        yield from _against(arena, me, enemies)
        gaps = {each.id: gap for each in enemies if (gap := gap_to(arena, me, each, reach)) is not None}
        yield from _against(arena, me, sorted(enemies, key=lambda enemy: gaps.get(enemy.id, inf)))
    yield from _breaking_free(me)


def defenses(me: Participant) -> Iterator[Move]:
    actor, wanted = me.id, me.tactics.defense
    if wanted is TRUST_LUCK or usual_defense(me) is TRUST_LUCK:
        yield moves.NoirFightTrustLuckEvent(actor=actor)
    elif wanted is not DEFEND:
        counter = moves.NoirFightShootBackEvent if wanted is SHOOT_BACK else moves.NoirFightStrikeBackEvent
        for position in sorted(range(len(me.weapons)), key=lambda position: -dice_in(me.weapons[position]).count):
            yield counter(actor=actor, weapon=position)
        yield counter(actor=actor)
    yield moves.NoirFightDefendEvent(actor=actor)


def _carries_far(weapon: NoirWeapon) -> bool:
    return weapon.kind is not MELEE and (is_loaded(weapon) or (weapon.kind is FIREARM and bool(weapon.capacity)))


def _is_no_threat(enemy: Participant) -> bool:
    """So deeply dazed that coming to takes 20 or more on the dice alone."""
    character = enemy.character
    return character.consciousness is DAZED and character.endurance + daze_penalty(character) <= 0


def _breaking_free(me: Participant) -> Iterator[Move]:
    if me.held_by is not None:
        yield moves.NoirFightStrikeEvent(actor=me.id, target=me.held_by, mode=moves.NoirStrikeMode.BREAK_HOLD)


def _against(arena: NoirArena, me: Participant, enemies: Sequence[Participant]) -> Iterator[Move]:
    """All ways to hurt the first of the enemies: with the weapon that `tactics` names, and then by their worth."""
    for _, make in _by_worth(arena, me, enemies):
        move = make()
        if isinstance(move, moves.Blow) and _would_rather_knock_out(me, move.weapon, enemies):
            club = move.weapon if move.weapon is not None and is_club(me.weapons[move.weapon]) else None
            yield moves.NoirFightKnockOutEvent(actor=me.id, target=move.target, weapon=club)
        yield move


def _by_worth(arena: NoirArena, me: Participant, enemies: Sequence[Participant]) -> Iterator[Wish]:
    """Bare hands are weighed only once no weapon is left that beats them even if they cannot miss."""
    armed: list[Wish] = []
    for position, weapon in sorted(enumerate(me.weapons), key=lambda each: each[0] != me.tactics.weapon):
        wishes = _wishes(arena, me, position, weapon, enemies)
        if position == me.tactics.weapon:
            yield from sorted(wishes, key=itemgetter(0), reverse=True)
        else:
            armed += wishes
    armed.sort(key=itemgetter(0), reverse=True)
    at_best = BARE_HANDS * _mean_damage(me, RAGE, (UNARMED,), enemies[0])
    while armed and armed[0][0] > at_best:
        yield armed.pop(0)
    unarmed = [(BARE_HANDS * worth, make) for worth, make in _wishes(arena, me, None, UNARMED, enemies)]
    yield from sorted(unarmed + armed, key=itemgetter(0), reverse=True)


def _would_rather_knock_out(me: Participant, weapon: int | None, enemies: Sequence[Participant]) -> bool:
    """It costs all initiative. That pays with fists or a club, which do little else, or if nobody else stands."""
    blunt = weapon is None or is_club(me.weapons[weapon])
    return all(is_defenseless(each.character) for each in (enemies[:1] if blunt else enemies))


def _wishes(
    arena: NoirArena, me: Participant, position: int | None, weapon: NoirWeapon, enemies: Sequence[Participant]
) -> Iterator[Wish]:
    actor, target = me.id, enemies[0]
    metres = arena.distance(me, target)
    to, far = _closer(arena, me, weapon, target)
    walk = arena.walk(me, target) if far else 0
    if walk is None or (far and not ground.stride(me)):
        return
    if far or not weapon.ready or not is_loaded(weapon):
        worth = A_TURN_LATER * _worth(me, PLAIN[weapon.kind], (weapon,), target, metres, target.cover)
        if position is not None and not weapon.ready:
            if is_loaded(weapon) or _carries_far(weapon):
                yield worth, partial(moves.NoirFightDrawEvent, actor=actor, weapon=position, **fields_for(to))
        elif position is not None and not is_loaded(weapon):
            yield worth, partial(moves.NoirFightReloadEvent, actor=actor, weapon=position, **fields_for(to))
        else:
            runs = max(1, -(-(walk - ground.stride(me)) // (2 * ground.stride(me))))
            yield worth / runs, partial(_run, arena, me, weapon, target)
        return
    for mode in modes_of(me, weapon):
        weapons: tuple[NoirWeapon, ...] = (weapon,)
        if mode is BLIND:
            continue
        if mode.two_guns:
            if not leads_a_pair(me, mode, position):
                continue
            weapons += (me.weapons[loaded_firearms(me.weapons, mode.needs, mode.automatic)[1]],)
        goal = None if mode.precision or mode.kind is MELEE else to
        place = me.where if goal is None else goal
        targets = [target]
        if mode is SWEEP:
            targets += [each for each in enemies[1:] if arena.ground.sees(place, each.where)]
            targets = targets[: weapon.ammunition or None]
        gaps = [arena.ground.distance(place, each.where, me.bulk + each.bulk) or 0 for each in targets]
        farthest = None if place is None else max(gaps)
        worth = 0.0
        for each in targets:
            worth += _worth(me, mode, weapons, each, farthest, max(each.cover, arena.ground.cover(place, each.where)))
        yield worth, partial(attack_event, me, mode, position, targets, goal)


def _closer(arena: NoirArena, me: Participant, weapon: NoirWeapon, target: Participant) -> tuple[Place, bool]:
    """Where the metres of an action are best spent, and whether the weapon is of no use even from there.

    Nobody leaves cover for range, or goes nearer than helps.
    """
    if me.where is None:
        return None, False
    if weapon.kind is MELEE:
        near = (arena.distance(me, target) or 0) <= ground.stride(me)
        route = toward(arena, me, target, ground.stride(me)) if near or not weapon.ready else None
        return route.end if route and route.metres else None, not (near and route and route.arrives)
    if not arena.sees(me, target):
        to = lookout(arena, me, target, ground.stride(me))
        return to, to is None or not arena.ground.sees(to, target.where)
    if me.cover or not range_modifier(weapon, arena.distance(me, target)):
        return None, False
    route = toward(arena, me, target, ground.stride(me), weapon.short_range or weapon.effective_range or 0)
    return route.end if route and route.metres and arena.ground.sees(route.end, target.where) else None, False


def _run(arena: NoirArena, me: Participant, weapon: NoirWeapon, target: Participant) -> Move:
    if weapon.kind is MELEE:
        return moves.NoirFightMoveEvent(actor=me.id, toward=target.id)
    return moves.NoirFightMoveEvent(actor=me.id, **fields_for(lookout(arena, me, target, 2 * ground.stride(me))))


def _worth(
    me: Participant, mode: Mode, weapons: tuple[NoirWeapon, ...], target: Participant, metres: int | None, cover: int
) -> float:
    """About the average damage, with misses counted."""
    guarded = guard(target, usual_defense(target), mode, metres, cover)
    return chance_to_hit(Attack(me, mode, (), weapons, metres, 0), guarded) * _mean_damage(me, mode, weapons, target)


def _mean_damage(me: Participant, mode: Mode, weapons: tuple[NoirWeapon, ...], target: Participant) -> float:
    dice = damage_for(mode, me, weapons)
    mean = A_DIE * dice.count + dice.modifier - target.character.armor
    # Damage stops at 0, so even armour above the mean lets a little through.
    return (mean + sqrt(mean * mean + 10 * dice.count)) / 2
