"""The tactics that all games share: whom to go for, and when to run."""

from collections.abc import Callable
from typing import Any, Final

from regelverk.core import limits
from regelverk.core.dice import d
from regelverk.fight.arena import Arena, C
from regelverk.fight.roster import group_of
from regelverk.fight.state import Combatant, FightFleeWhen, FightTargeting
from regelverk.geometry.ground import Ration

ANY_DISTANCE: Final = 3 * limits.METRES


def targets_of(arena: Arena[Any, C], me: C, reach: int = 0, can_wait: Callable[[C], bool] | None = None) -> list[C]:
    """The enemies who are not down, with the one to go for first. `reach` is how far one's weapons carry."""
    return ranked(arena, me, arena.enemies_of(me), reach, can_wait)


def ranked(
    arena: Arena[Any, C], me: C, enemies: list[C], reach: int, can_wait: Callable[[C], bool] | None = None
) -> list[C]:
    """No way is shorter than the distance, so ways are sought only until the first is known."""
    if len(enemies) < 2:
        return enemies
    attacked = [it.target for it in arena.combatants if it.target and not (it is me or it.fled or it.is_down())]
    prefer, nearest = me.tactics.prefer, me.tactics.target is FightTargeting.NEAREST

    def rank(position: int, gap: int | None) -> tuple[Any, ...]:
        it = enemies[position]
        wanted, merit = _preference(me, it) if prefer else 0, gap or 0 if nearest else _merit(me, it)
        later = can_wait is not None and can_wait(it)
        return gap is None, later, wanted, merit, it.id != me.target, attacked.count(it.id), position

    ranks = sorted([rank(position, arena.distance(me, each) or 0) for position, each in enumerate(enemies)])
    measured = set()
    while me.at is not None and (first := ranks[0][-1]) not in measured:
        measured.add(first)
        ranks[0] = rank(first, gap_to(arena, me, enemies[first], reach))
        ranks.sort()
    return [enemies[each[-1]] for each in ranks]


def gap_to(arena: Arena[Any, C], me: C, enemy: C, reach: int) -> int | None:
    """The distance to an enemy in sight and reach, and else the metres to walk. None if there is no way.

    By distance alone, whoever went round a wall could turn back for another enemy behind it, again and again.
    """
    metres = arena.distance(me, enemy) or 0
    return metres if metres <= reach and arena.sees(me, enemy) else arena.walk(me, enemy)


def _preference(me: Combatant, enemy: Combatant) -> int:
    prefer = me.tactics.prefer
    for rank, wanted in enumerate(prefer):
        if wanted in (enemy.id, enemy.side, group_of(enemy.id)):
            return rank
    return len(prefer)


def _merit(me: Combatant, enemy: Combatant) -> float:
    targeting = me.tactics.target
    if targeting is FightTargeting.RANDOM:
        return 0
    return enemy.health() if targeting is FightTargeting.WEAKEST else -enemy.health()


def draw_target(arena: Arena[Any, C], me: C) -> None:
    """A random target is drawn as the turn begins, so that the default is known without a die, and is then kept."""
    with Ration(arena.ground):
        enemies = [each for each in arena.enemies_of(me) if gap_to(arena, me, each, ANY_DISTANCE) is not None]
    best = min((_preference(me, each) for each in enemies), default=0)
    enemies = [each for each in enemies if _preference(me, each) == best]
    if len(enemies) > 1 and all(each.id != me.target for each in enemies):
        target = enemies[arena.table.read("target", d(len(enemies))) - 1]
        me.target = target.id
        arena.table.say("fight.random_target", name=arena.name(me), target=arena.name(target))


def wants_to_flee(arena: Arena[Any, C], me: C) -> bool:
    when = me.tactics.flee_when
    if when is FightFleeWhen.OUTNUMBERED:
        friends = sum(each.side == me.side and not (each.fled or each.is_down()) for each in arena.combatants)
        return len(arena.enemies_of(me)) >= 2 * friends
    return when is FightFleeWhen.HURT and me.is_hurt()
