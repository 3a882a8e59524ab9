"""Taking a machine through a list of events."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta

from regelverk.core import limits
from regelverk.core.events import apply_events
from regelverk.core.model import Reply, Request
from regelverk.core.table import Table
from regelverk.darkspace.machines import events, rules
from regelverk.darkspace.machines.events import DarkSpaceMachineEventReport, DarkSpaceMachineEventType, Event
from regelverk.darkspace.machines.state import (
    DarkSpaceMachine,
    DarkSpaceMachineEffects,
    as_sent,
    ban_on_events,
    effects_of,
)
from regelverk.darkspace.machines.use import Change
from regelverk.darkspace.outcomes import check_all
from regelverk.darkspace.sets import without

_RULES: dict[type[Event], Callable[[Table, DarkSpaceMachine, Any], Change]] = {
    events.DarkSpaceMachineTestEvent: rules.use,
    events.DarkSpaceMachineProtectionEvent: rules.protection,
    events.DarkSpaceMachineRestartEvent: rules.restart,
    events.DarkSpaceMachineHackEvent: rules.hack,
    events.DarkSpaceMachineRepairEvent: rules.repair,
    events.DarkSpaceMachineOverloadEvent: rules.overload,
    events.DarkSpaceMachineEndOverloadEvent: rules.end_overload,
    events.DarkSpaceMachineGainEvent: rules.gain,
    events.DarkSpaceMachineLoseEvent: rules.lose,
}
_TYPES = {kind: DarkSpaceMachineEventType(str(kind.__struct_config__.tag)) for kind in _RULES}


class DarkSpaceMachineTransition(Request, frozen=True):
    events: Annotated[list[Event], Meta(max_length=limits.EVENTS)]
    """What happens, in order. With none, the reply just gives the machine's effects."""
    machine: DarkSpaceMachine | None = None
    """The machine (Maschine) beforehand. Without it, a sound one."""


class DarkSpaceMachineTransitionResult(Reply, frozen=True):
    """A machine after the events."""

    machine: DarkSpaceMachine
    """The machine now, to send with the next request."""
    events: Annotated[list[DarkSpaceMachineEventReport], Meta(max_length=limits.EVENTS)]
    """What each event did, in the request's order."""
    effects: DarkSpaceMachineEffects
    """What follows from the machine's conditions now."""


def machine_transition(request: DarkSpaceMachineTransition, table: Table) -> DarkSpaceMachineTransitionResult:
    """Applies events to a machine's conditions (Zustände für Maschinen), in order.

    Tests, and events that are forbidden, work as they do in `/zustaende/transition`. No event applies to a destroyed
    machine.
    """
    check_all(request.events, "/events")
    machine, reports = apply_events(table, as_sent(request.machine), request.events, _apply, skipped)
    return DarkSpaceMachineTransitionResult(machine, reports, effects_of(machine))


def _apply(
    table: Table, before: DarkSpaceMachine, event: Event
) -> tuple[DarkSpaceMachine, DarkSpaceMachineEventReport]:
    change = change_by(table, before, event)
    return change.machine, report_of(event, before, change)


def change_by(table: Table, before: DarkSpaceMachine, event: Event) -> Change:
    if ban := ban_on_events(before):
        raise ban
    return _RULES[type(event)](table, before, event)


def report_of(event: Event, before: DarkSpaceMachine, change: Change) -> DarkSpaceMachineEventReport:
    return DarkSpaceMachineEventReport(
        _TYPES[type(event)],
        None,
        change.total,
        change.natural_outcome,
        change.outcome,
        change.shutdown,
        change.acts_next,
        gained=without(change.machine.conditions, before.conditions),
        lost=without(before.conditions, change.machine.conditions),
    )


def skipped(event: Event, rule: str) -> DarkSpaceMachineEventReport:
    return DarkSpaceMachineEventReport(_TYPES[type(event)], rule)
