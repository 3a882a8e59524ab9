"""What a fight does to weapons: they are dropped, picked up, emptied and reloaded."""

from msgspec.structs import replace

from regelverk.brp.combat.ammunition import load, rounds_to_load
from regelverk.brp.combat.arms import Arms
from regelverk.brp.fight.actions import BrpPickUpAction, BrpReloadAction
from regelverk.brp.fight.arena import BrpArena
from regelverk.brp.fight.fighter import Fighter
from regelverk.brp.fight.turn import require_free, spend_manoeuvre
from regelverk.brp.rolls.gear import picked_weapon
from regelverk.brp.sheet.character import Character
from regelverk.core.refusal import NotAllowed
from regelverk.fight.arena import Deed


def require_in_hand(me: Fighter, position: int | None) -> None:
    weapons = me.character.weapons
    if position is not None and position < len(weapons) and weapons[position].dropped:
        raise NotAllowed("brp.fight.dropped:on_ground", "/weapon")


def wielding(character: Character, arms: Arms) -> Character:
    """With these arms as the last that were used, if they can be dropped."""
    if arms.position is None or not arms.held or character.weapons[arms.position].wielded:
        return character
    weapons = (replace(each, wielded=position == arms.position) for position, each in enumerate(character.weapons))
    return replace(character, weapons=tuple(weapons))


def with_weapon_states_of(before: Character, after: Character) -> Character:
    """For a new sheet: the weapon that was last used is found again by its name."""
    last = next((each.sent.name for each in before.weapons if each.wielded), None)
    at = max(
        range(len(after.weapons)),
        key=lambda at: (after.weapons[at].sent.name == last, after.weapons[at].wielded),
        default=0,
    )
    weapons = (
        replace(it, wielded=position == at and it.sent.name == last) for position, it in enumerate(after.weapons)
    )
    return replace(after, weapons=tuple(weapons))


def in_hand(me: Fighter) -> list[int]:
    return [at for at, weapon in enumerate(me.character.weapons) if weapon.is_held and not weapon.dropped]


def drop(arena: BrpArena, me: Fighter, position: int | None = None) -> None:
    """Without `position`, it is the weapon that was last used, or else the first."""
    weapons, held = me.character.weapons, in_hand(me)
    if not held:
        return arena.say("brp.fight.dropped:nothing", me)
    at = max(held, key=lambda each: (each == position, weapons[each].wielded))
    me.character = me.character.with_item("weapons", at, dropped=True, lies_at=me.where).refitted()
    return arena.say("brp.fight.dropped", me, weapon=weapons[at].title)


def plan_pick_up(arena: BrpArena, me: Fighter, action: BrpPickUpAction) -> Deed:
    require_free(me)
    weapon = picked_weapon(me.character, action.weapon)
    if not weapon.dropped:
        raise NotAllowed("brp.fight.dropped:in_hand", "/weapon")
    if type(weapon.lies_at) is type(me.where) and arena.ground.distance(me.where, weapon.lies_at, me.bulk):
        raise NotAllowed("brp.fight.dropped:elsewhere", "/weapon", place=str(weapon.lies_at))

    def pick_up() -> None:
        spend_manoeuvre(arena, me)
        me.character = me.character.with_item("weapons", action.weapon, dropped=False, lies_at=None).refitted()
        arena.say("brp.fight.dropped:picked_up", me, weapon=weapon.title)

    return pick_up


def plan_reload(arena: BrpArena, me: Fighter, action: BrpReloadAction) -> Deed:
    require_free(me)
    picked_weapon(me.character, action.weapon)
    require_in_hand(me, action.weapon)
    rounds_to_load(me.character, action.weapon)

    def reload() -> None:
        spend_manoeuvre(arena, me)
        me.character = load(arena.table, me.character, action.weapon)

    return reload
