"""What a game must answer for its fights to be played."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, ClassVar, Self

import msgspec
from msgspec.structs import replace

from regelverk.core.house_rules import HouseRules
from regelverk.core.voice import Said
from regelverk.fight.arena import Arena, C, Deed, F
from regelverk.fight.events import Edit, Event, Intervention, Move
from regelverk.fight.replies import FightDecisionKind
from regelverk.fight.state import Combatant, Fight


class Referee(Arena[F, C], ABC):
    """One game's rules for one fight. `flow.py` calls the abstract methods, and keeps all that they do not."""

    fight_type: ClassVar[type[Any]]
    combatant_type: ClassVar[type[Any]]
    moves: ClassVar[Sequence[type[Move]]]
    """The game's actions, reactions and choices."""
    interventions: ClassVar[Sequence[type[Intervention]]]
    """The game's `join`, `edit`, `damage` and `transition`."""
    term_groups: ClassVar[Sequence[str]] = ()
    """The game's terms for the fields of a combatant and their values, in which an `edit` is told."""
    bookkeeping: ClassVar[frozenset[str]] = frozenset()
    """The fields of a combatant that follow from others, and that an `edit` does not tell of."""
    effects_type: ClassVar[Any]
    """What `effects_of` gives."""
    players_fields: ClassVar[frozenset[str]] = frozenset()
    """The fields of the game's moves that a player may set under `acting_for`, besides those that all games have."""
    house_rules_type: ClassVar[type[HouseRules]]
    """Its `fight_type` keeps them, in the field `house_rules`."""

    # Before any die. A pointer in a refusal is relative to the combatant, the fight or the event.

    @classmethod
    def checked_house_rules(cls, sent: Any) -> Any:
        """As the fight keeps them. Refuse a contradiction in them."""
        return sent

    @classmethod
    @abstractmethod
    def admit(cls, entry: Any, house_rules: Any) -> C:
        """The combatant that the rules work on, from a copy of a `combatant_type`. Refuse a contradiction in it."""

    @classmethod
    def written(cls, combatant: C) -> Combatant:
        """The way back: an admitted combatant as a `combatant_type`."""
        return combatant

    def written_fight(self) -> Fight:
        """The fight as a reply gives it."""
        return replace(self.fight, combatants=[self.written(each) for each in self.combatants])

    @classmethod
    def size_of(cls, combatant: C) -> int:
        """How many bytes an admitted combatant will take in the fight."""
        return len(msgspec.json.encode(cls.written(combatant)))

    @abstractmethod
    def check(self) -> None:
        """Refuse a fight that was sent back with the game's own fields in contradiction."""

    @classmethod
    @abstractmethod
    def check_event(cls, event: Event) -> None:
        """Refuse an event that is wrong whatever the state, such as one with bad notation."""

    # The order of turns.

    @abstractmethod
    def enter(self, newcomers: Sequence[C], opening: bool) -> None:
        """Give those who have just been added their places in the order, and forget what they spent in other fights."""

    @abstractmethod
    def order(self) -> Iterable[C]:
        """Everyone who has not fled, by turn."""

    @abstractmethod
    def up_next(self) -> C | None:
        """Whose turn comes now, or None if the round is over. It changes nothing."""

    @abstractmethod
    def begin_turn(self, me: C) -> None: ...

    @abstractmethod
    def may_act(self, me: C) -> bool:
        """Whether anything is left of the turn. If not, it ends by itself, even at once."""

    def is_idle(self, me: C) -> bool:
        """Whether nothing has been done in the turn under way. If it is ended so, a step says that."""
        return False

    @abstractmethod
    def end_turn(self, me: C) -> None:
        """Nobody falls or gets up by it."""

    @abstractmethod
    def end_round(self) -> None: ...

    def tidy(self) -> None:
        """After each event but `end_turn`: end whatever cannot outlast someone's fall, flight or new sheet."""

    def after_edit(self, before: C, after: C, event: Edit) -> None:
        """`after` has taken the place of `before`: do what the same change would do in a turn."""

    def conclude(self) -> None:
        """What happens when the fight is over."""

    # Decisions.

    @abstractmethod
    def waiting(self) -> tuple[C, FightDecisionKind] | None:
        """Who is to react or choose before the turn goes on."""

    @abstractmethod
    def plan(self, me: C, move: Move) -> Deed:
        """The one judge of what is legal: raise `NotAllowed`, or give the deed. It changes and says nothing.

        `me` is the one who decides, and the move is an `Action` exactly if the decision is a turn.
        """

    @abstractmethod
    def plan_intervention(self, event: Intervention) -> Deed:
        """Likewise for the game's `damage` and `transition`."""

    @abstractmethod
    def candidates(self, me: C, kind: FightDecisionKind) -> Iterable[Move]:
        """The moves to offer, each with its `actor`. They need not be legal: `plan` sifts them."""

    @abstractmethod
    def preferences(self, me: C, kind: FightDecisionKind) -> Iterable[Move]:
        """What `tactics` would do, best first. The first legal one is the default, or else the turn is ended."""

    @abstractmethod
    def label(self, me: C, move: Move) -> Said:
        """A legal move as one message."""

    def discreet_label(self, me: C, move: Move) -> Said | None:
        """For a view, where `label` has a chance that depends on an enemy's sheet."""
        return None

    @abstractmethod
    def as_it_looks(self, enemy: C, me: C) -> C:
        """A copy in which all that options and tactics read, and a view keeps from `me`, is replaced by a guess."""

    def seen_by(self, me: C) -> Self:
        """The fight as a player knows it. It is only for `candidates` and `preferences`."""
        seen = copy(self)
        seen.by_id = {it.id: it if it.side == me.side else self.as_it_looks(it, me) for it in self.combatants}
        seen.combatants, seen.by_sight = [each for each in seen.by_id.values() if not each.hides_from(me)], True
        return seen

    def ranks_without(self, combatant: C, hidden: Sequence[C]) -> dict[str, int]:
        """For a view: the combatant's fields that count others, as they would be if these were not there."""
        return {}

    @abstractmethod
    def effects_of(self, combatant: C) -> Any: ...
