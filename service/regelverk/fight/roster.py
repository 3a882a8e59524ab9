"""Who is in a fight: ids, counts, the map and the limits. All of it is checked before any die."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from regelverk.core import limits
from regelverk.core.names import nearest
from regelverk.core.refusal import Conflict, OverLimit, UnknownName, within
from regelverk.fight.arena import C, F, contradiction
from regelverk.fight.referee import Referee
from regelverk.fight.size import require_room
from regelverk.fight.state import Combatant


def admit(
    rules: type[Referee[Any, C]], house_rules: Any, joining: Iterable[tuple[str, C]], present: Sequence[C] = ()
) -> list[C]:
    """The combatants that entries stand for, given each after its pointer. They are copies, with complete sheets."""
    everyone = list(present)
    ids = {each.id for each in present}
    size = sum(map(rules.size_of, present))
    for pointer, entry in joining:
        with within(pointer):
            for combatant in _alike(rules, house_rules, entry):
                _require_place(combatant, everyone, ids)
                require_named_weapon(combatant)
                everyone.append(combatant)
                ids.add(combatant.id)
                size += rules.size_of(combatant)
                require_room(size)
    return everyone[len(present) :]


def restore(rules: type[Referee[F, C]], sent: F) -> F:
    """A working copy of a fight that was sent back."""
    fight = copy(sent)
    fight.combatants = []
    fight.house_rules = rules.checked_house_rules(sent.house_rules)
    ids: set[str] = set()
    for position, each in enumerate(sent.combatants):
        with within(f"/combatants/{position}"):
            if each.count != 1:
                raise contradiction("/count", "In a fight, count is 1.")
            _require_place(each, fight.combatants, ids)
            fight.combatants += _alike(rules, fight.house_rules, each)
            ids.add(each.id)
    return fight


def _alike(rules: type[Referee[Any, C]], house_rules: Any, entry: C) -> list[C]:
    first = rules.admit(copy(entry), house_rules)
    if entry.count == 1:
        return [first]
    if len(f"{entry.id}-{entry.count}") > limits.NAME_LENGTH:
        raise OverLimit("fight.roster:long_id", "/id", most=limits.NAME_LENGTH)
    first.count = 1
    alike = [copy(first) for _ in range(entry.count)]
    for number, each in enumerate(alike, 1):
        each.id = f"{entry.id}-{number}"
    return alike


def group_of(id: str) -> str | None:
    """The id that one of several alike joined with."""
    group, _, number = id.rpartition("-")
    return group if number.isdecimal() else None


def require_named_weapon(combatant: Combatant) -> None:
    if combatant.tactics.weapon not in (None, *range(combatant.weapon_count)):
        raise Conflict("core.list:no_weapon", "/tactics/weapon", count=combatant.weapon_count)


def _require_place(combatant: Combatant, others: Sequence[Combatant], ids: set[str]) -> None:
    if len(others) == limits.COMBATANTS:
        raise OverLimit("fight.roster:full", most=limits.COMBATANTS)
    if combatant.id in ids:
        raise Conflict("fight.roster:same_id", "/id", id=combatant.id)
    require_same_map(combatant, others[0] if others else combatant)


def require_same_map(combatant: Combatant, other: Combatant) -> None:
    if combatant.at is not None and combatant.position is not None:
        raise Conflict("core.fields:both", "/at", first="at", second="position")
    if combatant.bulk and combatant.at is None:
        raise Conflict("core.fields:needless", "/bulk", field="bulk", why="to a combatant who is not on a map, with at")
    if (combatant.at is None) != (other.at is None):
        raise Conflict("fight.roster:all_or_none", "/at", field="at")
    if (combatant.position is None) != (other.position is None):
        raise Conflict("fight.roster:all_or_none", "/position", field="position")


def require_places_for_a_map(anyone: Combatant, pointer: str) -> None:
    if anyone.at is None:
        raise Conflict("fight.map:no_places", pointer)


def require_among(name: str, known: Iterable[str], what: str, pointer: str) -> None:
    known = list(known)
    if name not in known:
        near = nearest(name, known, most=1)
        raise UnknownName("fight.name:near" if near else "fight.name:unknown", pointer, what=what, name=name, near=near)
