"""Making a weapon or an item (pp. 173-175)."""

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.catalog import WEAPONS
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed_gear, completed_weapon
from regelverk.brp.sheet.items import BrpItem, BrpWeapon
from regelverk.brp.skills.gains import BrpHandiwork, BrpSkillGains, Gained
from regelverk.brp.vocabulary import MAX_PERCENT
from regelverk.core.fields import at_most_one
from regelverk.core.notation import parse, within_limits
from regelverk.core.refusal import NotAllowed, quoted
from regelverk.core.table import Table


class Design(Struct, frozen=True):
    """What is to be made. With neither field, the caller keeps track of the thing."""

    make_weapon: BrpWeapon | None = None
    make_item: BrpItem | None = None


def checked_design(character: BrpCharacter, design: Design, at: str = "") -> Design:
    """`at` points to the object that holds the character and the design's fields."""
    at_most_one(design, "make_weapon", "make_item", at=at)
    if design.make_item:
        character.require_space("gear", at)
        return Design(make_item=completed_gear(design.make_item, f"{at}/make_item"))
    if design.make_weapon is None:
        return design
    character.require_space("weapons", at)
    weapon = completed_weapon(design.make_weapon, f"{at}/make_weapon")
    if weapon.id and WEAPONS.by_id[weapon.id].old_age:
        detail = f"{quoted(weapon.name)} is from the Old Age, and nobody can make one now."
        raise NotAllowed("brp.skill.old_age", detail, f"{at}/make_weapon")
    within_limits(parse(weapon.damage, "").plus(1), f"{at}/make_weapon/damage")
    return Design(make_weapon=weapon)


def make(table: Table, character: BrpCharacter, design: Design, work: BrpHandiwork) -> Gained:
    weapon, item = design.make_weapon, design.make_item
    if weapon:
        damage = parse(weapon.damage, "").plus(1 if work.extra_damage else 0)
        weapon = replace(weapon, damage=str(damage), **_bonuses(weapon, work))
        character = replace(character, weapons=(*character.weapons, weapon))
        table.say("brp.skill.made:weapon", name=weapon.title(), bonus=weapon.bonus, damage=weapon.damage)
    elif item:
        item = replace(item, **_bonuses(item, work))
        character = replace(character, gear=(*character.gear, item))
        table.say("brp.skill.made:item", name=item.name, bonus=item.bonus)
    else:
        table.say("brp.skill.made")
    return character, BrpSkillGains(made=replace(work, weapon=weapon, item=item))


def _bonuses(thing: BrpWeapon | BrpItem, work: BrpHandiwork) -> dict[str, int]:
    return dict.fromkeys(("bonus", "max_bonus"), min(MAX_PERCENT, thing.max_bonus + work.extra_bonus))
