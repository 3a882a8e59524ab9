"""Declaring an attack: what it needs, and what is added to its dice."""

from msgspec import Struct

from regelverk.core.refusal import NotAllowed, quoted
from regelverk.noir.combat.fighter import Fighter
from regelverk.noir.combat.modes import SNIPING, SNIPING_DISTANCE, Mode, modifier_for, value_for
from regelverk.noir.combat.tempo import combat_penalty, require_upper_hand
from regelverk.noir.combat.weapons import MELEE, UNARMED, NoirWeapon, in_hand, loaded_firearms, range_modifier, usable


class Attack(Struct):
    """An attack that the rules allow."""

    attacker: Fighter
    mode: Mode
    positions: tuple[int, ...]
    """Those of the weapons. There is none for the unarmed."""
    weapons: tuple[NoirWeapon, ...]
    distance: int | None
    modifier: int
    disarms: int | None = None
    """The position of the defender's weapon."""
    knock_out_dazed: bool = False

    @property
    def value(self) -> int:
        return value_for(self.mode, self.attacker.skills)

    @property
    def for_mode(self) -> int:
        return modifier_for(self.mode, self.attacker, self.weapons)

    @property
    def for_range(self) -> int:
        if self.distance is None:
            return 0
        return min(range_modifier(weapon, self.distance) for weapon in self.weapons)

    @property
    def modifiers(self) -> int:
        return self.modifier + self.for_mode + self.for_range + combat_penalty(self.attacker.character)


def declare(
    attacker: Fighter, mode: Mode, weapon: int | None, second_weapon: int | None, distance: int | None, modifier: int
) -> Attack:
    if mode.upper_hand:
        require_upper_hand(attacker.character, f"The mode {mode.id}", "/mode")
    if second_weapon is not None and not mode.two_guns:
        raise NotAllowed("noir.weapon", f"The mode {mode.id} takes no second weapon.", "/second_weapon")
    if weapon is None:
        if mode.kind is not MELEE:
            raise NotAllowed("noir.weapon", f"The mode {mode.id} needs a weapon. Send its position.", "/weapon")
        return Attack(attacker, mode, (), (UNARMED,), distance, modifier)
    first = _fit(attacker, mode, weapon, "/weapon")
    if mode is SNIPING and not (first.scope and (distance is None or distance >= SNIPING_DISTANCE)):
        raise NotAllowed("noir.mode", f"Sniping needs a scope, and at least {SNIPING_DISTANCE} metres.", "/mode")
    if not mode.two_guns:
        return Attack(attacker, mode, (weapon,), (first,), distance, modifier)
    if second_weapon is None:
        others = loaded_firearms(attacker.weapons, mode.needs, mode.automatic)
        second_weapon = next((each for each in others if each != weapon), weapon)
    if second_weapon == weapon:
        raise NotAllowed("noir.weapon", f"The mode {mode.id} needs a second firearm that can fire.", "/second_weapon")
    second = _fit(attacker, mode, second_weapon, "/second_weapon")
    return Attack(attacker, mode, (weapon, second_weapon), (first, second), distance, modifier)


def _fit(attacker: Fighter, mode: Mode, position: int, pointer: str) -> NoirWeapon:
    weapon = usable(attacker.weapons, position, mode.kind, mode.needs, pointer)
    if mode.automatic and not weapon.automatic:
        detail = f"The mode {mode.id} needs an automatic weapon, and {quoted(weapon.name)} is not one."
        raise NotAllowed("noir.mode", detail, pointer)
    return weapon


def require_within_reach(distance: int | None, metres: int, pointer: str) -> None:
    if distance is not None and distance > metres:
        detail = f"That is {distance} m away, and the character can move {metres} m as part of an action."
        raise NotAllowed("noir.reach", detail, pointer)


def weapon_to_disarm(defender: Fighter, wanted: int | None) -> int:
    for position, weapon in enumerate(defender.weapons):
        if in_hand(weapon) and wanted in (None, position):
            return position
    raise NotAllowed("noir.disarm", "The target has no such weapon in hand.", "/target_weapon")
