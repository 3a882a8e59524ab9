"""What forbids the use of a power. Nothing here rolls a die."""

from collections.abc import Sequence

from regelverk.brp.catalog import POWERS
from regelverk.brp.combat.arms import arms_of
from regelverk.brp.damage.hit_points import require_hit_points
from regelverk.brp.powers.target import Victim
from regelverk.brp.powers.uses import ARMOR, Does, Needs, PowerUse, uses_of
from regelverk.brp.recovery.conditions import require_recovery
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpPower
from regelverk.brp.sheet.lists import require_room
from regelverk.brp.sheet.ongoing import SECTOR_SNIFFED
from regelverk.brp.vocabulary import ANIMAL_POWER, MUTATION, BrpKind, BrpPowerKind
from regelverk.core.names import simplified
from regelverk.core.refusal import NotAllowed, Refusal, quoted

MOST_ROT_EXPELLED = 3


def use_of(
    user: BrpCharacter, name: str, kind: BrpPowerKind | None, use_name: str | None
) -> tuple[BrpPowerKind, BrpPower, PowerUse]:
    """The power on the sheet and its use, if the user is able."""
    kinds = [kind] if kind else list(BrpPowerKind)
    found = user.power_named(name, kinds)
    if found is None:
        if not any(POWERS[each].find(name) for each in kinds):
            likely = kind or (ANIMAL_POWER if user.kind is BrpKind.ANIMAL else MUTATION)
            POWERS[likely].get(name, "/power", "A power that is not listed must be on the sheet.")
        raise NotAllowed("brp.power", f"The sheet lacks {quoted(name)}. Pick a power that it has.", "/power")
    kind, power = found
    use = _picked_use(uses_of(kind, power.id), use_name)
    if user.dead or use.does is not Does.ELSEWHERE:
        user.require_able("/character")
    if use is not ARMOR:
        _require_usable(user, power)
    return kind, power, use


def offered(uses: dict[str, PowerUse]) -> tuple[str, ...]:
    return tuple(use.id for use in uses.values() if use.does is not Does.REMOVED)


def _picked_use(uses: dict[str, PowerUse], name: str | None) -> PowerUse:
    use = next((use for use in uses.values() if name is None or simplified(use.id) == simplified(name)), None)
    advice = f"Its uses are {', '.join(offered(uses))}."
    if use is None:
        raise Refusal("unknown_name", f"The power has no use called {quoted(name or '')}. {advice}", "/use")
    if use.does is Does.REMOVED:
        raise NotAllowed("brp.power.removed", f"The appendix takes {use.id} away from this power. {advice}", "/use")
    return use


def _require_usable(user: BrpCharacter, power: BrpPower) -> None:
    if power.locked:
        raise NotAllowed("brp.misfire", "A misfire has locked the power until a new evening's play.", "/power")
    for injury in user.injuries():
        if power.id and injury.disables == power.id:
            detail = f"The power does not work until the critical injury {injury.id} has healed."
            raise NotAllowed("brp.power.injured", detail, "/power")


def check_count(use: PowerUse, count: int) -> None:
    if count not in use.targets:
        fewest, most = use.targets[0], use.most_targets
        wanted = str(most) if fewest == most else f"{fewest} to {most}"
        detail = f"The number of targets for {use.id} must be {wanted}, and it is {count}."
        raise Refusal("conflicting_fields", detail, "/targets")


def check_user(user: BrpCharacter, use: PowerUse) -> None:
    if use.moves_life or use.does in (Does.SPEND_ROT, Does.REGENERATE):
        require_hit_points(user, "/character")
    if use.does in (Does.SPEND_ROT, Does.REGENERATE):
        require_recovery(user, "/character/conditions")
        if user.hit_points == user.max_hit_points:
            raise NotAllowed("brp.power.unhurt", "The character has no damage to heal.", "/character/hit_points")
    if use.does in (Does.REGENERATE, Does.FIND_GRUB) or (use.lasting and not use.most_targets):
        require_room(user.ongoing, "/character/ongoing")
    if use.does is Does.FIND_GRUB and user.effect(SECTOR_SNIFFED):
        detail = "A Tracker sniffs for grub once in a sector. Send the event enter_sector to /brp/transition first."
        raise NotAllowed("brp.new_sector", detail, "/use")


def check_target(target: Victim, use: PowerUse) -> None:
    character, at, sheet_at = target.character, target.at, f"{target.at}/character"
    if character.dead and use.fills_area:
        return
    if character.dead or use.moves_life or use.does in (Does.DAMAGE, Does.SELF_HARM, Does.EXPEL_ROT):
        require_hit_points(character, sheet_at)
    if use.lasting and not character.effect(use.lasting.id):
        require_room(character.ongoing, f"{sheet_at}/ongoing")
    if use.does is Does.GIVE_LIFE:
        require_recovery(character, f"{sheet_at}/conditions")
    if use.does is Does.SELF_HARM:
        arms_of(character, target.weapon, f"{at}/weapon")
        character.require_able(sheet_at)
    if use.needs is Needs.TOUCH and target.distance:
        detail = f"A touch needs arm's length, and the target is {target.distance} m away. Move closer first."
        raise NotAllowed("brp.power.touch", detail, f"{at}/distance")
    if use.needs is Needs.BEAST and (character.kind is not BrpKind.MONSTER or not character.attributes.strength):
        detail = "Beastmaster works on monsters. The target's sheet needs the kind monster, and a Strength."
        raise NotAllowed("brp.power.beast", detail, sheet_at)


def share_dice(use: PowerUse, targets: Sequence[Victim], chosen: int | None) -> None:
    """Gives each target its D6s. `chosen` is a Parasite's number of them."""
    if not use.shares_dice:
        for target in targets:
            target.dice = (chosen or 1) if use.moves_life else use.dice
        return
    unshared = [target for target in targets if target.dice is None]
    left = use.dice - sum(target.dice or 0 for target in targets)
    if left < len(unshared) or (left and not unshared):
        detail = f"The targets' dice must add up to {use.dice}, with at least one for each. Change their shares."
        raise NotAllowed("brp.power.fire", detail, "/targets")
    for number, target in enumerate(unshared):
        target.dice = left // len(unshared) + (number < left % len(unshared))


def rot_spent(user: BrpCharacter, use: PowerUse, points: int | None) -> int:
    if not use.spends_rot:
        return 0
    of_use = MOST_ROT_EXPELLED if use.does is Does.EXPEL_ROT else (user.max_hit_points or 0) - (user.hit_points or 0)
    most = min(user.rot, of_use)
    if not user.rot:
        raise NotAllowed("brp.power.rot_to_spend", "The character has no rot that can be spent.", "/character/rot")
    if points and points > most:
        detail = f"At most {most} of the character's rot can be spent on {use.id} now. Send fewer points."
        raise NotAllowed("brp.power.rot_to_spend", detail, "/points")
    return points or most
