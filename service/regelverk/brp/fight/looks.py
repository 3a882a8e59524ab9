"""What a player takes an enemy to be."""

from msgspec.structs import replace

from regelverk.brp.fight.arena import BrpArena
from regelverk.brp.fight.fighter import Fighter
from regelverk.brp.sheet.model import BrpCharacter
from regelverk.brp.sheet.resolving import resolved


def as_it_looks(arena: BrpArena, enemy: Fighter, me: Fighter) -> Fighter:
    """As tough as oneself, with no armour or powers. It has its weapons, and what one's own side has done to it."""
    real, most = enemy.character, max(2, me.character.max_hit_points)
    left = 0 if enemy.is_down() else most // 2 if enemy.is_hurt() else most
    sheet = BrpCharacter(attributes=me.character.attributes, hit_points=left, max_hit_points=most, dead=real.dead)
    ours = tuple(each for each in real.ongoing if each.causer and arena.by_id[each.causer].side == me.side)
    plain = replace(resolved(sheet, real.house_rules), who=real.who, called=real.called, in_fight=True, ongoing=ours)
    return replace(enemy, character=plain.refitted(weapons=real.weapons))
