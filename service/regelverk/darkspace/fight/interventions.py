"""The game master's events in a Dark Space fight."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from regelverk.core import limits
from regelverk.core.model import Id
from regelverk.darkspace.characters import events as characters
from regelverk.darkspace.characters.events import DarkSpaceFirstBotch
from regelverk.darkspace.characters.state import DarkSpaceCharacter, DarkSpacePart
from regelverk.darkspace.fight.state import DarkSpaceCombatant, DarkSpaceFightPool, DarkSpaceTactics, Weapons
from regelverk.darkspace.machines import events as machines
from regelverk.darkspace.machines.events import DarkSpaceFirstFailure
from regelverk.darkspace.machines.state import DarkSpaceMachine
from regelverk.darkspace.machines.use import MaybeCortex
from regelverk.darkspace.outcomes import USUAL_DIFFICULTY, Bonus, Checked, DarkSpaceOutcome, Difficulty, one_of
from regelverk.fight.events import Edit, Intervention, Join


class DarkSpaceFightJoinEvent(Join, frozen=True, kw_only=True, tag="join"):
    """The game master lets someone join, on the first free field ahead of the rearmost marker."""

    combatant: DarkSpaceCombatant
    """Who joins, as in an opening."""


class DarkSpaceFightEditEvent(Edit, frozen=True, kw_only=True, tag="edit"):
    """The game master changes a combatant. Each field but `target` that is not null replaces the one of that name."""

    tactics: DarkSpaceTactics | None = None
    """New tactics, whole."""
    character: DarkSpaceCharacter | None = None
    """A new character (Charakter), whole."""
    machine: DarkSpaceMachine | None = None
    """A new machine (Maschine), whole."""
    protection: DarkSpaceFightPool | None = None
    """A new pool for protection tests (Schutzprobe)."""
    rally: DarkSpaceFightPool | None = None
    """A new pool for rallying (Aufrappeln)."""
    medicine: DarkSpaceFightPool | None = None
    """A new pool for first aid (Erste Hilfe)."""
    technique: DarkSpaceFightPool | None = None
    """A new pool for restarts and repairs (Cortex or Polytronik)."""
    weapons: Weapons | None = None
    """New weapons (Waffen), all of them."""


class DarkSpaceFightDamageEvent(Intervention, frozen=True, kw_only=True, tag="damage"):
    """Something hits, such as a blast or a fall: each target makes a protection test (Schutzprobe)."""

    targets: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=limits.COMBATANTS)]
    """Who is hit."""
    penetration: Difficulty = USUAL_DIFFICULTY
    """The difficulty (Schwierigkeit) of the tests."""
    cover: Bonus = 0
    """Cover (Deckung), added to their bonus."""
    outcome: DarkSpaceOutcome | None = None
    """How the tests (Probe) went, if that was settled at the table."""
    aimed_at: DarkSpacePart | None = None
    """The body part of a character that is hit (anvisiert)."""
    first_botch: DarkSpaceFirstBotch = DarkSpaceFirstBotch.STRUCK
    """What a botch (Patzer) does to an unhurt character."""
    first_failure: DarkSpaceFirstFailure = DarkSpaceFirstFailure.DEFECTIVE
    """What a failure (Misserfolg) does to a machine that it does not destroy."""


# Characters and machines both have `protection`, `gain` and `lose`, and a union holds each tag once.


class DarkSpaceAnyCondition(StrEnum):
    """A condition (Zustand) of a character or of a machine."""

    STRUCK = "struck"
    KNOCKED_OUT = "knocked_out"
    WOUNDED = "wounded"
    PAIN_RESISTANT = "pain_resistant"
    DEAD = "dead"
    OFFLINE = "offline"
    UNSTABLE = "unstable"
    DEFECTIVE = "defective"
    OVERLOADED = "overloaded"
    MANIPULATED = "manipulated"
    ALARMED = "alarmed"
    DESTROYED = "destroyed"


class DarkSpaceAnyProtectionEvent(MaybeCortex, frozen=True, tag_field="type", tag="protection"):
    """A protection test (Schutzprobe) of the character or, if there is none, of the machine."""

    aimed_at: DarkSpacePart | None = None
    """For a character: the body part that the attack was aimed at (anvisiert)."""
    first_botch: DarkSpaceFirstBotch = DarkSpaceFirstBotch.STRUCK
    """What a botch (Patzer) does to an unhurt character."""
    first_failure: DarkSpaceFirstFailure = DarkSpaceFirstFailure.DEFECTIVE
    """What a failure (Misserfolg) does to a machine that it does not destroy."""


class AnyDecision(Checked, frozen=True):
    condition: DarkSpaceAnyCondition | None = None
    """The condition (Zustand), which tells whether the character or the machine is meant. Not with `part`."""
    part: DarkSpacePart | None = None
    """The body part that is crippled (Verkrüppelt) or healed. Not with `condition`."""

    def check(self) -> None:
        if (self.condition is None) == (self.part is None):
            raise one_of("condition", "part", both=self.part is not None)


class DarkSpaceAnyGainEvent(AnyDecision, frozen=True, tag_field="type", tag="gain"):
    """The character or the machine gains a condition, or a part is crippled."""


class DarkSpaceAnyLoseEvent(AnyDecision, frozen=True, tag_field="type", tag="lose"):
    """The character or the machine loses a condition, or a part is healed."""


SheetEvent = (
    DarkSpaceAnyProtectionEvent
    | DarkSpaceAnyGainEvent
    | DarkSpaceAnyLoseEvent
    | characters.DarkSpaceRallyEvent
    | characters.DarkSpaceFirstAidEvent
    | characters.DarkSpaceTreatmentEvent
    | characters.DarkSpaceOperationEvent
    | characters.DarkSpaceEndPhaseEvent
    | characters.DarkSpaceEndCombatEvent
    | machines.DarkSpaceMachineTestEvent
    | machines.DarkSpaceMachineRestartEvent
    | machines.DarkSpaceMachineHackEvent
    | machines.DarkSpaceMachineRepairEvent
    | machines.DarkSpaceMachineOverloadEvent
    | machines.DarkSpaceMachineEndOverloadEvent
)


class DarkSpaceFightTransitionEvent(Intervention, frozen=True, kw_only=True, tag="transition"):
    """Applies the events of `/zustaende/transition` and `/machines/transition` to one combatant, at no cost."""

    target: Id
    """Whose character or machine."""
    events: Annotated[list[SheetEvent], Meta(max_length=limits.EVENTS)]
    """What happens, in order. A forbidden first event forbids them all, and a later one is passed over."""
