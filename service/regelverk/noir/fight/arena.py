"""A Noir fight in play."""

from msgspec.structs import asdict, replace

from regelverk.fight.arena import Arena
from regelverk.fight.table import FightTable
from regelverk.noir.checks import SUCCESSES, NoirCheckRoll
from regelverk.noir.damage import NoirHarm
from regelverk.noir.fight.engagement import Engagement
from regelverk.noir.fight.participant import Participant
from regelverk.noir.fight.reports import NoirFightReport
from regelverk.noir.fight.state import NoirFight


class NoirArena(Arena[NoirFight, Participant]):
    report_type = NoirFightReport

    def __init__(self, fight: NoirFight, table: FightTable) -> None:
        super().__init__(fight, table)
        self.engagement: Engagement | None = None
        """The attack that waits. A reply has it as `fight.attack`."""

    def roster_changed(self) -> None:
        super().roster_changed()
        for each in self.combatants:
            if each.character.called != self.name(each):
                each.character = replace(each.character, called=self.name(each))

    def spend_action(self, me: Participant, weapon: int | None = None) -> None:
        """Each has one action a round. Failures are in a row only if both the action and its weapon are the same."""
        self.fight.ends_turn = True
        if me.last_action != self.fight.action or me.last_weapon not in (None, weapon):
            me.failures = 0
        me.last_action, me.last_weapon = self.fight.action, weapon

    def note_check(self, roll: NoirCheckRoll) -> None:
        self.note(check=roll, success=roll.outcome in SUCCESSES)

    def note_harm(self, dealer: Participant | None, victim: Participant, harm: NoirHarm) -> None:
        self.tally.damage(dealer, victim, harm.damage)
        self.note(target=victim.id, **asdict(harm))
