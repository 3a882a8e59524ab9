"""The tactics that all games share: whom to go for, and when to run."""

from typing import Any

from regelverk.core.dice import d
from regelverk.fight.referee import C, Referee, distance
from regelverk.fight.state import Combatant, FightFleeWhen, FightTargeting

NEAREST, WEAKEST, STRONGEST, RANDOM = FightTargeting
NEVER, HURT, OUTNUMBERED = FightFleeWhen


def targets_of(referee: Referee[Any, C], me: C) -> list[C]:
    """The enemies who are not down, with the one to go for first."""
    enemies = referee.enemies_of(me)
    if len(enemies) > 1:
        attacked = [each.target for each in referee.combatants if each is not me and not (each.fled or each.is_down())]
        enemies.sort(key=lambda it: (_preference(me, it), _merit(me, it), it.id != me.target, attacked.count(it.id)))
    return enemies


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
