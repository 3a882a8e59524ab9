"""How a request says who rolls, and with what."""

from collections.abc import Sequence

from regelverk.brp.catalog import ALL_SKILLS, SKILLS
from regelverk.brp.percentile.chance import ACTION, REACTION, Modified, Modifier
from regelverk.brp.purposes import DEFENDING, HELPING, OWN
from regelverk.brp.rolls.gear import item_tool, loose_tool, weapon_tool
from regelverk.brp.rolls.mishaps import Power
from regelverk.brp.rolls.roller import Roller, bare_roller, sheet_roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed
from regelverk.brp.sheet.items import BrpGear
from regelverk.brp.vocabulary import BrpPowerKind, Percent, Position
from regelverk.core.fields import at_most_one, none_of
from regelverk.core.model import Name, Request
from regelverk.core.refusal import NotAllowed, Refusal, quoted

HELPING_SKILLS = ("inspire", "scry")

_NOTICING = ("sense_emotion", "scout")
"""A defender rolls these even when asleep or disoriented."""


class Circumstances(Modified, Request, frozen=True, kw_only=True):
    tool: Position | None = None
    """The item in the character's `gear` that is used. It adds its bonus, and a fumble wears it."""
    power_used: Name | None = None
    """A mutation or animal power on the sheet that the roll uses, so that a fumble rolls on its table."""


class Equipment(Circumstances, frozen=True, kw_only=True):
    weapon: Position | None = None
    """The character's weapon that is used, in place of `tool`."""
    gear: BrpGear | None = None
    """Gear (pryl) that is not on the sheet, such as a vehicle, in place of `tool`."""


class BrpRoller(Equipment, frozen=True, kw_only=True):
    """One who rolls: a bare skill value, or a character with a skill."""

    character: BrpCharacter | None = None
    """The sheet. Without it, `skill` is a number."""
    skill: Percent | Name | None = None
    """A skill value (FV) in percent, or the name of the character's skill. Left out, it is the one that rules give."""
    power: BrpPowerKind | None = None
    """Without a character: the kind of power used. A fumble then rolls on its table."""


def equipped_roller(
    character: BrpCharacter,
    skill: str,
    how: Circumstances,
    at: str = "",
    side: str = OWN,
    more: Sequence[Modifier] = (),
) -> Roller:
    """`character` is completed, and `at` points to the object that holds it and the fields of `how`."""
    tool = None
    if isinstance(how, Equipment):
        at_most_one(how, "tool", "weapon", "gear", at=at)
        tool = (
            loose_tool(how.gear, f"{at}/gear")
            if how.weapon is None
            else weapon_tool(character, how.weapon, f"{at}/weapon")
        )
    if how.tool is not None:
        tool = item_tool(character, how.tool, f"{at}/tool")
    power = None
    if skill not in SKILLS.by_id:
        none_of(how, "power_used", why="to a mutation's own skill, which uses that mutation", at=at)
        power = _power(character, skill, f"{at}/skill")
    elif how.power_used:
        power = _power(character, how.power_used, f"{at}/power_used")
    return sheet_roller(
        character,
        skill,
        f"{at}/character",
        [*more, *how.modifiers],
        how.situations,
        tool=tool,
        power=power,
        side=side,
        occasion=REACTION if side == DEFENDING else ACTION,
        even_dazed=side == DEFENDING and skill in _NOTICING,
    )


def sheet_of(who: BrpRoller, at: str) -> BrpCharacter | None:
    return completed(who.character, f"{at}/character") if who.character else None


def skill_of(who: BrpRoller, at: str, usual: str | None = None) -> str | None:
    """The id of a character's skill, or None for a bare value. `usual` is the skill if it is left out."""
    if who.character is None:
        return None
    if isinstance(who.skill, str):
        return ALL_SKILLS.get(who.skill, f"{at}/skill").id
    if who.skill is None and usual:
        return usual
    raise Refusal("conflicting_fields", "With a character, skill is the name of one of its skills.", f"{at}/skill")


def roller_of(
    who: BrpRoller, character: BrpCharacter | None, skill: str | None, at: str, side: str, more: Sequence[Modifier] = ()
) -> Roller:
    """`character` and `skill` are what `sheet_of` and `skill_of` gave."""
    if character and skill:
        none_of(who, "power", why="to a character, whose power is named in power_used", at=at)
        return equipped_roller(character, skill, who, at, side, more)
    if not isinstance(who.skill, int):
        detail = "Without a character, skill is a number: the skill value in percent. Send that, or the character."
        raise Refusal("conflicting_fields", detail, f"{at}/skill")
    none_of(who, "situations", "tool", "weapon", "power_used", why="without a character", at=at)
    modifiers = [*more, *who.modifiers]
    return bare_roller(who.skill, modifiers, side, loose_tool(who.gear, f"{at}/gear"), who.power)


def ally_roller(ally: BrpRoller, is_helped: bool = False) -> Roller:
    """The request's `ally`, who rolls Inspire or Scry unless it is the one who `is_helped`."""
    character = sheet_of(ally, "/ally")
    if is_helped or character is None:
        skill = skill_of(ally, "/ally")
    else:
        skill = skill_of(ally, "/ally", max(HELPING_SKILLS, key=lambda each: character.skill_value(each) or 0))
        if skill not in HELPING_SKILLS:
            detail = "An ally helps with Inspire or Scry. Send one of those."
            raise NotAllowed("brp.skill.together", detail, "/ally/skill")
    return roller_of(ally, character, skill, "/ally", HELPING)


def _power(character: BrpCharacter, name: str, at: str) -> Power:
    found = character.power_named(name, BrpPowerKind)
    if found is None:
        detail = f"The character has no power called {quoted(name)}. Add it to the sheet."
        raise NotAllowed("brp.skill.power", detail, at)
    kind, power = found
    if power.locked or (power.id and not character.can_use(kind, power.id)):
        raise NotAllowed("brp.skill.power", f"A misfire or an injury has put {quoted(power.name)} out of use.", at)
    return Power(kind, power.title())
