"""The moves that are offered. The referee's `plan` sifts out those that are not legal."""

from collections.abc import Iterator, Sequence

from regelverk.fight.events import Move
from regelverk.noir.combat.defenseless import is_club
from regelverk.noir.combat.modes import HURT, RAGE, SHOTS, SNIPING, SWEEP, THROW, Mode
from regelverk.noir.combat.weapons import FIREARM, MELEE, THROWN, NoirWeapon, in_hand, loaded_firearms
from regelverk.noir.effects import is_defenseless
from regelverk.noir.events import NoirMeans
from regelverk.noir.fight import moves
from regelverk.noir.fight.arena import Arena
from regelverk.noir.fight.moves import AnyAttack, NoirShotMode, NoirStrikeMode
from regelverk.noir.fight.state import NoirCombatant

_COVERS = (1, 2, 5, 10)
_MODES = {
    (automatic, scope): [mode for mode in SHOTS if (automatic or not mode.automatic) and (scope or mode is not SNIPING)]
    for automatic in (False, True)
    for scope in (False, True)
}


def modes_of(weapon: NoirWeapon) -> Sequence[Mode]:
    """The modes that do damage, and that the weapon is built for."""
    if weapon.kind is FIREARM:
        return _MODES[weapon.automatic, weapon.scope]
    return (THROW,) if weapon.kind is THROWN else (HURT, RAGE)


def attack_event(
    me: NoirCombatant, mode: Mode, weapon: int | None, targets: Sequence[NoirCombatant], to: int | None = None
) -> AnyAttack:
    """An attack on the first of the targets. A sweep takes as many of them as it has rounds for."""
    actor, target = me.id, targets[0].id
    if mode is RAGE:
        return moves.NoirFightRageEvent(actor=actor, target=target, weapon=weapon)
    if mode.kind is MELEE or weapon is None:
        return moves.NoirFightStrikeEvent(actor=actor, target=target, weapon=weapon)
    if mode is THROW:
        return moves.NoirFightThrowEvent(actor=actor, target=target, weapon=weapon, to=to)
    swept = tuple(each.id for each in targets[1 : me.weapons[weapon].ammunition]) if mode is SWEEP else ()
    return moves.NoirFightShootEvent(
        actor=actor, target=target, targets=swept, weapon=weapon, mode=NoirShotMode(mode.id), to=to
    )


def leads_a_pair(me: NoirCombatant, mode: Mode, weapon: int | None) -> bool:
    """Two guns are offered once: the first that can fire, with the next."""
    guns = loaded_firearms(me.weapons, mode.needs, mode.automatic)
    return len(guns) > 1 and guns[0] == weapon


def actions(arena: Arena, me: NoirCombatant) -> Iterator[Move]:
    actor = me.id
    yield moves.NoirFightComeToEvent(actor=actor)
    for means in NoirMeans:
        yield moves.NoirFightActAnywayEvent(actor=actor, by=means)
    living = [each for each in arena.referee.combatants if not (each.fled or each.is_dead())]
    enemies = sorted((each for each in living if each.side != me.side), key=NoirCombatant.is_down)
    yield from _attacks(me, enemies)
    if me.held_by is not None:
        yield moves.NoirFightStrikeEvent(actor=actor, target=me.held_by, mode=NoirStrikeMode.BREAK_HOLD)
    for position in range(len(me.weapons)):
        yield moves.NoirFightDrawEvent(actor=actor, weapon=position)
        yield moves.NoirFightReloadEvent(actor=actor, weapon=position)
    for each in living:
        if each.is_down():
            yield moves.NoirFightStabilizeEvent(actor=actor, target=each.id)
            yield moves.NoirFightWakeEvent(actor=actor, target=each.id)
    yield moves.NoirFightSurveyEvent(actor=actor)
    for each in living if me.position is not None else ():
        yield moves.NoirFightMoveEvent(actor=actor, toward=each.id)
        if each.side != me.side and not each.is_down():
            yield moves.NoirFightMoveEvent(actor=actor, away_from=each.id)
    yield from (moves.NoirFightMoveEvent(actor=actor, cover=cover) for cover in _COVERS if cover != me.cover)
    yield moves.NoirFightMoveEvent(actor=actor, flee=True)
    yield moves.NoirFightDeedEvent(actor=actor)


def _attacks(me: NoirCombatant, enemies: Sequence[NoirCombatant]) -> Iterator[Move]:
    actor = me.id
    arms = [(position, weapon) for position, weapon in enumerate(me.weapons) if in_hand(weapon)]
    ways = [
        (mode, position)
        for position, weapon in arms
        for mode in modes_of(weapon)
        if not mode.two_guns or leads_a_pair(me, mode, position)
    ]
    standing = [each for each in enemies if not each.is_down()]
    if len(standing) > 1:
        yield from (attack_event(me, mode, weapon, standing) for mode, weapon in ways if mode is SWEEP)
    for enemy in enemies:
        target = enemy.id
        for mode, weapon in (*ways, (HURT, None), (RAGE, None)):
            yield attack_event(me, mode, weapon, [enemy])
        for grip in (NoirStrikeMode.HOLD, NoirStrikeMode.SHOVE):
            yield moves.NoirFightStrikeEvent(actor=actor, target=target, mode=grip)
        for position in range(len(enemy.weapons)):
            yield moves.NoirFightStrikeEvent(
                actor=actor, target=target, mode=NoirStrikeMode.DISARM, target_weapon=position
            )
        if is_defenseless(enemy.character):
            for weapon in (*(position for position, each in arms if is_club(each)), None):
                yield moves.NoirFightKnockOutEvent(actor=actor, target=target, weapon=weapon)
            for weapon in (*(position for position, each in arms if each.kind is FIREARM), None):
                yield moves.NoirFightExecuteEvent(actor=actor, target=target, weapon=weapon)


def defenses(me: NoirCombatant) -> Iterator[Move]:
    actor = me.id
    yield moves.NoirFightDefendEvent(actor=actor)
    yield moves.NoirFightTrustLuckEvent(actor=actor)
    for position in range(len(me.weapons)):
        yield moves.NoirFightShootBackEvent(actor=actor, weapon=position)
        yield moves.NoirFightStrikeBackEvent(actor=actor, weapon=position)
    yield moves.NoirFightStrikeBackEvent(actor=actor)
