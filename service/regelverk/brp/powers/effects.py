"""What a power does once it has taken effect (pp. 176-179)."""

from msgspec.structs import replace

from regelverk.brp.combat.arms import arms_of
from regelverk.brp.damage.harm import BrpHarm, hurt, hurt_within
from regelverk.brp.damage.hit_points import MENTAL, lose_hit_points
from regelverk.brp.damage.rot import BrpRotHarm, take_rot
from regelverk.brp.powers.target import Victim
from regelverk.brp.powers.uses import Does, Lasting, PowerUse
from regelverk.brp.purposes import DEFENDING
from regelverk.brp.recovery.conditions import regain
from regelverk.brp.recovery.each_round import regenerate
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpOngoing
from regelverk.brp.vocabulary import SECONDS, counted
from regelverk.core.dice import d
from regelverk.core.table import Table


def strike_with(table: Table, power: str, use: PowerUse, target: Victim) -> BrpHarm:
    """A power's own damage, or that of a puppet's weapon."""
    if use.does is Does.SELF_HARM:
        table.say("brp.power.self_harm")
        damage = arms_of(target.character, target.weapon, "").roll_damage(table, "damage")
    else:
        damage = table.read("damage", dice := d(6, target.dice or 0))
        table.say("brp.power.damage", power=power, dice=dice.text, damage=damage)
    if use.kind is MENTAL:
        table.say("brp.power.short_circuit")
    target.character, harm = hurt(
        table,
        target.character,
        damage,
        bypass=use.bypass,
        cover=target.cover if not use.bypass and use.does is Does.DAMAGE else 0,
        kind=use.kind,
        shake_it_off=target.shake_it_off and use.kind is not MENTAL,
        side=DEFENDING,
    )
    return harm


def move_life(table: Table, use: PowerUse, user: BrpCharacter, target: Victim) -> tuple[BrpCharacter, BrpHarm | None]:
    victim, takes = target.character, use.does is Does.TAKE_LIFE
    roll = table.read("transfer", d(6, target.dice or 0))
    left = victim.hit_points or 0
    moved = min(roll, left) if takes else min(roll, user.hit_points or 0, (victim.max_hit_points or 0) - left)
    if moved < roll:
        table.say("brp.power.life_limit", most=moved)
    table.say("brp.power.life" if takes else "brp.power.life:given", roll=roll, moved=moved)
    if takes:
        target.character, harm = hurt_within(table, victim, moved, use.kind, DEFENDING, shake_it_off=False)
        return regain(table, user, moved)[0], harm
    user, _ = lose_hit_points(table, user, moved, use.kind)
    target.character, _ = regain(table, victim, moved)
    return user, None


def expel_rot(table: Table, user: BrpCharacter, target: Victim, points: int) -> tuple[BrpCharacter, BrpRotHarm]:
    table.say("brp.power.rot:expelled", points=points)
    target.character, rot = take_rot(table, target.character, points, DEFENDING, shake_it_off=target.shake_it_off)
    return replace(user, rot=user.rot - points), rot


def work_on_user(table: Table, does: Does, user: BrpCharacter, points: int) -> tuple[BrpCharacter, int | None]:
    """Gives the grub that was found too."""
    if does is Does.REGENERATE:
        return regenerate(table, user), None
    if does is Does.SPEND_ROT:
        table.say("brp.power.rot", points=points)
        return regain(table, replace(user, rot=user.rot - points), points)[0], None
    if does is not Does.FIND_GRUB:
        return user, None
    found = table.read("grub", d(6))
    table.say("brp.power.grub", rations=found)
    return user.with_more("grub", found), found


def begin(table: Table, lasting: Lasting) -> BrpOngoing:
    """Rolls how long the effect lasts, once for all whom it strikes."""
    seconds = lasting.seconds
    if lasting.unit:
        count = table.show("duration", d(6))
        seconds = count * SECONDS[lasting.unit]
        table.say("brp.power.lasting:duration", count=count, unit=counted(lasting.unit, count))
    return BrpOngoing(
        id=lasting.id, seconds_left=seconds, modifier=lasting.modifier, skills=lasting.skills, once=lasting.once
    )


def tell_lasting(table: Table, effect: BrpOngoing) -> None:
    if effect.skills:
        table.say("brp.power.lasting:skills", effect=effect.id, percent=effect.modifier, skills=effect.skills)
    else:
        key = "brp.power.lasting" if effect.modifier else "brp.power.lasting:plain"
        table.say(key, effect=effect.id, percent=effect.modifier)
