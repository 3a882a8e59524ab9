"""What an event of `/brp/transition` is, and what it works on."""

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.percentile.chance import Modified
from regelverk.brp.rolls.attempt import BrpCheckResult
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.core.model import Request
from regelverk.core.table import Table


class Scene(Struct, frozen=True):
    character: BrpCharacter
    healer: BrpCharacter | None
    shake_it_off: bool
    work: int = 0
    """What passing time has cost in this request."""

    # Of the latest event:
    check: BrpCheckResult | None = None
    success: bool | None = None
    seconds: int | None = None

    def after(self, character: BrpCharacter, check: BrpCheckResult | None = None) -> "Scene":
        return replace(self, character=character, check=check, success=check.success if check else None)


class Event(Request, frozen=True, kw_only=True, tag_field="type"):
    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)

    def check(self, has_healer: bool) -> None:
        """Refuses an event that is wrong whatever the sheet."""

    def happen(self, table: Table, scene: Scene) -> Scene:
        """Raises `NotAllowed` before its first die or step, or not at all."""
        raise NotImplementedError


class RolledEvent(Modified, Event, frozen=True, kw_only=True, tag_field="type"):
    pass
