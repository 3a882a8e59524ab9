"""The steps of an attack. Nothing here changes anything."""

from collections.abc import Sequence

from regelverk.noir.checks import NoirCheckRoll
from regelverk.noir.combat.attack import Attack
from regelverk.noir.combat.contest import Clash
from regelverk.noir.combat.defenses import DEFEND, TRUST_LUCK, Guard
from regelverk.noir.combat.fighter import Fighter
from regelverk.noir.combat.modes import BREAK_HOLD, HOLD
from regelverk.noir.combat.scene import Scene
from regelverk.noir.combat.tempo import tell_of_penalties
from regelverk.noir.dice import tell_of_tens


def of_attack(scene: Scene, attack: Attack, defenders: Sequence[Fighter]) -> None:
    scene.table.say(
        "noir.attack" if attack.positions else "noir.attack:unarmed",
        name=scene.name(attack.attacker),
        targets=[scene.name(each) for each in defenders],
        weapons=[each.name for each in attack.weapons],
        mode=attack.mode.id,
    )


def of_rolls(
    scene: Scene, attack: Attack, roll: NoirCheckRoll, defenses: Sequence[tuple[Guard, Clash, NoirCheckRoll]]
) -> None:
    """Each side's modifiers and total, as they were before anything followed from them."""
    table, throw = scene.table, defenses[0][1].attack
    if attack.for_mode:
        table.say("noir.mode", modifier=attack.for_mode)
    if attack.for_range:
        table.say("noir.range", modifier=attack.for_range)
    tell_of_penalties(table, attack.attacker.character)
    tell_of_tens(table, throw)
    table.say("noir.opposed", dice=throw.total, value=attack.value, modifier=attack.modifiers, total=roll.total)
    for guard, clash, defense_roll in defenses:
        _of_guard(scene, guard)
        tell_of_tens(table, clash.defense)
        table.say(
            "noir.opposed:defense",
            dice=clash.defense.total,
            value=guard.value,
            modifier=guard.modifiers,
            total=defense_roll.total,
        )
        if clash.tie:
            table.say(clash.tie)
        message = "noir.opposed:lost" if clash.won else "noir.opposed:won"
        table.say(message, name=scene.name(guard.defender), total=defense_roll.total, against=roll.total)
        if clash.defense.double:
            table.say("noir.opposed:double", name=scene.name(guard.defender), outcome=defense_roll.outcome)
    if throw.double:
        scene.turn_to(attack.attacker)
        table.say("noir.opposed:double", name=scene.name(attack.attacker), outcome=roll.outcome)


def _of_guard(scene: Scene, guard: Guard) -> None:
    table, name = scene.table, scene.name(guard.defender)
    scene.turn_to(guard.defender)
    if guard.defense is DEFEND:
        table.say("noir.defend", name=name)
    elif guard.defense is TRUST_LUCK:
        table.say("noir.defend:luck", name=name)
    else:
        table.say("noir.counter", name=name, defense=guard.defense, modifier=guard.for_counter)
    if guard.for_cover:
        table.say("noir.cover", modifier=guard.for_cover)
    if guard.for_luck:
        table.say("noir.mode:blind", modifier=guard.for_luck)
    if guard.for_range:
        table.say("noir.range", modifier=guard.for_range)
    tell_of_penalties(table, guard.defender.character)


def of_grip(scene: Scene, attack: Attack, defender: Fighter) -> None:
    name, target = scene.name(attack.attacker), scene.name(defender)
    if attack.mode is HOLD:
        scene.table.say("noir.hold", name=name, target=target)
    elif attack.mode is BREAK_HOLD:
        scene.table.say("noir.hold:broken", name=name)
    else:
        scene.table.say("noir.shove", name=name, target=target)
