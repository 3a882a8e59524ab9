"""The order of turns (p. 179)."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby, takewhile

from regelverk.brp.combat.initiative import BrpTurn, in_order, roll_initiative
from regelverk.brp.fight.arena import BrpArena
from regelverk.brp.fight.clocks import count_down_for, daze_of, pass_own_round
from regelverk.brp.fight.fighter import Fighter
from regelverk.core import limits
from regelverk.core.dice import d


def enter(arena: BrpArena, newcomers: Sequence[Fighter], opening: bool) -> None:
    """Rolls initiative for those who bring none."""
    table = arena.table
    names = [arena.name(each) for each in newcomers]
    turns = []
    for position, each in enumerate(newcomers):
        each.had_turn = each.action_spent = each.action_owed = False
        each.attacks = each.parries = each.initiative_bonus = 0
        each.place = limits.COMBATANTS * 2
        if each.initiative is None:
            table.actor = each.id
            turns.append(roll_initiative(table, position, names[position], each.character, each.surprise, opening))

    def tie_break(turn: BrpTurn) -> int:
        table.actor = newcomers[turn.position].id
        return table.read("tie_break", d(10))

    for place, turn in enumerate(in_order(table, turns, names, tie_break), limits.COMBATANTS):
        newcomers[turn.position].initiative, newcomers[turn.position].place = turn.initiative, place
    if 0 < len(turns) < len(arena.combatants):
        _break_ties(arena, [newcomers[turn.position] for turn in turns])
    table.actor = None
    _line_up(arena, told=True)


def _line_up(arena: BrpArena, told: bool) -> None:
    ranked = sorted(arena.combatants, key=_rank)
    for place, each in enumerate(ranked):
        if each.place != place:
            each.place, told = place, True
    arena.by_turn = ranked
    if told and arena.table.listens:
        arena.table.say("brp.initiative:order", names=[arena.name(each) for each in ranked if not _is_gone(each)])


def _break_ties(arena: BrpArena, rolled: Sequence[Fighter]) -> None:
    """Those who have just rolled find their places among those whom they tie with, and who keep their own order."""

    def tie_break(tied: Sequence[Fighter], turn: BrpTurn) -> int:
        arena.table.actor = tied[turn.position].id
        return arena.table.read("tie_break", d(10))

    present, new = sorted((each for each in arena.combatants if not each.fled), key=_rank), {each.id for each in rolled}
    for _, group in groupby(present, lambda each: _rank(each)[:2]):
        tied = list(group)
        queues = {is_new: [each for each in tied if (each.id in new) == is_new] for is_new in (False, True)}
        if queues[False] and queues[True]:
            turns = [BrpTurn(position, None, None, 0, 0, 0, 0, True) for position in range(len(tied))]
            drawn = in_order(arena.table, turns, [arena.name(each) for each in tied], partial(tie_break, tied))
            for place, turn in zip([each.place for each in tied], drawn, strict=True):
                queues[tied[turn.position].id in new].pop(0).place = place


def _rank(fighter: Fighter) -> tuple[int, int, int]:
    return -(fighter.initiative or 0), -(fighter.character.attributes.agility or 0), fighter.place


def _is_gone(fighter: Fighter) -> bool:
    return fighter.fled or fighter.character.dead


def up_next(arena: BrpArena) -> Fighter | None:
    for each in arena.by_turn:
        if not (each.had_turn or _is_gone(each)):
            return each
    return None


def begin_turn(arena: BrpArena, me: Fighter) -> None:
    me.had_turn = True
    if [each for each in arena.combatants if each.character.ongoing]:
        _pass_the_gone(arena, arena.by_turn[: me.place])
        count_down_for(arena, me)
    pass_own_round(arena, me)
    arena.table.actor = me.id
    if not arena.table.listens or me.is_down():
        return
    if daze := daze_of(me):
        arena.say("brp.fight.time:loses_turn", me, effect=daze.id)
    elif me.action_spent:
        arena.say("brp.fight.parry_cost:spent", me)


def _pass_the_gone(arena: BrpArena, ahead: Sequence[Fighter]) -> None:
    """The last of these have no turns if they are dead or have fled, but their places have come."""
    for each in takewhile(_is_gone, reversed(ahead)):
        count_down_for(arena, each)


def end_round(arena: BrpArena) -> None:
    _pass_the_gone(arena, arena.by_turn)
    for each in arena.combatants:
        if each.fled and not each.had_turn:
            pass_own_round(arena, each)
        each.action_spent, each.action_owed, each.had_turn = each.action_owed, False, False
        each.attacks = each.parries = 0
        if each.initiative_bonus:
            each.initiative, each.initiative_bonus = min(10**6, (each.initiative or 0) + each.initiative_bonus), 0
    _line_up(arena, told=False)
