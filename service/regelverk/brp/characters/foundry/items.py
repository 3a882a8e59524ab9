"""The items of an actor, sorted into what the conversion takes and what goes on the sheet beside it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from regelverk.brp.catalog import ANIMAL_POWERS, INJURIES, MUTATIONS, SKILLS, WEAPONS, BrpBaseRange
from regelverk.brp.characters.convert_types import BrpBaseWeapon
from regelverk.brp.characters.foundry.node import Node, opened
from regelverk.brp.sheet.items import BrpArmor, BrpInjury, BrpItem, BrpPower, BrpTalent
from regelverk.brp.vocabulary import MAX_ITEMS, MAX_POINTS, BrpAttribute, BrpKind, BrpWeight
from regelverk.core.refusal import Refusal, quoted

MAX_ACTOR_ITEMS = 500
_MAX_LEVEL, _MAX_RATING, _MAX_MODIFIERS = 30, 100, 128

_WEIGHTS = {0: BrpWeight.TINY, 0.5: BrpWeight.LIGHT, 1: BrpWeight.NORMAL, 2: BrpWeight.HEAVY}
_RANGES = {f"range{each}": each for each in BrpBaseRange}
_ATTRIBUTES = {each.value: each for each in BrpAttribute}


class Item(NamedTuple):
    node: Node
    payload: Node
    name: str
    ref: str | None


class Weapon(NamedTuple):
    node: Node
    base: BrpBaseWeapon
    bonus_left: int
    stashed: bool


class Belongings:
    def __init__(self, kind: BrpKind, items: Node) -> None:
        self._kind = kind
        self.levels: dict[str, int] = {}
        self.own_attributes: dict[str, BrpAttribute] = {}
        self.weapons: list[Weapon] = []
        self.gear: list[BrpItem] = []
        self.mutations: list[BrpPower] = []
        self.animal_powers: list[BrpPower] = []
        self.talents: list[BrpTalent] = []
        self.injuries: list[BrpInjury] = []
        self._suits: list[tuple[BrpArmor, Item]] = []
        for node in items.elements(MAX_ACTOR_ITEMS):
            self._read(node)
        self.armor = self._best_suit()

    def _read(self, node: Node) -> None:
        if not isinstance(node.value, dict):
            raise node.unreadable("an item")
        name = node["name"].name()
        if name is None:
            raise node["name"].unreadable("the item's name")
        readers: dict[str, Callable[[Item], None]] = {
            "skill": self._skill,
            "weapon": self._weapon,
            "armor": self._armor,
            "gear": self._gear,
            "artifact": self._gear,
            "ability": self._power,
            "mutation": self._power,
            "talent": self._talent,
            "critical": self._injury,
        }
        kind = node["type"].key()
        if kind not in readers:
            node.warn("item_ignored", f"{quoted(name)} is left out: a sheet has no place for its type.")
            return
        item = Item(node, node.payload(), name, node["_id"].ref() or node["id"].ref())
        readers[kind](item)
        if kind != "skill":
            _warn_of_modifiers(item, kind in ("gear", "artifact"))

    def _skill(self, item: Item) -> None:
        level = item.payload["value"].whole(_MAX_LEVEL)
        skill = SKILLS.find(item.payload["skillKey"].key() or item.name)
        if skill is None:
            text = f"These rules have no skill for {quoted(item.name)}, so its level of {level or 0} is left out."
            item.node.warn("unknown_skill", text)
            return
        if level is None:
            item.node.warn("value_missing", f"{quoted(item.name)} has no level, and counts as 0.")
        if skill.id in self.levels:
            item.node.warn("duplicate_skill", f"{skill.name} is on the actor twice. The higher level counts.")
        if (level or 0) > self.levels.get(skill.id, -1):
            self.levels[skill.id] = level or 0
            self.own_attributes[skill.id] = self._attribute(item) or skill.attribute_of(self._kind)

    def _attribute(self, item: Item) -> BrpAttribute | None:
        node = item.payload["attribute"]
        attribute = _ATTRIBUTES.get(node.key())
        if attribute is None and not node.blank:
            node.warn("value_ignored", f"{quoted(str(node.value))} is no attribute, so the skill's usual one counts.")
        if attribute in (BrpAttribute.EMPATHY, BrpAttribute.INSTINCT):
            return BrpAttribute.INSTINCT if self._kind is BrpKind.ANIMAL else BrpAttribute.EMPATHY
        return attribute

    def _weapon(self, item: Item) -> None:
        payload, listed = item.payload, WEAPONS.find(item.name)
        damage = payload["damage"].whole(_MAX_RATING)
        if damage is None and listed is None:
            raise payload["damage"].unreadable("the damage of a weapon that the appendix does not list")
        left, full = payload["bonus"].gauge(_MAX_RATING)
        reach = _RANGES.get(payload["range"].key())
        ranged = {"ranged": True, "melee": False}.get(payload["category"].key())
        for field, value in (("range", reach), ("category", ranged)):
            if value is None and not payload[field].blank and listed is None:
                payload[field].warn("value_ignored", f"The {field} of {quoted(item.name)} is unknown, and left out.")
        if (quantity := payload["quantity"].whole(MAX_POINTS)) not in (None, 1):
            payload["quantity"].warn("value_ignored", f"The sheet has one {quoted(item.name)}, not {quantity}.")
        base = BrpBaseWeapon(
            ref=item.ref,
            name=item.name,
            damage=damage,
            bonus=max(left, full),
            ranged=ranged,
            range=reach,
            weight=None if listed else _weight(item),
        )
        _add(self.weapons, Weapon(item.node, base, left, _stashed(item)), item, "weapons")

    def _armor(self, item: Item) -> None:
        payload = item.payload
        left, full = payload["rating"].gauge(_MAX_RATING)
        if payload["rot"].gauge(_MAX_RATING)[0]:
            payload["rot"].warn("value_ignored", f"The protection of {quoted(item.name)} against rot is left out.")
        suit = payload["armorType"].key() in ("", "armor")
        if suit and payload["equipped"].flag(default=True) and not payload["stashed"].flag():
            self._suits.append((BrpArmor(ref=item.ref, name=item.name, rating=left, max_rating=max(left, full)), item))
        else:
            self._carry_armor(item, left, "It is not worn" if suit else "It is not a suit")

    def _best_suit(self) -> BrpArmor | None:
        best = max((suit for suit, _ in self._suits), key=lambda suit: suit.rating, default=None)
        for suit, item in self._suits:
            if suit is not best:
                self._carry_armor(item, suit.rating, "Only the best suit counts")
        return best

    def _carry_armor(self, item: Item, rating: int, why: str) -> None:
        item.node.warn(
            "armor_as_gear", f"{quoted(item.name)} is put among the gear, without its rating of {rating}. {why}."
        )
        self._gear(item)

    def _gear(self, item: Item) -> None:
        left, full = item.payload["bonus"].gauge(_MAX_RATING)
        if not full:
            left = full = _best_bonus(item)
        quantity = item.payload["quantity"].whole(MAX_POINTS)
        thing = BrpItem(
            ref=item.ref,
            name=item.name,
            bonus=5 * left,
            max_bonus=5 * max(left, full),
            weight=BrpWeight.TINY if _stashed(item) else _weight(item),
            quantity=1 if quantity is None else quantity,
        )
        _add(self.gear, thing, item, "items of gear")

    def _power(self, item: Item) -> None:
        """A name that only one of the two tables has settles the kind of power. Otherwise its owner does."""
        is_mutation, is_animal = MUTATIONS.find(item.name) is not None, ANIMAL_POWERS.find(item.name) is not None
        if is_mutation == is_animal:
            is_animal = self._kind is BrpKind.ANIMAL
        power = BrpPower(ref=item.ref, name=item.name, locked=item.payload["broken"].flag())
        _add(self.animal_powers if is_animal else self.mutations, power, item, "powers of one kind")

    def _talent(self, item: Item) -> None:
        _add(self.talents, BrpTalent(ref=item.ref, name=item.name), item, "talents")

    def _injury(self, item: Item) -> None:
        entry = INJURIES.find(item.name)
        if entry is None:
            text = f"The critical injury {quoted(item.name)} is not listed, and is left out. Add it by its id."
            item.node.warn("unknown_injury", text)
            return
        item.node.warn("injury_times", f"{quoted(item.name)} has no time to live or to heal. Set them on the sheet.")
        _add(self.injuries, BrpInjury(ref=item.ref, id=entry.id), item, "critical injuries")


def _add(things: list[Any], thing: object, item: Item, what: str) -> None:
    if len(things) == MAX_ITEMS:
        raise Refusal("limit_exceeded", f"A sheet holds at most {MAX_ITEMS} {what}. Remove some.", item.node.at)
    things.append(thing)


def _stashed(item: Item) -> bool:
    stashed = item.payload["stashed"].flag()
    if stashed:
        item.node.warn("stashed", f"{quoted(item.name)} is stashed, so it is on the sheet but weighs nothing.")
    return stashed


def _weight(item: Item) -> BrpWeight:
    """As in Foundry, an item without a weight weighs nothing."""
    node = item.payload["weight"]
    if isinstance(node.value, str) and node.key() in tuple(BrpWeight):
        return BrpWeight(node.key())
    weight = node.number(MAX_POINTS) or 0
    nearest = min(_WEIGHTS, key=lambda each: abs(each - weight))
    if nearest != weight:
        node.warn("rounded", f"{quoted(item.name)} weighs {weight:g}, and counts as {_WEIGHTS[nearest]}.")
    return _WEIGHTS[nearest]


def _set(group: Node) -> Iterator[Node]:
    """The different modifiers of a group that are not 0. Most of an item's sixty are null."""
    members = group.members()
    if len(members) > _MAX_MODIFIERS:
        raise Refusal("limit_exceeded", f"An item may have at most {_MAX_MODIFIERS} modifiers.", group.at)
    for raw in dict.fromkeys(map(bytes, members.values())):
        node = Node(opened(raw), group.at, group.warnings)
        if not node.blank and node.as_number() != 0:
            yield node


def _best_bonus(item: Item) -> int:
    best = max(_set(item.payload["gearModifiers"]), key=lambda each: each.as_number() or 0, default=None)
    return best.whole(_MAX_RATING) or 0 if best and (best.as_number() or 0) > 0 else 0


def _warn_of_modifiers(item: Item, is_gear: bool) -> None:
    payload = item.payload
    found = [payload[key] for key in ("modifiers", "gearModifiers") if next(_set(payload[key]), None)]
    found += [payload[key] for key in ("skillBonus", "artifactBonus") if payload[key].as_number()]
    if found:
        text = f"The modifiers by skill that are set on {quoted(item.name)} are left out."
        advice = "Its highest gear bonus counts for any roll." if is_gear else "Send base_modifier for them."
        found[0].warn("modifiers_ignored", f"{text} {advice}")
