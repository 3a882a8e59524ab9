"""What each event does to a machine."""

from msgspec.structs import replace

from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table
from regelverk.darkspace.machines import events
from regelverk.darkspace.machines.overload import overloaded
from regelverk.darkspace.machines.state import (
    DEFECTIVE,
    DESTROYED,
    MANIPULATED,
    OFFLINE,
    OVERLOADED,
    UNSTABLE,
    DarkSpaceMachine,
    DarkSpaceMachineCondition,
    ban_on_repair,
    ban_on_restart,
    ban_on_use,
    gaining,
    is_fragile,
    losing,
    next_to_repair,
)
from regelverk.darkspace.machines.use import Change, make_test, settle_with_total
from regelverk.darkspace.outcomes import SUCCESSES, settle


def use(table: Table, machine: DarkSpaceMachine, event: events.DarkSpaceMachineTestEvent) -> Change:
    if ban := ban_on_use(machine):
        raise ban
    return make_test(table, machine, "test", event, event.cortex)


def protection(table: Table, machine: DarkSpaceMachine, event: events.DarkSpaceMachineProtectionEvent) -> Change:
    if UNSTABLE in machine.conditions or DEFECTIVE in machine.conditions:
        table.say("darkspace.machine_protection:unaltered")
    change = make_test(table, machine, "protection", event, event.cortex, faults=False)
    if change.outcome in SUCCESSES:
        table.say("darkspace.machine_protection")
        return change
    if is_fragile(machine):
        table.say("darkspace.destruction", condition=OFFLINE if OFFLINE in machine.conditions else DEFECTIVE)
        return replace(change, machine=gaining(change.machine, DESTROYED))
    table.say("darkspace.machine_first_failure", condition=event.first_failure)
    return replace(change, machine=gaining(change.machine, DarkSpaceMachineCondition(event.first_failure)))


def restart(
    table: Table, machine: DarkSpaceMachine, event: events.DarkSpaceMachineRestartEvent, carried: bool = False
) -> Change:
    """A machine that someone carries in a fight has no marker, and so does not act next."""
    if ban := ban_on_restart(machine, event.by_itself):
        raise ban
    if event.by_itself:
        if _alters_tests(machine):
            table.say("darkspace.own_restart")
        change = make_test(table, machine, "restart", event, event.cortex)
    else:
        _tell_of_ignored_conditions(table, machine)
        outcome, total = settle_with_total(table, "restart", event)
        change = Change(machine, total, outcome, outcome)
    if change.outcome not in SUCCESSES:
        table.say("darkspace.restart:failed")
        return replace(change, acts_next=False)
    table.say("darkspace.restart:carried" if carried else "darkspace.restart")
    return replace(change, machine=losing(change.machine, OFFLINE), acts_next=not carried)


def hack(table: Table, machine: DarkSpaceMachine, event: events.DarkSpaceMachineHackEvent) -> Change:
    if ban := ban_on_use(machine):
        raise ban
    if MANIPULATED not in machine.conditions:
        detail = (
            "Only a manipulated machine gets a test when a hacker interacts with it. Let it gain manipulated first."
        )
        raise NotAllowed("darkspace.manipulated", detail)
    table.say("darkspace.manipulated")
    return make_test(table, machine, "hack", event, cortex=True)


def repair(table: Table, machine: DarkSpaceMachine, event: events.DarkSpaceMachineRepairEvent) -> Change:
    if ban := ban_on_repair(machine):
        raise ban
    fault = next_to_repair(machine)
    assert fault is not None
    _tell_of_ignored_conditions(table, machine)
    outcome, total = settle(table, "repair", event)
    if outcome in SUCCESSES:
        table.say("darkspace.repair", condition=fault)
        machine = losing(machine, fault)
    else:
        table.say("darkspace.repair:failed")
    return Change(machine, total, outcome, outcome)


def _tell_of_ignored_conditions(table: Table, machine: DarkSpaceMachine) -> None:
    if _alters_tests(machine):
        table.say("darkspace.work_on_a_machine")


def _alters_tests(machine: DarkSpaceMachine) -> bool:
    return any(condition in machine.conditions for condition in (UNSTABLE, DEFECTIVE, OVERLOADED))


def overload(table: Table, machine: DarkSpaceMachine, event: events.Event) -> Change:
    if ban := ban_on_use(machine):
        raise ban
    return Change(overloaded(table, machine))


def end_overload(table: Table, machine: DarkSpaceMachine, event: events.DarkSpaceMachineEndOverloadEvent) -> Change:
    table.say("darkspace.end_overload" if OVERLOADED in machine.conditions else "darkspace.end_overload:none")
    return Change(losing(machine, OVERLOADED))


def gain(table: Table, machine: DarkSpaceMachine, event: events.DarkSpaceMachineGainEvent) -> Change:
    if event.condition is OVERLOADED:
        return overload(table, machine, event)
    had = event.condition in machine.conditions
    table.say("darkspace.gain:already" if had else "darkspace.gain", condition=event.condition)
    return Change(gaining(machine, event.condition))


def lose(table: Table, machine: DarkSpaceMachine, event: events.DarkSpaceMachineLoseEvent) -> Change:
    had = event.condition in machine.conditions
    table.say("darkspace.lose" if had else "darkspace.lose:absent", condition=event.condition)
    return Change(losing(machine, event.condition))
