"""Damage on its way to the hit points: protection, the wear on armour, and Shake It Off (p. 181)."""

from msgspec.structs import replace

from regelverk.brp.damage.hit_points import MENTAL, NON_TYPICAL, PHYSICAL, BrpDamageKind, lose_hit_points
from regelverk.brp.damage.shake_it_off import BrpShakeItOff, shake_off
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpInjury
from regelverk.core.dice import Tally
from regelverk.core.model import Count, Reply
from regelverk.core.table import Table


class BrpHarm(Reply, frozen=True):
    """What damage did to a character."""

    incoming: Count
    """The damage before any protection."""
    protection: Count
    """The worn armour, natural armour and cover (skydd) that counted."""
    armor_wear: Count | None
    """What the worn armour lost of its rating. Null if it was not rolled for."""
    shake_it_off: BrpShakeItOff | None
    """The roll for Shake It Off, if there was one."""
    damage: Count
    """The damage (skada) taken. It may be more than the hit points that were left."""
    broken: bool
    """Whether the character now has no hit points (bruten)."""
    critical_injury: BrpInjury | None
    """The critical injury (kritisk skada) that the damage gave."""
    dead: bool
    """Whether the character is now dead."""


def hurt(
    table: Table,
    character: BrpCharacter,
    damage: int,
    *,
    bypass: str | None = None,
    cover: int = 0,
    kind: BrpDamageKind = PHYSICAL,
    shake_it_off: bool = True,
    side: str = "",
) -> tuple[BrpCharacter, BrpHarm]:
    """With `bypass`, the message that says so, no armour helps. Cover counts whenever it is given. Never refuses."""
    incoming = max(0, damage)
    protection, damage = absorb(table, character, incoming, cover, bypass)
    character, wear = wear_armor(table, character, side) if damage and not bypass else (character, None)
    character, shaken = shake_off(table, character, damage, side) if shake_it_off else (character, None)
    damage -= shaken.reduction if shaken else 0
    character, injury = lose_hit_points(table, character, damage, kind, side)
    broken = character.hit_points == 0
    return character, BrpHarm(incoming, protection, wear, shaken, damage, broken, injury, character.dead)


def hurt_within(
    table: Table, character: BrpCharacter, damage: int, kind: BrpDamageKind, side: str = "", shake_it_off: bool = True
) -> tuple[BrpCharacter, BrpHarm]:
    """Poison, hunger, strain, a backlash and the like, which only Shake It Off helps against."""
    shakes = shake_it_off and kind is not MENTAL
    return hurt(table, character, damage, bypass="brp.damage_order", kind=kind, shake_it_off=shakes, side=side)


def weaken(table: Table, character: BrpCharacter, damage: int, shake_it_off: bool) -> BrpCharacter:
    """By hunger, cold or poison."""
    return hurt_within(table, character, damage, NON_TYPICAL, shake_it_off=shake_it_off)[0]


def absorb(
    table: Table, character: BrpCharacter, damage: int, cover: int, bypass: str | None = None
) -> tuple[int, int]:
    """The protection that counts, and the damage that gets through it."""
    if character.dead:
        table.say("brp.harm.dead")
        return 0, 0
    worn, natural = character.armor.rating if character.armor else 0, character.hide()
    if bypass and (worn or natural):
        table.say(bypass)
        worn = natural = 0
    protection = worn + natural + cover
    left = max(0, damage - protection)
    if protection and damage:
        if protection not in (worn, natural, cover):
            table.say("brp.protection:sum", worn=worn, natural=natural, cover=cover, protection=protection)
        table.say("brp.protection" if left else "brp.protection:all", protection=protection, damage=damage, left=left)
    return protection, left


def wear_armor(table: Table, character: BrpCharacter, side: str) -> tuple[BrpCharacter, int | None]:
    """For armour that is pierced. Gives what it lost too."""
    suit = character.armor
    if suit is None or not suit.rating:
        return character, None
    ones = table.read(f"{side}armor_wear", Tally(suit.rating, 6, 1))
    left = suit.rating - ones
    table.say("brp.armor_wear" if ones else "brp.armor_wear:none", ones=ones, before=suit.rating, left=left)
    return replace(character, armor=replace(suit, rating=left)) if ones else character, ones
