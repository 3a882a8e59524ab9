"""`/brp/power`."""

from msgspec.structs import asdict

from regelverk.brp.catalog import MUTATIONS
from regelverk.brp.combat.parry import BrpParry, parry_of
from regelverk.brp.powers.activation import AS_ATTACK, Activation
from regelverk.brp.powers.model import BrpPowerResult, BrpPowerTarget, BrpPowerTargetResult, BrpPowerUse
from regelverk.brp.powers.notes import notes_on
from regelverk.brp.powers.requirements import check_count, offered, use_of
from regelverk.brp.powers.target import Victim
from regelverk.brp.powers.uses import Does, uses_of
from regelverk.brp.rolls.request import ally_roller
from regelverk.brp.sheet.completion import completed
from regelverk.brp.sheet.effects import effects_of
from regelverk.core.fields import only_where
from regelverk.core.refusal import Refusal
from regelverk.core.table import Table


def power(request: BrpPowerUse, table: Table) -> BrpPowerResult:
    """Uses a mutation or an animal power, with its rolls, and applies it to the sheets of its user and its targets.

    A fumbled roll misfires, or gives a feral effect. What no sheet can hold comes back in `game_master`, as do the
    effects that the appendix leaves as in the base game, and powers that it does not mention.
    """
    used = activation_of(request)
    before = used.user.hit_points or 0
    while used.goes_on:
        used.strike(table)
    if not used.success:
        table.say("brp.power:failed")
    outcomes = used.outcomes if used.targets else []
    return BrpPowerResult(
        power=used.power,
        kind=used.kind,
        use=used.use.id,
        uses=offered(uses_of(used.kind, used.power)),
        takes_action=used.use.action,
        success=used.success,
        check=used.outcomes[0].check,
        hit_points=(used.user.hit_points or 0) - before,
        ongoing=None if used.targets else used.effect,
        grub=used.grub,
        game_master=notes_on(table, used.use, used.success, outcomes),
        character=used.user,
        effects=effects_of(used.user),
        targets=[
            BrpPowerTargetResult(character=each.character, effects=effects_of(each.character), **asdict(outcome))
            for each, outcome in zip(used.targets, outcomes, strict=True)
        ],
        ally=used.helper.report() if used.helper else None,
    )


def activation_of(request: BrpPowerUse) -> Activation:
    """Complete and checked."""
    user = completed(request.character)
    targets = [_victim(each, f"/targets/{position}") for position, each in enumerate(request.targets)]
    next_mutation = MUTATIONS.get(request.next_mutation, "/next_mutation") if request.next_mutation else None
    kind, power, use = use_of(user, request.power, request.kind, request.use)
    used = Activation(
        user,
        kind,
        power.title(),
        use,
        targets,
        request.modifiers,
        request.situations,
        request.in_combat,
        next_mutation,
        request.dice,
        request.points or 0,
    )
    check_count(use, len(targets))
    _check_fields(request, used)
    for target, sent in zip(targets, request.targets, strict=True):
        if sent.parry:
            orders = BrpParry(weapon=sent.parry_weapon, choices=sent.parry_choices, **sent.circumstances())
            try:
                target.parry = parry_of(target.character, orders, AS_ATTACK[use.needs], "")
            except Refusal as refusal:
                field = (refusal.pointer or "").replace("/power", "").replace("/", "_", 1)
                refusal.pointer = f"{target.at}/parry{field}"
                raise
    used.check()
    used.ally = ally_roller(request.ally) if request.ally else None
    return used


def _victim(sent: BrpPowerTarget, at: str) -> Victim:
    return Victim(
        completed(sent.character, f"{at}/character"),
        sent.distance,
        sent.cover,
        sent.willing,
        modifiers=sent.modifiers,
        situations=sent.situations,
        dice=sent.dice,
        weapon=sent.weapon,
        shake_it_off=sent.shake_it_off,
        at=at,
    )


def _check_fields(request: BrpPowerUse, used: Activation) -> None:
    use = used.use
    why = f"to this use of {use.id}"
    only_where(request, {"dice": use.moves_life, "points": use.spends_rot, "ally": use.action and used.is_rolled}, why)
    for position, target in enumerate(request.targets):
        applies = {
            "dice": use.shares_dice,
            "weapon": use.does is Does.SELF_HARM,
            "parry": use.needs in AS_ATTACK and used.is_rolled,
            "parry_weapon": target.parry,
            "parry_choices": target.parry,
        }
        only_where(target, applies, why, f"/targets/{position}")
