"""Heal rolls, and getting up (pp. 173-178)."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from regelverk.brp.catalog import INJURIES, MUTATIONS, TALENTS, Entry
from regelverk.brp.damage.dog import dog_of
from regelverk.brp.damage.hit_points import require_hit_points
from regelverk.brp.percentile.chance import REACTION, Modifier
from regelverk.brp.purposes import HEALER
from regelverk.brp.recovery.conditions import recover, require_recovery
from regelverk.brp.recovery.events import RolledEvent, Scene
from regelverk.brp.rolls.gear import loose_tool
from regelverk.brp.rolls.mishaps import Power
from regelverk.brp.rolls.roller import sheet_roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed_gear
from regelverk.brp.sheet.items import BrpGear, BrpInjury, BrpOngoing
from regelverk.brp.sheet.lists import removed, require_room
from regelverk.brp.vocabulary import DAY, HOUR, MAX_SECONDS, MUTATION, Percent, Position
from regelverk.core.dice import d
from regelverk.core.model import Name
from regelverk.core.names import Names
from regelverk.core.refusal import NotAllowed, Refusal
from regelverk.core.table import Table

_NEVER_SURRENDER = "never_surrender"

WAYS_UP: Names[Entry] = Names(
    "way to get up",
    [MUTATIONS.by_id["insectoid"], MUTATIONS.by_id["manbeast"], TALENTS.by_id[_NEVER_SURRENDER]],
    Entry.spellings,
)


class Healing(RolledEvent, frozen=True, kw_only=True):
    skill: Percent | None = None
    """The Heal (Vårda) of a healer without a sheet. Without this or `success`, the request's `healer` rolls."""
    success: bool | None = None
    """How a roll made at the table went. Not with `skill`."""
    gear: BrpGear | None = None
    """The gear (pryl) that the healer uses. It comes back in the event's `check`."""

    def check(self, has_healer: bool) -> None:
        if self.success is not None and (self.skill is not None or self.gear):
            detail = "success says how a roll at the table went, so skill and gear have no use. Send one or the other."
            raise Refusal("conflicting_fields", detail, "/success")
        if self.success is None and self.skill is None and not has_healer:
            detail = "No one is there to roll Heal. Give the event a skill or a success, or the request a healer."
            raise Refusal("conflicting_fields", detail)
        if self.gear:
            completed_gear(self.gear, "/gear")

    def succeeds(self, table: Table, scene: Scene, more: Sequence[Modifier] = ()) -> bool:
        scene.success = self.success
        if self.success is None:
            own = scene.healer if self.skill is None else None
            if own and (unable := own.hindrance()):
                raise NotAllowed(unable.rule, f"The healer cannot roll. {unable.detail}")
            healer, tool = own or BrpCharacter(skills={"heal": self.skill or 0}), loose_tool(self.gear, "")
            modifiers = [*more, *self.modifiers]
            roller = sheet_roller(healer, "heal", "", modifiers, self.situations, tool=tool, side=HEALER)
            healer = scene.roll(table, roller)
            scene.healer = healer if own else scene.healer
        if not scene.success:
            table.say("brp.recovery.heal:failed")
        return bool(scene.success)


class BrpHealEvent(Healing, frozen=True, kw_only=True, tag="heal"):
    """A Heal roll (Vårda) for someone broken, which gives a D6 of hit points."""

    dog: bool = False
    """Whether it is for the character's dog."""

    def happen(self, table: Table, scene: Scene) -> BrpCharacter:
        character = scene.character
        if not self.dog:
            require_hit_points(character, "")
            require_recovery(character)
        if (dog_of(character) if self.dog else character).hit_points != 0:
            detail = "Heal gives hit points only to the broken. Grub heals the rest."
            raise NotAllowed("brp.recovery.broken_only", detail)
        if not self.succeeds(table, scene):
            return scene.character
        table.say("brp.recovery.heal")
        if self.dog:
            return heal_dog(table, character, table.read("healing", d(6)))
        return recover(table, character, d(6))[0]


def heal_dog(table: Table, character: BrpCharacter, amount: int) -> BrpCharacter:
    dog = dog_of(character)
    now = min(dog.strength, dog.hit_points + amount)
    table.say("brp.recovery.dog", regained=now - dog.hit_points, now=now, most=dog.strength)
    return replace(character, dog=replace(dog, hit_points=now), clocks=replace(character.clocks, until_dog_recovery=0))


def needs_treatment(injury: BrpInjury) -> bool:
    entry = INJURIES.by_id[injury.id]
    return (entry.lethal or entry.paralysis is not None) and not (injury.treated or injury.permanent)


class BrpTreatEvent(Healing, frozen=True, kw_only=True, tag="treat"):
    """A Heal roll that saves from a critical injury's death, paralysis or rot."""

    injury: Position | None = None
    """Its position in `critical_injuries`, as earlier events left the list. Left out, the most urgent one."""

    def happen(self, table: Table, scene: Scene) -> BrpCharacter:
        injuries = scene.character.critical_injuries
        urgent = [n for n, each in enumerate(injuries) if needs_treatment(each) and self.injury in (None, n)]
        if not urgent:
            detail = "There is no such injury to treat: it must be lethal or paralysing, untreated, and not permanent."
            raise NotAllowed("brp.recovery.treatment", detail, "/injury")
        position = min(urgent, key=lambda n: _deadline(injuries[n]))
        injury, entry = injuries[position], INJURIES.by_id[injuries[position].id]
        hard = Modifier(entry.heal_modifier, "brp.injury_modifier", {"injury": entry.id})
        if not self.succeeds(table, scene, [hard] if hard.percent else []):
            return scene.character
        table.say("brp.recovery.treatment", injury=injury.id)
        if entry.unconscious or injury.seconds_to_heal == 0:
            table.say("brp.time.healed", injury=injury.id)
            return replace(scene.character, critical_injuries=removed(injuries, position))
        return scene.character.with_item("critical_injuries", position, treated=True, seconds_to_live=None)


def _deadline(injury: BrpInjury) -> tuple[int, int]:
    """Death comes before paralysis."""
    lethal = INJURIES.by_id[injury.id].lethal
    left = injury.seconds_to_live if lethal else injury.seconds_to_heal
    return not lethal, MAX_SECONDS if left is None else left


class BrpCareEvent(Healing, frozen=True, kw_only=True, tag="care"):
    """A Heal roll that halves what is left of a critical injury's healing time."""

    injury: Position | None = None
    """Its position in `critical_injuries`, as earlier events left the list. Left out, the slowest to heal."""

    def happen(self, table: Table, scene: Scene) -> BrpCharacter:
        injuries = scene.character.critical_injuries
        times = {
            n: each.seconds_to_heal
            for n, each in enumerate(injuries)
            if each.seconds_to_heal and not (each.cared_for or needs_treatment(each)) and self.injury in (None, n)
        }
        if not times:
            detail = (
                "There is no such injury to care for: it needs healing time left, any treatment done, and no care yet."
            )
            raise NotAllowed("brp.recovery.care", detail, "/injury")
        position = max(times, key=times.__getitem__)
        if not self.succeeds(table, scene):
            return scene.character
        left = ceil(times[position] / 2)
        table.say("brp.recovery.care", injury=injuries[position].id, hours=ceil(left / HOUR))
        return scene.character.with_item("critical_injuries", position, cared_for=True, seconds_to_heal=left)


class BrpGetUpEvent(RolledEvent, frozen=True, kw_only=True, tag="get_up"):
    """An Endure roll that gets the broken up with a D6 of hit points."""

    using: Name | None = None
    """Insectoid, Manbeast or Never Surrender. Left out, the first of those that the character can use now."""

    def check(self, has_healer: bool) -> None:
        if self.using:
            WAYS_UP.get(self.using, "/using", "The ways are Insectoid, Manbeast and Never Surrender.")

    def happen(self, table: Table, scene: Scene) -> BrpCharacter:
        character = scene.character
        way = way_up(character, self.using)
        modifiers, power = self.modifiers, None
        if way == _NEVER_SURRENDER:
            modifiers.append(Modifier(-20, "brp.recovery.get_up:never_surrender"))
            character = replace(character, clocks=replace(character.clocks, never_surrender_tried=True))
        else:
            require_room(character.ongoing)
            power = Power(MUTATION, way)
            character = character.with_effect(BrpOngoing(id=f"{way}_spent", seconds_left=DAY))
        roller = sheet_roller(
            character, "endure", "", modifiers, self.situations, power=power, even_broken=True, occasion=REACTION
        )
        table.say("brp.recovery.get_up", way=way)
        character = scene.roll(table, roller)
        return recover(table, character, d(6))[0] if scene.success else character


def way_up(character: BrpCharacter, using: str | None = None) -> str:
    """Refuses a character who cannot roll to get up."""
    if character.hit_points != 0:
        raise NotAllowed("brp.recovery.get_up", "Only the broken need to get up.")
    require_recovery(character)
    ways = [WAYS_UP.get(using, "/using")] if using else list(WAYS_UP)
    refusals = [_barred(character, way) for way in ways]
    if None not in refusals:
        raise min(filter(None, refusals), key=lambda refusal: refusal.pointer is not None)
    return ways[refusals.index(None)].id


def _barred(character: BrpCharacter, way: Entry) -> NotAllowed | None:
    if not (character.has_talent(way.id) if way.id == _NEVER_SURRENDER else character.has_mutation(way.id)):
        detail = "Getting up takes Insectoid, Manbeast or Never Surrender, on the sheet and not locked by a misfire."
        return NotAllowed("brp.recovery.get_up", detail, "/using")
    if way.id == _NEVER_SURRENDER and character.clocks.never_surrender_tried:
        return NotAllowed("brp.recovery.one_try", "Never Surrender has been tried since the character was broken.")
    if character.effect(f"{way.id}_spent"):
        return NotAllowed("brp.recovery.get_up", f"{way.name} can be rolled once a day. Let the time pass first.")
    return None
