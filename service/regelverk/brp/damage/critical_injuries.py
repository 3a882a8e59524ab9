"""Critical injuries (p. 181), from the base game's table."""

from msgspec.structs import replace

from regelverk.brp.catalog import INJURIES, BrpInjuryEntry
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpInjury
from regelverk.brp.sheet.lists import appended
from regelverk.brp.vocabulary import DAY, SECONDS, counted
from regelverk.core.dice import Digits, d
from regelverk.core.table import Table

_BY_ROLL = {injury.roll: injury for injury in INJURIES}


def roll_injury(table: Table, character: BrpCharacter, side: str) -> tuple[BrpCharacter, BrpInjury]:
    _, roll = table.roll(f"{side}critical_injury", Digits(6), _kills)
    table.say("brp.critical_injury", roll=roll, injury=_BY_ROLL[roll].id)
    return _suffer(table, character, _BY_ROLL[roll], side)


def non_typical_injury(table: Table, character: BrpCharacter, side: str) -> tuple[BrpCharacter, BrpInjury | None]:
    if _BY_ROLL[None] in character.injuries():
        table.say("brp.last_row_once")
        return character, None
    table.say("brp.critical_injury:non_typical")
    return _suffer(table, character, _BY_ROLL[None], side)


def _kills(roll: int) -> bool:
    return _BY_ROLL[roll].instant_death


def _suffer(table: Table, character: BrpCharacter, entry: BrpInjuryEntry, side: str) -> tuple[BrpCharacter, BrpInjury]:
    to_live = to_heal = None
    if entry.time_limit_unit:
        count = table.show(f"{side}injury_time", d(6))
        to_live = count * SECONDS[entry.time_limit_unit]
        table.say("brp.critical_injury:lethal", count=count, unit=counted(entry.time_limit_unit, count))
    if entry.healing_dice:
        days = table.show(f"{side}injury_time", d(6, entry.healing_dice))
        to_heal = days * DAY
        table.say("brp.critical_injury:healing", days=days)
        if character.has_mutation("regeneration"):
            to_heal //= 2
            table.say("brp.regeneration_halves")
    injury = BrpInjury(id=entry.id, seconds_to_live=to_live, seconds_to_heal=to_heal)
    if entry.instant_death:
        table.say("brp.critical_injury:death")
    elif not entry.lethal and not entry.healing_dice:
        return character, injury
    injuries = appended(character.critical_injuries, injury)
    return replace(character, critical_injuries=injuries, dead=entry.instant_death), injury
