"""The scene of a fight, which is what its rules are given to work with."""

from typing import cast

from msgspec.structs import asdict

from regelverk.fight.referee import Referee
from regelverk.fight.table import FightTable
from regelverk.noir.checks import SUCCESSES, NoirCheckRoll
from regelverk.noir.combat.fighter import Fighter
from regelverk.noir.combat.scene import Scene
from regelverk.noir.damage import NoirHarm
from regelverk.noir.fight.state import NoirCombatant, NoirFight


class Arena(Scene):
    table: FightTable

    def __init__(self, referee: Referee[NoirFight, NoirCombatant]) -> None:
        super().__init__(referee.table)
        self.referee = referee

    def name(self, fighter: Fighter) -> str:
        return self.referee.name(cast(NoirCombatant, fighter))

    def id(self, fighter: Fighter) -> str:
        return cast(NoirCombatant, fighter).id

    def turn_to(self, fighter: Fighter) -> None:
        self.table.actor = cast(NoirCombatant, fighter).id

    def lend(self, purpose: str, fighter: Fighter) -> None:
        self.table.throwers = {purpose: cast(NoirCombatant, fighter).id}

    def spend_action(self, me: NoirCombatant) -> None:
        """Each has one action a round."""
        fight = self.referee.fight
        fight.ends_turn = True
        if me.last_action != fight.action:
            me.last_action, me.failures = fight.action, 0

    def note_check(self, roll: NoirCheckRoll) -> None:
        self.referee.note(check=roll, success=roll.outcome in SUCCESSES)

    def note_harm(self, dealer: NoirCombatant | None, victim: NoirCombatant, harm: NoirHarm) -> None:
        self.referee.tally.damage(dealer, victim, harm.damage)
        if self.table.listens:
            self.referee.note(target=victim.id, **asdict(harm))
