"""Joins Noir's rules to what all fights share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Final

from msgspec.structs import replace

from regelverk.core.voice import Said
from regelverk.fight.arena import Deed, contradiction
from regelverk.fight.events import Edit, Event, Intervention, Move
from regelverk.fight.referee import Referee
from regelverk.fight.replies import FightDecisionKind
from regelverk.fight.state import Fight
from regelverk.noir.character import DAZED, DYING
from regelverk.noir.combat.fighter import require_able, resolved_fields, written_fields
from regelverk.noir.effects import NoirEffects, can_act, effects_of
from regelverk.noir.fight import (
    attacks,
    clocks,
    deeds,
    game_master,
    ground,
    labels,
    moves,
    options,
    order,
    plain_checks,
    tactics,
)
from regelverk.noir.fight.arena import NoirArena
from regelverk.noir.fight.game_master import (
    NoirFightDamageEvent,
    NoirFightEditEvent,
    NoirFightJoinEvent,
    NoirFightTransitionEvent,
)
from regelverk.noir.fight.looks import as_it_looks
from regelverk.noir.fight.moves import ATTACKS, DEFENSES
from regelverk.noir.fight.participant import Participant
from regelverk.noir.fight.state import NoirCombatant, NoirFight, NoirOpenAttack
from regelverk.noir.house_rules import NoirHouseRules
from regelverk.noir.transition import require_few_days

_PLANS: Final[dict[type[Move], Callable[[NoirArena, Participant, Any], Deed]]] = {
    moves.NoirFightMoveEvent: plain_checks.move,
    moves.NoirFightDrawEvent: plain_checks.draw,
    moves.NoirFightReloadEvent: plain_checks.reload,
    moves.NoirFightSurveyEvent: plain_checks.survey,
    moves.NoirFightKnockOutEvent: deeds.finish,
    moves.NoirFightExecuteEvent: deeds.finish,
    moves.NoirFightWakeEvent: deeds.treat,
    moves.NoirFightStabilizeEvent: deeds.treat,
    moves.NoirFightDeedEvent: deeds.anything,
    moves.NoirFightComeToEvent: deeds.come_to,
}


class NoirReferee(NoirArena, Referee[NoirFight, Participant]):
    """Referees a whole fight: keeps the order, initiative, ammunition and timers, and says who may do what next.

    Open it with `combatants`, and go on by sending back `fight` with one of the decision's options. Each combatant has
    one action a round, and next is whoever has the highest initiative of those who have not acted. An attack waits for
    its target's defence, and is then rolled as by `/noir/attack`. The unconscious, the dying and the dead are down.
    """

    fight_type = NoirFight
    combatant_type = NoirCombatant
    moves = (*ATTACKS, *_PLANS, moves.NoirFightActAnywayEvent, *DEFENSES)
    interventions = (NoirFightJoinEvent, NoirFightEditEvent, NoirFightDamageEvent, NoirFightTransitionEvent)
    term_groups = ("noir.term",)
    bookkeeping = frozenset({"this_round"})
    effects_type = NoirEffects
    house_rules_type = NoirHouseRules
    players_fields = frozenset({"mode", "second_weapon", "target_weapon", "flee"})

    @classmethod
    def admit(cls, entry: NoirCombatant, house_rules: NoirHouseRules) -> Participant:
        return Participant(**resolved_fields(entry, house_rules, entry.id))

    @classmethod
    def written(cls, combatant: Participant) -> NoirCombatant:
        return NoirCombatant(**written_fields(combatant))

    def written_fight(self) -> Fight:
        waits = self.engagement
        attack = None if waits is None else NoirOpenAttack(waits.event, tuple(waits.defenses))
        return replace(super().written_fight(), attack=attack)

    def check(self) -> None:
        for position, each in enumerate(self.combatants):
            self.require_known(each.held_by, f"/combatants/{position}/held_by")
            if each.held_by == each.id:
                raise contradiction(f"/combatants/{position}/held_by", "Nobody is their own holder.")
            if each.initiative is not None:
                raise contradiction(
                    f"/combatants/{position}/initiative", "In a fight, the character has the initiative."
                )
            if each.id == self.fight.turn and not each.acted:
                raise contradiction(f"/combatants/{position}/acted", "acted is true from the start of one's turn.")
        if self.fight.attack is not None:
            self.engagement, self.fight.attack = attacks.restored(self, self.fight.attack), None

    @classmethod
    def check_event(cls, event: Event) -> None:
        if isinstance(event, NoirFightDamageEvent):
            game_master.check_damage(event)
        elif isinstance(event, NoirFightTransitionEvent):
            require_few_days(event.events)

    def enter(self, newcomers: Sequence[Participant], opening: bool) -> None:
        for each in newcomers:
            clocks.forget_fight(each)
        order.enter(self, newcomers)

    def after_edit(self, before: Participant, after: Participant, event: Edit) -> None:
        order.settle_initiative(
            after, after.initiative or after.character.initiative or before.character.initiative or 1
        )
        clocks.start_timers(before, after)
        if after.where != before.where and getattr(event, "cover", None) is None:
            after.cover = 0
        if after.weapons != before.weapons and after.last_weapon is not None:
            after.failures = 0

    def order(self) -> Iterable[Participant]:
        return sorted((each for each in self.combatants if not each.fled), key=order.rank, reverse=True)

    def up_next(self) -> Participant | None:
        waiting = [each for each in self.combatants if not (each.acted or each.fled or order.is_senseless(each))]
        return max(waiting, key=order.rank, default=None)

    def begin_turn(self, me: Participant) -> None:
        me.acted, me.surprised = True, False

    def is_idle(self, me: Participant) -> bool:
        """An action ends the turn by itself."""
        return True

    def may_act(self, me: Participant) -> bool:
        character = me.character
        if can_act(character):
            return True
        if order.is_senseless(me):
            return False
        if character.consciousness is DAZED:
            return not character.this_round.tried_to_come_to
        return character.life is DYING and not character.this_round.came_to

    def end_turn(self, me: Participant) -> None:
        pass

    def end_round(self) -> None:
        clocks.end_round(self)
        self.tidy()

    def tidy(self) -> None:
        if self.engagement is None:
            ground.end_lapsed_holds(self)

    def conclude(self) -> None:
        for each in self.combatants:
            clocks.forget_fight(each)
            each.surprised = False
            if each.is_dying():
                self.table.turn_to(each.id)
                self.table.say("noir.timers:dying", name=self.name(each), rounds=each.character.dying_rounds)

    def waiting(self) -> tuple[Participant, FightDecisionKind] | None:
        return None if self.engagement is None else (self.engagement.next_target, FightDecisionKind.REACTION)

    def plan(self, me: Participant, move: Move) -> Deed:
        if isinstance(move, DEFENSES):
            assert self.engagement is not None
            return partial(attacks.defend, self, self.engagement, move, self.engagement.chosen_guard(move))
        if isinstance(move, moves.NoirFightActAnywayEvent):
            return deeds.act_anyway(self, me, move)
        if not isinstance(move, moves.NoirFightComeToEvent):
            require_able(me)
        if isinstance(move, ATTACKS):
            return partial(attacks.announce, self, attacks.engage(self, me, move))
        return partial(self._act, me, move, _PLANS[type(move)](self, me, move))

    def _act(self, me: Participant, move: Move, deed: Deed) -> None:
        self.spend_action(
            me, move.weapon if isinstance(move, moves.NoirFightDrawEvent | moves.NoirFightReloadEvent) else None
        )
        deed()

    def plan_intervention(self, event: Intervention) -> Deed:
        if isinstance(event, NoirFightDamageEvent):
            return game_master.damage(self, event)
        assert isinstance(event, NoirFightTransitionEvent)
        return game_master.pass_through(self, event)

    def candidates(self, me: Participant, kind: FightDecisionKind) -> Iterable[Move]:
        return options.actions(self, me) if kind is FightDecisionKind.TURN else options.defenses(me)

    def preferences(self, me: Participant, kind: FightDecisionKind) -> Iterator[Move]:
        return tactics.actions(self, me) if kind is FightDecisionKind.TURN else tactics.defenses(me)

    def label(self, me: Participant, move: Move) -> Said:
        return self._opposed_label(me, move, with_chance=True) or labels.of_action(self, me, move)

    def discreet_label(self, me: Participant, move: Move) -> Said | None:
        return self._opposed_label(me, move, with_chance=False)

    def _opposed_label(self, me: Participant, move: Move, with_chance: bool) -> Said | None:
        if isinstance(move, ATTACKS):
            return labels.of_attack(self, attacks.engage(self, me, move), with_chance)
        if isinstance(move, DEFENSES):
            assert self.engagement is not None
            return labels.of_defense(self, self.engagement, move, with_chance)
        return None

    def as_it_looks(self, enemy: Participant, me: Participant) -> Participant:
        return as_it_looks(enemy, me)

    def ranks_without(self, combatant: Participant, hidden: Sequence[Participant]) -> dict[str, int]:
        return {"lot": order.lot_without(combatant, hidden)}

    def effects_of(self, combatant: Participant) -> NoirEffects:
        return effects_of(combatant.character)
