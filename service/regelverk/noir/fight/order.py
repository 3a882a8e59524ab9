"""Who goes when, and what the end of a round does."""

from typing import Final

from msgspec.structs import replace

from regelverk.noir.character import NEW_ROUND, UNCONSCIOUS
from regelverk.noir.clock import run_timers
from regelverk.noir.effects import is_defenseless
from regelverk.noir.fight.arena import Arena
from regelverk.noir.fight.state import NoirCombatant
from regelverk.noir.initiative import NoirInitiative, initiative

SURPRISE: Final = -10


def rank(combatant: NoirCombatant) -> tuple[int, int, int, int, int]:
    """The highest goes first."""
    skills = combatant.skills
    return combatant.character.initiative or 1, skills.overview, skills.attention, skills.reactions, skills.luck


def is_senseless(combatant: NoirCombatant) -> bool:
    """The unconscious and the dead have no turn."""
    return combatant.character.consciousness is UNCONSCIOUS or combatant.is_dead()


def enter(arena: Arena, newcomer: NoirCombatant) -> None:
    newcomer.acted, newcomer.held_by, newcomer.last_action, newcomer.failures = False, None, None, 0
    _recover_weapons(newcomer, rounds=2)
    table, name = arena.table, arena.name(newcomer)
    arena.turn_to(newcomer)
    arena.referee.report("initiative", newcomer)
    if newcomer.initiative is not None or newcomer.is_dead():
        settle_initiative(newcomer, newcomer.initiative or 1)
        table.say("noir.order:settled", name=name, initiative=newcomer.character.initiative)
    else:
        table.say("noir.order:surprised" if newcomer.surprised else "noir.order:roll", name=name)
        request = NoirInitiative(newcomer.skills.overview, SURPRISE * newcomer.surprised, newcomer.character)
        rolled = initiative(request, table)
        settle_initiative(newcomer, rolled.initiative)
        if rolled.check is not None:
            arena.note_check(rolled.check)
    arena.referee.note(initiative=newcomer.character.initiative)


def settle_initiative(combatant: NoirCombatant, value: int) -> None:
    character = combatant.character
    combatant.character = replace(character, initiative=1 if is_defenseless(character) else value)
    combatant.initiative = None


def end_round(arena: Arena) -> None:
    arena.referee.report("end_round", None)
    for each in arena.referee.combatants:
        each.acted = False
        if (each.is_down() or each.character.this_round != NEW_ROUND) and not each.is_dead():
            arena.keep(each, run_timers(arena.table, arena.sheet(each), 1))
        for weapon in each.weapons:
            if weapon.disarmed_rounds == 1 and not (each.fled or each.is_down()):
                arena.turn_to(each)
                arena.table.say("noir.weapon_back", name=arena.name(each), weapon=weapon.name)
        _recover_weapons(each, rounds=1)


def _recover_weapons(combatant: NoirCombatant, rounds: int) -> None:
    weapons = combatant.weapons
    if any(each.disarmed_rounds for each in weapons):
        combatant.weapons = tuple(replace(it, disarmed_rounds=max(0, it.disarmed_rounds - rounds)) for it in weapons)
