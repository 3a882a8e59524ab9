"""`/brp/attack` and `/brp/attack/resolve`."""

from typing import Any

from msgspec.json import encode
from msgspec.structs import asdict, replace

from regelverk.brp.combat.arms import DOG, arms_of
from regelverk.brp.combat.attack import Attack, Target
from regelverk.brp.combat.model import (
    BrpAttack,
    BrpAttackCost,
    BrpAttackPending,
    BrpAttackResolve,
    BrpAttackResult,
    BrpChooser,
    BrpOpenAttack,
    BrpOtherTarget,
    BrpTargetResult,
    Orders,
)
from regelverk.brp.combat.open_choice import BrpSettledRoll, OpenChoice, recalled, settled
from regelverk.brp.combat.parry import parry_of
from regelverk.brp.combat.stunts import Wishes
from regelverk.brp.percentile.chance import asked_modifiers
from regelverk.brp.rolls.attempt import Attempt
from regelverk.brp.rolls.request import ally_roller
from regelverk.brp.sheet.completion import completed
from regelverk.brp.sheet.effects import effects_of
from regelverk.core import limits
from regelverk.core.fields import at_most_one
from regelverk.core.refusal import Refusal
from regelverk.core.table import Table

# A pending must fit in the body of the request that settles it, with room for what the attack adds to the sheets.
_OPEN_SHEETS_BYTES = limits.BODY_BYTES * 7 // 8


def attack(request: BrpAttack, table: Table) -> BrpAttackResult:
    """Makes one attack with Fight or Shoot, from the roll to hit to a critical injury.

    The least that it needs is two sheets and a weapon's position. Range, talents, powers, injuries, armour and Shake
    It Off apply by themselves. A hit does plain damage unless `choices` says otherwise. With `ask`, the attack stops
    where a player has a choice, rolls nothing later, and gives `pending` for `/brp/attack/resolve`. With an
    `ally` who inspires or scries, one success of the two is enough.
    """
    return _played(table, request, attack_of(request))


def attack_of(request: BrpAttack) -> Attack:
    """Complete and checked."""
    made = _ordered(request, "")
    made.check()
    if request.ask and len(encode([made.attacker, *(each.character for each in _targets(made))])) > _OPEN_SHEETS_BYTES:
        detail = (
            f"An open choice carries the filled-in sheets, which may take {_OPEN_SHEETS_BYTES // 1024} KiB together. "
            "Send smaller sheets, or send the choices beforehand."
        )
        raise Refusal("limit_exceeded", detail, "/ask")
    made.ally = ally_roller(request.ally) if request.ally else None
    return made


def resolve(request: BrpAttackResolve, table: Table) -> BrpAttackResult:
    """Makes the choice that an attack left open, and goes on to the attack's end or to its next choice.

    In a session, `pending` must be the one that the session gave, and is settled only once.
    """
    pending = request.pending
    made = _ordered(pending.attack, "/pending/attack")
    made.check_orders()
    choice = _reopened(made, pending)
    if made.parry and not choice.attempt.success:
        made.parry.require_power(made.target.character)
    choice.check(request.choices)
    made.choose(table, request.choices)
    return _played(table, pending.attack, made)


def _ordered(orders: Orders, at: str) -> Attack:
    attacker = completed(orders.attacker, f"{at}/attacker")
    at_most_one(orders, "weapon", "dog", at=at)
    arms = DOG if orders.dog else arms_of(attacker, orders.weapon, f"{at}/weapon", orders.use_power)
    if orders.other_targets and not orders.bursts:
        detail = "Only bursts can go at several targets. Send how many go at the defender in bursts."
        raise Refusal("conflicting_fields", detail, f"{at}/other_targets")
    defender = BrpOtherTarget(
        character=orders.defender, bursts=orders.bursts or 1, cover=orders.cover, parry=orders.parry
    )
    shots = []
    for position, each in enumerate((defender, *orders.other_targets)):
        where = f"{at}/other_targets/{position - 1}" if position else at
        sheet_at = f"{where}/character" if position else f"{at}/defender"
        sheet = completed(each.character, sheet_at)
        distance = orders.distance if each.distance is None else each.distance
        modifiers = asked_modifiers(orders.modifier + each.modifier, orders.base_modifier)
        parry = parry_of(sheet, each.parry, arms, f"{where}/parry", orders.ask) if each.parry else None
        shots += [Target(sheet, distance, each.cover, modifiers, parry, position, where, sheet_at)] * each.bursts
    wishes = Wishes(orders.choices, orders.fill_with_extra_damage, orders.ask)
    return Attack(attacker, arms, shots, bool(orders.bursts), orders.aim, orders.situations, wishes, at=at)


def _reopened(made: Attack, pending: BrpAttackPending) -> OpenChoice:
    if pending.strike >= len(made.shots):
        raise _altered("Its attack has no such strike.", "/pending/strike")
    if not pending.attack.ask:
        raise _altered("Its attack does not ask for choices.", "/pending/attack/ask")
    if pending.ally_check and pending.strike:
        raise _altered("An ally helps only the first strike.", "/pending/ally_check")
    made.number = pending.strike
    if (made.parry is None) != (pending.parry_check is None):
        raise _altered("It must have the defender's roll if, and only if, there is a parry.", "/pending/parry_check")
    attempt = recalled(pending.check, pending.parry_check, pending.ally_check)
    if attempt is None:
        raise _altered("Its rolls are a tie, which is always rolled again.", "/pending/parry_check")
    made.reopen(attempt, pending.strike)
    offer, sent = made.offer(attempt), (pending.chooser, pending.picks, pending.min_picks, pending.options)
    if made.open is None or offer is None or sent != (_chooser(attempt), offer.most, offer.fewest, offer.options):
        raise _altered("Its rolls do not give this chooser, these picks and these options.", "/pending")
    return made.open


def _altered(fault: str, at: str) -> Refusal:
    return Refusal("conflicting_fields", f"No attack gives this pending. {fault} Send it as it was given.", at)


def _played(table: Table, orders: Orders, made: Attack) -> BrpAttackResult:
    while made.goes_on:
        made.strike(table)
    defender, *others = (
        BrpTargetResult(_damage(made, position), each.character, effects_of(each.character))
        for position, each in enumerate(_targets(made), -1)
    )
    listed = made.arms.listed
    reload = listed is not None and listed.firearm and not listed.magazine and not listed.barrels
    return BrpAttackResult(
        hit=any(strike.hit for strike in made.strikes if strike.other_target is None),
        damage=defender.damage,
        broken=defender.effects.broken,
        dead=defender.character.dead,
        strikes=tuple(made.strikes),
        pending=_pending(table, orders, made, made.open) if made.open else None,
        cost=BrpAttackCost(1, int(made.aim), reload),
        attacker=made.attacker,
        attacker_effects=effects_of(made.attacker),
        defender=defender.character,
        defender_effects=defender.effects,
        other_targets=tuple(others),
        ally=made.helper.report() if made.helper else None,
    )


def _damage(made: Attack, other_target: int) -> int:
    wanted = None if other_target < 0 else other_target
    return sum(strike.harm.damage for strike in made.strikes if strike.harm and strike.other_target == wanted)


def _pending(table: Table, orders: Orders, made: Attack, choice: OpenChoice) -> BrpAttackPending:
    (defender, parry), *others = ((each.character, each.parry and each.parry.orders) for each in _targets(made))
    now: dict[str, Any] = asdict(orders) | {"attacker": made.attacker, "defender": defender, "parry": parry}
    now["other_targets"] = tuple(
        replace(sent, character=sheet, parry=parry)
        for sent, (sheet, parry) in zip(orders.other_targets, others, strict=True)
    )
    attempt, offer = choice.attempt, choice.offer
    return BrpAttackPending(
        index=table.index,
        chooser=_chooser(attempt),
        picks=offer.most,
        min_picks=offer.fewest,
        options=offer.options,
        repeatable=offer.repeatable,
        strike=made.number,
        check=BrpSettledRoll(attempt.own.check.target, attempt.own.check.roll),
        parry_check=settled(attempt.defender),
        ally_check=settled(attempt.ally),
        attack=BrpOpenAttack(**{name: now[name] for name in BrpOpenAttack.__struct_fields__}),
    )


def _targets(made: Attack) -> list[Target]:
    return list({each.position: each for each in made.shots}.values())


def _chooser(attempt: Attempt) -> BrpChooser:
    return BrpChooser.ATTACKER if attempt.success else BrpChooser.DEFENDER
