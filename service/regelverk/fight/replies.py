"""What a reply says of a fight. `operation.py` gives these each game's types."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from regelverk.core import limits
from regelverk.core.model import Count, Id, Reply, Text
from regelverk.core.record import Keyed, Step
from regelverk.core.voice import Said, Voice
from regelverk.fight.state import Ids, Round
from regelverk.geometry.model import MapPoint

ShownName = Annotated[str, Meta(max_length=1_000)]


class FightDecisionKind(StrEnum):
    """One's own `turn`, a `reaction` to an attack before it is rolled, or a `choice` after a roll."""

    TURN = "turn"
    REACTION = "reaction"
    CHOICE = "choice"


class Report(Struct, kw_only=True):
    type: Id
    """The event's `type`, or what happened by itself."""
    actor: Id | None
    """Who did it. Null for the game master."""
    round: Round
    """The round in which it happened."""
    skipped: Id | None = None
    """If the event was passed over: the rule that forbade it."""
    settled: bool = True
    """False for an action that waits for a reaction or a choice. The reply that settles it reports it again."""
    target: Id | None = None
    """Whom it was done to, if to one."""
    path: Annotated[tuple[MapPoint, ...], Meta(max_length=limits.LISTED_POINTS)] | None = None
    """On a map, if the actor moved: the start, each corner, and the end."""


class Option(Keyed):
    """Something that the one who decides may do."""

    label: Text
    """Fit for a button, in the reply's language. It is plain text, and its wording may change in any release."""
    event: Any
    """Accepted exactly as it stands, and also with more of its fields set."""

    @classmethod
    def of(cls, voice: Voice, label: Said, event: Any) -> "Option":
        return cls(voice.text(*label), event, **voice.keyed(*label))


class Decision(Reply, frozen=True):
    """Who decides next, and what they may do."""

    actor: Id
    """Who decides."""
    kind: FightDecisionKind
    """What is decided."""
    automatic: bool
    """Whether the caller need not choose: the `fight` sent back without events takes the default."""
    default: Count
    """The position of the option that `tactics` picks."""
    options: list[Any]
    """All kinds of thing that the actor may do now, for each target and weapon."""


class Standing(Reply, frozen=True):
    """What follows from one combatant's sheet."""

    id: Id
    """The combatant."""
    name: ShownName
    """What the steps and labels call it."""
    effects: Any
    """As the game's other operations give them."""


class Effects(Reply, frozen=True):
    """What follows from the state of a fight."""

    over: bool
    """Whether at most one side can go on, `max_rounds` have passed, or the game master has ended it."""
    winner: Id | None
    """The side that won. Null for a draw, and until the fight is over."""
    order: Ids
    """The ids by turn, without those who have fled."""
    down: Ids
    """Who is out of the fight, the dead too."""
    dying: Ids
    """Who is alive, with a clock that kills unless someone helps."""
    dead: Ids
    """Who is dead."""
    fled: Ids
    """Who has fled or left."""
    combatants: list[Any]
    """Each combatant's own effects, in the order of `fight.combatants`."""


class FightApparentState(StrEnum):
    """How someone looks. `hurt` is half the hit points gone, a wound, or struck, and `down` is out of the fight."""

    UNHURT = "unhurt"
    HURT = "hurt"
    DOWN = "down"
    DEAD = "dead"
    FLED = "fled"


class View(Reply, frozen=True):
    """What one combatant may know of the fight. It can be passed on to the player as it is."""

    viewer: Id
    """Whose view it is."""
    round: Round
    """The round under way."""
    over: bool
    """Whether the fight is over."""
    winner: Id | None
    """The side that won. Null for a draw, and until the fight is over."""
    order: Ids
    """The ids by turn, without hidden enemies and those who have fled."""
    waiting_for: Id | None
    """Who decides next. Null if that is a hidden enemy, or the fight is over."""
    combatants: list[Any]
    """Everyone but hidden enemies."""
    decision: Decision | None
    """Null unless it is the viewer's. Its default and its labels' chances do not follow from enemies' sheets."""
    steps: Annotated[list[Step], Meta(max_length=100_000)]
    """What happened in this request, as the viewer saw it."""


class Result(Reply, frozen=True):
    """A fight, as it stands after the request."""

    fight: Any
    """Send it back as it came, to go on."""
    events: list[Any]
    """All that happened, in order, also what was played automatically."""
    effects: Effects
    """What follows from the state."""
    decision: Decision | None
    """Null only when the fight is over."""
    views: list[View] | UnsetType = UNSET
    """If `views` were asked for: one for each, in that order."""
