"""The odds of an attack.

Following play die by die would take millions of ways for four bursts. But no roll to hit depends on earlier damage, so
here all of them are made first, and the weapon's wear is forgotten before the damage is followed. Other targets come
after the defender, and are left out.

A rule that makes a later strike depend on more than `_what_matters` holds must add it there. A property test compares
these odds with those of following play.
"""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.combat.ammunition import FEWEST_ROUNDS, MOST_ROUNDS, ammunition_of, roll_burst
from regelverk.brp.combat.attack import Attack
from regelverk.brp.combat.model import BrpAttack
from regelverk.brp.combat.operation import attack_of
from regelverk.brp.combat.stunts import DAMAGE, EXTRA_DAMAGE
from regelverk.brp.damage.harm import absorb, wear_armor
from regelverk.brp.damage.hit_points import lose_hit_points
from regelverk.brp.damage.shake_it_off import MOST_SHAKEN_OFF, shake_off
from regelverk.brp.odds.focus import UNGRADED, aftermath, graded, ignoring, sheet_work, ungraded
from regelverk.brp.purposes import DEFENDING, HARM, HELPING, OWN
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.ongoing import REBEL
from regelverk.core.dice import sum_of
from regelverk.core.odds import Focused
from regelverk.core.refusal import NotAllowed, Refusal
from regelverk.core.table import Table

_NO_DAMAGE = -1
_ALWAYS = UNGRADED | ignoring(aftermath(HELPING), ["armor_wear", "defender_gear_damage"])
_ROLL_WORK = 12


class AttackWay(Struct, frozen=True):
    """One way for the attack to have gone so far."""

    attacker: BrpCharacter
    defender: BrpCharacter
    ammunition: int | None
    """None once it can make no difference."""
    owed: tuple[int | None, ...] = ()
    """The strikes that are rolled for but not yet followed: None for a miss, or else a hit's D6s of extra damage."""
    disarmed: bool = False
    rolling: bool = True
    """Whether a strike is yet to be rolled for."""
    burst: int | None = None
    """What the next strike's D6 added, if that is rolled already."""
    coming: int = 0
    """Damage that has passed the protection."""
    pierced: bool = False
    shaken: bool = False
    damage: int = 0
    hit: bool = False

    @property
    def broken(self) -> bool:
        return self.defender.hit_points == 0

    @property
    def dead(self) -> bool:
        return self.defender.dead


Stage = Callable[[Table, Attack, AttackWay, int], AttackWay]


def attack_odds(request: BrpAttack) -> Callable[[Table], AttackWay]:
    attack = attack_of(request)
    if request.ask:
        detail = "Odds cannot wait for a player's choice. Leave out ask, and send any choices beforehand."
        raise Refusal("conflicting_fields", detail, "/ask")
    target, count = attack.target, request.bursts or 1
    ammunition = ammunition_of(attack.attacker, attack.arms) if attack.bursts else None
    shakes = target.character.skill_value("shake_it_off") is not None
    landing = [*[_fire] * (ammunition is not None), _roll_damage, *[_shake] * shakes, _wound]
    stages: list[tuple[Stage, int]] = [(_roll_to_hit, number) for number in range(count)]
    stages += [(stage, left) for left in range(count, 0, -1) for stage in landing]
    heed = graded if request.choices or request.fill_with_extra_damage else ungraded
    focus = _ALWAYS | {"check": heed, "ally_check": heed}
    last_roll = focus | ignoring(aftermath(OWN), HARM, ["counterattack"])
    last_hit = focus | ignoring(["defender_armor_wear"])
    work = sheet_work(attack.attacker, target.character)

    def take(table: Table, way: AttackWay, item: tuple[Stage, int]) -> tuple[AttackWay, None]:
        stage, number = item
        if stage is not _roll_to_hit:
            return stage(Focused(table, focus if way.owed else last_hit, work // 4), attack, way, number), None
        last = number == count - 1
        way = stage(Focused(table, last_roll if last else focus, _ROLL_WORK + work), attack, way, number)
        return _looking_ahead(replace(way, rolling=False)) if last else way, None

    start = AttackWay(attack.attacker, target.character, ammunition)
    return lambda table: table.fold(start, stages, take, lambda way, _: _what_matters(attack, way, shakes))[0]


def _roll_to_hit(table: Table, ordered: Attack, way: AttackWay, number: int) -> AttackWay:
    target = replace(ordered.shots[0], character=way.defender)
    attack = replace(
        ordered, attacker=way.attacker, shots=[target] * (number + 1), number=number, disarmed=way.disarmed
    )
    try:
        attempt = attack.roll_to_hit(table, attack.roller())
    except NotAllowed:
        return way
    effects, _ = attack.follow(table, attempt, attack.wished(attempt, attack.offer(attempt)) or ())
    owed = effects.count(EXTRA_DAMAGE) + attack.sharpshoots() if DAMAGE in effects else _NO_DAMAGE if effects else None
    way = replace(way, attacker=attack.attacker, defender=target.character, disarmed=attack.disarmed)
    return way if owed is None and way.ammunition is None else replace(way, owed=(*way.owed, owed))


def _looking_ahead(way: AttackWay) -> AttackWay:
    """Stops counting rounds, and forgets the misses, as soon as there are enough for every hit or too few for any."""
    left, begun = way.ammunition, way.burst is not None
    ahead = way.owed[begun:]
    if left is not None and left < FEWEST_ROUNDS:
        ahead = ()
    elif left is not None and any(owed is not None for owed in ahead[left // MOST_ROUNDS :]):
        return way
    return replace(way, ammunition=None, owed=way.owed[:begun] + tuple(owed for owed in ahead if owed is not None))


def _fire(table: Table, attack: Attack, way: AttackWay, left: int) -> AttackWay:
    """A strike is followed when as many are `left` as are owed, so that ways with fewer hits catch up and merge."""
    if way.ammunition is None or len(way.owed) < left:
        return way
    rounds = roll_burst(table, way.ammunition, 0, True)
    added = 0 if way.owed[0] is None else rounds
    return _looking_ahead(replace(way, ammunition=way.ammunition - rounds, burst=added))


def _roll_damage(table: Table, attack: Attack, way: AttackWay, left: int) -> AttackWay:
    if len(way.owed) < left and way.burst is None:
        return way
    extra, burst = way.owed[0], way.burst
    way = replace(way, owed=way.owed[1:], burst=None, hit=way.hit or extra is not None)
    if extra is None or extra == _NO_DAMAGE or way.dead:
        return way
    dice = attack.arms.damage.notation.plus(extra + (attack.bursts and burst is None), modifier=burst or 0)
    _, damage = absorb(table, way.defender, max(0, table.read("damage", sum_of(dice))), attack.shots[0].cover)
    return replace(way, coming=damage, pierced=damage > 0)


def _shake(table: Table, attack: Attack, way: AttackWay, left: int) -> AttackWay:
    defender, shaken = shake_off(table, way.defender, way.coming, DEFENDING)
    return replace(way, defender=defender, coming=way.coming - (shaken.reduction if shaken else 0), shaken=True)


def _wound(table: Table, attack: Attack, way: AttackWay, left: int) -> AttackWay:
    defender = wear_armor(table, way.defender, DEFENDING)[0] if way.pierced else way.defender
    defender, _ = lose_hit_points(table, defender, way.coming, side=DEFENDING)
    return replace(way, defender=defender, damage=way.damage + way.coming, coming=0, pierced=False, shaken=False)


def _what_matters(attack: Attack, way: AttackWay, shakes: bool) -> list[object]:
    """What is taken and what is on its way count as one, but for what Shake It Off can still take off."""
    defender, coming = way.defender, way.coming
    key: list[object] = [way.damage + coming, way.hit]
    if defender.dead and way.hit:
        return key
    hit_points = (defender.hit_points or 0) - coming
    key += (way.owed, way.ammunition, way.burst, defender.dead)
    if shakes and defender.hit_points:
        to_shake = coming > 0 if way.shaken else min(coming, MOST_SHAKEN_OFF)
        key += (hit_points, to_shake, [each for each in defender.ongoing if each.id != REBEL])
    else:
        key += (max(0, hit_points), coming > 0)
    if way.rolling or way.owed:
        key += (defender.hide(), defender.armor and defender.armor.rating, way.pierced)
    if way.rolling:
        attacker = way.attacker
        bonus = attacker.weapons[attack.arms.position or 0].bonus
        key += (bonus, attacker.hindrance() is None, attacker.ongoing, way.disarmed)
    return key
