"""Events on a character."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta

from regelverk.brp.recovery import belongings, bookkeeping, food, hardship, healing, time
from regelverk.brp.recovery.events import Scene
from regelverk.brp.rolls.attempt import BrpCheckResult
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed
from regelverk.brp.sheet.effects import BrpEffects, effects_of
from regelverk.brp.vocabulary import SOME_ITEMS, BrpCondition
from regelverk.core import limits
from regelverk.core.events import apply_events
from regelverk.core.model import Id, Number, Reply, Request
from regelverk.core.refusal import within
from regelverk.core.table import Table

T = TypeVar("T")


BrpEvent = (
    healing.BrpHealEvent
    | healing.BrpTreatEvent
    | healing.BrpCareEvent
    | food.BrpEatEvent
    | food.BrpDrinkWaterEvent
    | food.BrpDrinkBoozeEvent
    | food.BrpDrinkPotionEvent
    | healing.BrpGetUpEvent
    | hardship.BrpShedAcidEvent
    | hardship.BrpResistColdEvent
    | hardship.BrpStayAwakeEvent
    | bookkeeping.BrpGainConditionEvent
    | bookkeeping.BrpLoseConditionEvent
    | bookkeeping.BrpEndEffectEvent
    | bookkeeping.BrpGainExperienceEvent
    | bookkeeping.BrpNewEveningEvent
    | bookkeeping.BrpEnterSectorEvent
    | bookkeeping.BrpLoseAttributeEvent
    | bookkeeping.BrpChooseAnimalPowerEvent
    | time.BrpPassTimeEvent
    | belongings.BrpReloadEvent
    | belongings.BrpGainItemEvent
    | belongings.BrpLoseItemEvent
    | belongings.BrpGainSuppliesEvent
    | belongings.BrpLoseSuppliesEvent
)

Ids = Annotated[tuple[Id, ...], SOME_ITEMS]
Conditions = Annotated[tuple[BrpCondition, ...], Meta(max_length=16)]


class BrpTransition(Request, frozen=True, kw_only=True):
    """Things that happen to one character."""

    character: BrpCharacter
    """The character."""
    events: Annotated[tuple[BrpEvent, ...], Meta(max_length=limits.EVENTS)]
    """What happens, in order."""
    healer: BrpCharacter | None = None
    """Who rolls Heal (Vårda) for the events that give neither `skill` nor `success`. No time passes for this sheet."""
    shake_it_off: bool = True
    """Whether a character with Shake It Off (Uthärda) rolls it against the damage that these events do."""


class BrpEventReport(Reply, frozen=True):
    """What an event did: the difference between the sheet before it and after it."""

    type: Id
    """The event's type."""
    skipped: Id | None = None
    """The rule that forbade the event, if it was passed over."""
    check: BrpCheckResult | None = None
    """The event's skill roll. Those that passing time calls for are in `rolls` and `steps`."""
    success: bool | None = None
    """Whether that roll succeeded, or the one made at the table."""
    seconds: Annotated[int, Meta(ge=0, le=10**12)] | None = None
    """`pass_time`: the time that passed. It stops when the character dies."""
    hit_points: Number = 0
    """The change in hit points."""
    rot: Number = 0
    """The change in rot points, permanent ones included."""
    gained: Conditions = ()
    """The new conditions."""
    lost: Conditions = ()
    """The conditions that ended."""
    injuries_gained: Ids = ()
    """The new critical injuries."""
    injuries_healed: Ids = ()
    """The critical injuries that are gone."""
    effects_begun: Ids = ()
    """The new ongoing effects."""
    effects_ended: Ids = ()
    """The ongoing effects that are gone."""
    died: bool = False
    """Whether the character died."""


class BrpTransitionResult(Reply, frozen=True):
    """The character after the events."""

    character: BrpCharacter
    """The sheet."""
    effects: BrpEffects
    """What follows from it."""
    events: Annotated[list[BrpEventReport], Meta(max_length=limits.EVENTS)]
    """What each event did."""
    healer: BrpCharacter | None
    """The healer's sheet."""
    healer_effects: BrpEffects | None
    """What follows from that."""


def transition(request: BrpTransition, table: Table) -> BrpTransitionResult:
    """Applies events to a character: healing, meals, belongings, conditions, experience, a mishap's choices, and time.

    A first event that the rules forbid refuses the request. A later one is passed over, and its `skipped` gives the
    rule. Time does all that it does to a sheet by itself, in the order in which it falls due.
    """
    healer = request.healer and completed(request.healer, "/healer")
    scene = Scene(completed(request.character), healer, request.shake_it_off)
    for position, event in enumerate(request.events):
        with within(f"/events/{position}"):
            event.check(healer is not None)
    scene, reports = undergo(table, scene, request.events)
    character, healer = scene.character, scene.healer
    healer_effects = effects_of(healer) if healer else None
    return BrpTransitionResult(character, effects_of(character), reports, healer, healer_effects)


def undergo(table: Table, scene: Scene, events: Sequence[BrpEvent]) -> tuple[Scene, list[BrpEventReport]]:
    return apply_events(table, scene, events, apply_event, _skipped)


def apply_event(table: Table, scene: Scene, event: BrpEvent) -> tuple[Scene, BrpEventReport]:
    before = scene.character
    before.require_alive()
    scene = Scene(before, scene.healer, scene.shake_it_off, scene.work)
    scene.character = event.happen(table, scene)
    return scene, report_of(event.name, before, scene)


def report_of(type: str, before: BrpCharacter, scene: Scene) -> BrpEventReport:
    after = scene.character
    injuries = [[each.id for each in sheet.critical_injuries] for sheet in (before, after)]
    effects = [[each.id for each in sheet.ongoing] for sheet in (before, after)]
    return BrpEventReport(
        type,
        check=scene.check,
        success=scene.success,
        seconds=scene.seconds,
        hit_points=(after.hit_points or 0) - (before.hit_points or 0),
        rot=after.rot + after.permanent_rot - before.rot - before.permanent_rot,
        gained=_less(after.conditions, before.conditions),
        lost=_less(before.conditions, after.conditions),
        injuries_gained=_less(injuries[1], injuries[0]),
        injuries_healed=_less(*injuries),
        effects_begun=_less(effects[1], effects[0]),
        effects_ended=_less(*effects),
        died=after.dead,
    )


def _less(items: Iterable[T], others: Iterable[T]) -> tuple[T, ...]:
    return () if items == others else tuple((Counter(items) - Counter(others)).elements())


def _skipped(event: BrpEvent, rule: str) -> BrpEventReport:
    return BrpEventReport(event.name, skipped=rule)
