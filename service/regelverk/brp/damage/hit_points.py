"""Losing hit points, and being broken (p. 181)."""

from enum import StrEnum

from msgspec.structs import replace

from regelverk.brp.damage.critical_injuries import non_typical_injury, roll_injury
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpInjury
from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table


class BrpDamageKind(StrEnum):
    """What being broken by the damage leads to.

    `physical`: a rolled critical injury. `non_typical`, from hunger, cold, poison or rot: the table's last row.
    `mental`, which stands in for the base game's stress and confusion: none.
    """

    PHYSICAL = "physical"
    NON_TYPICAL = "non_typical"
    MENTAL = "mental"


PHYSICAL, NON_TYPICAL, MENTAL = BrpDamageKind


def require_hit_points(character: BrpCharacter, at: str) -> None:
    """Call this before the first die, for anyone who may be hurt or healed."""
    character.require_alive(at)
    if character.hit_points is None:
        raise NotAllowed("brp.hit_points", "The character has no hit points. Send its Strength or max_hit_points.", at)


def lose_hit_points(
    table: Table, character: BrpCharacter, damage: int, kind: BrpDamageKind = PHYSICAL, side: str = ""
) -> tuple[BrpCharacter, BrpInjury | None]:
    """Take damage that has passed all protection. Gives the critical injury too, if there is one."""
    before = character.hit_points
    if damage <= 0 or character.dead:
        return character, None
    if before is None:
        table.say("brp.hit_points:uncounted", damage=damage)
        return character, None
    left = max(0, before - damage)
    table.say("brp.hit_points:lost", damage=damage, before=before, left=left)
    character = replace(character, hit_points=left)
    if left:
        return character, None
    if before:
        table.say("brp.broken")
    if kind is MENTAL:
        table.say("brp.mental_damage")
        return character, None
    if not before:
        table.say("brp.hurt_while_broken" if kind is PHYSICAL else "brp.hurt_while_broken:non_typical")
        if kind is NON_TYPICAL:
            return character, None
    return (roll_injury if kind is PHYSICAL else non_typical_injury)(table, character, side)
