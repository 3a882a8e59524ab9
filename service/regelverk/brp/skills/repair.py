"""Repairing worn gear and vehicles (pp. 172, 182)."""

from msgspec.structs import replace

from regelverk.brp.rolls.attempt import BrpCheckResult
from regelverk.brp.rolls.gear import require_wits
from regelverk.brp.rolls.request import BrpRoller, Circumstances, ally_roller, equipped_roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed, completed_gear, completed_vehicle
from regelverk.brp.sheet.items import BrpGear, BrpItem, BrpVehicle, BrpWeapon
from regelverk.brp.sheet.lists import picked
from regelverk.brp.skills.action import ActionResult, action_fields
from regelverk.brp.vocabulary import Percent, Position
from regelverk.core.dice import d
from regelverk.core.fields import exactly_one
from regelverk.core.refusal import NotAllowed, Refusal
from regelverk.core.table import Table


class BrpRepair(Circumstances, frozen=True, kw_only=True):
    character: BrpCharacter
    """Who repairs, with Jury-Rig (Mecka)."""
    ally: BrpRoller | None = None
    """Who helps with Inspire or Scry."""
    weapon: Position | None = None
    """The character's weapon to repair. Send one of `weapon`, `item`, `gear` and `vehicle`."""
    item: Position | None = None
    """The item in the character's `gear` to repair."""
    gear: BrpGear | None = None
    """Gear (pryl) to repair that is not on the sheet, such as someone else's weapon."""
    vehicle: BrpVehicle | None = None
    """The vehicle (fordon) to repair."""


class BrpRepairResult(ActionResult, frozen=True, kw_only=True):
    """How a repair went."""

    check: BrpCheckResult
    """The roll for Jury-Rig. Its `gear` is the tool."""
    restored: Percent
    """How much of the bonus came back."""
    bonus: Percent
    """The thing's bonus now."""
    gear: BrpGear | None
    """The `gear` afterwards."""
    vehicle: BrpVehicle | None
    """The `vehicle` afterwards."""


def repair(request: BrpRepair, table: Table) -> BrpRepairResult:
    """Rolls Jury-Rig (Mecka) to repair a worn or broken weapon, item or vehicle.

    A success gives back 2D6 of its bonus, up to what it had when whole. A failure changes nothing.
    """
    character = completed(request.character)
    thing = _thing(request, character)
    require_wits(character, "/character")
    roller = equipped_roller(character, "jury_rig", request)
    attempt = roller.attempt(table, ally=ally_roller(request.ally) if request.ally else None)
    character, before = attempt.own.sheet, thing.bonus
    if attempt.success:
        roll = table.show("repair", d(6, 2))
        thing = replace(thing, bonus=min(thing.max_bonus, before + roll))
        table.say("brp.repair", roll=roll, before=before, bonus=thing.bonus, most=thing.max_bonus)
    else:
        table.say("brp.repair_failed", bonus=before)
    if isinstance(thing, BrpWeapon):
        character = character.with_item("weapons", request.weapon or 0, bonus=thing.bonus)
    if isinstance(thing, BrpItem):
        character = character.with_item("gear", request.item or 0, bonus=thing.bonus)
    return BrpRepairResult(
        **action_fields(attempt, character),
        restored=thing.bonus - before,
        bonus=thing.bonus,
        gear=thing if isinstance(thing, BrpGear) else None,
        vehicle=thing if isinstance(thing, BrpVehicle) else None,
    )


def _thing(request: BrpRepair, character: BrpCharacter) -> BrpWeapon | BrpItem | BrpGear | BrpVehicle:
    at = "/" + exactly_one(request, "weapon", "item", "gear", "vehicle")
    thing: BrpWeapon | BrpItem | BrpGear | BrpVehicle
    if request.gear:
        thing = completed_gear(request.gear, at)
    elif request.vehicle:
        thing = completed_vehicle(request.vehicle, at)
    elif request.weapon is not None:
        thing = picked(character.weapons, request.weapon, "weapon", at)
    elif request.item == request.tool:
        raise Refusal("conflicting_fields", "An item cannot be the tool that repairs it. Pick another.", "/tool")
    else:
        thing = picked(character.gear, request.item or 0, "item", at)
    if thing.bonus == thing.max_bonus:
        detail = f"It is whole, at {thing.bonus}%. Something worn has a bonus below its max_bonus."
        raise NotAllowed("brp.repair", detail, at)
    return thing
