"""A character as the rules work on it: what they ask of it, and their small changes to it."""

from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.catalog import CORE_SKILLS, ROLES, SKILLS
from regelverk.brp.house_rules import BrpHouseRules
from regelverk.brp.mechanics.figures import BrpParalysis
from regelverk.brp.sheet.belongings import Armor, Dog, Item, Weapon
from regelverk.brp.sheet.clocks import BrpClocks
from regelverk.brp.sheet.items import BrpAttributes, BrpPower, BrpSupplies, BrpTalent, BrpTrait
from regelverk.brp.sheet.lists import appended, removed, replaced
from regelverk.brp.sheet.model import BrpCharacter
from regelverk.brp.sheet.ongoing import Effect
from regelverk.brp.sheet.sources import Ability, Gathered, Injury, Named, Source
from regelverk.brp.vocabulary import MAX_ITEMS, MAX_POINTS, MAX_SECONDS, BrpCondition, BrpKind
from regelverk.core.refusal import NotAllowed, OverLimit, Place

N = TypeVar("N", bound=Named[Any])


class Character(Struct, frozen=True, kw_only=True, gc=False):
    """`resolving.py` makes one from a sheet, and `written` gives the sheet back."""

    sent: BrpCharacter
    """For what no rule changes."""
    who: str
    """What the request knows it by: the pointer to its sheet, or its id in a fight."""
    called: str | None
    """What the steps call it."""
    house_rules: BrpHouseRules
    in_fight: bool = False
    times_used: Mapping[str, int] = {}
    """In this fight, of what can be used only so many times."""
    kind: BrpKind
    role: str | None
    attributes: BrpAttributes
    hit_points: int
    max_hit_points: int
    """0 for one whose hit points are not counted."""
    skills: dict[str, int]
    weapons: tuple[Weapon, ...]
    armor: Armor | None
    gear: tuple[Item, ...]
    supplies: BrpSupplies
    mutations: tuple[Ability[BrpPower], ...]
    animal_powers: tuple[Ability[BrpPower], ...]
    talents: tuple[Ability[BrpTalent], ...]
    traits: tuple[Ability[BrpTrait], ...]
    conditions: tuple[BrpCondition, ...]
    critical_injuries: tuple[Injury, ...]
    ongoing: tuple[Effect, ...]
    rot: int
    permanent_rot: int
    experience: int
    dog: Dog | None
    clocks: BrpClocks
    dead: bool
    gathered: Gathered

    def written(self) -> BrpCharacter:
        return replace(
            self.sent,
            role=self.role,
            attributes=self.attributes,
            hit_points=self.hit_points if self.max_hit_points else None,
            max_hit_points=self.max_hit_points or None,
            skills=self.skills,
            weapons=_written(self.weapons),
            armor=self.armor.written() if self.armor else None,
            gear=_written(self.gear),
            supplies=self.supplies,
            mutations=_written(self.mutations),
            animal_powers=_written(self.animal_powers),
            talents=_written(self.talents),
            traits=_written(self.traits),
            conditions=self.conditions,
            critical_injuries=_written(self.critical_injuries),
            ongoing=_written(self.ongoing),
            rot=self.rot,
            permanent_rot=self.permanent_rot,
            experience=self.experience,
            dog=self.dog.written() if self.dog else None,
            clocks=self.clocks,
            dead=self.dead,
        )

    @property
    def subject(self) -> str:
        """For a message that begins with `{name:@brp.who}`."""
        return self.called or ""

    # What a refusal is about.

    def on_sheet(self, *path: str | int) -> Place:
        return Place(self.who, path, on_sheet=True)

    def in_orders(self, *path: str | int) -> Place:
        """A field beside the sheet, of those that say what this character does or suffers."""
        return Place(self.who, path, on_sheet=False)

    # Talents, powers and injuries.

    def having(self, mechanic: str) -> tuple[Source, ...]:
        """The items in use whose mechanics have that field, in the sheet's order."""
        return self.gathered.having[mechanic]

    @property
    def powers(self) -> tuple[Ability[BrpPower], ...]:
        return self.mutations + self.animal_powers

    @property
    def abilities(self) -> tuple[Ability[Any], ...]:
        return (*self.mutations, *self.animal_powers, *self.talents, *self.traits)

    @property
    def sources(self) -> tuple[Named[Any], ...]:
        return (*self.abilities, *self.weapons)

    def can_use(self, ability: Source) -> bool:
        """Whether the character has it, and neither a misfire nor an injury has put it out of use."""
        return ability.key in self.gathered.usable

    def paralysis(self) -> BrpParalysis | None:
        if not self.critical_injuries:
            return None
        found = {injury.course.paralysis for injury in self.critical_injuries}
        return next((each for each in (BrpParalysis.BODY, BrpParalysis.LEGS) if each in found), None)

    def refitted(self, **lists: Any) -> Self:
        """With other talents, powers, weapons or injuries."""
        after = replace(self, **lists)
        at_hand = [each for each in after.weapons if not each.dropped]
        return replace(after, gathered=Gathered(after.abilities, after.critical_injuries, at_hand))

    # What the character is able to do.

    @property
    def broken(self) -> bool:
        return self.hit_points == 0 < self.max_hit_points

    def is_unconscious(self) -> bool:
        return any(injury.course.unconscious and not injury.treated for injury in self.critical_injuries)

    def hold(self) -> Effect | None:
        """The effect that holds the character fast."""
        for each in self.ongoing:
            if each.does.holds:
                return each
        return None

    def hindrance(self, even_broken: bool = False, even_dazed: bool = False) -> NotAllowed | None:
        """Why the character can make no skill roll and use no power. The dazed still make those that are no action."""
        if self.dead:
            return NotAllowed("brp.dead:cannot", self.on_sheet())
        if self.critical_injuries and self.is_unconscious():
            return NotAllowed("brp.unable:unconscious", self.on_sheet())
        if self.broken and not even_broken:
            return NotAllowed("brp.out_of_action:broken", self.on_sheet())
        for effect in () if even_dazed else self.ongoing:
            if effect.does.stops_actions:
                return NotAllowed("brp.unable:effect", self.on_sheet(), effect=effect.id)
        return None

    def can_struggle(self) -> bool:
        """Whether all that keeps the character from acting can be ended by a roll of its own."""
        stopping = [each.does.until for each in self.ongoing if each.does.stops_actions]
        return bool(stopping) and all(it and it.by_victim for it in stopping) and not self.hindrance(even_dazed=True)

    def require_able(self, even_broken: bool = False, even_dazed: bool = False) -> None:
        if refusal := self.hindrance(even_broken, even_dazed):
            raise refusal

    def require_alive(self) -> None:
        if self.dead:
            self.require_able()

    def require_space(self, field: str) -> None:
        """For what a request asks to add to a list."""
        if len(getattr(self, field)) >= MAX_ITEMS:
            raise OverLimit("brp.sheet:full", self.on_sheet(field), most=MAX_ITEMS, list=field)

    # Figures.

    def full_hit_points(self) -> int:
        """What Strength gives, and 0 without it."""
        if self.attributes.strength is None:
            return 0
        more = sum(each.mechanics.hit_points for each in self.having("hit_points"))
        return max(1, min(MAX_POINTS, self.attributes.strength + more))

    def hide(self) -> int:
        """Of several natural armours, the best counts."""
        return max(self.sent.natural_armor, self.gathered.hide)

    def protection(self) -> int:
        return self.hide() + (self.armor.rating if self.armor else 0)

    def base_chance(self, skill: str) -> int:
        chance = 2 * (getattr(self.attributes, SKILLS.by_id[skill].attribute_of(self.kind)) or 0)
        return min(chance, self.house_rules.monster_cap) if self.kind is BrpKind.MONSTER else chance

    def own_skills(self) -> list[str]:
        """Those that have a base chance: its kind's, and its role's."""
        core = [skill.id for skill in CORE_SKILLS[self.kind]]
        return [*core, ROLES.by_id[self.role].skill] if self.role else core

    def skill_value(self, skill: str) -> int | None:
        """The value on the sheet, else the base chance. None for a specialist or mutation skill that is lacking."""
        if skill in self.skills:
            return self.skills[skill]
        entry = SKILLS.by_id.get(skill)
        if entry and (self.kind in entry.core_for or (self.role and ROLES.by_id[self.role].skill == skill)):
            return self.base_chance(skill)
        return 0 if entry and entry.core_for else None

    def required_skill(self, skill: str, named_in: str | None = None) -> int:
        """`named_in` is the field to blame, if not the sheet's skills."""
        value = self.skill_value(skill)
        if value is None:
            place = self.in_orders(named_in) if named_in else self.on_sheet("skills")
            raise NotAllowed("brp.specialist_skill:lacking", place, skill=skill)
        return value

    def rounds_in(self, weapon: Weapon) -> int | None:
        """None for a weapon that never runs dry. Where the sheet does not count them, only a fight does."""
        if not weapon.figures.ranged:
            return None
        if weapon.ammunition is not None or not self.in_fight:
            return weapon.ammunition
        return weapon.capacity and max(0, weapon.capacity - weapon.fired)

    # Small changes.

    def effect(self, id: str) -> Effect | None:
        for each in self.ongoing:
            if each.id == id:
                return each
        return None

    def with_effect(self, effect: Effect, stacks: bool = False) -> Self:
        """Unless it stacks, it takes the place of one with its id, and lasts as long as the longer of the two.

        What strikes once does so when the earlier would have.
        """
        earlier = None if stacks else self.effect(effect.id)
        if earlier is None:
            return replace(self, ongoing=appended(self.ongoing, effect))
        if earlier.seconds_left and effect.seconds_left is not None and earlier.lasts >= effect.lasts:
            effect = replace(
                earlier, modifier=effect.modifier, skills=effect.skills, once=effect.once, amount=effect.amount
            )
        if effect.does.strikes_once:
            effect = replace(effect, unfelt=earlier.unfelt, this_round=earlier.this_round)
        effect = replace(effect, ref=earlier.ref)
        return replace(self, ongoing=replaced(self.ongoing, self.ongoing.index(earlier), effect))

    def without_effects(self, id: str) -> Self:
        return replace(self, ongoing=tuple(each for each in self.ongoing if each.id != id))

    def without_first(self, effect: Effect) -> Self:
        return replace(self, ongoing=removed(self.ongoing, self.ongoing.index(effect)))

    def with_item(self, field: str, position: int, **changes: object) -> Self:
        """With the state of one entry of a list changed, such as the bonus of one of the `weapons`."""
        items = getattr(self, field)
        return replace(self, **{field: replaced(items, position, replace(items[position], **changes))})

    def with_rounds(self, position: int, rounds: int) -> Self:
        weapon = self.weapons[position]
        if weapon.ammunition is not None:
            return self.with_item("weapons", position, ammunition=rounds)
        return self.with_item("weapons", position, fired=(weapon.capacity or rounds) - rounds)

    def with_supply(self, supply: str, left: int) -> Self:
        return replace(self, supplies=replace(self.supplies, **{supply: min(MAX_POINTS, left)}))

    def with_more(self, supply: str, count: int) -> Self:
        """A supply that is not counted stays so."""
        had = getattr(self.supplies, supply)
        return self if had is None else self.with_supply(supply, had + count)

    def killed(self) -> Self:
        return replace(self, dead=True, hit_points=0)

    def with_clocks(self, **seconds: int) -> Self:
        bounded = {clock: max(0, min(value, MAX_SECONDS)) for clock, value in seconds.items()}
        return replace(self, clocks=replace(self.clocks, **bounded))

    def with_idle_clocks_cleared(self) -> Self:
        """Some clocks run only for the broken, and begin afresh the next time."""
        clocks = self.clocks
        if not self.broken and (clocks.until_recovery or clocks.wasting or clocks.never_surrender_tried):
            clocks = replace(clocks, until_recovery=0, wasting=0, never_surrender_tried=False)
        if clocks.until_dog_recovery and not (self.dog and self.dog.hit_points == 0):
            clocks = replace(clocks, until_dog_recovery=0)
        return self if clocks is self.clocks else replace(self, clocks=clocks)


def named(name: str, among: Iterable[N]) -> N | None:
    return next((each for each in among if each.is_called(name)), None)


def _written(items: tuple[Any, ...]) -> tuple[Any, ...]:
    return items and tuple([each.written() for each in items])
