"""What the game master does in a fight of Mutant, besides what all games share."""

from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from regelverk.brp.damage.sources import Hazard
from regelverk.brp.fight.arena import BrpArena
from regelverk.brp.fight.clocks import count_the_last_turn, with_timing_of
from regelverk.brp.fight.fighter import Fighter
from regelverk.brp.fight.state import BrpEntrant, BrpTactics, Initiative
from regelverk.brp.recovery.events import Patient
from regelverk.brp.recovery.time import BrpPassTimeEvent
from regelverk.brp.recovery.transition import BrpEvent, undergo
from regelverk.brp.sheet.model import BrpCharacter
from regelverk.brp.vocabulary import Rating
from regelverk.core import limits
from regelverk.core.fields import exactly_one, none_of
from regelverk.core.model import Id
from regelverk.core.notation import parse
from regelverk.core.refusal import Conflict, Refusal, within
from regelverk.core.rehearsal import rehearse
from regelverk.fight.arena import Deed
from regelverk.fight.events import Edit, Intervention, Join
from regelverk.fight.state import Position as MapPosition
from regelverk.geometry.model import MapPoint


class BrpFightJoinEvent(Join, frozen=True, kw_only=True, tag="join"):
    """The game master lets someone join. A latecomer rolls initiative without the opening's bonus."""

    combatant: BrpEntrant
    """Who joins, as in an opening."""


class BrpFightEditEvent(Edit, frozen=True, kw_only=True, tag="edit"):
    """The game master changes a combatant. Each field but `target` that is not null replaces the combatant's."""

    character: BrpCharacter | None = None
    """A new sheet, whole."""
    tactics: BrpTactics | None = None
    """New tactics, whole."""
    initiative: Initiative | None = None
    """A new initiative, which counts from the next round."""
    prone: bool | None = None
    """Whether knocked down."""
    cover: Rating | None = None
    """The rating of the cover that is taken."""


class BrpFightDamageEvent(Hazard, Intervention, frozen=True, kw_only=True, tag_field="type", tag="damage"):
    """The game master does damage, as `/brp/damage`. It is rolled for each target."""

    targets: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=limits.COMBATANTS)]
    """Who takes it."""
    position: MapPosition | None = None
    """With `explosion`, on a line: where it goes off, which gives each target its own distance."""
    at: MapPoint | None = None
    """The same on a map, where each target also has its own cover, and is unharmed if out of sight of it."""


class BrpFightTransitionEvent(Intervention, frozen=True, kw_only=True, tag="transition"):
    """The game master applies events of `/brp/transition` to one sheet. They cost nobody an action."""

    target: Id
    """Whose sheet."""
    events: Annotated[tuple[BrpEvent, ...], Meta(max_length=20)]
    """What happens, in order."""
    ally: Id | None = None
    """Who rolls Heal for the events that give neither `skill` nor `success`."""


def check_damage(event: BrpFightDamageEvent) -> None:
    exactly_one(event, "damage", "explosion", "phenomenon", "rot")
    if event.damage is not None:
        parse(str(event.damage), "/damage")
    if event.explosion is None:
        none_of(event, "position", "at", why="to anything but an explosion")
    if len(set(event.targets)) < len(event.targets):
        raise Conflict("fight.request:target_twice", "/targets")


def plan_damage(arena: BrpArena, event: BrpFightDamageEvent) -> Deed:
    targets = [arena.present(id, f"/targets/{position}") for position, id in enumerate(event.targets)]
    if targets[0].position is None:
        none_of(event, "position", why="in a fight without positions")
    if targets[0].at is None:
        none_of(event, "at", why="in a fight whose combatants have no at")
    for position, target in enumerate(targets):
        try:
            event.check(target.character)
        except Refusal as refusal:
            refusal.point_at(f"/targets/{position}" if refusal.place else refusal.pointer)
            raise
        rehearse(partial(event.strike, character=target.character))

    def do_damage() -> None:
        done, arena.table.throwers = [], {"damage": None}
        for target in targets:
            arena.table.actor = target.id
            is_sheltered = event.at is not None and not arena.ground.sees(event.at, target.at)
            arena.say("brp.fight.hazard:sheltered" if is_sheltered else "brp.fight.hazard", target)
            hazard = replace(event, explosion=None, damage=0) if is_sheltered else _where_it_is(arena, event, target)
            after, harm = hazard.strike(arena.table, target.character)
            arena.give(target, with_timing_of(target.character, after, arena.is_about_to_act(target)))
            done.append(harm)
        arena.note(targets=event.targets, **{"harms" if event.rot is None else "rot": done})

    return do_damage


def _where_it_is(arena: BrpArena, event: BrpFightDamageEvent, target: Fighter) -> BrpFightDamageEvent:
    """An explosion as it reaches one target."""
    centre = event.at or event.position
    if event.explosion is None or centre is None:
        return event
    cover = max(event.cover, target.cover, arena.ground.cover(centre, target.at)) if event.at else event.cover
    explosion = replace(event.explosion, distance=arena.ground.distance(centre, target.where, target.bulk))
    return replace(event, explosion=explosion, cover=cover)


def check_transition(event: BrpFightTransitionEvent) -> None:
    if event.ally == event.target:
        raise Conflict("brp.fight.oneself:healer", "/ally")
    for position, each in enumerate(event.events):
        with within(f"/events/{position}"):
            each.check(event.ally is not None)


def plan_transition(arena: BrpArena, event: BrpFightTransitionEvent) -> Deed:
    target, healer = arena.present(event.target), arena.present(event.ally, "/ally") if event.ally else None
    patient = Patient(target.character, healer.character if healer else None, True, arena.time_spent)
    rehearse(lambda table: undergo(table, patient, event.events[:1]))

    def apply() -> None:
        arena.table.actor, arena.table.throwers = (
            target.id,
            {"healer_check": event.ally, "healer_gear_damage": event.ally},
        )
        arena.say("brp.fight.hazard:events", target)
        if any(isinstance(each, BrpPassTimeEvent) for each in event.events):
            count_the_last_turn(arena, target)
        after, changes = undergo(arena.table, replace(patient, character=target.character), event.events)
        arena.time_spent = after.work
        arena.give(target, after.character)
        if healer and after.healer:
            arena.give(healer, after.healer)
        arena.note(changes=changes)

    return apply
