"""Something that time does to a sheet."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from regelverk.brp.recovery.events import BrpPassTimeEvent
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.core.table import Table


class Setting(Struct, frozen=True):
    """What stays the same while one event's time passes."""

    table: Table
    event: BrpPassTimeEvent
    shake_it_off: bool


class Timer(NamedTuple):
    """A clock on the sheet while it runs."""

    clock: str
    rate: int
    """What a second adds to it."""
    due: int
    """The reading at which it strikes."""
    strike: Callable[[Setting, BrpCharacter], BrpCharacter]
    """It sets the clock back too."""

    def wait(self, character: BrpCharacter) -> int:
        """The seconds until it strikes: 0 or less if it is due."""
        reading: int = getattr(character.clocks, self.clock)
        return -((reading - self.due) // self.rate) if self.rate > 0 else reading
