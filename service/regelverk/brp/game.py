"""The game's operations and catalogues."""

from collections.abc import Mapping
from typing import Any

from regelverk.brp.catalog import (
    ANIMAL_POWERS,
    INJURIES,
    MUTATIONS,
    ROLES,
    SKILLS,
    TALENTS,
    TERMS,
    VEHICLES,
    WEAPONS,
    EntryTable,
)
from regelverk.brp.characters.advance import ADVANCE_PURPOSES, advance
from regelverk.brp.characters.convert import CONVERT_PURPOSES, convert
from regelverk.brp.characters.create import CREATE_PURPOSES, create
from regelverk.brp.characters.foundry.actor import convert_foundry
from regelverk.brp.characters.validate import validate
from regelverk.brp.combat.initiative import INITIATIVE_PURPOSES, initiative
from regelverk.brp.combat.operation import ATTACK_PURPOSES, RESOLVE_PURPOSES, attack, resolve
from regelverk.brp.damage.operation import damage
from regelverk.brp.damage.sources import DAMAGE_PURPOSES, SOURCE_PURPOSES
from regelverk.brp.damage.vehicles import vehicle_damage
from regelverk.brp.fight.referee import FIGHT_PURPOSES, BrpReferee
from regelverk.brp.odds.attack import attack_odds
from regelverk.brp.odds.questions import (
    ATTACK_ODDS,
    CHECK_ODDS,
    DAMAGE_ODDS,
    OPPOSED_ODDS,
    POWER_ODDS,
    SKILL_ODDS,
    damage_odds,
    opposed_odds,
    power_odds,
    skill_odds,
)
from regelverk.brp.powers.operation import POWER_PURPOSES, power
from regelverk.brp.recovery.transition import TRANSITION_PURPOSES, transition
from regelverk.brp.rolls.check import check
from regelverk.brp.rolls.opposed import OPPOSED_PURPOSES, opposed
from regelverk.brp.rolls.roller import check_purposes
from regelverk.brp.skills.action import ACTION_PURPOSES
from regelverk.brp.skills.ark_battle import BATTLE_PURPOSES, battle
from regelverk.brp.skills.ark_work import work
from regelverk.brp.skills.gains import SUPPLY_PURPOSES
from regelverk.brp.skills.operation import SKILL_PURPOSES, resolve_skill, use_skill
from regelverk.brp.skills.repair import REPAIR_PURPOSES, repair
from regelverk.core.operation import Catalog, Game, Operation
from regelverk.fight.operation import fight_operation


def _catalog(name: str, summary: str, rows: EntryTable[Any]) -> Catalog:
    items = list(rows)
    return Catalog(f"/brp/catalog/{name}", f"brp_catalog_{name.replace('-', '_')}", summary, type(items[0]), items)


def _operation(path: str, summary: str, rule: Any, purposes: Mapping[str, str], *odds: Any, **more: Any) -> Operation:
    return Operation(f"/brp/{path}", f"brp_{path.replace('/', '_')}", summary, rule, purposes, *odds, **more)


GAME = Game(
    title="Mutant: Year Zero",
    description="Mutant: Year Zero and Genlab Alfa under percentile (BRP) rules.",
    package="regelverk.brp",
    operations=[
        _operation("check", "Roll against a skill value", check, check_purposes(), CHECK_ODDS),
        _operation("convert", "Convert a character of the base game", convert, CONVERT_PURPOSES),
        _operation(
            "convert/foundry", "Convert a Foundry VTT actor", convert_foundry, CONVERT_PURPOSES, large_body=True
        ),
        _operation("create", "Make a character", create, CREATE_PURPOSES),
        _operation("validate", "Check a sheet", validate, {}),
        _operation("advance", "Spend experience", advance, ADVANCE_PURPOSES),
        _operation("opposed", "Make an opposed roll", opposed, OPPOSED_PURPOSES, OPPOSED_ODDS, for_odds=opposed_odds),
        _operation("skill", "Use a skill or a talent", use_skill, SKILL_PURPOSES, SKILL_ODDS, for_odds=skill_odds),
        _operation("skill/resolve", "Settle a skill's picks", resolve_skill, SUPPLY_PURPOSES),
        _operation("repair", "Repair gear or a vehicle", repair, REPAIR_PURPOSES),
        _operation("ark/work", "Work on a project in the Ark", work, ACTION_PURPOSES),
        _operation("ark/battle", "Roll an attack on the Ark", battle, BATTLE_PURPOSES),
        _operation("initiative", "Roll initiative for a group", initiative, INITIATIVE_PURPOSES),
        _operation("attack", "Attack in melee or at range", attack, ATTACK_PURPOSES, ATTACK_ODDS, for_odds=attack_odds),
        _operation("attack/resolve", "Settle an attack's open choice", resolve, RESOLVE_PURPOSES),
        _operation("damage", "Do damage to a character", damage, DAMAGE_PURPOSES, DAMAGE_ODDS, for_odds=damage_odds),
        _operation("vehicle/damage", "Do damage to a vehicle", vehicle_damage, SOURCE_PURPOSES),
        _operation("transition", "Heal a character, or let time pass", transition, TRANSITION_PURPOSES),
        _operation(
            "power", "Use a mutation or an animal power", power, POWER_PURPOSES, POWER_ODDS, for_odds=power_odds
        ),
        fight_operation("/brp/fight", "brp_fight", BrpReferee, FIGHT_PURPOSES),
    ],
    catalogs=[
        _catalog("skills", "The skills", SKILLS),
        _catalog("roles", "The roles", ROLES),
        _catalog("weapons", "The weapons", WEAPONS),
        _catalog("vehicles", "The vehicles", VEHICLES),
        _catalog("mutations", "The mutations", MUTATIONS),
        _catalog("animal-powers", "The animal powers", ANIMAL_POWERS),
        _catalog("talents", "The talents, removed ones too", TALENTS),
        _catalog("critical-injuries", "The critical injuries", INJURIES),
    ],
    terms=TERMS,
)
