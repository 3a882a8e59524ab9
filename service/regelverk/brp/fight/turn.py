"""What a turn holds, and what each thing costs: an action and a manoeuvre, or two manoeuvres."""

from regelverk.brp.combat.arms import DOG, Arms
from regelverk.brp.fight.state import Arena, BrpFighter
from regelverk.brp.sheet.ongoing import FRENZY
from regelverk.core.refusal import NotAllowed


def has_more(arena: Arena, me: BrpFighter) -> bool:
    if me.is_down():
        return not me.action_spent and me.can_get_up() and me.character.hindrance(even_broken=True) is None
    if me.character.ongoing and me.character.hindrance():
        return False
    return not me.action_spent or not (arena.fight.manoeuvre_spent or me.held_by)


def require_free(me: BrpFighter) -> None:
    me.character.require_able()
    if me.held_by:
        raise NotAllowed("brp.fight.break_free", f"{me.id} is held, and can only break free.")


def require_action(me: BrpFighter) -> None:
    if me.action_spent:
        raise NotAllowed("brp.fight.turn", f"{me.id} has no action left in this round. Manoeuvre, or end the turn.")


def require_sane(me: BrpFighter) -> None:
    if me.character.effect(FRENZY):
        raise NotAllowed("brp.frenzy", f"{me.id} is in a frenzy, and can only attack, move or flee.")


def require_footing(me: BrpFighter) -> None:
    if me.prone:
        raise NotAllowed("brp.fight.prone", f"{me.id} is knocked down. Send stand_up first.")


def spend_manoeuvre(arena: Arena, me: BrpFighter) -> None:
    """There is always one to spend, or the turn would have ended."""
    if arena.fight.manoeuvre_spent:
        me.action_spent = True
    arena.fight.manoeuvre_spent = True


def is_second_attack(arena: Arena, me: BrpFighter, target: str, arms: Arms) -> bool:
    """Whether an attack costs the manoeuvre and not the action. Refuses one that there is no room for."""
    if not me.action_spent:
        return False
    fight, sheet = arena.fight, me.character
    four_armed = (
        sheet.has_mutation("four_armed") and not (arms.ranged or fight.has_shot) and me.attacks + me.parries == 1
    )
    quick = sheet.has_mutation("extreme_reflexes") and me.attacks == 1
    if fight.manoeuvre_spent or arms is DOG or not (four_armed or quick):
        require_action(me)
    if fight.attacked not in (None, target):
        raise NotAllowed("brp.fight.two_attacks", f"The second attack must go at {fight.attacked} too.", "/target")
    return True


def parry_is_free(me: BrpFighter) -> bool:
    """Refuses a parry that there is no room for. A Four-Armed's second attack or parry takes no further action."""
    if me.character.has_mutation("four_armed"):
        if me.attacks + me.parries >= 2:
            raise NotAllowed("brp.fight.two_attacks", "Four-Armed has two attacks and parries in all in a round.")
        if me.attacks + me.parries:
            return True
    elif me.parries:
        raise NotAllowed("brp.fight.parry_cost", f"{me.id} has parried in this round already.")
    require_spare_action(me)
    return False


def require_spare_action(me: BrpFighter, pointer: str | None = None) -> None:
    if me.action_spent and me.action_owed:
        raise NotAllowed("brp.fight.parry_cost", f"{me.id} has spent this round's action and the next one's.", pointer)


def spend_spare_action(arena: Arena, me: BrpFighter) -> None:
    """For a parry, or for helping, out of turn."""
    arena.say("brp.fight.parry_cost:next" if me.action_spent else "brp.fight.parry_cost", me)
    me.action_owed, me.action_spent = me.action_spent, True


def helper_of(arena: Arena, me: BrpFighter, ally: str | None) -> BrpFighter | None:
    if ally is None:
        return None
    helper = arena.present(ally, "/ally")
    if helper is me or helper.held_by:
        raise NotAllowed("brp.skill.together", "The ally is someone else, who is not held.", "/ally")
    require_spare_action(helper, "/ally")
    return helper
