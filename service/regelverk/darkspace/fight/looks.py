"""What a player takes an enemy to be."""

from msgspec.structs import replace

from regelverk.darkspace.characters import state as characters
from regelverk.darkspace.fight.participant import Participant
from regelverk.darkspace.machines import state as machines


def as_it_looks(enemy: Participant, me: Participant) -> Participant:
    """As well protected as oneself, and with no condition but the one that shows. Its marker tells if it may get up."""
    enemy = replace(enemy, protection=me.protection)
    signs = (enemy.is_dead(), enemy.is_down(), enemy.is_hurt())
    if enemy.character is None:
        faults = zip((machines.DESTROYED, machines.OFFLINE, machines.DEFECTIVE), signs, strict=True)
        shown = machines.DarkSpaceMachine(tuple(fault for fault, shows in faults if shows)[:1], ai=True)
        return replace(enemy, machine=shown)
    harms = zip((characters.DEAD, characters.KNOCKED_OUT, characters.STRUCK), signs, strict=True)
    sheet = characters.DarkSpaceCharacter(tuple(harm for harm, shows in harms if shows)[:1])
    return replace(enemy, character=characters.resolved(sheet, enemy.character.house_rules))
