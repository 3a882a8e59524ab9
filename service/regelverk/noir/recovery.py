"""What the injured and their helpers can do within a round."""

from msgspec.structs import replace

from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table
from regelverk.noir.character import (
    ALERT,
    ALIVE,
    DAZED,
    DYING,
    MOST_INITIATIVE,
    UNCONSCIOUS,
    Character,
    knocked_out,
    told_daze_penalty,
)
from regelverk.noir.checks import (
    EXCEPTIONAL_FAILURE,
    EXCEPTIONAL_SUCCESS,
    FAILURE,
    SUCCESSES,
    NoirCheckRoll,
    mending,
    roll_check,
)
from regelverk.noir.dice import Throw
from regelverk.noir.effects import can_act, effects_of
from regelverk.noir.events import NoirMeans


def require_may_come_to(character: Character) -> None:
    if character.consciousness is not DAZED:
        raise NotAllowed("noir.come_to:not_dazed", state=character.consciousness)
    if character.this_round.tried_to_come_to:
        raise NotAllowed("noir.come_to:tried")


def come_to(table: Table, character: Character) -> tuple[Character, NoirCheckRoll]:
    roll, throw = roll_check(
        table,
        character.house_rules,
        "come_to",
        "noir.come_to",
        character.endurance,
        told_daze_penalty(table, character),
    )
    this_round = replace(character.this_round, tried_to_come_to=True, came_to=roll.outcome in SUCCESSES)
    character = replace(character, this_round=this_round)
    if roll.outcome is EXCEPTIONAL_FAILURE:
        return knocked_out(table, character), roll
    if roll.outcome is FAILURE:
        table.say("noir.come_to:failure", name=character.called)
        return character, roll
    table.say("noir.come_to:success", name=character.called)
    initiative = character.initiative or 1
    if roll.outcome is EXCEPTIONAL_SUCCESS and character.life is DYING:
        table.say("noir.injured_initiative:dying", name=character.called)
    elif roll.outcome is EXCEPTIONAL_SUCCESS:
        initiative = min(initiative + throw.total, MOST_INITIATIVE)
        table.say("noir.come_to:initiative", dice=throw.total, initiative=initiative)
    return replace(character, consciousness=ALERT, initiative=initiative), roll


def require_may_be_woken(character: Character) -> None:
    if character.consciousness is not UNCONSCIOUS:
        raise NotAllowed("noir.wake:not_unconscious", state=character.consciousness)


def wake(
    table: Table, character: Character, medicine: int, modifier: int, helper: str | None = None
) -> tuple[Character, NoirCheckRoll]:
    with table.about(helper):
        roll, _ = roll_check(table, character.house_rules, "wake", "noir.wake", medicine, modifier)
    if roll.outcome in (EXCEPTIONAL_SUCCESS, EXCEPTIONAL_FAILURE):
        table.say("noir.plain_waking")
    if roll.outcome not in SUCCESSES:
        table.say("noir.wake:failure", name=character.called)
        return character, roll
    table.say("noir.wake:success", name=character.called)
    return replace(character, consciousness=DAZED, unconscious_rounds=None, initiative=1), roll


def require_may_be_stabilized(character: Character) -> None:
    if character.life is not DYING:
        raise NotAllowed("noir.stabilize:not_dying")
    if character.this_round.stabilizing_tried:
        raise NotAllowed("noir.stabilize:tried")


def stabilize(
    table: Table, character: Character, medicine: int, modifier: int, helper: str | None = None
) -> tuple[Character, NoirCheckRoll]:
    with table.about(helper):
        roll, throw = roll_check(
            table, character.house_rules, "stabilize", "noir.stabilize", medicine, modifier, mending
        )
    before, wounds = character.stabilized_wounds, character.wounds
    stabilized = max(0, min(before + wounds_mended(table, roll, throw), wounds))
    table.say("noir.stabilize:count", before=before, stabilized=stabilized, wounds=wounds)
    character = replace(character, this_round=replace(character.this_round, stabilizing_tried=True))
    if stabilized < wounds or roll.outcome not in SUCCESSES:
        return replace(character, stabilized_wounds=stabilized), roll
    table.say("noir.stabilize:stable", name=character.called)
    return replace(character, life=ALIVE, dying_rounds=None, stabilized_wounds=0, initiative=1), roll


def wounds_mended(table: Table, roll: NoirCheckRoll, throw: Throw) -> int:
    if roll.outcome is EXCEPTIONAL_SUCCESS:
        table.say("noir.mending", lowest=throw.lowest)
    return mending(throw, roll.total - throw.total)


def _counts_as_dazed(character: Character) -> bool:
    return character.consciousness is DAZED or "coming_to" in effects_of(character).conditions


def require_may_act_anyway(character: Character, by: NoirMeans, allow_dazed: bool) -> None:
    if character.consciousness is UNCONSCIOUS:
        raise NotAllowed("noir.act_anyway:unconscious")
    if can_act(character):
        raise NotAllowed("noir.act_anyway:needless")
    if _counts_as_dazed(character) and not allow_dazed:
        raise NotAllowed("noir.act_while_dazed:not_allowed")
    if by is NoirMeans.FATE and not character.fate:
        raise NotAllowed("noir.price_of_acting:no_fate", "/by")


def act_anyway(table: Table, character: Character, by: NoirMeans) -> Character:
    table.say("noir.act_while_dazed" if _counts_as_dazed(character) else "noir.act_anyway", name=character.called)
    if by is NoirMeans.FATE:
        character = replace(character, fate=character.fate - 1)
        table.say("noir.price_of_acting", fate=character.fate)
    else:
        table.say("noir.price_of_acting:drive")
    return replace(character, this_round=replace(character.this_round, acting_anyway=True))
