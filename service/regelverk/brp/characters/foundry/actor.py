"""Converting an actor of Foundry VTT's `mutant-year-zero` system."""

from typing import Annotated, Any, TypeVar

from msgspec import Raw
from msgspec.structs import replace

from regelverk.brp.catalog import ROLES, SKILLS
from regelverk.brp.characters.convert import converted
from regelverk.brp.characters.convert_types import BrpBaseAttributes, BrpConvert, BrpConvertResult, BrpWarning
from regelverk.brp.characters.foundry.items import Belongings, Weapon
from regelverk.brp.characters.foundry.node import Node, opened
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.effects import effects_of
from regelverk.brp.sheet.items import BrpSupplies, BrpTalent, BrpWeapon
from regelverk.brp.vocabulary import MAX_POINTS, BrpCondition, BrpKind, BrpWeight
from regelverk.core.model import ANY_OBJECT, Ref, Request
from regelverk.core.refusal import NotAllowed, Refusal, quoted
from regelverk.core.table import Table

Trait = TypeVar("Trait", bound=BrpTalent)

_MAX_BASE = 100
_KINDS = {kind.value: kind for kind in (BrpKind.MUTANT, BrpKind.ANIMAL, BrpKind.HUMAN)}


class BrpConvertFoundry(Request, frozen=True, kw_only=True):
    actor: Annotated[Raw, ANY_OBJECT]
    """The actor as Foundry VTT exports it, or as `actor.toObject()` gives it."""
    ref: Ref | None = None
    """Your own id for the character. Left out, it is the actor's `_id`."""
    kind: BrpKind | None = None
    """What the character is. Left out, it is the actor's type; an NPC without Wits and Empathy is a monster."""
    vary: bool = False
    """Whether to roll: the table's random column for attributes, and 40 + 3D6 for a mutation's own skill."""


def convert_foundry(request: BrpConvertFoundry, table: Table) -> BrpConvertResult:
    """Turns an actor of Foundry VTT's `mutant-year-zero` system into a sheet, as `/brp/convert` would.

    It reads the layouts from before and after Foundry 10. Each item's id becomes its `ref`. A figure that the sheet has
    no place for gives a warning, and one that cannot be read a refusal, each with a pointer.
    """
    warnings: list[BrpWarning] = []
    actor = Node(opened(request.actor), "/actor", warnings)
    if not isinstance(actor.value, dict):
        raise Refusal("invalid_request", "actor must be a JSON object: the export itself, not its text.", "/actor")
    _check_type(actor, request.kind)
    payload = actor.payload()
    values = _attributes(payload["attributes"])
    kind = request.kind or _kind(actor, values)
    if kind is BrpKind.ANIMAL:
        values["instinct"] = values.pop("empathy")
    things = Belongings(kind, actor["items"])
    state = _state(payload, kind)
    _warn_of_the_rest(actor)
    base = BrpConvert(
        ref=actor["_id"].ref() if request.ref is None else request.ref,
        kind=kind,
        name=actor["name"].name(),
        role=_role(payload["role"].current()),
        attributes=BrpBaseAttributes(**values),
        skills=_levels(things, values),
        weapons=tuple(weapon.base for weapon in things.weapons),
        armor=things.armor.rating if things.armor else payload["armorrating"].current().whole(_MAX_BASE),
        mutations=tuple(power.name for power in things.mutations),
        animal_powers=tuple(power.name for power in things.animal_powers),
        talents=tuple(talent.name for talent in things.talents),
        vary=request.vary,
    )
    result = converted(table, base, things.own_attributes)
    character = replace(_equipped(table, result.character, things), **state)
    return BrpConvertResult(character, effects_of(character), result.warnings + warnings)


def _check_type(actor: Node, kind: BrpKind | None) -> None:
    node = actor["type"]
    if node.blank:
        raise node.unreadable("its type, such as mutant")
    if node.key() not in (*_KINDS, "npc", "robot"):
        detail = f"Only the types mutant, animal, human and npc can be converted, not {quoted(str(node.value))}."
        raise NotAllowed("brp.foundry.kind", detail, node.at)
    for each in (node, actor.payload()["creatureType"]):
        if kind is None and each.key() == "robot":
            detail = "These rules have no robots. Send a kind to convert it as that, without its own skills."
            raise NotAllowed("brp.foundry.kind", detail, each.at)


def _attributes(node: Node) -> dict[str, int]:
    names = ("strength", "agility", "wits", "empathy")
    if all(node[name].blank for name in names):
        raise node.unreadable("strength, agility, wits and empathy")
    values = {}
    for name in names:
        now, values[name] = node[name].gauge(_MAX_BASE)
        if now != values[name]:
            text = f"{name.title()} is {now} of {values[name]}. The full value is converted, and the sheet is unhurt."
            node[name].warn("trauma_ignored", text)
    if not values["strength"]:
        node["strength"].warn("value_missing", "Without Strength, the character has no hit points.")
    return values


def _kind(actor: Node, values: dict[str, int]) -> BrpKind:
    if actor["type"].key() in _KINDS:
        return _KINDS[actor["type"].key()]
    if values["wits"] or values["empathy"]:
        return _KINDS.get(actor.payload()["creatureType"].key(), BrpKind.MUTANT)
    actor["type"].warn(
        "taken_for_monster", "An NPC without Wits and Empathy counts as a monster. Send kind if it is not."
    )
    return BrpKind.MONSTER


def _role(node: Node) -> str | None:
    name = node.name()
    role = ROLES.find(name) if name else None
    if name and role is None:
        node.warn("unknown_role", f"The role {quoted(name)} is not in these rules, and is left out.")
    return role.id if role else None


def _levels(things: Belongings, values: dict[str, int]) -> dict[str, int]:
    """Foundry gives every actor all core skills, a monster too. One with neither level nor attribute says nothing."""
    return {
        skill: level
        for skill, level in things.levels.items()
        if level or values.get(things.own_attributes[skill]) or not SKILLS.by_id[skill].core_for
    }


def _state(payload: Node, kind: BrpKind) -> dict[str, Any]:
    """The sheet's fields that conversion leaves as they are."""
    rot, resources, is_animal = payload["rot"], payload["resources"], kind is BrpKind.ANIMAL
    return {
        "conditions": tuple(each for each in BrpCondition if payload["conditions"][each.value].current().flag()),
        "rot": rot.current().whole(MAX_POINTS) or 0,
        "permanent_rot": (rot["permanent"].whole(MAX_POINTS) if isinstance(rot.value, dict) else None) or 0,
        "experience": _count(payload["xp"].current(), "Experience") or 0,
        "supplies": BrpSupplies(
            *(_count(resources[key].current(), key.title()) for key in BrpSupplies.__struct_fields__)
        ),
        "animal_type": payload["specificType"].current().name() if is_animal else None,
        "rank": payload["rank"].current().name() if is_animal else None,
    }


def _count(node: Node, what: str) -> int | None:
    """Foundry lets players type any text for experience, and fractions for supplies."""
    if isinstance(node.value, str) and not node.blank and node.as_number() is None:
        node.warn("value_ignored", f"{what} is {quoted(node.value)}, which is not a number, and is left out.")
        return None
    number = node.number(MAX_POINTS)
    if number and number % 1:
        node.warn("rounded", f"{what} is {number:g}, and is rounded down.")
    return None if number is None else int(number)


def _warn_of_the_rest(actor: Node) -> None:
    payload = actor.payload()
    for node, text in (
        (payload["resource_points"], "Mutation and feral points do not exist under these rules."),
        (payload["resources"]["grubRot"], "Tainted grub is left out: the sheet counts only clean rations."),
        (payload["resources"]["waterRot"], "Tainted water is left out: the sheet counts only clean rations."),
        (payload["encumbranceBonus"], "The encumbrance bonus is left out."),
        (payload["knowNature"], "The NPC's own Know Nature figure is left out."),
    ):
        if node.current().as_number():
            node.warn("value_ignored", text)
    if not payload["crit"].current().blank:
        payload["crit"].warn("unknown_injury", "Critical injuries in free text are left out. Add them by their ids.")
    if actor["effects"].value:
        actor["effects"].warn("modifiers_ignored", "Active effects are left out. Add them to the sheet's ongoing.")


def _equipped(table: Table, character: BrpCharacter, things: Belongings) -> BrpCharacter:
    """The converted sheet, with what the base conversion has no field for."""
    kept = {talent.name: talent.id for talent in character.talents}
    return replace(
        character,
        weapons=tuple(_worn(table, *pair) for pair in zip(character.weapons, things.weapons, strict=True)),
        armor=None if character.kind is BrpKind.MONSTER else things.armor or character.armor,
        gear=tuple(things.gear),
        mutations=_with_ids(things.mutations, character.mutations),
        animal_powers=_with_ids(things.animal_powers, character.animal_powers),
        talents=tuple(replace(each, id=kept[each.name]) for each in things.talents if each.name in kept),
        critical_injuries=tuple(things.injuries),
    )


def _with_ids(read: list[Trait], listed: tuple[Trait, ...]) -> tuple[Trait, ...]:
    return tuple(replace(each, id=entry.id) for each, entry in zip(read, listed, strict=True))


def _worn(table: Table, weapon: BrpWeapon, read: Weapon) -> BrpWeapon:
    full = read.base.bonus
    if full and 5 * full != weapon.max_bonus:
        text = f"{quoted(weapon.name)} takes the appendix's bonus of {weapon.max_bonus}%, not 5 × {full}."
        read.node.warn("listed_figures", f"{text} Rename the weapon to keep its own figures.")
    if full and read.bonus_left < full:
        weapon = replace(weapon, bonus=-(-weapon.max_bonus * read.bonus_left // full))
        table.say("brp.foundry.wear", name=weapon.name, left=read.bonus_left, full=full, bonus=weapon.bonus)
    return replace(weapon, weight=BrpWeight.TINY) if read.stashed else weapon
