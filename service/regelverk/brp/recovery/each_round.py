"""What happens each round: acid, venom and Regeneration (pp. 177-178)."""

from regelverk.brp.damage.harm import hurt, weaken
from regelverk.brp.recovery.conditions import recover, recovery_barred_by
from regelverk.brp.recovery.timers import Setting
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpOngoing
from regelverk.brp.sheet.ongoing import ACID, RATION_OWED, VENOM
from regelverk.brp.vocabulary import MAX_ITEMS, MINUTE
from regelverk.core.dice import d
from regelverk.core.table import Table

_D6 = d(6)


def counts_rounds(setting: Setting, character: BrpCharacter) -> bool:
    return burns(character) or character.effect(VENOM) is not None or _regenerates(setting, character)


def burns(character: BrpCharacter) -> bool:
    """Acid is not rolled against protection that no D6 can pass, nor for the broken, whom it harms no more."""
    return bool(character.hit_points) and character.effect(ACID) is not None and character.protection() < 6


def _regenerates(setting: Setting, character: BrpCharacter) -> bool:
    return (
        setting.event.regenerate
        and character.hit_points != character.max_hit_points
        and character.has_mutation("regeneration")
        and not (character.hindrance() or recovery_barred_by(character))
        and len(character.ongoing) < MAX_ITEMS
    )


def end_round(setting: Setting, character: BrpCharacter) -> BrpCharacter:
    table = setting.table
    if burns(character):
        damage = table.read("acid", _D6)
        table.say("brp.time.acid", damage=damage)
        character = hurt(table, character, damage, shake_it_off=setting.shake_it_off)[0]
    for venom in [each for each in character.ongoing if each.id == VENOM]:
        character = character.without_first(venom)
        if character.hit_points is not None and not character.dead:
            damage = table.read("venom", _D6)
            table.say("brp.time.venom", damage=damage)
            character = weaken(table, character, damage, setting.shake_it_off)
    return regenerate(table, character) if _regenerates(setting, character) else character


def regenerate(table: Table, character: BrpCharacter) -> BrpCharacter:
    """One round's healing, and the ration that it calls for."""
    table.say("brp.time.regeneration")
    character = recover(table, character, _D6, "regeneration")[0]
    minutes = table.show("ration_time", _D6)
    table.say("brp.time.regeneration:ration", minutes=minutes)
    return character.with_effect(BrpOngoing(id=RATION_OWED, seconds_left=minutes * MINUTE), stacks=True)
