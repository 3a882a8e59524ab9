"""Initiative in a fight: what actions need of it and do to it, and the penalty when it is low."""

from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table
from regelverk.noir.character import MOST_INITIATIVE, NoirCharacter, total_penalty
from regelverk.noir.checks import NoirOutcome, penalty_on_actions
from regelverk.noir.combat.fighter import Fighter
from regelverk.noir.combat.scene import Scene
from regelverk.noir.effects import is_defenseless

Tempo = Mapping[NoirOutcome, int]
"""The change in initiative after each outcome."""

EASY: Final[Tempo] = dict(zip(NoirOutcome, (5, 0, 0, -10), strict=True))
TAXING: Final[Tempo] = dict(zip(NoirOutcome, (5, -5, -5, -10), strict=True))
DRAINING: Final[Tempo] = dict(zip(NoirOutcome, (5, -10, -10, -20), strict=True))

UPPER_HAND: Final = 10
LOW: Final = 5


def require_upper_hand(character: NoirCharacter, what: str, pointer: str) -> None:
    if character.initiative is not None and character.initiative < UPPER_HAND:
        detail = f"{what} needs initiative {UPPER_HAND}, and the character has {character.initiative}."
        raise NotAllowed("noir.upper_hand", detail, pointer)


def low_initiative_penalty(character: NoirCharacter) -> int:
    if character.initiative is None or character.initiative > LOW:
        return 0
    return -5 if character.initiative == 1 else -2


def combat_penalty(character: NoirCharacter) -> int:
    """What every combat action and defence takes."""
    return total_penalty(character) + low_initiative_penalty(character)


def tell_of_penalties(table: Table, character: NoirCharacter) -> None:
    penalty_on_actions(table, character)
    if penalty := low_initiative_penalty(character):
        table.say("noir.low_initiative", initiative=character.initiative, penalty=penalty)


def shift_initiative(scene: Scene, fighter: Fighter, change: int) -> None:
    """The defenceless stay at 1, whatever they roll."""
    character = fighter.character
    before = character.initiative
    if not change or before is None or is_defenseless(character):
        return
    after = max(1, min(before + change, MOST_INITIATIVE))
    if after != before:
        fighter.character = replace(character, initiative=after)
        message = "noir.tempo" if after < before else "noir.tempo:rises"
        scene.table.say(message, name=scene.name(fighter), before=before, initiative=after)


def give_up_initiative(scene: Scene, fighter: Fighter) -> None:
    """The price of a deed that is no combat action."""
    if fighter.character.initiative not in (None, 1):
        fighter.character = replace(fighter.character, initiative=1)
        scene.turn_to(fighter)
        scene.table.say("noir.deed:initiative", name=scene.name(fighter))
