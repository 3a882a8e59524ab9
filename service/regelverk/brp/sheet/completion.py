"""Checks what a request sent, turns names into ids, and fills in what it left out."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from regelverk.brp.catalog import (
    ALL_SKILLS,
    ANIMAL_POWERS,
    INJURIES,
    MUTATIONS,
    ROLES,
    TALENTS,
    VEHICLES,
    WEAPONS,
    E,
    Entry,
    EntryTable,
)
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpArmor, BrpDog, BrpGear, BrpItem, BrpOngoing, BrpVehicle, BrpWeapon, Listed
from regelverk.brp.vocabulary import USUAL_MUTATION_SKILL, BrpCondition, BrpWeight
from regelverk.core.dice import sum_of
from regelverk.core.names import Names
from regelverk.core.notation import parse
from regelverk.core.refusal import Refusal, pointer_to, quoted, within

Worn = TypeVar("Worn", BrpGear, BrpItem, BrpWeapon, BrpVehicle)
Trait = TypeVar("Trait", bound=Listed)
Thing = TypeVar("Thing", BrpWeapon, BrpVehicle)

USUAL_RANGE = 30
"""Of an unlisted ranged weapon that gives none."""


def completed(character: BrpCharacter, at: str = "/character") -> BrpCharacter:
    """The sheet as rules expect it. `at` points to it in the request."""
    mutations = _traits(character.mutations, MUTATIONS, f"{at}/mutations")
    skills = skills_by_id(character.skills, ALL_SKILLS, f"{at}/skills")
    for mutation in mutations:
        if mutation.id and MUTATIONS.by_id[mutation.id].has_skill:
            skills.setdefault(mutation.id, USUAL_MUTATION_SKILL)
    character = replace(
        character,
        role=character.role and ROLES.get(character.role, f"{at}/role").id,
        skills=skills,
        weapons=tuple(completed_weapon(each, f"{at}/weapons/{n}") for n, each in enumerate(character.weapons)),
        armor=character.armor and completed_armor(character.armor, f"{at}/armor"),
        gear=tuple(completed_gear(each, f"{at}/gear/{n}") for n, each in enumerate(character.gear)),
        mutations=mutations,
        animal_powers=_traits(character.animal_powers, ANIMAL_POWERS, f"{at}/animal_powers"),
        talents=_traits(character.talents, TALENTS, f"{at}/talents"),
        conditions=character.conditions and tuple(each for each in BrpCondition if each in character.conditions),
        critical_injuries=tuple(
            replace(each, id=INJURIES.get(each.id, f"{at}/critical_injuries/{n}/id").id)
            for n, each in enumerate(character.critical_injuries)
        ),
        ongoing=tuple(
            _ongoing(each, f"{at}/ongoing/{n}") if each.skills else each for n, each in enumerate(character.ongoing)
        ),
        dog=character.dog and _dog(character.dog, f"{at}/dog"),
    )
    most = character.max_hit_points or character.full_hit_points()
    if most is None and character.hit_points is not None:
        detail = "hit_points need a maximum. Send max_hit_points, or the character's Strength."
        raise Refusal("conflicting_fields", detail, f"{at}/hit_points")
    now = most if most is None else _at_most(character.hit_points, most, at, "hit_points", "max_hit_points")
    character = replace(character, hit_points=now, max_hit_points=most)
    return (character.killed() if character.dead else character).with_idle_clocks_cleared()


def skills_by_id(values: Mapping[str, int], known: Names[Entry] | Names[E], at: str) -> dict[str, int]:
    by_id: dict[str, int] = {}
    for name, value in values.items():
        skill = known.find(name) or known.get(name, at + pointer_to(name))
        if skill.id in by_id:
            detail = f"{quoted(name)} is {skill.name}, which is sent twice. Send it once."
            raise Refusal("conflicting_fields", detail, at + pointer_to(name))
        by_id[skill.id] = value
    return by_id


def completed_gear(gear: Worn, at: str) -> Worn:
    if gear.max_bonus is None:
        return replace(gear, max_bonus=gear.bonus)
    _at_most(gear.bonus, gear.max_bonus, at, "bonus", "max_bonus")
    return gear


def completed_weapon(weapon: BrpWeapon, at: str) -> BrpWeapon:
    with within(at):
        return _weapon(weapon)


@lru_cache(maxsize=256)  # The benchmark's floor for `/brp/convert` needs it.
def _weapon(weapon: BrpWeapon) -> BrpWeapon:
    entry = _entry(weapon, WEAPONS, "")
    if entry is None and weapon.damage is None:
        WEAPONS.get(weapon.name, "/name", "A weapon that is not listed needs its damage.")
    figures: dict[str, Any] = {
        "damage": entry and entry.damage,
        "ranged": bool(entry and entry.ranged),
        "range": entry.range if entry else USUAL_RANGE if weapon.ranged else 0,
        "weight": BrpWeight.TINY if weapon.natural else entry.weight if entry else BrpWeight.NORMAL,
        "two_handed": bool(entry and entry.two_handed),
        "automatic": bool(entry and entry.automatic),
    }
    weapon = _with_figures(weapon, entry.id if entry else None, entry.bonus if entry else 0, figures, "")
    if weapon.capacity is not None:
        _at_most(weapon.ammunition, weapon.capacity, "", "ammunition", "capacity")
    return replace(weapon, damage=sum_of(parse(weapon.damage, "/damage")).text)


def completed_vehicle(vehicle: BrpVehicle, at: str) -> BrpVehicle:
    entry = _entry(vehicle, VEHICLES, at)
    if entry is None and (vehicle.resilience is None or vehicle.bonus is vehicle.max_bonus is None):
        VEHICLES.get(vehicle.name, f"{at}/name", "A vehicle that is not listed needs its bonus and resilience.")
    figures = {name: getattr(entry, name, 0) for name in ("resilience", "armor", "passengers")}
    return _with_figures(vehicle, entry.id if entry else None, entry.bonus if entry else 0, figures, at)


def _with_figures(thing: Thing, listed_id: str | None, listed_bonus: int, figures: dict[str, Any], at: str) -> Thing:
    most = max(listed_bonus, thing.bonus or 0) if thing.max_bonus is None else thing.max_bonus
    left_out = {name: figure for name, figure in figures.items() if getattr(thing, name) is None}
    bonus = _at_most(thing.bonus, most, at, "bonus", "max_bonus")
    return replace(thing, id=listed_id, bonus=bonus, max_bonus=most, **left_out)


def _entry(thing: Listed, table: EntryTable[E], at: str) -> E | None:
    return table.get(thing.id, f"{at}/id") if thing.id else table.find(thing.name)


def _traits(traits: tuple[Trait, ...], table: EntryTable[E], at: str) -> tuple[Trait, ...]:
    entries = (_entry(trait, table, f"{at}/{position}") for position, trait in enumerate(traits))
    return tuple(replace(trait, id=entry.id) if entry else trait for trait, entry in zip(traits, entries, strict=True))


def completed_armor(armor: BrpArmor, at: str) -> BrpArmor:
    most = armor.rating if armor.max_rating is None else armor.max_rating
    return replace(armor, rating=_at_most(armor.rating, most, at, "rating", "max_rating"), max_rating=most)


def _dog(dog: BrpDog, at: str) -> BrpDog:
    return replace(dog, hit_points=_at_most(dog.hit_points, dog.strength, at, "hit_points", "strength"))


def _ongoing(ongoing: BrpOngoing, at: str) -> BrpOngoing:
    skills = (ALL_SKILLS.find(name) or ALL_SKILLS.get(name, f"{at}/skills") for name in ongoing.skills)
    return replace(ongoing, skills=tuple(skill.id for skill in skills))


def _at_most(value: int | None, most: int, at: str, name: str, name_of_most: str) -> int:
    if value is not None and value > most:
        detail = f"{name} is {value}, which is above {name_of_most}, {most}. Lower the one or raise the other."
        raise Refusal("conflicting_fields", detail, f"{at}/{name}")
    return most if value is None else value
