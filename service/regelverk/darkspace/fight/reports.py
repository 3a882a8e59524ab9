"""What a reply says of a Dark Space fight's events and combatants."""

from typing import Annotated

from msgspec import Meta

from regelverk.core import limits
from regelverk.core.model import Count, Id, Reply
from regelverk.darkspace.characters.events import DarkSpaceEventReport
from regelverk.darkspace.characters.state import DarkSpaceEffects
from regelverk.darkspace.machines.events import DarkSpaceMachineEventReport
from regelverk.darkspace.machines.state import DarkSpaceMachineEffects
from regelverk.darkspace.outcomes import DarkSpaceOutcome, Total
from regelverk.darkspace.track.model import Field
from regelverk.fight.replies import Report
from regelverk.fight.state import Position, WeaponPosition


class DarkSpaceFightChange(Reply, frozen=True):
    """One event on one sheet, as the character's or the machine's `transition` reports it."""

    target: Id
    """Whose sheet."""
    character: DarkSpaceEventReport | None = None
    """What it did to the character (Charakter)."""
    machine: DarkSpaceMachineEventReport | None = None
    """What it did to the machine (Maschine)."""


class DarkSpaceFightReport(Report, kw_only=True):
    """Something that happened in a fight. `end_phase` and `end_combat` happen by themselves."""

    action_units: Count | None = None
    """What the action cost (AE) or, for `end_phase`, what the phase did."""
    weapon: WeaponPosition | None = None
    """For `attack`: the position of the weapon (Waffe)."""
    total: Total | None = None
    """The total (Ergebnis) of the actor's test, if the service rolled it."""
    natural_outcome: DarkSpaceOutcome | None = None
    """For a test made with a machine: how it went before a defect or an overload altered it (natürlich)."""
    outcome: DarkSpaceOutcome | None = None
    """How the actor's test (Probe) went."""
    shutdown: bool | None = None
    """For a test made with a machine: whether it caused an emergency shutdown (Notabschaltung)."""
    changes: Annotated[tuple[DarkSpaceFightChange, ...], Meta(max_length=limits.EVENTS)] = ()
    """What was applied to sheets, in order. For an attack that hits, the protection test (Schutzprobe)."""
    position: Position | None = None
    """For `move` on a map: where the actor now is."""
    advance: Count | None = None
    """For `end_phase`: how many free fields (Felder) the marker moved."""
    from_field: Field | None = None
    """For `end_phase`: the field (Feld) that the marker left."""
    to_field: Field | None = None
    """For `end_phase`: the field (Feld) that the marker is on now."""


class DarkSpaceCombatantEffects(Reply, frozen=True):
    """What follows from a combatant's conditions."""

    character: DarkSpaceEffects | None
    """Those of the character (Charakter), if there is one."""
    machine: DarkSpaceMachineEffects | None
    """Those of the machine (Maschine), if there is one."""
