"""Dark Space's answers to what the shared fight asks of a game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import asdict

from regelverk.core.voice import Said
from regelverk.darkspace.characters import state as characters
from regelverk.darkspace.fight import actions, attack, game_master, movement, options, phases, recovery, tactics
from regelverk.darkspace.fight.arena import DarkSpaceArena
from regelverk.darkspace.fight.interventions import (
    DarkSpaceFightDamageEvent,
    DarkSpaceFightEditEvent,
    DarkSpaceFightJoinEvent,
    DarkSpaceFightTransitionEvent,
)
from regelverk.darkspace.fight.looks import as_it_looks
from regelverk.darkspace.fight.participant import Participant
from regelverk.darkspace.fight.reports import DarkSpaceCombatantEffects
from regelverk.darkspace.fight.state import DarkSpaceCombatant, DarkSpaceFight
from regelverk.darkspace.house_rules import DarkSpaceHouseRules
from regelverk.darkspace.machines import state as machines
from regelverk.darkspace.machines.events import require_restart_difficulty
from regelverk.darkspace.outcomes import check_all, one_of
from regelverk.fight.arena import Deed
from regelverk.fight.events import Edit, Event, Intervention, Move
from regelverk.fight.referee import Referee
from regelverk.fight.replies import FightDecisionKind

_PLANS: dict[type[Move], Callable[[DarkSpaceArena, Participant, Any], Deed]] = {
    actions.DarkSpaceAttackAction: attack.plan,
    actions.DarkSpaceRallyAction: recovery.plan_rally,
    actions.DarkSpaceFirstAidAction: recovery.plan_first_aid,
    actions.DarkSpaceRestartAction: recovery.plan_restart,
    actions.DarkSpaceRepairAction: recovery.plan_repair,
    actions.DarkSpaceOverloadAction: recovery.plan_overload,
    actions.DarkSpaceMoveAction: movement.plan_move,
    actions.DarkSpaceFleeAction: movement.plan_flight,
    actions.DarkSpaceWaitAction: movement.plan_wait,
}


class DarkSpaceReferee(DarkSpaceArena, Referee[DarkSpaceFight, Participant]):
    """Referees a whole fight (Kampf) of characters and machines, and says who decides next and what they may do.

    Send `combatants` to open one. To go on, send back the reply's `fight` with one of its decision's options. The order
    is the track of action units, and a turn is an action phase (Handlungsphase). The handbook's chapter on combat was
    not available, so you bring each combatant's pools and weapons, and the costs of actions are rulings.
    """

    fight_type = DarkSpaceFight
    combatant_type = DarkSpaceCombatant
    moves = tuple(_PLANS)
    interventions = (
        DarkSpaceFightJoinEvent,
        DarkSpaceFightEditEvent,
        DarkSpaceFightDamageEvent,
        DarkSpaceFightTransitionEvent,
    )
    term_groups = ("darkspace.condition", "darkspace.term")
    bookkeeping = frozenset({"failed_to_rise"})
    effects_type = DarkSpaceCombatantEffects
    house_rules_type = DarkSpaceHouseRules
    players_fields = frozenset({"aimed_at", "metres", "action_units"})

    @classmethod
    def admit(cls, entry: DarkSpaceCombatant, house_rules: DarkSpaceHouseRules) -> Participant:
        me = Participant(**asdict(entry))
        if entry.machine is not None:
            me.machine = machines.as_sent(entry.machine)
        if entry.character is not None or entry.machine is None:
            me.character = characters.resolved(entry.character, house_rules)
        return me

    @classmethod
    def written(cls, combatant: Participant) -> DarkSpaceCombatant:
        entry = DarkSpaceCombatant(**asdict(combatant))
        entry.character = combatant.character and characters.written(combatant.character)
        return entry

    def check(self) -> None:
        phases.check_track(self)
        for each in self.combatants:
            each.failed_to_rise = each.failed_to_rise and each.is_down()
        self.tidy()

    @classmethod
    def check_event(cls, event: Event) -> None:
        if isinstance(event, actions.TestedAction) and event.test is not None:
            if event.outcome is not None:
                raise one_of("test", "outcome", both=True)
            if isinstance(event, actions.DarkSpaceRestartAction):
                require_restart_difficulty(event.test.difficulty)
        elif isinstance(event, actions.DarkSpaceMoveAction):
            movement.check(event)
        elif isinstance(event, DarkSpaceFightTransitionEvent):
            check_all(event.events, "/events")

    def enter(self, newcomers: Sequence[Participant], opening: bool) -> None:
        for each in newcomers:
            each.field, each.failed_to_rise = None, False
        if opening:
            phases.open_track(self)

    def order(self) -> Iterable[Participant]:
        return phases.order(self)

    def up_next(self) -> Participant | None:
        return phases.rearmost_in_this_round(self)

    def begin_turn(self, me: Participant) -> None:
        """The last phase's end has said where the marker stands."""

    def is_idle(self, me: Participant) -> bool:
        return not self.fight.spent

    def may_act(self, me: Participant) -> bool:
        return me.field is not None and self.units_left > 0

    def end_turn(self, me: Participant) -> None:
        phases.end_phase(self, me)

    def end_round(self) -> None:
        """Rounds only count the track's fields, and nothing happens between them."""

    def tidy(self) -> None:
        if self.fight.ending is None:
            phases.keep_markers(self)

    def after_edit(self, before: Participant, after: Participant, event: Edit) -> None:
        after.failed_to_rise = after.failed_to_rise and after.is_down()

    def conclude(self) -> None:
        self.fight.spent, self.fight.done = 0, ()
        recovery.end_combat(self)
        for each in self.combatants:
            each.failed_to_rise = False

    def waiting(self) -> None:
        """A protection test leaves nothing to decide, so every decision is a turn."""

    def plan(self, me: Participant, move: Move) -> Deed:
        return _PLANS[type(move)](self, me, move)

    def plan_intervention(self, event: Intervention) -> Deed:
        if isinstance(event, DarkSpaceFightDamageEvent):
            return game_master.plan_damage(self, event)
        assert isinstance(event, DarkSpaceFightTransitionEvent)
        return game_master.plan_transition(self, event)

    def candidates(self, me: Participant, kind: FightDecisionKind) -> Iterable[Move]:
        return options.candidates(self, me)

    def preferences(self, me: Participant, kind: FightDecisionKind) -> Iterator[Move]:
        return tactics.preferences(self, me)

    def label(self, me: Participant, move: Move) -> Said:
        return options.label(self, me, move)

    def as_it_looks(self, enemy: Participant, me: Participant) -> Participant:
        return as_it_looks(enemy, me)

    def effects_of(self, combatant: Participant) -> DarkSpaceCombatantEffects:
        character, machine = combatant.character, combatant.machine
        return DarkSpaceCombatantEffects(
            None if character is None else character.effects,
            None if machine is None else machines.effects_of(machine),
        )
