"""How a fight goes from one decision to the next."""

from typing import Any, Generic

from regelverk.core import limits
from regelverk.core.refusal import NotAllowed, Refusal
from regelverk.fight import game_master, places
from regelverk.fight.arena import C, Deed
from regelverk.fight.events import (
    Action,
    Event,
    FightDefaultEvent,
    FightEndTurnEvent,
    Intervention,
    Move,
    ids_in,
    type_of,
)
from regelverk.fight.referee import Referee
from regelverk.fight.replies import FightDecisionKind
from regelverk.fight.state import FightControl, FightTargeting
from regelverk.fight.targeting import draw_target
from regelverk.geometry.ground import Ration

TURN, AUTO, RANDOM = FightDecisionKind.TURN, FightControl.AUTO, FightTargeting.RANDOM


class Flow(Generic[C]):
    """Between any two calls the fight is over, or `decider` has a decision of this `kind` to make."""

    decider: C

    def __init__(self, referee: Referee[Any, C], views: int = 0) -> None:
        self.referee = referee
        self.fight = referee.fight
        self.table = referee.table
        self.kind = TURN
        self.turns = 0
        """How many turns this request has begun."""
        self._most_work = min(limits.FIGHT_WORK, limits.FIGHT_WORK_IN_ALL_VIEWS // max(views, 1))

    def open(self) -> None:
        self.referee.enter(self.referee.combatants, opening=True)
        self.table.actor = None
        self.table.say("fight.round", round=1)
        self.advance()

    @property
    def over(self) -> bool:
        return self.fight.ending is not None

    @property
    def automatic(self) -> bool:
        control = self.decider.control
        return control is AUTO or (control is FightControl.TURNS and self.kind is not TURN)

    @property
    def spent(self) -> bool:
        """Whether this request has done as much as one may."""
        searched = self.referee.ground.work // limits.WAY_WORK_FOR_A_DIE
        return self.table.thrown + self.table.events + searched >= self._most_work

    def plan(self, event: Event, actor: str | None, by_a_player: bool) -> tuple[Event, Deed]:
        """Judge an event of `actor`'s. It comes back with `default` replaced by what that stands for to its sender."""
        if self.over:
            raise NotAllowed("fight.over:nothing_more")
        if isinstance(event, Intervention):
            if self.kind is not TURN:
                raise NotAllowed("fight.game_master:waits", **self._awaited())
            return event, game_master.plan(self.referee, event)
        if actor != self.decider.id:
            raise NotAllowed("fight.decision:not_yours", "/actor", **self._awaited())
        if isinstance(event, FightDefaultEvent):
            return self.default(self.referee.seen_by(self.decider) if by_a_player and not self.automatic else None)
        return event, self.judge(event)

    def judge(self, move: Move) -> Deed:
        if isinstance(move, Action | FightEndTurnEvent) != (self.kind is TURN):
            raise NotAllowed("fight.decision:other_kind", "/type", **self._awaited())
        if isinstance(move, FightEndTurnEvent):
            return self._end_turn
        return self._plan_in_the_open(self.decider, move)

    def _plan_in_the_open(self, me: C, move: Move) -> Deed:
        if self.referee.anyone_hides:
            for pointer, id in ids_in(move):
                if named := self.referee.by_id.get(id):
                    places.require_unhidden(self.referee, me, named, pointer)
        return self.referee.plan(me, move)

    def default(self, seen: Referee[Any, C] | None = None) -> tuple[Move, Deed]:
        """What tactics pick. They know every sheet, unless they are given the fight as the decider has `seen` it."""
        me, referee = self.decider, self.referee
        with Ration(referee.ground):
            for move in (seen or referee).preferences(me, self.kind):
                try:
                    return move, self._plan_in_the_open(me, move)
                except Refusal:
                    continue
        assert self.kind is TURN
        return FightEndTurnEvent(actor=me.id), self._end_turn

    def take(self, event: Event, deed: Deed) -> None:
        self.table.events += 1
        if self.table.listens:
            self._report(event)
        if type(event) is FightEndTurnEvent:
            self._tell_if_idle(self.decider)
            deed()
            return self._find_turn()
        if isinstance(event, Action):
            self._declare(event)
        deed()
        self.table.throwers = {}
        self.referee.tidy()
        return self.advance()

    def react(self) -> None:
        """Take the reactions and choices that are not the caller's."""
        while self.kind is not TURN and self.automatic:
            self.take(*self.default())

    def play_turn(self) -> None:
        """Take the defaults until this turn is over, or a decision is the caller's."""
        turn = self.turns
        while self.turns == turn and self.fight.ending is None and self.automatic:
            move, deed = self.default()
            self.take(move, deed)

    def play_on(self) -> None:
        while self.fight.ending is None and self.automatic and not self.spent:
            self.play_turn()

    def advance(self) -> None:
        """Let all happen that needs no decision."""
        referee = self.referee
        waiting = referee.waiting()
        if referee.open_report is not None:
            referee.open_report.settled = waiting is None
        if waiting is None:
            self.kind, self.fight.action, referee.open_report = TURN, None, None
            self._find_turn()
        else:
            self.decider, self.kind = waiting

    def _report(self, event: Event) -> None:
        referee, me = self.referee, self.decider if isinstance(event, Move) else None
        self.table.actor = None if me is None else me.id
        waited = referee.open_report
        referee.report(type_of(event), me, getattr(event, "target", None))
        if self.kind is not TURN:
            referee.open_report = waited

    def _declare(self, action: Action) -> None:
        self.fight.action, self.fight.ends_turn = type_of(action), action.then_end
        foe = self.referee.by_id.get(getattr(action, "target", None) or getattr(action, "toward", None) or "")
        if foe is not None and foe.side != self.decider.side:
            self.decider.target = foe.id

    def _find_turn(self) -> None:
        """Go on to the next turn that has something left in it, which may be the present one."""
        referee, fight = self.referee, self.fight
        while fight.ending is None and not self._decided():
            if fight.turn is not None:
                me = self.decider = referee.by_id[fight.turn]
                if not fight.ends_turn and not me.fled and referee.may_act(me):
                    return
                self._end_turn()
            self._next_turn()

    def _next_turn(self) -> None:
        referee, fight, table = self.referee, self.fight, self.table
        me = referee.up_next()
        if me is None:
            table.actor = None
            referee.end_round()
            table.actor = None
            if fight.round < fight.max_rounds:
                fight.round += 1
                table.say("fight.round", round=fight.round)
            elif not self._decided():
                table.say("fight.max_rounds", rounds=fight.max_rounds)
                game_master.conclude(referee, None)
            return
        self.turns += 1
        fight.turn = table.actor = me.id
        standing = table.listens and not me.is_down()
        if standing:
            table.say("fight.turn", name=referee.name(me))
        referee.begin_turn(me)
        # The turns of the downed pass in silence, unless the caller has something to decide in them.
        if table.listens and not standing and me.control is not AUTO and referee.may_act(me):
            table.actor = me.id
            table.say("fight.turn", name=referee.name(me))
        if me.tactics.target is RANDOM and not me.is_down():
            table.actor = me.id
            draw_target(referee, me)

    def _tell_if_idle(self, me: C) -> None:
        if self.table.listens and self.referee.is_idle(me) and not (me.is_down() and me.control is AUTO):
            self.table.say("fight.end_turn:idle", name=self.referee.name(me))

    def _decided(self) -> bool:
        """End the fight if at most one side can go on."""
        left = None
        for each in self.referee.combatants:
            if each.side != left and not each.fled and each.can_go_on():
                if left is not None:
                    return False
                left = each.side
        game_master.conclude(self.referee, left)
        return True

    def _end_turn(self) -> None:
        self.table.actor, self.referee.open_report = self.decider.id, None
        self.referee.end_turn(self.decider)
        self.fight.turn, self.fight.ends_turn = None, False

    def _awaited(self) -> dict[str, str]:
        return {"name": self.referee.name(self.decider), "kind": self.kind}
