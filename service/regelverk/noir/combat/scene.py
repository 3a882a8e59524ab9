"""Where a rule about several people is played out: the table, and who is who at it."""

from msgspec.structs import replace

from regelverk.core.table import Table
from regelverk.noir.character import NoirCharacter
from regelverk.noir.combat.fighter import Fighter


class Scene:
    """That of a single operation, with one attacker and one defender. A fight's also knows whose dice are whose."""

    def __init__(self, table: Table, attacker: Fighter | None = None) -> None:
        self.table = table
        self._attacker = attacker

    def name(self, fighter: Fighter) -> str:
        """The value for `{name:@noir.who}`."""
        return fighter.character.name or ("\0attacker" if fighter is self._attacker else "\0defender")

    def id(self, fighter: Fighter) -> str | None:
        return None

    def turn_to(self, fighter: Fighter) -> None:
        """The steps and the dice that follow are this fighter's."""

    def lend(self, purpose: str, fighter: Fighter) -> None:
        """The dice for one purpose are this fighter's, whoever the steps are about."""

    def sheet(self, fighter: Fighter) -> NoirCharacter:
        """Turn to a fighter, and give the character under the name that steps use. `keep` takes it back."""
        self.turn_to(fighter)
        return replace(fighter.character, name=self.name(fighter)) if self.table.listens else fighter.character

    def keep(self, fighter: Fighter, character: NoirCharacter) -> None:
        fighter.character = replace(character, name=fighter.character.name) if self.table.listens else character
