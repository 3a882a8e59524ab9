"""Converting a character of the base game (p. 183)."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from regelverk.brp.catalog import (
    ANIMAL_POWERS,
    CORE_SKILLS,
    MUTATIONS,
    ROLES,
    SKILLS,
    TALENTS,
    WEAPONS,
    BrpBaseRange,
    BrpTalentStatus,
    EntryTable,
)
from regelverk.brp.characters.convert_types import (
    BrpBaseAttributes,
    BrpBaseWeapon,
    BrpConvert,
    BrpConvertResult,
    BrpWarning,
)
from regelverk.brp.rolls.new_mutation import roll_mutation_skill
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed_weapon, skills_by_id
from regelverk.brp.sheet.effects import BrpEffects, effects_of
from regelverk.brp.sheet.items import BrpArmor, BrpAttributes, BrpDog, BrpPower, BrpTalent, BrpWeapon
from regelverk.brp.vocabulary import MONSTER_CAP, USUAL_MUTATION_SKILL, BrpAttribute, BrpKind
from regelverk.core.dice import d, sum_of
from regelverk.core.notation import parse
from regelverk.core.refusal import quoted
from regelverk.core.table import Table

TABLE_ENDS_AT = 12
_ROLE_OF_SKILL = {role.skill: role.id for role in ROLES}
_CORE = {kind: [(skill.id, skill.attribute_of(kind).value) for skill in CORE_SKILLS[kind]] for kind in BrpKind}
_METRES = dict(zip(BrpBaseRange, (0, 4, 30, 100, 200), strict=True))

CONVERT_PURPOSES = {
    "attributes": "With `vary`: a D3 for each attribute, in the order strength, agility, wits, empathy, instinct.",
    "mutation_skills": "With `vary`: 3D6 for each mutation that is a skill of its own, in the order sent.",
}


def convert(request: BrpConvert, table: Table) -> BrpConvertResult:
    """Turns a character or monster of the base game into a sheet for the percentile rules.

    An attribute n becomes 3n + 2, and a skill twice its attribute plus ten times its level. A monster's skills stop at
    70%, and the excess in Fight or Shoot adds D6s to its natural weapons.
    """
    return converted(table, request, {})


def converted(table: Table, request: BrpConvert, own_attributes: Mapping[str, BrpAttribute]) -> BrpConvertResult:
    """`own_attributes` has the skills that go with another attribute than the catalogue's."""
    warnings: list[BrpWarning] = []
    levels = skills_by_id(request.skills, SKILLS, "/skills")
    role = ROLES.get(request.role, "/role").id if request.role else _role_of(levels)
    if role:
        levels.setdefault(ROLES.by_id[role].skill, 0)
    is_monster = request.kind is BrpKind.MONSTER
    weapons = [_weapon(weapon, is_monster, position) for position, weapon in enumerate(request.weapons)]
    mutations = _powers(request.mutations, MUTATIONS, warnings)
    powers = _powers(request.animal_powers, ANIMAL_POWERS, warnings)

    attributes = _attributes(table, request, warnings)
    skills = _skills(table, request.kind, attributes, levels, own_attributes, warnings)
    _add_mutation_skills(table, skills, mutations, request.vary)
    for weapon in weapons:
        key = "brp.convert.weapon:listed" if weapon.id else "brp.convert.weapon"
        table.say(key, name=weapon.name, damage=weapon.damage, bonus=weapon.bonus)
    if is_monster:
        weapons = _cap_monster(table, skills, weapons)

    armor = request.armor or 0
    character = BrpCharacter(
        ref=request.ref,
        kind=request.kind,
        name=request.name,
        role=role,
        attributes=attributes,
        skills=skills,
        weapons=tuple(weapons),
        armor=BrpArmor(rating=armor, max_rating=armor) if armor and not is_monster else None,
        natural_armor=armor if is_monster else 0,
        mutations=mutations,
        animal_powers=powers,
        talents=_talents(table, request.talents, warnings),
    )
    hit_points = character.full_hit_points()
    dog = _dog(table, character) if role == "dog_handler" else None
    character = replace(character, hit_points=hit_points, max_hit_points=hit_points, dog=dog)
    effects = effects_of(character)
    tell_body(table, character, effects)
    return BrpConvertResult(character, effects, warnings)


def tell_body(table: Table, character: BrpCharacter, effects: BrpEffects) -> None:
    """The steps for a new sheet's hit points and carry limit."""
    if strength := character.attributes.strength:
        most = character.max_hit_points
        table.say("brp.hit_points" if most == strength else "brp.hit_points:huge", strength=strength, most=most)
        key = "brp.pack_mule" if character.has_talent("pack_mule") else "brp.carry_limit"
        table.say(key, strength=strength, limit=effects.carry_limit)


def _role_of(levels: dict[str, int]) -> str | None:
    roles = [_ROLE_OF_SKILL[skill] for skill, level in levels.items() if level and skill in _ROLE_OF_SKILL]
    return roles[0] if len(roles) == 1 else None


def _attributes(table: Table, request: BrpConvert, warnings: list[BrpWarning]) -> BrpAttributes:
    values = {}
    for attribute in BrpBaseAttributes.__struct_fields__:
        if base := getattr(request.attributes, attribute):
            values[attribute] = value = table.read("attributes", d(3, 1, 3 * base)) if request.vary else 3 * base + 2
            table.say("brp.convert.attribute", attribute=attribute, base=base, value=value)
            if base > TABLE_ENDS_AT:
                table.say("brp.convert.above_table")
                text = f"The table ends at {TABLE_ENDS_AT}. Its pattern was carried on for {attribute} {base}."
                warnings.append(BrpWarning("attribute_above_table", text))
    own, other = ("instinct", "empathy") if request.kind is BrpKind.ANIMAL else ("empathy", "instinct")
    if other in values and own not in values:
        text = f"The kind {request.kind} has {own}, not {other}, so some skills lack a base chance. Send it as {own}."
        warnings.append(BrpWarning("wrong_attribute", text))
    return BrpAttributes(**values)


def _skills(
    table: Table,
    kind: BrpKind,
    attributes: BrpAttributes,
    levels: dict[str, int],
    own_attributes: Mapping[str, BrpAttribute],
    warnings: list[BrpWarning],
) -> dict[str, int]:
    skills = {skill: 2 * value for skill, attribute in _CORE[kind] if (value := getattr(attributes, attribute))}
    for skill, level in levels.items():
        attribute = own_attributes.get(skill) or SKILLS.by_id[skill].attribute_of(kind)
        value = getattr(attributes, attribute) or 0
        skills[skill] = 2 * value + 10 * level
        table.say("brp.convert.skill", skill=skill, attribute=value, level=level, value=skills[skill])
        if not value:
            text = f"{SKILLS.by_id[skill].name} has no base chance, because the character has no {attribute}."
            warnings.append(BrpWarning("no_base_chance", text))
    if len(skills) > len(levels):
        table.say("brp.convert.skill:others")
    return skills


def _add_mutation_skills(table: Table, skills: dict[str, int], mutations: tuple[BrpPower, ...], vary: bool) -> None:
    for mutation in mutations:
        if mutation.id and MUTATIONS.by_id[mutation.id].has_skill and mutation.id not in skills:
            if vary:
                skills[mutation.id] = roll_mutation_skill(table, mutation.id)
            else:
                skills[mutation.id] = USUAL_MUTATION_SKILL
                table.say("brp.convert.mutation_skill", mutation=mutation.id, value=USUAL_MUTATION_SKILL)


def _weapon(weapon: BrpBaseWeapon, is_monster: bool, position: int) -> BrpWeapon:
    at = f"/weapons/{position}"
    if entry := WEAPONS.find(weapon.name):
        listed = "compound_bow" if entry.id == "bow" and (weapon.bonus or 0) >= 2 else entry.id
        return completed_weapon(
            BrpWeapon(ref=weapon.ref, name=weapon.name, id=listed, natural=bool(weapon.natural)), at
        )
    metres = weapon.range and _METRES[weapon.range]
    figures: dict[str, Any] = {
        "damage": None if weapon.damage is None else d(6, weapon.damage).text,
        "bonus": 5 * (weapon.bonus or 0),
        "natural": is_monster if weapon.natural is None else weapon.natural,
        "ranged": (metres or 0) > _METRES[BrpBaseRange.NEAR] if weapon.ranged is None else weapon.ranged,
        "range": metres,
        "weight": weapon.weight,
    }
    return completed_weapon(BrpWeapon(ref=weapon.ref, name=weapon.name, **figures), at)


def _cap_monster(table: Table, skills: dict[str, int], weapons: list[BrpWeapon]) -> list[BrpWeapon]:
    excess = max(skills.get("fight", 0), skills.get("shoot", 0)) - MONSTER_CAP
    above = [skill for skill, value in skills.items() if value > MONSTER_CAP]
    for skill in above:
        table.say("brp.convert.monster_cap", skill=skill, value=skills[skill])
        skills[skill] = MONSTER_CAP
    if len(above) > (excess > 0):
        table.say("brp.convert.monster_excess")
    if excess <= 0:
        return weapons
    dice = -(-excess // 20)
    table.say("brp.convert.monster_damage", excess=excess, dice=dice)
    return [
        replace(weapon, damage=sum_of(parse(weapon.damage, "").plus(dice)).text) if weapon.natural else weapon
        for weapon in weapons
    ]


def _powers(names: tuple[str, ...], entries: EntryTable[Any], warnings: list[BrpWarning]) -> tuple[BrpPower, ...]:
    return tuple([BrpPower(name=name, id=listed_id(name, entries, warnings)) for name in names]) if names else ()


def _talents(table: Table, names: tuple[str, ...], warnings: list[BrpWarning]) -> tuple[BrpTalent, ...]:
    talents = []
    for name in names:
        listed = listed_id(name, TALENTS, warnings)
        if listed and TALENTS.by_id[listed].status is BrpTalentStatus.REMOVED:
            table.say("brp.talent_removed", talent=listed)
            warnings.append(BrpWarning("talent_removed", f"The appendix removes the talent {quoted(name)}."))
        else:
            talents.append(BrpTalent(name=name, id=listed))
    return tuple(talents)


def listed_id(name: str, entries: EntryTable[Any], warnings: list[BrpWarning]) -> str | None:
    """The id, if it has one. An unlisted name is kept, so a slip of the keyboard would lose its effects in silence."""
    if entry := entries.find(name):
        return str(entry.id)
    if near := entries.misspelt(name):
        text = f"{quoted(name)} is not listed, so it is kept by name and does nothing. Did you mean {quoted(near)}?"
        warnings.append(BrpWarning("near_name", text))
    return None


def _dog(table: Table, character: BrpCharacter) -> BrpDog:
    """Each D3 of the dog counts as 2, as in the table's fixed column."""
    strength, agility = 11 + (2 if character.has_talent("fight_dog") else 0), 14
    table.say("brp.convert.dog", strength=strength, agility=agility)
    return BrpDog(strength=strength, agility=agility, hit_points=strength)
