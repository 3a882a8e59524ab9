"""A fight in play, as a game's rules are given it: who is there, the table, and where to report."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, Generic, TypeVar

from regelverk.core import limits
from regelverk.core.refusal import Conflict, NotAllowed, Refusal
from regelverk.fight.replies import Report
from regelverk.fight.state import Combatant, Fight
from regelverk.fight.table import FightTable
from regelverk.geometry.maps import ground_for

C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=Fight)

_WORK_FOR_NEW_WALLS = 100 * limits.WAY_WORK_FOR_A_DIE

Deed = Callable[[], None]
"""An event that has been found legal. Calling it throws the dice and changes the fight."""


class Tally:
    """What a simulation wants to know of a fight, by id."""

    __slots__ = ("ammunition", "attacks", "dealt", "taken")

    def __init__(self) -> None:
        self.attacks = 0
        self.dealt: dict[str, int] = {}
        self.taken: dict[str, int] = {}
        self.ammunition: dict[str, int] = {}

    def attack(self, attacker: Combatant, rounds: int = 0) -> None:
        """One attack roll, and the ammunition that it spent."""
        self.attacks += 1
        if rounds:
            self.ammunition[attacker.id] = self.ammunition.get(attacker.id, 0) + rounds

    def damage(self, dealer: Combatant | None, taker: Combatant, amount: int) -> None:
        self.taken[taker.id] = self.taken.get(taker.id, 0) + amount
        if dealer is not None:
            self.dealt[dealer.id] = self.dealt.get(dealer.id, 0) + amount


class Arena(Generic[F, C]):
    report_type: ClassVar[type[Report]]
    by_sight = False
    """True for the copy that `Referee.seen_by` gives."""

    def __init__(self, fight: F, table: FightTable) -> None:
        self.fight = fight
        self.table = table
        self.combatants: list[C] = fight.combatants
        self.ground = ground_for(self.combatants[0].where, fight.map)
        self.hiding: dict[int, list[str]] = {}
        """Who was hidden, from each step at which that may have changed."""
        self.tally = Tally()
        self.weighed = 0
        """For tactics whose work grows with the sheet: how much they have weighed, where a weapon counts 1."""
        self.reports: list[Report] = []
        self.open_report: Report | None = None
        self._names: dict[str, str] = {}
        self.roster_changed()

    def name(self, combatant: Combatant) -> str:
        """What steps and labels call someone."""
        if not self._names:
            self._names = names_among(self.combatants)
        return self._names[combatant.id]

    def roster_changed(self) -> None:
        """Also called as the arena is made."""
        self.by_id: dict[str, C] = {each.id: each for each in self.combatants}
        self._names.clear()
        self._note_hiding()

    def map_changed(self) -> None:
        work, self.ground = self.ground.work, ground_for(self.combatants[0].where, self.fight.map)
        self.ground.work = work + _WORK_FOR_NEW_WALLS

    def reveal(self, combatant: Combatant) -> None:
        """For whoever attacks."""
        if combatant.hidden:
            combatant.hidden = False
            self._note_hiding()
            self.table.say("fight.hidden", name=self.name(combatant))

    def _note_hiding(self) -> None:
        hidden = self.hiding[len(self.table.said)] = [each.id for each in self.combatants if each.hidden]
        self.anyone_hides = bool(hidden)

    def distance(self, one: Combatant, other: Combatant) -> int | None:
        """In metres, or None if there is no map."""
        return self.ground.distance(one.at or one.position, other.at or other.position, one.bulk + other.bulk)

    def walk(self, one: Combatant, other: Combatant) -> int | None:
        """The metres of the shortest way, or None if there is none."""
        return self.ground.walk(one.where, other.where, one.bulk + other.bulk)

    def sees(self, one: Combatant, other: Combatant) -> bool:
        return one.at is None or self.ground.sees(one.at, other.at)

    def present(self, id: str, pointer: str = "/target") -> C:
        """The combatant whom an event is aimed at."""
        combatant = self.by_id.get(id)
        if combatant is None or combatant.fled:
            raise NotAllowed("fight.present:gone", pointer, name=self.name(combatant) if combatant else id)
        return combatant

    def require_known(self, id: str | None, pointer: str) -> None:
        """For `check`."""
        if id is not None and id not in self.by_id:
            raise contradiction(pointer, f"The fight has no combatant {id}.")

    def enemies_of(self, me: C) -> list[C]:
        """Those who are there, and neither down nor hidden."""
        return [it for it in self.combatants if it.side != me.side and not (it.fled or it.hidden or it.is_down())]

    def report(self, type: str, actor: Combatant | None, target: str | None = None) -> None:
        """Begin the report of something that happens, for `note` to fill in. Events get theirs by themselves."""
        if self.table.listens:
            who = None if actor is None else actor.id
            self.open_report = self.report_type(type=type, actor=who, round=self.fight.round, target=target)
            self.reports.append(self.open_report)

    @contextmanager
    def report_aside(self, type: str, actor: Combatant) -> Iterator[None]:
        """For something that happens in the middle of an action, whose report then goes on."""
        action = self.open_report
        self.report(type, actor)
        yield
        self.open_report = action

    def note(self, **details: object) -> None:
        """Fill in the report that was last begun. During a reaction or a choice, that of the action that waited."""
        if not self.table.listens:
            return
        if self.open_report is None:
            assert self.fight.action is not None
            assert self.fight.turn is not None
            self.report(self.fight.action, self.by_id[self.fight.turn])
        for field, value in details.items():
            setattr(self.open_report, field, value)


def names_among(combatants: Sequence[Combatant]) -> dict[str, str]:
    """By id. Namesakes are told apart by their ids."""
    bearers = Counter(each.name or each.id for each in combatants)
    return {
        it.id: f"{it.name} ({it.id})" if it.name and bearers[it.name] > 1 else it.name or it.id for it in combatants
    }


def contradiction(pointer: str, what: str, cause: Refusal | None = None) -> Refusal:
    return Conflict("fight.request:contradiction", pointer, what=what, cause=cause or "")
