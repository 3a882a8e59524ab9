"""The rolls against acid, cold and sleep (pp. 178, 181)."""

from collections.abc import Collection, Sequence

from regelverk.brp.damage.harm import hurt_within
from regelverk.brp.damage.hit_points import NON_TYPICAL
from regelverk.brp.percentile.chance import Modifier
from regelverk.brp.purposes import OWN
from regelverk.brp.recovery.conditions import gain_condition, lose_condition
from regelverk.brp.recovery.events import RolledEvent, Scene
from regelverk.brp.rolls.attempt import BrpCheckResult
from regelverk.brp.rolls.roller import sheet_roller, unwilled_roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpOngoing
from regelverk.brp.sheet.ongoing import ACID, ASLEEP
from regelverk.brp.vocabulary import HOUR, BrpCondition, BrpSituation
from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table

HOURS_ASLEEP = 4

Endured = tuple[BrpCharacter, BrpCheckResult | None]
"""No roll is made for one who is broken or unconscious."""


class BrpShedAcidEvent(RolledEvent, frozen=True, kw_only=True, tag="shed_acid"):
    """A Move roll (Fly) to be rid of Acid Spit's acid. It costs an action."""

    def happen(self, table: Table, scene: Scene) -> Scene:
        if not scene.character.effect(ACID):
            raise NotAllowed("brp.time.acid", "There is no acid on the character.")
        rolled = sheet_roller(scene.character, "move", "", self.modifiers, self.situations).attempt(table).own
        character, check = rolled.sheet, rolled.check
        table.say("brp.time.acid:shed" if check.success else "brp.time.acid:stays")
        return scene.after(character.without_effects(ACID) if check.success else character, check)


class BrpResistColdEvent(RolledEvent, frozen=True, kw_only=True, tag="resist_cold"):
    """One Endure roll against cold. A failure does 1 damage, and leaves the character hypothermic (nedkyld)."""

    def happen(self, table: Table, scene: Scene) -> Scene:
        return scene.after(*roll_for_cold(table, scene.character, scene.shake_it_off, self.modifiers, self.situations))


def roll_for_cold(
    table: Table,
    character: BrpCharacter,
    shakes: bool,
    modifiers: Sequence[Modifier],
    situations: Collection[BrpSituation] = (),
) -> Endured:
    character = character.with_clocks(cold=0)
    if character.hit_points == 0 and BrpCondition.HYPOTHERMIC in character.conditions:
        table.say("brp.time.cold:death")
        return character.killed(), None
    table.say("brp.time.cold")
    character, check = _endure(table, character, modifiers, {*situations, BrpSituation.COLD})
    if check and check.success:
        return character, check
    character = gain_condition(table, character, BrpCondition.HYPOTHERMIC)
    return hurt_within(table, character, 1, NON_TYPICAL, shake_it_off=shakes)[0], check


class BrpStayAwakeEvent(RolledEvent, frozen=True, kw_only=True, tag="stay_awake"):
    """A sleepless (sömnlös) character's daily Endure roll, for those who do not let `pass_time` make it."""

    def happen(self, table: Table, scene: Scene) -> Scene:
        if BrpCondition.SLEEPLESS not in scene.character.conditions:
            raise NotAllowed("brp.time.sleepless", "Only a sleepless character rolls to stay awake.")
        return scene.after(*roll_for_sleep(table, scene.character, self.modifiers, self.situations))


def roll_for_sleep(
    table: Table, character: BrpCharacter, modifiers: Sequence[Modifier] = (), situations: Collection[BrpSituation] = ()
) -> Endured:
    earlier = character.clocks.sleep_rolls
    table.say("brp.time.sleepless")
    if earlier:
        modifiers = [Modifier(-10 * min(earlier, 1_000), "brp.time.sleepless:again", {"nth": earlier + 1}), *modifiers]
    character, check = _endure(table, character, modifiers, situations)
    if check and check.success:
        return character.with_clocks(waking=0, sleep_rolls=earlier + 1), check
    table.say("brp.time.asleep", hours=HOURS_ASLEEP)
    character = character.with_effect(BrpOngoing(id=ASLEEP, seconds_left=HOURS_ASLEEP * HOUR))
    return lose_condition(table, character, BrpCondition.SLEEPLESS), check


def _endure(
    table: Table, character: BrpCharacter, modifiers: Sequence[Modifier], situations: Collection[BrpSituation]
) -> Endured:
    if roller := unwilled_roller(character, "endure", modifiers, situations, OWN):
        rolled = roller.attempt(table).own
        return rolled.sheet, rolled.check
    table.say("brp.time.cannot_endure")
    return character, None
