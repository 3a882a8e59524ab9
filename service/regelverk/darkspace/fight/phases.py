"""The track in a fight: whose phase it is, what a phase holds, and where the markers go."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from regelverk.core import limits
from regelverk.core.refusal import NotAllowed
from regelverk.darkspace.characters.harm import phase_cost, tell_phase_cost
from regelverk.darkspace.fight.arena import DarkSpaceArena
from regelverk.darkspace.fight.participant import Participant
from regelverk.darkspace.house_rules import USUAL
from regelverk.darkspace.pool import Pool
from regelverk.darkspace.track import fields
from regelverk.darkspace.track.model import LAST_FIELD
from regelverk.fight.arena import contradiction
from regelverk.fight.lots import by_lot
from regelverk.fight.state import FightControl

FIELDS_IN_A_ROUND = 10
_LAST_IN_PLAY = FIELDS_IN_A_ROUND * limits.ROUNDS
_FURTHEST = LAST_FIELD // 10
"""No fight gets this far, and from here no phase reaches the end of the track."""


def open_track(arena: DarkSpaceArena) -> None:
    table = arena.table
    present = [each for each in arena.combatants if each.has_phases()]
    by_total: defaultdict[int, list[Participant]] = defaultdict(list)
    for each in present:
        if pool := each.opening:
            table.actor = each.id
            dice = Pool(pool.pool, pool.bonus, pool.hindered, False)
            by_total[fields.roll_opening(table, arena.name(each), dice)].append(each)
    table.actor = None
    rollers = [(each, total) for total in sorted(by_total, reverse=True) for each in by_lot(arena, (), by_total[total])]
    field = 1
    for each, total in [*rollers, *((each, None) for each in present if each.opening is None)]:
        each.field = field
        if total is None:
            table.say("darkspace.fight.listed", name=arena.name(each), field=field)
        else:
            table.say("darkspace.opening", name=arena.name(each), total=total, field=field)
        field += not each.hidden


def keep_markers(arena: DarkSpaceArena) -> None:
    """Exactly those who can do something have a marker. Whoever leaves has no phase left to stagger in."""
    for each in arena.combatants:
        if each.has_phases() == (each.field is not None):
            continue
        arena.table.actor = each.id
        if each.field is None:
            occupied = _occupied(arena.combatants)
            each.field = fields.ahead(min(occupied, default=0), 1, occupied)
            arena.table.say("darkspace.fight.latecomer", name=arena.name(each), field=each.field)
        else:
            each.field = None
            if not each.fled:
                arena.table.say("darkspace.track_leave", name=arena.name(each))
            elif each.character is not None:
                each.character = replace(each.character, stagger=0)


def check_track(arena: DarkSpaceArena) -> None:
    for position, each in enumerate(arena.combatants):
        if each.field is not None and abs(each.field) > _FURTHEST:
            raise contradiction(f"/combatants/{position}/field", f"{each.id} cannot be on field {each.field}.")
    fight = arena.fight
    if not len(fight.done) <= fight.spent <= (0 if fight.turn is None else _FURTHEST):
        raise contradiction("/spent", "spent does not fit the phase under way.")


def order(arena: DarkSpaceArena) -> list[Participant]:
    present = [each for each in arena.combatants if not each.fled]
    return sorted(present, key=lambda each: (_field_of(each), each.id != arena.fight.turn, not each.hidden))


def _field_of(each: Participant) -> int:
    return LAST_FIELD if each.field is None else each.field


def rearmost_in_this_round(arena: DarkSpaceArena) -> Participant | None:
    rearmost, field = None, arena.fight.round * FIELDS_IN_A_ROUND + 1
    for each in arena.combatants:
        if each.field is None:
            continue
        if each.field < field or (each.field == field and each.hidden and rearmost and not rearmost.hidden):
            rearmost, field = each, each.field
    return rearmost


def require_room(arena: DarkSpaceArena, cost: int) -> None:
    if not arena.has_room(cost):
        raise NotAllowed("darkspace.fight.phase:no_room", cost=cost, left=arena.units_left)


def spend(arena: DarkSpaceArena, cost: int) -> None:
    fight = arena.fight
    assert fight.action is not None
    fight.spent += cost
    fight.done += (fight.action,)
    arena.note(action_units=cost)


def end_phase(arena: DarkSpaceArena, me: Participant) -> None:
    fight, table, start = arena.fight, arena.table, me.field
    unseen = lies_still(me) and all(each == "wait" for each in fight.done)
    units = fight.house_rules.phase_units
    if units != USUAL.phase_units and fight.spent >= min(units, USUAL.phase_units):
        table.say("darkspace.house_rule:phase", units=units)
    spent, fight.spent, fight.done = max(fight.spent, 1), 0, ()
    if start is None:
        return
    stagger = 0
    if me.character is not None and me.character.stagger:
        stagger, me.character = me.character.stagger, replace(me.character, stagger=0)
    advance = phase_cost(spent, stagger)
    me.field = fields.ahead(start, advance, _occupied(arena.combatants))
    if table.listens:
        if not unseen:
            tell_phase_cost(table, spent, stagger)
            fields.tell_move(table, arena.name(me), start, advance, me.field)
        arena.report("end_phase", me)
        arena.note(action_units=spent, advance=advance, from_field=start, to_field=me.field)


def lies_still(me: Participant) -> bool:
    """Nobody needs to hear that the downed on `auto` go on waiting."""
    return me.control is FightControl.AUTO and me.is_down()


def move_on(arena: DarkSpaceArena, me: Participant, advance: int) -> None:
    """For a phase that the game master ends. One that is under way adds what it has cost so far."""
    if me.field is None or me.field > _LAST_IN_PLAY:
        return
    start, advance = me.field, advance + _break_off(arena, me)
    me.field = fields.ahead(start, advance, _occupied(arena.combatants))
    fields.tell_move(arena.table, arena.name(me), start, advance, me.field)


def act_next(arena: DarkSpaceArena, machine: Participant) -> None:
    """For a machine that has restarted. If that was in its own phase, a new one begins."""
    machine.field = fields.restart(arena.table, arena.name(machine), _occupied(arena.combatants))
    _break_off(arena, machine)


def _break_off(arena: DarkSpaceArena, me: Participant) -> int:
    """End this one's phase, if it is under way, and give what was spent in it."""
    fight = arena.fight
    if fight.turn != me.id:
        return 0
    spent, fight.turn, fight.ends_turn, fight.spent, fight.done = fight.spent, None, False, 0, ()
    return spent


def _occupied(combatants: Sequence[Participant]) -> set[int]:
    """The hidden take up no field, or their enemies could count them by the fields that they skip."""
    return {each.field for each in combatants if each.field is not None and not each.hidden}
