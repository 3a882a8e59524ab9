"""Gaining and losing things, using supplies, and reloading."""

from typing import Any

from msgspec.structs import asdict, replace

from regelverk.brp.combat.ammunition import load
from regelverk.brp.recovery.events import (
    BrpGainItemEvent,
    BrpGainSuppliesEvent,
    BrpLoseItemEvent,
    BrpLoseSuppliesEvent,
    BrpReloadEvent,
)
from regelverk.brp.recovery.scene import Scene
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed_armor, completed_gear, completed_weapon
from regelverk.brp.sheet.items import BrpArmor, BrpSupplies
from regelverk.brp.sheet.lists import removed, require_room
from regelverk.brp.vocabulary import counted
from regelverk.core.fields import exactly_one
from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table


def gain_item(table: Table, scene: Scene, event: BrpGainItemEvent) -> Scene:
    character, gained = scene.character, as_sheet(event)
    if gained.armor and character.armor:
        raise NotAllowed("brp.belongings", "Only one suit of armour is worn. Lose the old one first.", "/armor")
    require_room(character.weapons if gained.weapons else character.gear if gained.gear else ())
    _tell(table, True, (*gained.weapons, *gained.gear, gained.armor)[0])
    weapons, gear = character.weapons + gained.weapons, character.gear + gained.gear
    return scene.after(replace(character, weapons=weapons, gear=gear, armor=gained.armor or character.armor))


def as_sheet(event: BrpGainItemEvent) -> BrpCharacter:
    """A sheet with nothing but what is gained, complete."""
    exactly_one(event, "weapon", "item", "armor")
    return BrpCharacter(
        weapons=(completed_weapon(event.weapon, "/weapon"),) if event.weapon else (),
        gear=(completed_gear(event.item, "/item"),) if event.item else (),
        armor=completed_armor(event.armor, "/armor") if event.armor else None,
    )


def lose_item(table: Table, scene: Scene, event: BrpLoseItemEvent) -> Scene:
    character, what = scene.character, exactly_one(event, "weapon", "item", "armor")
    field = {"weapon": "weapons", "item": "gear"}.get(what)
    items, position = (getattr(character, field), getattr(event, what)) if field else ((character.armor,), 0)
    lost: Any = items[position] if position < len(items) else None
    left = lost.quantity - event.quantity if lost and event.quantity else 0
    if lost is None or left < 0:
        raise NotAllowed("brp.belongings", f"The character has no such {what}, or not so many.", f"/{what}")
    _tell(table, False, lost, event.quantity)
    if left:
        return scene.after(character.with_item("gear", position, quantity=left))
    return scene.after(replace(character, **{field or "armor": removed(items, position) if field else None}))


def _tell(table: Table, gained: bool, thing: Any, count: int | None = None) -> None:
    if isinstance(thing, BrpArmor):
        table.say("brp.belongings:armor" if gained else "brp.belongings:armor_lost", rating=thing.rating)
    else:
        name, count = getattr(thing, "id", None) or thing.name, count or getattr(thing, "quantity", 1)
        table.say("brp.belongings" if gained else "brp.belongings:lost", name=name, count=count)


def gain_supplies(table: Table, scene: Scene, event: BrpGainSuppliesEvent) -> Scene:
    character = scene.character
    for supply, count in _amounts(event.supplies):
        character = character.with_supply(supply, (getattr(character.supplies, supply) or 0) + count)
        table.say("brp.recovery.supplies", count=count, what=counted(supply, count))
    return scene.after(character)


def lose_supplies(table: Table, scene: Scene, event: BrpLoseSuppliesEvent) -> Scene:
    character = scene.character
    for supply, count in _amounts(event.supplies):
        character = use_supply(character, supply, count)
    for supply, count in _amounts(event.supplies):
        table.say("brp.recovery.supplies:lost", count=count, what=counted(supply, count))
    return scene.after(character)


def _amounts(supplies: BrpSupplies) -> list[tuple[str, int]]:
    return [(supply, count) for supply, count in asdict(supplies).items() if count]


def use_supply(character: BrpCharacter, supply: str, count: int, from_supplies: bool = True) -> BrpCharacter:
    stock = getattr(character.supplies, supply)
    if stock is None or not from_supplies:
        return character
    if stock < count:
        raise NotAllowed("brp.recovery.supplies", f"This takes {count} {supply}, and the sheet has {stock}.")
    return character.with_supply(supply, stock - count)


def reload(table: Table, scene: Scene, event: BrpReloadEvent) -> Scene:
    character = scene.character
    if refusal := character.hindrance():
        raise refusal
    if event.weapon >= len(character.weapons):
        raise NotAllowed("brp.belongings", f"The character has no weapon at position {event.weapon}.", "/weapon")
    return scene.after(load(table, character, event.weapon, character.weapons[event.weapon].ammunition or 0)[0])
