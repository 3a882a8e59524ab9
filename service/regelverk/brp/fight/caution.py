"""When tactics spend something on staying unhurt: a parry, cover, or shedding acid."""

from regelverk.brp.combat.arms import DOG, arms_of
from regelverk.brp.combat.exchange import Exchange
from regelverk.brp.damage.kinds import protection_against
from regelverk.brp.fight.arena import BrpArena
from regelverk.brp.fight.averages import average, outrolls, threat
from regelverk.brp.fight.fighter import Fighter
from regelverk.brp.fight.parrying import parries_of, target_for
from regelverk.brp.fight.quarry import chosen_target
from regelverk.brp.fight.state import BrpParryWhen
from regelverk.brp.fight.weighing import ways_against
from regelverk.brp.mechanics.dice import dice_of
from regelverk.brp.percentile.d100 import chance_within
from regelverk.brp.powers.activation import Activation
from regelverk.brp.sheet.effects import pace_of
from regelverk.brp.sheet.ongoing import Effect

USUAL_COVER = 3
_ROUNDS_OF_ACID = 2
_ACTIONS_TO_COME = 3
"""The most that staying in the fight is worth, in one's own actions."""
_EVEN_CHANCE = 0.5
"""What a player takes an enemy's chance to be."""


def wants_to_parry(arena: BrpArena, me: Fighter, exchange: Exchange) -> bool:
    when = me.tactics.parry
    if when is BrpParryWhen.WHEN_IT_PAYS:
        return _parry_pays(arena, me, exchange)
    return when is BrpParryWhen.ALWAYS or (when is BrpParryWhen.HURT and me.is_hurt())


def _parry_pays(arena: BrpArena, me: Fighter, exchange: Exchange) -> bool:
    """The hit that it may stop and the counterattack that it may give, against the action that it costs."""
    sheet, means = me.character, exchange.strikes[0].means
    arms, has_power = means.threat, bool(sheet.having("parry"))
    if arms is None or exchange.ready is None or (arms.ranged and not has_power) or me.is_down():
        return False
    attacker = arena.by_id[exchange.attacker.who]
    ways = ways_against(arena, me, attacker, arena.distance(me, attacker))
    guards = [each for each in ways if each.ready and not (each.shot or each.other)]
    chances = [chance for _, chance in parries_of(arena, me, exchange)] if has_power else [it.chance for it in guards]
    own = chance_within(max(chances, default=0))
    other = _EVEN_CHANCE if arena.by_sight else chance_within(exchange.ready.chance.target)
    if not own or _costs_nothing(me):
        return own > 0
    if arena.by_sight and not isinstance(means, Activation) and arms is not DOG:
        arms = arms_of(attacker.character, arms.position)
    dice = (means.dice if isinstance(means, Activation) else None) or arms.damage
    protection = protection_against(sheet, arms.nature, target_for(exchange, me).cover)
    share, falls = (0, 0) if protection is None else threat(dice, protection, sheet.hit_points)
    action = next((each.damage for each in ways if each.ready), 0)
    # A hit that is stopped buys no more actions than the attacker needs for another.
    saved = outrolls(own, other) * min(share * _ACTIONS_TO_COME, 1 / (other or 1)) * action
    struck_back = (1 - other) * guards[0].damage if guards and not arms.ranged else 0
    return saved + struck_back >= (1 - other * falls) * action


def _costs_nothing(me: Fighter) -> bool:
    """After one's turn, what is left of this round is of no other use."""
    spare = me.attacks + me.parries == 1 and bool(me.character.having("second_parry"))
    return me.had_turn and (spare or not me.action_spent)


def wants_to_shed(arena: BrpArena, me: Fighter, acid: Effect) -> bool:
    """The damage that it may save, against that of an attack on the chosen enemy."""
    chance = me.character.skill_value("move") or 0
    target = chosen_target(arena, me) if me.tactics.bear_acid else None
    if target is None or acid.does.damage is None:
        return chance > 0
    gap = arena.distance(me, target)
    near = (each for each in ways_against(arena, me, target, gap) if (gap or 0) <= each.reach + pace_of(me.character))
    saved = average(chance, dice_of(acid.does.damage), me.character.protection()) * _ROUNDS_OF_ACID
    return saved > next((each.damage for each in near), 0)


def cover_to_take(arena: BrpArena, me: Fighter) -> int:
    """What is at hand, if that is more than one has, an enemy may shoot, and none is at arm's length. Else 0."""
    cover = me.tactics.cover
    if cover is None:
        cover = USUAL_COVER if me.at is None else 0
    if cover <= me.cover:
        return 0
    under_fire = False
    for enemy in arena.enemies_of(me):
        gap = arena.distance(me, enemy)
        if gap == 0:
            return 0
        under_fire = under_fire or (_may_shoot(enemy, gap or 0) and arena.sees(enemy, me))
    return cover * under_fire


def _may_shoot(enemy: Fighter, metres: int) -> bool:
    sheet = enemy.character
    guns = (each for each in sheet.weapons if each.figures.ranged and metres <= each.figures.range)
    return any(sheet.supplies.bullets != 0 or sheet.rounds_in(each) != 0 for each in guns)
