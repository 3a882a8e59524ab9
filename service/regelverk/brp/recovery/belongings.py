"""Gaining and losing things, using supplies, and reloading."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from regelverk.brp.combat.ammunition import load
from regelverk.brp.recovery.events import Event, Scene
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed_armor, completed_gear, completed_weapon
from regelverk.brp.sheet.items import BrpArmor, BrpItem, BrpSupplies, BrpWeapon
from regelverk.brp.sheet.lists import removed, require_room
from regelverk.brp.vocabulary import MAX_POINTS, Position, counted
from regelverk.core.fields import exactly_one, none_of
from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table


class BrpGainItemEvent(Event, frozen=True, kw_only=True, tag="gain_item"):
    """Something comes last in its list on the sheet. Send one of `weapon`, `item` and `armor`."""

    weapon: BrpWeapon | None = None
    """A weapon."""
    item: BrpItem | None = None
    """Other gear."""
    armor: BrpArmor | None = None
    """Armour, for a character who wears none."""

    def check(self, has_healer: bool) -> None:
        _as_sheet(self)

    def happen(self, table: Table, scene: Scene) -> BrpCharacter:
        character, gained = scene.character, _as_sheet(self)
        if gained.armor and character.armor:
            raise NotAllowed("brp.belongings", "Only one suit of armour is worn. Lose the old one first.", "/armor")
        require_room(character.weapons if gained.weapons else character.gear if gained.gear else ())
        _tell(table, True, (*gained.weapons, *gained.gear, gained.armor)[0])
        weapons, gear = character.weapons + gained.weapons, character.gear + gained.gear
        return replace(character, weapons=weapons, gear=gear, armor=gained.armor or character.armor)


def _as_sheet(event: BrpGainItemEvent) -> BrpCharacter:
    """A sheet with nothing but what is gained, complete."""
    exactly_one(event, "weapon", "item", "armor")
    return BrpCharacter(
        weapons=(completed_weapon(event.weapon, "/weapon"),) if event.weapon else (),
        gear=(completed_gear(event.item, "/item"),) if event.item else (),
        armor=completed_armor(event.armor, "/armor") if event.armor else None,
    )


class BrpLoseItemEvent(Event, frozen=True, kw_only=True, tag="lose_item"):
    """Something leaves the sheet, and those after it move up. Send one of `weapon`, `item` and `armor`."""

    weapon: Position | None = None
    """A position in `weapons`, as earlier events left the list."""
    item: Position | None = None
    """A position in `gear`, as earlier events left the list."""
    quantity: Annotated[int, Meta(ge=1, le=MAX_POINTS)] | None = None
    """With `item`: how many of them. Left out, all."""
    armor: bool = False
    """The armour worn."""

    def check(self, has_healer: bool) -> None:
        if exactly_one(self, "weapon", "item", "armor") != "item":
            none_of(self, "quantity", why="to anything but an item")

    def happen(self, table: Table, scene: Scene) -> BrpCharacter:
        character, what = scene.character, exactly_one(self, "weapon", "item", "armor")
        field = {"weapon": "weapons", "item": "gear"}.get(what)
        items, position = (getattr(character, field), getattr(self, what)) if field else ((character.armor,), 0)
        lost: Any = items[position] if position < len(items) else None
        left = lost.quantity - self.quantity if lost and self.quantity else 0
        if lost is None or left < 0:
            raise NotAllowed("brp.belongings", f"The character has no such {what}, or not so many.", f"/{what}")
        _tell(table, False, lost, self.quantity)
        if left:
            return character.with_item("gear", position, quantity=left)
        return replace(character, **{field or "armor": removed(items, position) if field else None})


def _tell(table: Table, gained: bool, thing: Any, count: int | None = None) -> None:
    if isinstance(thing, BrpArmor):
        table.say("brp.belongings:armor" if gained else "brp.belongings:armor_lost", rating=thing.rating)
    else:
        name, count = getattr(thing, "id", None) or thing.name, count or getattr(thing, "quantity", 1)
        table.say("brp.belongings" if gained else "brp.belongings:lost", name=name, count=count)


class BrpGainSuppliesEvent(Event, frozen=True, kw_only=True, tag="gain_supplies"):
    """The character gets grub, water, booze or bullets. What was not counted is counted from 0."""

    supplies: BrpSupplies
    """How much of each."""

    def happen(self, table: Table, scene: Scene) -> BrpCharacter:
        character = scene.character
        for supply, count in _amounts(self.supplies):
            character = character.with_supply(supply, (getattr(character.supplies, supply) or 0) + count)
            table.say("brp.recovery.supplies", count=count, what=counted(supply, count))
        return character


class BrpLoseSuppliesEvent(Event, frozen=True, kw_only=True, tag="lose_supplies"):
    """The character pays, gives away or loses grub, water, booze or bullets."""

    supplies: BrpSupplies
    """How much of each."""

    def happen(self, table: Table, scene: Scene) -> BrpCharacter:
        character = scene.character
        for supply, count in _amounts(self.supplies):
            character = use_supply(character, supply, count)
        for supply, count in _amounts(self.supplies):
            table.say("brp.recovery.supplies:lost", count=count, what=counted(supply, count))
        return character


def _amounts(supplies: BrpSupplies) -> list[tuple[str, int]]:
    return [(supply, count) for supply, count in asdict(supplies).items() if count]


def use_supply(character: BrpCharacter, supply: str, count: int, from_supplies: bool = True) -> BrpCharacter:
    stock = getattr(character.supplies, supply)
    if stock is None or not from_supplies:
        return character
    if stock < count:
        raise NotAllowed("brp.recovery.supplies", f"This takes {count} {supply}, and the sheet has {stock}.")
    return character.with_supply(supply, stock - count)


class BrpReloadEvent(Event, frozen=True, kw_only=True, tag="reload"):
    """One manoeuvre of reloading (ladda om): a round is put in, or a magazine filled, from `supplies` if counted."""

    weapon: Position
    """Its position in `weapons`."""

    def happen(self, table: Table, scene: Scene) -> BrpCharacter:
        character = scene.character
        character.require_able()
        if self.weapon >= len(character.weapons):
            raise NotAllowed("brp.belongings", f"The character has no weapon at position {self.weapon}.", "/weapon")
        return load(table, character, self.weapon, character.weapons[self.weapon].ammunition or 0)[0]
