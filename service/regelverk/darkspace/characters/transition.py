"""Taking a character through a list of events."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta

from regelverk.core import limits
from regelverk.core.events import apply_events
from regelverk.core.model import Reply, Request
from regelverk.core.table import Table
from regelverk.darkspace.characters import events, harm, recovery
from regelverk.darkspace.characters.events import Change, DarkSpaceEventReport, DarkSpaceEventType, Event
from regelverk.darkspace.characters.state import (
    DarkSpaceCharacter,
    DarkSpaceEffects,
    as_sent,
    ban_on_events,
    effects_of,
)
from regelverk.darkspace.outcomes import check_all
from regelverk.darkspace.sets import without

_RULES: dict[type[Event], Callable[[Table, DarkSpaceCharacter, Any], Change]] = {
    events.DarkSpaceProtectionEvent: harm.protection,
    events.DarkSpaceRallyEvent: recovery.rally,
    events.DarkSpaceFirstAidEvent: recovery.first_aid,
    events.DarkSpaceTreatmentEvent: recovery.treatment,
    events.DarkSpaceOperationEvent: recovery.operation,
    events.DarkSpaceEndPhaseEvent: harm.end_phase,
    events.DarkSpaceEndCombatEvent: recovery.end_combat,
    events.DarkSpaceGainEvent: harm.gain,
    events.DarkSpaceLoseEvent: recovery.lose,
}
_TYPES = {kind: DarkSpaceEventType(str(kind.__struct_config__.tag)) for kind in _RULES}


class DarkSpaceTransition(Request, frozen=True):
    events: Annotated[list[Event], Meta(max_length=limits.EVENTS)]
    """What happens, in order. With none, the reply just gives the character's effects."""
    character: DarkSpaceCharacter | None = None
    """The character (Charakter) beforehand. Without it, an unhurt one."""


class DarkSpaceTransitionResult(Reply, frozen=True):
    """A character after the events."""

    character: DarkSpaceCharacter
    """The character now, to send with the next request."""
    events: Annotated[list[DarkSpaceEventReport], Meta(max_length=limits.EVENTS)]
    """What each event did, in the request's order."""
    effects: DarkSpaceEffects
    """What follows from the character's conditions now."""


def transition(request: DarkSpaceTransition, table: Table) -> DarkSpaceTransitionResult:
    """Applies events to a character's conditions (Zustände), in order.

    An event that is a test has either `test`, which the service rolls with the event's `type` as purpose, or the
    `outcome` that was settled at the table. A forbidden first event refuses the request. A later one is passed over,
    and its `skipped` gives the rule.
    """
    check_all(request.events, "/events")
    character, reports = apply_events(table, as_sent(request.character), request.events, _apply, skipped)
    return DarkSpaceTransitionResult(character, reports, effects_of(character))


def _apply(table: Table, before: DarkSpaceCharacter, event: Event) -> tuple[DarkSpaceCharacter, DarkSpaceEventReport]:
    change = change_by(table, before, event)
    return change.character, report_of(event, before, change)


def change_by(table: Table, before: DarkSpaceCharacter, event: Event) -> Change:
    if ban := ban_on_events(before):
        raise ban
    return _RULES[type(event)](table, before, event)


def report_of(event: Event, before: DarkSpaceCharacter, change: Change) -> DarkSpaceEventReport:
    after = change.character
    return DarkSpaceEventReport(
        _TYPES[type(event)],
        None,
        change.outcome,
        change.total,
        without(after.conditions, before.conditions),
        without(before.conditions, after.conditions),
        without(after.crippled, before.crippled),
        without(before.crippled, after.crippled),
        change.advance,
    )


def skipped(event: Event, rule: str) -> DarkSpaceEventReport:
    return DarkSpaceEventReport(_TYPES[type(event)], rule)
