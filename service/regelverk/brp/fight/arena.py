"""A fight of Mutant in play."""

from operator import attrgetter

from msgspec.structs import replace

from regelverk.brp import purposes
from regelverk.brp.combat.exchange import Exchange
from regelverk.brp.fight.actions import BrpParryReaction
from regelverk.brp.fight.fighter import Fighter
from regelverk.brp.fight.state import BrpFight
from regelverk.brp.sheet.character import Character
from regelverk.brp.sheet.ongoing import Effect
from regelverk.brp.vocabulary import MAX_POINTS
from regelverk.fight.arena import Arena
from regelverk.fight.table import FightTable

_DEFENDERS_DICE = {*purposes.TARGET, "counterattack"}


class BrpArena(Arena[BrpFight, Fighter]):
    def __init__(self, fight: BrpFight, table: FightTable) -> None:
        super().__init__(fight, table)
        self.exchange: Exchange | None = None
        """What `under_way` stands for."""
        self.parries_at_hand: dict[str, list[tuple[BrpParryReaction, int]]] = {}
        """By id: those that have been worked out for that exchange."""
        self.time_spent = 0
        """What the game master's passing of time has cost in this request."""
        self.begun_in_turn: list[tuple[Fighter, Effect]] = []
        """Effects that the event under way has begun, and that count a turn which had begun before."""

    def roster_changed(self) -> None:
        """Lets each character know who it is in this fight."""
        super().roster_changed()
        self.by_turn = sorted(self.combatants, key=attrgetter("place"))
        for each in self.combatants:
            each.character = replace(each.character, who=each.id, called=self.name(each), in_fight=True)

    def say(self, key: str, me: Fighter, other: Fighter | None = None, **values: object) -> None:
        if self.table.listens:
            self.table.say(key, name=me.character.called, target=other and other.character.called, **values)

    def wants_to_parry(self, me: Fighter, exchange: Exchange) -> bool:
        """Tactics weigh attacks by the rules, so the rules ask them through the referee."""
        raise NotImplementedError

    def held_by(self, me: Fighter) -> Fighter | None:
        for each in self.combatants:
            if each.held_by == me.id:
                return each
        return None

    def give(self, fighter: Fighter, after: Character, dealer: Fighter | None = None, dealt: int = MAX_POINTS) -> None:
        """The character as a rule has left it. Of the hit points that it has lost, up to `dealt` are the dealer's."""
        before = fighter.character
        if after is before:
            return
        if after.hit_points < before.hit_points:
            lost = before.hit_points - after.hit_points
            self.tally.damage(dealer, fighter, min(lost, dealt))
            if lost > dealt:
                self.tally.damage(None, fighter, lost - dealt)
            if not after.hit_points:
                self.table.say("brp.fight.down", name=before.called)
        if after.ongoing is not before.ongoing:
            ongoing = (self._from_this_round(fighter, it) if it.this_round else it for it in after.ongoing)
            after = replace(after, ongoing=tuple(ongoing))
        fighter.character = after

    def _from_this_round(self, victim: Fighter, effect: Effect) -> Effect:
        effect = replace(effect, this_round=False, unfelt=not victim.had_turn)
        if victim.had_turn and not effect.does.strikes_once:
            self.begun_in_turn.append((victim, effect))
        return effect

    def is_about_to_act(self, me: Fighter) -> bool:
        return self.fight.turn == me.id and not me.action_spent

    def face(self, defender: Fighter | None, ally: str | None = None) -> None:
        """Says who throws the dice of the other sides of a roll."""
        if self.table.listens:
            throwers = dict.fromkeys(_DEFENDERS_DICE, defender.id) if defender else {}
            self.table.throwers = throwers | dict.fromkeys(purposes.ALLY if ally else (), ally)
