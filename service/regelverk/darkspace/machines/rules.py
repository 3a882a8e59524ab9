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
    ban_on_use,
    gaining,
    has_a_mind,
    is_fragile,
    losing,
    next_to_repair,
)
from regelverk.darkspace.machines.use import Change, make_test, notice, settle_with_total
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


def restart(table: Table, machine: DarkSpaceMachine, event: events.DarkSpaceMachineRestartEvent) -> Change:
    if OFFLINE not in machine.conditions:
        raise NotAllowed("darkspace.restart", "The machine is running. Only an offline machine can be restarted.")
    if event.by_itself and not has_a_mind(machine):
        detail = "A machine needs a bot or an AI to restart itself. Let someone else try, without by_itself."
        raise NotAllowed("darkspace.restart_itself", detail, "/by_itself")
    _tell_of_ignored_conditions(table, machine)
    outcome, total = settle_with_total(table, "restart", event)
    if event.by_itself and event.cortex:
        machine = notice(table, machine, total)
    restarted = outcome in SUCCESSES
    table.say("darkspace.restart" if restarted else "darkspace.restart:failed")
    return Change(losing(machine, OFFLINE) if restarted else machine, total, outcome, outcome, acts_next=restarted)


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
    fault = next_to_repair(machine)
    if fault is None:
        raise NotAllowed("darkspace.repair", "The machine is neither defective nor unstable, so it needs no repair.")
    _tell_of_ignored_conditions(table, machine)
    outcome, total = settle(table, "repair", event)
    if outcome in SUCCESSES:
        table.say("darkspace.repair", condition=fault)
        machine = losing(machine, fault)
    else:
        table.say("darkspace.repair:failed")
    return Change(machine, total, outcome, outcome)


def _tell_of_ignored_conditions(table: Table, machine: DarkSpaceMachine) -> None:
    if any(condition in machine.conditions for condition in (UNSTABLE, DEFECTIVE, OVERLOADED)):
        table.say("darkspace.work_on_a_machine")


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
