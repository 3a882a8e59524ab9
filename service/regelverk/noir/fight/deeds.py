"""What is no combat action: dealing with the defenceless, struggling back, and anything else."""

from regelverk.fight.arena import Deed
from regelverk.noir import recovery
from regelverk.noir.checks import penalty_on_actions, roll_check
from regelverk.noir.combat import defenseless
from regelverk.noir.combat.fighter import require_living
from regelverk.noir.combat.tempo import give_up_initiative
from regelverk.noir.combat.weapons import FIREARM
from regelverk.noir.fight import ground
from regelverk.noir.fight.arena import NoirArena
from regelverk.noir.fight.attacks import other
from regelverk.noir.fight.moves import (
    Approach,
    Finish,
    NoirFightActAnywayEvent,
    NoirFightComeToEvent,
    NoirFightDeedEvent,
    NoirFightExecuteEvent,
    NoirFightWakeEvent,
)
from regelverk.noir.fight.participant import Participant


def finish(arena: NoirArena, me: Participant, event: Finish) -> Deed:
    victim, executes = other(arena, me, event.target, "/target"), isinstance(event, NoirFightExecuteEvent)
    defenseless.require_at_mercy(me, victim, event.weapon, "/target")
    route = ground.up_to(arena, me, victim)

    def deed() -> None:
        arena.reveal(me)
        ground.go(arena, me, route)
        rule = defenseless.execute if executes else defenseless.knock_out
        roll, harm = rule(arena.table, me, victim, event.weapon, event.modifier)
        shoots = executes and event.weapon is not None and me.weapons[event.weapon].kind is FIREARM
        arena.tally.attack(me, shoots)
        arena.note_check(roll)
        arena.note_harm(me, victim, harm)

    return deed


def treat(arena: NoirArena, me: Participant, event: Approach) -> Deed:
    patient, wakes = arena.present(event.target), isinstance(event, NoirFightWakeEvent)
    require_living(patient, "/target")
    (recovery.require_may_be_woken if wakes else recovery.require_may_be_stabilized)(patient.character)
    route = ground.up_to(arena, me, patient)

    def deed() -> None:
        table = arena.table
        table.say("noir.wake:try" if wakes else "noir.stabilize:try", name=arena.name(me), target=arena.name(patient))
        ground.go(arena, me, route)
        modifier = event.modifier + penalty_on_actions(table, me.character)
        table.lend("wake" if wakes else "stabilize", me.id)
        table.turn_to(patient.id)
        rule = recovery.wake if wakes else recovery.stabilize
        patient.character, roll = rule(table, patient.character, me.skills.medicine, modifier, me.id)
        arena.note_check(roll)
        give_up_initiative(arena.table, me)

    return deed


def anything(arena: NoirArena, me: Participant, event: NoirFightDeedEvent) -> Deed:
    route = ground.on_the_way(arena, me, event)

    def deed() -> None:
        table = arena.table
        table.say("noir.deed", name=arena.name(me))
        ground.go(arena, me, route)
        if event.value is not None:
            modifier = event.modifier + penalty_on_actions(table, me.character)
            roll, _ = roll_check(table, me.character.house_rules, "check", "noir.check", event.value, modifier)
            arena.note_check(roll)
        give_up_initiative(arena.table, me)

    return deed


def come_to(arena: NoirArena, me: Participant, event: NoirFightComeToEvent) -> Deed:
    recovery.require_may_come_to(me.character)

    def deed() -> None:
        arena.table.say("noir.come_to:try", name=arena.name(me))
        me.character, roll = recovery.come_to(arena.table, me.character)
        arena.note_check(roll)

    return deed


def act_anyway(arena: NoirArena, me: Participant, event: NoirFightActAnywayEvent) -> Deed:
    recovery.require_may_act_anyway(me.character, event.by, event.allow_dazed)

    def deed() -> None:
        me.character = recovery.act_anyway(arena.table, me.character, event.by)

    return deed
