"""Applying the single operations' events to a combatant's sheets."""

from collections.abc import Callable
from typing import Any

from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table
from regelverk.darkspace.characters import events as character_events
from regelverk.darkspace.characters import state as characters
from regelverk.darkspace.characters import transition as character_rules
from regelverk.darkspace.fight.actions import TestedAction
from regelverk.darkspace.fight.reports import DarkSpaceFightChange, DarkSpaceFightReport
from regelverk.darkspace.fight.state import DarkSpaceCombatant, DarkSpaceFightPool, DarkSpaceFightTest, Scene
from regelverk.darkspace.machines import events as machine_events
from regelverk.darkspace.machines import state as machines
from regelverk.darkspace.machines import transition as machine_rules
from regelverk.darkspace.machines import use
from regelverk.darkspace.outcomes import USUAL_DIFFICULTY, DarkSpaceTest


def on_character(
    scene: Scene,
    target: DarkSpaceCombatant,
    event: character_events.Event,
    rule: Callable[[Table, characters.DarkSpaceCharacter, Any], character_events.Change] = character_rules.change_by,
) -> character_events.Change:
    before = target.character
    assert before is not None
    change = rule(scene.table, before, event)
    target.character = change.character
    if scene.table.listens:
        note_change(scene, DarkSpaceFightChange(target.id, character=character_rules.report_of(event, before, change)))
    return change


def on_machine(
    scene: Scene,
    target: DarkSpaceCombatant,
    event: machine_events.Event,
    rule: Callable[[Table, machines.DarkSpaceMachine, Any], use.Change] = machine_rules.change_by,
) -> use.Change:
    before = target.own_machine
    change = rule(scene.table, before, event)
    target.machine = change.machine
    if scene.table.listens:
        note_change(scene, DarkSpaceFightChange(target.id, machine=machine_rules.report_of(event, before, change)))
    return change


def note_change(scene: Scene, change: DarkSpaceFightChange) -> None:
    if isinstance(report := scene.open_report, DarkSpaceFightReport):
        report.changes += (change,)


def rolled_test(action: TestedAction, own: DarkSpaceFightPool, hindered: bool = False) -> DarkSpaceTest | None:
    """The test that an action rolls, or None if it was settled at the table."""
    if action.outcome is not None:
        return None
    pool = action.test or own
    difficulty = pool.difficulty if isinstance(pool, DarkSpaceFightTest) else USUAL_DIFFICULTY
    return pool.against(difficulty, action.modifier, hindered)


def require(ban: NotAllowed | None, pointer: str | None = None) -> None:
    if ban is not None:
        ban.pointer = pointer
        raise ban


def require_standing(me: DarkSpaceCombatant) -> None:
    require(machines.ban_on_use(me.own_machine) if me.character is None else characters.ban_on_tests(me.character))


def require_alive(target: DarkSpaceCombatant, pointer: str = "/target") -> None:
    character = target.character
    ban = machines.ban_on_events(target.own_machine) if character is None else characters.ban_on_events(character)
    require(ban, pointer)


def character_of(target: DarkSpaceCombatant, pointer: str | None) -> characters.DarkSpaceCharacter:
    if target.character is None:
        raise NotAllowed("darkspace.fight.sheets", f"{target.id} is a machine, and this is for characters.", pointer)
    require(characters.ban_on_events(target.character), pointer)
    return target.character


def machine_of(target: DarkSpaceCombatant, pointer: str | None) -> machines.DarkSpaceMachine:
    if target.machine is None:
        raise NotAllowed("darkspace.fight.sheets", f"{target.id} is no machine, and has none.", pointer)
    require(machines.ban_on_events(target.machine), pointer)
    return target.machine
