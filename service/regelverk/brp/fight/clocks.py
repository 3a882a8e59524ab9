"""What time does in a fight (p. 176).

An effect of n rounds lasts through n of its victim's turns. Each of those turns is counted off as its causer's next
turn begins, or as the victim's own does if that comes first. All else on a sheet ticks as its own turn begins.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from regelverk.brp.fight.arena import BrpArena
from regelverk.brp.fight.fighter import Fighter
from regelverk.brp.fight.lapses import lapse_all
from regelverk.brp.recovery.each_round import linger, lingering
from regelverk.brp.recovery.events import Patient
from regelverk.brp.recovery.time import feels_rounds, pass_round, run_out
from regelverk.brp.recovery.transition import BrpEventReport, report_of
from regelverk.brp.sheet.character import Character
from regelverk.brp.sheet.ongoing import FRENZY, Effect
from regelverk.brp.vocabulary import ROUND

_NO_CHANGE = BrpEventReport("time")


def count_down_for(arena: BrpArena, causer: Fighter) -> None:
    """The place of someone in the order has come, even if they are down or gone."""
    for victim in arena.combatants:
        if victim.character.ongoing and not victim.is_dead():
            before, arena.table.actor = victim.character, victim.id
            _count_down(arena, victim, [each for each in before.ongoing if each.causer == causer.id])
            _report(arena, victim, before)


def pass_own_round(arena: BrpArena, me: Fighter) -> None:
    before, table = me.character, arena.table
    if not feels_rounds(before):
        return
    table.actor = me.id
    if before.ongoing:
        _count_down(arena, me, before.ongoing)
        for effect in lingering(me.character):
            if not (effect.does.strikes_once and effect.unfelt):
                arena.give(me, linger(table, me.character, effect), arena.by_id.get(effect.causer or ""))
    after = pass_round(table, me.character)
    if after.ongoing:
        after = replace(after, ongoing=tuple(replace(each, unfelt=False) for each in after.ongoing))
    arena.give(me, after)
    if me.fled:
        count_the_last_turn(arena, me)
    _report(arena, me, before)


def count_the_last_turn(arena: BrpArena, me: Fighter) -> None:
    """At once, for a sheet that leaves the order of turns: the fight is over, it has left, or time passes for it."""
    if me.character.ongoing and not me.is_dead():
        actor, arena.table.actor = arena.table.actor, me.id
        _count_down(arena, me, me.character.ongoing)
        arena.table.actor = actor


def _count_down(arena: BrpArena, victim: Fighter, effects: Iterable[Effect]) -> None:
    """A frenzy ends with its quarrel, and venom when it strikes."""
    for effect in effects:
        if effect.seconds_left is None or effect.unfelt or effect.id == FRENZY or effect.does.strikes_once:
            continue
        character = victim.character
        if effect.seconds_left > ROUND:
            position, left = character.ongoing.index(effect), effect.seconds_left - ROUND
            victim.character = character.with_item("ongoing", position, seconds_left=left, unfelt=True)
        else:
            arena.say("brp.fight.causers_turn", victim)
            arena.give(victim, run_out(arena.table, character, effect))


def _report(arena: BrpArena, me: Fighter, before: Character) -> None:
    if me.character is before:
        return
    if arena.table.listens and (change := report_of("time", before, Patient(me.character))) != _NO_CHANGE:
        arena.report("time", me)
        arena.note(changes=[change])
    lapse_all(arena)


def catch_up(arena: BrpArena) -> None:
    """After an event. An effect that counts a turn which began without it does now what it would have done then."""
    late, arena.begun_in_turn = arena.begun_in_turn, []
    for victim, effect in late:
        before, arena.table.actor = victim.character, victim.id
        if effect.seconds_left and effect.does.damage and effect in before.ongoing:
            arena.give(victim, linger(arena.table, before, effect), arena.by_id.get(effect.causer or ""))
            _report(arena, victim, before)
        if effect.does.stops_actions and arena.is_about_to_act(victim) and (daze := daze_of(victim)):
            arena.say("brp.fight.time:loses_turn", victim, effect=daze.id)


def daze_of(me: Fighter) -> Effect | None:
    """The effect that takes the turn of someone who stands, if one does."""
    daze = next((each for each in me.character.ongoing if each.does.stops_actions), None)
    return daze if daze and not (me.is_down() or me.character.can_struggle()) else None


def with_timing_of(before: Character, after: Character, about_to_act: bool) -> Character:
    """For a sheet that the game master has changed. An effect runs on if it has the id and the time that it had."""
    earlier, ongoing = list(before.ongoing), []
    for effect in after.ongoing:
        same = next((it for it in earlier if (it.id, it.seconds_left) == (effect.id, effect.seconds_left)), None)
        if same:
            earlier.remove(same)
        ongoing.append(replace(effect, unfelt=same.unfelt) if same else _begun(effect, about_to_act))
    return replace(after, ongoing=tuple(ongoing))


def _begun(effect: Effect, about_to_act: bool) -> Effect:
    """It costs a turn whose action is yet to come, unless all that it does is damage. Venom counts as from a bite."""
    hinders = bool(effect.modifier) or effect.does.binds or not effect.does.damage
    this_round = effect.this_round or effect.does.strikes_once or (about_to_act and hinders)
    return replace(effect, unfelt=True, this_round=this_round)


def infer_timing(arena: BrpArena, me: Fighter) -> None:
    """For a fight that was stored without `unfelt`: an effect is, if its victim's turn comes before its causer's."""

    def is_unfelt(effect: Effect) -> bool:
        causer = arena.by_id[effect.causer or me.id]
        return effect.unfelt or (me.had_turn, me.place) < (causer.had_turn, causer.place)

    ongoing = tuple(replace(each, unfelt=is_unfelt(each)) for each in me.character.ongoing)
    me.character, me.timing_known = replace(me.character, ongoing=ongoing), True
