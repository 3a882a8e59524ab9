"""The tactics that all games share: whom to go for, and when to run."""

from functools import partial
from typing import Any

from regelverk.core.dice import d
from regelverk.fight.referee import C, Referee, distance
from regelverk.fight.state import Combatant, FightFleeWhen, FightTargeting

NEAREST, WEAKEST, STRONGEST, RANDOM = FightTargeting
NEVER, HURT, OUTNUMBERED = FightFleeWhen


def targets_of(referee: Referee[Any, C], me: C) -> list[C]:
    """The enemies who are not down, with the one to go for first."""
    enemies, attacked, side, present = [], [], me.side, me.target
    for each in referee.combatants:
        if not (each is me or each.fled or each.is_down()):
            attacked.append(each.target)
            if each.side != side:
                enemies.append(each)
    if len(enemies) > 1:
        # Each sort leaves its ties as the one before it had them.
        enemies.sort(key=lambda it: -1 if it.id == present else attacked.count(it.id))
        if me.position is not None or me.tactics.target is not NEAREST:
            enemies.sort(key=partial(_merit, me))
        if me.tactics.prefer:
            enemies.sort(key=partial(_preference, me))
    return enemies


def target_of(referee: Referee[Any, C], me: C) -> C | None:
    """The first of `targets_of`. Where all enemies are as good, that is the present one, and none need be ranked."""
    present, tactics = referee.by_id.get(me.target or ""), me.tactics
    all_tied = me.position is None and tactics.target is NEAREST and not tactics.prefer
    if all_tied and present and present.side != me.side and not (present.fled or present.is_down()):
        return present
    return next(iter(targets_of(referee, me)), None)


def _preference(me: Combatant, enemy: Combatant) -> int:
    prefer = me.tactics.prefer
    for rank, wanted in enumerate(prefer):
        if wanted in (enemy.id, enemy.side):
            return rank
    return len(prefer)


def _merit(me: Combatant, enemy: Combatant) -> float:
    targeting = me.tactics.target
    if targeting is NEAREST:
        return distance(me, enemy) or 0
    if targeting is RANDOM:
        return 0
    return enemy.health() if targeting is WEAKEST else -enemy.health()


def draw_target(referee: Referee[Any, C], me: C) -> None:
    """A random target is drawn as the turn begins, so that the default is known without a die."""
    enemies = referee.enemies_of(me)
    best = min((_preference(me, each) for each in enemies), default=0)
    enemies = [each for each in enemies if _preference(me, each) == best]
    if len(enemies) > 1:
        target = enemies[referee.table.read("target", d(len(enemies))) - 1]
        me.target = target.id
        referee.table.say("fight.random_target", name=referee.name(me), target=referee.name(target))


def wants_to_flee(referee: Referee[Any, C], me: C) -> bool:
    when = me.tactics.flee_when
    if when is OUTNUMBERED:
        friends = sum(each.side == me.side and not (each.fled or each.is_down()) for each in referee.combatants)
        return len(referee.enemies_of(me)) >= 2 * friends
    return when is HURT and me.is_hurt()
