"""An attack in a fight: it is declared, waits for each target's defence, and is then rolled."""

from msgspec.structs import asdict

from regelverk.core.refusal import NotAllowed
from regelverk.fight import places
from regelverk.fight.arena import contradiction
from regelverk.fight.events import type_of
from regelverk.geometry.model import Place
from regelverk.noir.combat import telling
from regelverk.noir.combat.attack import declare, weapon_to_disarm
from regelverk.noir.combat.defenses import Guard
from regelverk.noir.combat.exchange import resolve
from regelverk.noir.combat.fighter import require_able, require_living
from regelverk.noir.combat.modes import BLIND, BREAK_HOLD, DISARM, HOLD, MODES, RAGE, SHOVE, SWEEP, THROW, Mode
from regelverk.noir.fight import ground
from regelverk.noir.fight.arena import NoirArena
from regelverk.noir.fight.engagement import Engagement, Line
from regelverk.noir.fight.moves import (
    AnyAttack,
    AnyDefense,
    Blow,
    NoirFightRageEvent,
    NoirFightShootEvent,
    NoirFightStrikeEvent,
    NoirFightThrowEvent,
)
from regelverk.noir.fight.participant import Participant
from regelverk.noir.fight.state import NoirOpenAttack


def engage(arena: NoirArena, me: Participant, event: AnyAttack) -> Engagement:
    mode = _mode(event)
    targets = _targets(arena, me, event, mode)
    route = None if isinstance(event, Blow) else ground.on_the_way(arena, me, event)
    lines = {each.id: _line(arena, me, route.end if route else me.where, event, each) for each in targets}
    metres = max((line.distance for line in lines.values() if line.distance is not None), default=None)
    second = event.second_weapon if isinstance(event, NoirFightShootEvent) else None
    attack = declare(me, mode, event.weapon, second, metres, event.modifier)
    attack.knock_out_dazed = event.knock_out_dazed
    if isinstance(event, Blow):
        route = ground.up_to(arena, me, targets[0], event.distance)
    elif route and mode.precision:
        pointer = "/to" if me.at is None else "/destination"
        raise NotAllowed("noir.steady_aim:moving", pointer)
    elif mode is not BLIND:
        for each in targets:
            places.require_sight(
                arena, route.end if route else me.where, each, "/target" if each.id == event.target else "/targets"
            )
    if mode is SWEEP and (rounds := attack.weapons[0].ammunition) is not None and rounds < len(targets):
        raise NotAllowed("noir.sweep:too_few_rounds", "/targets", rounds=rounds)
    if mode is BREAK_HOLD and me.held_by != targets[0].id:
        raise NotAllowed("noir.hold:not_held", "/target")
    if mode is HOLD and targets[0].held_by == me.id:
        raise NotAllowed("noir.hold:already", "/target")
    if mode is DISARM:
        assert isinstance(event, NoirFightStrikeEvent)
        attack.disarms = weapon_to_disarm(targets[0], event.target_weapon)
    return Engagement(me, event, attack, targets, lines, route)


def _line(arena: NoirArena, me: Participant, place: Place, event: AnyAttack, target: Participant) -> Line:
    ask = arena.ground
    return Line(
        ask.distance(place, target.where, me.bulk + target.bulk) if event.distance is None else event.distance,
        max(target.cover, ask.cover(place, target.where)) if event.cover is None else event.cover,
        ask.sees(place, target.where),
    )


def _mode(event: AnyAttack) -> Mode:
    if isinstance(event, NoirFightThrowEvent):
        return THROW
    return RAGE if isinstance(event, NoirFightRageEvent) else MODES[event.mode]


def _targets(arena: NoirArena, me: Participant, event: AnyAttack, mode: Mode) -> list[Participant]:
    named = {} if event.target is None else {event.target: "/target"}
    if isinstance(event, NoirFightShootEvent):
        for position, id in enumerate(event.targets):
            named.setdefault(id, f"/targets/{position}")
    if not named:
        raise NotAllowed("noir.attack:no_target", "/target")
    if len(named) > 1 and mode is not SWEEP:
        raise NotAllowed("noir.sweep:several_targets", "/targets")
    targets = []
    for id, pointer in named.items():
        targets.append(other(arena, me, id, pointer))
        require_living(targets[-1], pointer)
    return targets


def other(arena: NoirArena, me: Participant, id: str, pointer: str) -> Participant:
    if id == me.id:
        raise NotAllowed("noir.attack:oneself", pointer, name=arena.name(me))
    return arena.present(id, pointer)


def announce(arena: NoirArena, engagement: Engagement) -> None:
    arena.engagement = engagement
    arena.reveal(engagement.me)
    arena.spend_action(engagement.me)
    if arena.table.listens:
        telling.of_attack(arena.table, engagement.attack, engagement.targets)
        arena.note(target=engagement.targets[0].id, mode=engagement.attack.mode.id)


def defend(arena: NoirArena, engagement: Engagement, event: AnyDefense, chosen: Guard) -> None:
    engagement.add(event, chosen)
    if len(engagement.guards) == len(engagement.targets):
        arena.engagement = None
        _roll(arena, engagement)


def restored(arena: NoirArena, sent: NoirOpenAttack) -> Engagement:
    fight = arena.fight
    if fight.turn is None or fight.action != type_of(sent.event) or not fight.ends_turn:
        raise contradiction("/attack", "An attack waits for a defence, but it is not the action of this turn.")
    try:
        require_able(arena.by_id[fight.turn])
        engagement = engage(arena, arena.by_id[fight.turn], sent.event)
        if len(sent.defenses) >= len(engagement.targets):
            raise contradiction("/attack/defenses", "The attack has no target left to wait for.")
        for defense in sent.defenses:
            engagement.add(defense, engagement.chosen_guard(defense))
    except NotAllowed as refusal:
        raise contradiction("/attack", "The attack that waits is not possible.", refusal) from None
    return engagement


def _roll(arena: NoirArena, engagement: Engagement) -> None:
    me, event, mode, target = engagement.me, engagement.event, engagement.attack.mode, engagement.targets[0]
    tally, came_from = arena.tally, me.where
    arena.table.turn_to(me.id)
    ground.go(arena, me, engagement.route)
    if isinstance(event, Blow) and event.distance:
        me.cover = 0
    outcome, exchanges = resolve(arena.table, engagement.attack, engagement.guards)

    tally.attack(me, outcome.rounds_spent)
    for defender, exchange in zip(engagement.targets, exchanges, strict=True):
        if exchange.harm is not None:
            tally.damage(me, defender, exchange.harm.damage)
        if exchange.counter is not None:
            tally.damage(defender, me, exchange.counter.damage)
        if exchange.rounds_spent:
            tally.ammunition[defender.id] = tally.ammunition.get(defender.id, 0) + exchange.rounds_spent
    if arena.table.listens:
        arena.note(target=target.id, mode=mode.id, exchanges=exchanges, **asdict(outcome))

    if outcome.success and mode is HOLD:
        ground.take_hold(arena, me, target)
    elif outcome.success and mode is BREAK_HOLD:
        me.held_by = None
    elif outcome.success and mode is SHOVE:
        ground.shove(arena, target, came_from if me.where == target.where else me.where)
