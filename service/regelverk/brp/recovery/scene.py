"""What a list of events works on."""

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.rolls.attempt import BrpCheckResult
from regelverk.brp.sheet.character import BrpCharacter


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
