"""Mutant's answers to what the shared fight asks of a game."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from regelverk.brp.characters.create import create
from regelverk.brp.combat.exchange import Exchange
from regelverk.brp.fight import (
    actions,
    caution,
    clocks,
    exchange,
    fighter,
    game_master,
    movement,
    options,
    order,
    recovering,
    tactics,
    weapons,
)
from regelverk.brp.fight.arena import BrpArena
from regelverk.brp.fight.attacking import attack_of_action, check_attack, plan_attack
from regelverk.brp.fight.fighter import Fighter
from regelverk.brp.fight.lapses import end_with_the_fight, lapse_all, untie
from regelverk.brp.fight.looks import as_it_looks
from regelverk.brp.fight.power_use import activation_of_action, check_power, plan_power, use_of_action
from regelverk.brp.fight.report import BrpFightReport
from regelverk.brp.fight.skill_rolls import plan_skill
from regelverk.brp.fight.state import BrpEntrant, BrpFight, BrpFighter, BrpUnderWay
from regelverk.brp.fight.turn import has_more
from regelverk.brp.fight.weapons import with_weapon_states_of
from regelverk.brp.house_rules import BrpHouseRules
from regelverk.brp.powers.requirements import require_usable
from regelverk.brp.sheet.effects import BrpEffects, effects_of
from regelverk.brp.sheet.homebrew import house_of
from regelverk.brp.sheet.resolving import resolved
from regelverk.core.fields import at_most_one, exactly_one
from regelverk.core.refusal import Place, Refusal
from regelverk.core.voice import Said
from regelverk.fight.arena import Deed, contradiction
from regelverk.fight.events import Edit, Event, Intervention, Move, ids_in
from regelverk.fight.referee import Referee
from regelverk.fight.replies import FightDecisionKind

_NEW_SHEET_BYTES = 2_048

_PLANS: dict[type[Move], Callable[[BrpArena, Fighter, Any], Deed]] = {
    actions.BrpAttackAction: plan_attack,
    actions.BrpPowerAction: plan_power,
    actions.BrpSkillAction: plan_skill,
    actions.BrpHealAction: recovering.plan_help,
    actions.BrpTreatAction: recovering.plan_help,
    actions.BrpGetUpAction: recovering.plan_get_up,
    actions.BrpShedAcidAction: recovering.plan_shed_acid,
    actions.BrpRemedyAction: recovering.plan_remedy,
    actions.BrpBreakFreeAction: movement.plan_break_free,
    actions.BrpFleeAction: movement.plan_flee,
    actions.BrpMoveAction: movement.plan_move,
    actions.BrpAimAction: movement.plan_aim,
    actions.BrpReloadAction: weapons.plan_reload,
    actions.BrpTakeCoverAction: movement.plan_take_cover,
    actions.BrpStandUpAction: movement.plan_stand_up,
    actions.BrpPickUpAction: weapons.plan_pick_up,
    actions.BrpParryReaction: exchange.plan_reaction,
    actions.BrpNoReaction: exchange.plan_reaction,
    actions.BrpChoice: exchange.plan_choice,
}
_TURN, _REACTION, _CHOICE = FightDecisionKind.TURN, FightDecisionKind.REACTION, FightDecisionKind.CHOICE
_OPTIONS = {_TURN: options.for_turn, _REACTION: options.for_reaction, _CHOICE: options.for_choice}
_TACTICS = {_TURN: tactics.in_turn, _REACTION: tactics.in_reaction, _CHOICE: tactics.in_choice}


class BrpReferee(BrpArena, Referee[BrpFight, Fighter]):
    """Referees a whole fight (strid), and says who decides next and what they may do.

    Send `combatants` to open one. To go on, send back the reply's `fight` with one of its decision's options. A turn is
    an action and a manoeuvre, or two manoeuvres. Parries, stunts, ammunition and all that ticks are kept track of.
    """

    fight_type = BrpFight
    combatant_type = BrpEntrant
    moves = tuple(_PLANS)
    interventions = (
        game_master.BrpFightJoinEvent,
        game_master.BrpFightEditEvent,
        game_master.BrpFightDamageEvent,
        game_master.BrpFightTransitionEvent,
    )
    term_groups = ("brp.term", "brp.condition", "brp.ongoing", "brp.injury")
    bookkeeping = frozenset({"weapon_states", "wields", "timed_by", "unfelt", "loses_turn"})
    report_type = BrpFightReport
    effects_type = BrpEffects
    players_fields = actions.PLAYERS_FIELDS
    house_rules_type = BrpHouseRules

    @classmethod
    def checked_house_rules(cls, sent: BrpHouseRules) -> BrpHouseRules:
        return house_of(sent)

    @classmethod
    def admit(cls, entry: BrpFighter, house_rules: BrpHouseRules) -> Fighter:
        return fighter.admitted(entry, house_rules)

    @classmethod
    def written(cls, combatant: Fighter) -> BrpFighter:
        return fighter.written(combatant)

    @classmethod
    def size_of(cls, combatant: Fighter) -> int:
        return super().size_of(combatant) + (0 if combatant.is_made else _NEW_SHEET_BYTES)

    def check(self) -> None:
        self.require_known(self.fight.attacked, "/attacked")
        for position, each in enumerate(self.combatants):
            self.require_known(each.held_by, f"/combatants/{position}/held_by")
            for effect in each.character.ongoing:
                self.require_known(effect.causer, f"/combatants/{position}/timed_by")
            if not each.timing_known:
                clocks.infer_timing(self, each)
        if self.fight.under_way is None:
            return self.tidy()
        if self.fight.turn is None:
            raise contradiction("/turn", "An action is under way, but it is nobody's turn.")
        try:
            return self._resume(self.by_id[self.fight.turn], self.fight.under_way)
        except Refusal as refusal:
            raise contradiction("/under_way", "This action cannot be under way.", refusal) from None

    def _resume(self, me: Fighter, under_way: BrpUnderWay) -> None:
        action = under_way.action
        self.check_event(action)
        if isinstance(action, actions.BrpAttackAction):
            waiting = attack_of_action(self, me, action, under_way.aimed)
        else:
            power, use = use_of_action(me, action)
            if under_way.check is None:
                require_usable(me.character, power, use)
            waiting = activation_of_action(self, me, action, power, use, under_way.aimed)
        exchange.resume(self, under_way, waiting)

    @classmethod
    def check_event(cls, event: Event) -> None:
        match event:
            case actions.BrpAttackAction():
                check_attack(event)
            case actions.BrpPowerAction():
                check_power(event)
            case actions.BrpSkillAction():
                exactly_one(event, "skill", "talent")
            case actions.BrpMoveAction():
                at_most_one(event, "to", "toward", "away_from")
            case game_master.BrpFightDamageEvent():
                game_master.check_damage(event)
            case game_master.BrpFightTransitionEvent():
                game_master.check_transition(event)

    def enter(self, newcomers: Sequence[Fighter], opening: bool) -> None:
        for each in newcomers:
            if each.create:
                self.table.actor = each.id
                made = create(each.create, self.table).character
                assert made is not None
                each.character, each.create = resolved(made, self.fight.house_rules), None
                self.roster_changed()
            untie(each)
            each.character = replace(each.character, times_used={})
        order.enter(self, newcomers, opening)
        self.tidy()

    def after_edit(self, before: Fighter, after: Fighter, event: Edit) -> None:
        assert isinstance(event, game_master.BrpFightEditEvent)
        if event.character:
            timed = clocks.with_timing_of(before.character, after.character, self.is_about_to_act(before))
            self.give(after, with_weapon_states_of(before.character, timed))
        if after.where != before.where and event.cover is None:
            after.cover = 0

    def order(self) -> Iterable[Fighter]:
        return [each for each in self.by_turn if not each.fled]

    def up_next(self) -> Fighter | None:
        return order.up_next(self)

    def begin_turn(self, me: Fighter) -> None:
        order.begin_turn(self, me)

    def may_act(self, me: Fighter) -> bool:
        return has_more(self, me)

    def is_idle(self, me: Fighter) -> bool:
        return not (me.action_spent or self.fight.manoeuvre_spent)

    def end_turn(self, me: Fighter) -> None:
        fight = self.fight
        fight.manoeuvre_spent = fight.aimed = fight.has_shot = False
        fight.attacked = None

    def end_round(self) -> None:
        order.end_round(self)

    def tidy(self) -> None:
        if self.begun_in_turn:
            clocks.catch_up(self)
        for each in self.combatants:
            if each.fled:
                clocks.count_the_last_turn(self, each)
        lapse_all(self)

    def conclude(self) -> None:
        self.end_turn(self.combatants[0])
        for each in self.combatants:
            clocks.count_the_last_turn(self, each)
            end_with_the_fight(self, each)

    def waiting(self) -> tuple[Fighter, FightDecisionKind] | None:
        under_way = self.fight.under_way
        if under_way is None:
            return None
        return (self.by_id[under_way.decider or ""], _CHOICE if under_way.check else _REACTION)

    def plan(self, me: Fighter, move: Move) -> Deed:
        try:
            return _PLANS[type(move)](self, me, move)
        except Refusal as refusal:
            refusal.point_at(_in_event(move, me, refusal))
            raise

    def plan_intervention(self, event: Intervention) -> Deed:
        if isinstance(event, game_master.BrpFightDamageEvent):
            return game_master.plan_damage(self, event)
        assert isinstance(event, game_master.BrpFightTransitionEvent)
        return game_master.plan_transition(self, event)

    def candidates(self, me: Fighter, kind: FightDecisionKind) -> Iterable[Move]:
        return _OPTIONS[kind](self, me)

    def preferences(self, me: Fighter, kind: FightDecisionKind) -> Iterable[Move]:
        return _TACTICS[kind](self, me)

    def wants_to_parry(self, me: Fighter, exchange: Exchange) -> bool:
        return caution.wants_to_parry(self, me, exchange)

    def label(self, me: Fighter, move: Move) -> Said:
        return options.label_of(self, me, move)

    def discreet_label(self, me: Fighter, move: Move) -> Said | None:
        return options.discreet_label_of(self, me, move)

    def as_it_looks(self, enemy: Fighter, me: Fighter) -> Fighter:
        return as_it_looks(self, enemy, me)

    def ranks_without(self, combatant: Fighter, hidden: Sequence[Fighter]) -> dict[str, int]:
        return {"place": combatant.place - sum(each.place < combatant.place for each in hidden)}

    def effects_of(self, combatant: Fighter) -> BrpEffects:
        return effects_of(combatant.character)


def _in_event(move: Move, me: Fighter, refusal: Refusal) -> str | None:
    """An event holds no sheets, so a refusal that is about someone points at the field that names them."""
    match refusal.place:
        case None:
            field: object = (refusal.pointer or "/").split("/")[1]
        case Place(who, ("distance",), False) if isinstance(move, actions.BrpAttackAction) and who == move.target:
            field = "distance"
        case Place(who, _, _) if who not in ("", me.id):
            named = (pointer.split("/")[1] for pointer, id in ids_in(move) if id == who)
            field = next(named, "other_targets" if isinstance(move, actions.BrpAttackAction) else "targets")
        case Place(_, ("weapons", *_), True):
            field = "weapon"
        case Place(_, ("parry", field, *_) | (field, *_), False):
            pass
        case _:
            field = None
    return f"/{field}" if field in move.__struct_fields__ else None
