"""A Dark Space fight in play."""

from msgspec.structs import replace

from regelverk.darkspace.fight.participant import Participant
from regelverk.darkspace.fight.reports import DarkSpaceFightChange, DarkSpaceFightReport
from regelverk.darkspace.fight.state import DarkSpaceFight
from regelverk.fight.arena import Arena


class DarkSpaceArena(Arena[DarkSpaceFight, Participant]):
    report_type = DarkSpaceFightReport

    def roster_changed(self) -> None:
        super().roster_changed()
        for each in self.combatants:
            if each.character is not None and each.character.called != self.name(each):
                each.character = replace(each.character, called=self.name(each))

    @property
    def units_left(self) -> int:
        """In the phase under way."""
        return self.fight.house_rules.phase_units - self.fight.spent

    def has_room(self, cost: int) -> bool:
        """A phase's first action may cost anything."""
        return not self.fight.spent or cost <= self.units_left

    def note_change(self, change: DarkSpaceFightChange) -> None:
        if isinstance(self.open_report, DarkSpaceFightReport):
            self.open_report.changes += (change,)
