"""What a player takes an enemy to be."""

from msgspec.structs import replace

from regelverk.noir.character import Character
from regelverk.noir.fight.participant import Participant


def as_it_looks(enemy: Participant, me: Participant) -> Participant:
    """As tough and as skilled as oneself, with no armour. It has its weapons, and anyone can see if it is dazed."""
    real, own = enemy.character, me.character
    character = Character(
        wound_threshold=own.wound_threshold,
        endurance=own.endurance,
        will_to_live=own.will_to_live,
        wounds=int(enemy.is_hurt()),
        consciousness=real.consciousness,
        life=real.life,
        this_round=real.this_round,
        called=real.called,
        house_rules=real.house_rules,
    )
    return replace(enemy, character=character, skills=me.skills)
