"""What a roll is made with, and its wear (p. 172)."""

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.percentile.chance import Modifier
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed_gear
from regelverk.brp.sheet.items import BrpGear, BrpItem, BrpWeapon
from regelverk.brp.sheet.lists import picked
from regelverk.brp.sheet.ongoing import MINDLESS
from regelverk.core.dice import d
from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table


class Tool(Struct, frozen=True, gc=False):
    bonus: int
    gear: BrpGear | None
    """None for a part of the body, which is no tool, and neither fumbles nor wears."""
    place: tuple[str, int] | None = None
    """Its list on the sheet, and its position there."""

    def modifiers(self) -> list[Modifier]:
        return [Modifier(self.bonus, "brp.gear", {"bonus": self.bonus})] if self.bonus else []


def loose_tool(gear: BrpGear | None, at: str) -> Tool | None:
    """Gear that a request sends by itself."""
    return _usable(completed_gear(gear, at), None, at) if gear else None


def item_tool(character: BrpCharacter, position: int, at: str) -> Tool:
    return _usable(picked(character.gear, position, "item", at), ("gear", position), at)


def weapon_tool(character: BrpCharacter, position: int, at: str) -> Tool:
    weapon = picked(character.weapons, position, "weapon", at)
    if weapon.two_handed and any(injury.no_two_handed for injury in character.injuries()):
        raise NotAllowed("brp.two_handed", "A critical injury rules out two-handed weapons. Pick another weapon.", at)
    return _usable(weapon, ("weapons", position), at) if weapon.is_held() else Tool(weapon.bonus, None)


def _usable(thing: BrpGear | BrpItem | BrpWeapon, place: tuple[str, int] | None, at: str) -> Tool:
    if thing.bonus == 0 < thing.max_bonus:
        raise NotAllowed("brp.gear_broken", "The gear is worn down to 0, and must be repaired before it is used.", at)
    return Tool(thing.bonus, BrpGear(ref=thing.ref, bonus=thing.bonus, max_bonus=thing.max_bonus), place)


def require_wits(character: BrpCharacter, at: str) -> None:
    if character.effect(MINDLESS):
        raise NotAllowed("brp.feral", "A feral effect keeps the character from using tools and Comprehend.", at)


def worn(table: Table, gear: BrpGear, side: str) -> BrpGear:
    if gear.max_bonus == 0:
        table.say("brp.gear_without_bonus")
        return gear
    wear = table.read(f"{side}gear_damage", d(6))
    left = max(0, gear.bonus - wear)
    table.say("brp.gear_damage", wear=wear, before=gear.bonus, left=left)
    if left == 0:
        table.say("brp.gear_broken")
    return replace(gear, bonus=left)
