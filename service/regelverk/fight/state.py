"""A fight as it crosses the wire, less what each game adds.

A fight and its combatants are changed in place as it is played. Each request works on a shallow copy of them, so every
other value in them must be immutable.
"""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta

from regelverk.core import limits
from regelverk.core.model import Id, Index, State
from regelverk.geometry.model import Bulk, FightMap, MapPoint, Place

Ids = Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS)]
Position = Annotated[int, Meta(ge=-limits.METRES, le=limits.METRES)]
Round = Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
WeaponPosition = Annotated[int, Meta(ge=0, le=1_000)]


class FightControl(StrEnum):
    """Which decisions are the caller's: all (`ask`), the `turns` but not reactions and choices, or none (`auto`)."""

    ASK = "ask"
    TURNS = "turns"
    AUTO = "auto"


class FightTargeting(StrEnum):
    """Whom to go for: the `nearest` enemy, the `weakest` (closest to falling), the `strongest`, or one at `random`."""

    NEAREST = "nearest"
    WEAKEST = "weakest"
    STRONGEST = "strongest"
    RANDOM = "random"


class FightFleeWhen(StrEnum):
    """When to run: `never`, when `hurt` (half the hit points gone, a wound, or struck) or `outnumbered` two to one."""

    NEVER = "never"
    HURT = "hurt"
    OUTNUMBERED = "outnumbered"


class Tactics(State, frozen=True, kw_only=True):
    target: FightTargeting = FightTargeting.NEAREST
    """Ties go to the present target, then to the enemy with the fewest attackers, and then by the list."""
    prefer: Ids = ()
    """Ids or sides to go for first, in this order. The id that several alike joined with means them all."""
    weapon: WeaponPosition | None = None
    """The position of the weapon to use. Left out, it is whatever does the most damage on average now."""
    flee_when: FightFleeWhen = FightFleeWhen.NEVER
    """When to flee."""


class Combatant(State, frozen=False, kw_only=True):  # type: ignore[misc]
    id: Id
    """What everything in the fight calls this combatant by. It is unique."""
    side: Id
    """Everyone of another side is an enemy."""
    count: Annotated[int, Meta(ge=1, le=limits.COMBATANTS)] = 1
    """So many alike join, with the ids `id-1`, `id-2` and so on. In a `fight` it is 1."""
    control: FightControl = FightControl.ASK
    """Which of this combatant's decisions are the caller's. The others take their defaults."""
    tactics: Tactics = Tactics()
    """What the defaults are: how a monster plays, or what is suggested to a player."""
    position: Position | None = None
    """Metres along one line, for all or for none. With neither it nor `at`, everyone is in reach."""
    at: MapPoint | None = None
    """The place on a map, for all or for none, and never beside `position`."""
    bulk: Bulk = 0.0
    """With `at`: how many metres farther than a person's this body extends. Distances count from there."""
    hidden: bool = False
    """In no enemy's view or options, and not their tactics' target, until it attacks or an edit shows it."""
    target: Id | None = None
    """The enemy whom this combatant last went for."""
    fled: bool = False
    """Whether this combatant has fled or left."""

    @property
    def name(self) -> str | None:
        """The name on the sheet."""
        raise NotImplementedError

    @property
    def where(self) -> Place:
        return self.position if self.at is None else self.at

    @where.setter
    def where(self, place: Place) -> None:
        if isinstance(place, MapPoint):
            self.at = place
        else:
            self.position = place

    def hides_from(self, other: "Combatant") -> bool:
        return self.hidden and self.side != other.side

    @property
    def weapon_count(self) -> int:
        raise NotImplementedError

    @property
    def is_made(self) -> bool:
        """False until a sheet that is rolled on joining has been."""
        return True

    def is_down(self) -> bool:
        """Out of the fight, the dead too."""
        raise NotImplementedError

    def is_dead(self) -> bool:
        raise NotImplementedError

    def is_dying(self) -> bool:
        """Alive, with a clock that kills unless someone helps. Not every game has one."""
        return False

    def can_go_on(self) -> bool:
        """Standing, or down with a way back that keeps the side in the fight."""
        return not self.is_down()

    def is_hurt(self) -> bool:
        """What `flee_when` means by it."""
        raise NotImplementedError

    def health(self) -> float:
        """How far from falling. It is only compared with that of others."""
        raise NotImplementedError


class FightEnding(State, frozen=True):
    """How a fight ended."""

    winner: Id | None = None
    """The side that won, or null for a draw."""
    down: Ids = ()
    """Who was out of the fight then."""


class Fight(State, frozen=False, kw_only=True):  # type: ignore[misc]
    index: Index = 0
    """The `rng.index` of the request that gave this state."""
    round: Round = 1
    """The round under way, from 1."""
    max_rounds: Round = limits.USUAL_ROUNDS
    """The fight is a draw after this round."""
    combatants: list[Any]
    """Everyone who has joined, in that order. Nobody ever leaves this list."""
    map: FightMap | None = None
    """The walls, for combatants with `at`."""
    house_rules: Any = None
    turn: Id | None = None
    """Whose turn is under way."""
    action: Id | None = None
    """The `type` of the action that waits for a reaction or a choice."""
    ends_turn: bool = False
    """Whether the turn ends once that action is settled."""
    ending: FightEnding | None = None
    """How the fight ended, once it is over."""
