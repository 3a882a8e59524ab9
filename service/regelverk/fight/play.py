"""One request to a fight: open or restore it, apply the events, play on, and say what comes next."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

from msgspec import Meta

from regelverk.core import limits
from regelverk.core.house_rules import require_same
from regelverk.core.model import Count, Index, Name, Notes, Request
from regelverk.core.refusal import Conflict, NotAllowed, Refusal, within
from regelverk.fight import game_master, map_event, permission, roster, size
from regelverk.fight.arena import C, contradiction
from regelverk.fight.decision import decisions, move_at, offers
from regelverk.fight.events import Edit, Event, FightMapEvent, Join, Move, ids_in, type_of
from regelverk.fight.flow import TURN, Flow
from regelverk.fight.referee import Referee
from regelverk.fight.replies import Effects, Result, Standing
from regelverk.fight.state import Fight, Ids, Round
from regelverk.fight.table import FightTable
from regelverk.fight.views import keep_hidden, view_of
from regelverk.geometry.maps import FightMapSource, map_from, require_usable

Rules = type[Referee[Any, C]]


class FightRequest(Request, frozen=True, kw_only=True):
    combatants: list[Any] | None = None
    """Opens a fight."""
    max_rounds: Round | None = None
    """With `combatants` only: the fight is a draw after this round. Left out, it is 100."""
    map: FightMapSource | None = None
    """With `combatants` only, who then have `at`: the walls. The event `map` changes them."""
    fight: Fight | None = None
    """Goes on with a fight, as a reply gave it."""
    fight_index: Index | None = None
    """In a session, instead of `fight`: the index of the entry that gave it."""
    resume: bool = False
    """In a session: take any valid `fight` as a new opening, for an undo or a later evening."""
    events: Annotated[Sequence[Any], Meta(max_length=limits.EVENTS)] = ()
    """What is done, in order. A forbidden first event refuses the request, and a later one is passed over."""
    option: Count | None = None
    """With `fight` only, instead of `events`: the position of one of the decision's options."""
    play_on: bool | None = None
    """Whether automatic turns are taken after the events. Left out, they are, unless every die is entered."""
    views: Ids | None = None
    """Combatants for whom the result is to have a view: what their players may see."""
    acting_for: Ids | None = None
    """Combatants whose player sends the events. All that is not that player's to decide is refused as `forbidden`."""
    name: Name | None = None
    """What you call the encounter. No rule reads it."""
    house_rules: Any = None
    notes: Notes = None
    """Your own text about the encounter. No rule reads it."""


def play(rules: Rules[C], request: FightRequest, table: FightTable) -> Result:
    _require_one_start(request)
    if request.fight is None:
        assert request.combatants is not None
        referee = rules(opening(rules, request, request.combatants), table)
    else:
        if (house_rules := request.house_rules) is not None:
            require_same(request.fight.house_rules, rules.checked_house_rules(house_rules), "fight")
        with within("/fight"):
            referee = restored(rules, request.fight, table)
    flow = Flow(referee, len(request.views or ()))
    if request.acting_for is not None:
        permission.require_own_events(referee, request.acting_for, request.events, opens=request.fight is None)
    _check_events(referee, request)
    if request.fight is not None:
        flow.advance()
    if request.acting_for is not None:
        _check_decision(flow, request, request.acting_for)
    if request.fight is None:
        flow.open()

    by_a_player = request.acting_for is not None
    events = request.events if request.option is None else [move_at(flow, request.option, by_a_player)]
    _apply(flow, events, by_a_player)
    if request.fight is not None and not events:
        flow.play_turn()
    if not table.all_entered if request.play_on is None else request.play_on:
        flow.play_on()
    flow.fight.index = table.index
    fight = flow.referee.written_fight()
    size.require_sendable(fight, request.fight)
    effects, (decision, players) = _effects(referee), decisions(flow)
    if request.views is None:
        return Result(fight, referee.reports, effects, decision)
    # Someone whose `join` was passed over has no view.
    views = [view_of(referee, referee.by_id[id], effects, players) for id in request.views if id in referee.by_id]
    return Result(fight, referee.reports, effects, decision, views)


def opening(rules: Rules[C], request: Any, entries: Sequence[C]) -> Any:
    """The fight of a request that opens or simulates one, before it has begun."""
    fight = rules.fight_type(combatants=[], max_rounds=request.max_rounds or limits.USUAL_ROUNDS)
    if (house_rules := request.house_rules) is not None:
        fight.house_rules = rules.checked_house_rules(house_rules)
    joining = ((f"/combatants/{position}", each) for position, each in enumerate(entries))
    fight.combatants = roster.admit(rules, fight.house_rules, joining)
    if request.map is not None:
        with within("/map"):
            roster.require_places_for_a_map(fight.combatants[0], "")
            fight.map = map_from(request.map)
            size.require_room(size.size_of(rules, fight.combatants, fight.map))
    return fight


def _require_one_start(request: FightRequest) -> None:
    if request.fight_index is not None:
        raise Conflict("fight.request:fight_index", "/fight_index")
    if (request.fight is None) == (request.combatants is None):
        raise Conflict("fight.request:one_start", "/combatants")
    if request.fight is not None and request.max_rounds is not None:
        raise Conflict("core.fields:needless", "/max_rounds", field="max_rounds", why="once the fight has opened")
    if request.fight is not None and request.map is not None:
        raise Conflict(
            "core.fields:needless", "/map", field="map", why="to an open fight, whose map the event map changes"
        )
    if request.option is not None and (request.fight is None or request.events):
        raise Conflict("fight.request:option", "/option")


def restored(rules: Rules[C], sent: Fight, table: FightTable) -> Referee[Any, C]:
    fight = roster.restore(rules, sent)
    if fight.map is not None:
        roster.require_places_for_a_map(fight.combatants[0], "/map")
        with within("/map/walls"):
            require_usable(fight.map.walls)
    referee = rules(fight, table)
    if sent.round > sent.max_rounds:
        raise contradiction("/round", "round is past max_rounds.")
    referee.require_known(sent.turn, "/turn")
    for position, id in enumerate(sent.ending.down if sent.ending else ()):
        referee.require_known(id, f"/ending/down/{position}")
    referee.check()
    if referee.waiting() and (sent.turn is None or sent.action is None or sent.ending is not None):
        raise contradiction("/turn", "An action waits for a reaction or a choice, but no turn has it under way.")
    return referee


def _check_decision(flow: Flow[C], request: FightRequest, acting_for: Sequence[str]) -> None:
    waits = request.fight is not None and not flow.over
    if waits and (request.events or request.option is not None):
        permission.require_own_decision(acting_for, flow.decider.id, "/events/0" if request.events else "/option")
    options = cache(lambda: offers(flow)[0].moves if waits else [])
    permission.require_nothing_judged(request.events, flow.referee.players_fields, options)


def _check_events(referee: Referee[Any, C], request: FightRequest) -> None:
    everyone, map = list(referee.combatants), referee.fight.map
    for position, event in enumerate(request.events):
        with within(f"/events/{position}"):
            for pointer, id in ids_in(event):
                roster.require_among(id, (each.id for each in everyone), "combatant", pointer)
            referee.check_event(event)
            if isinstance(event, Join):
                everyone += roster.admit(
                    type(referee), referee.fight.house_rules, [("/combatant", event.combatant)], everyone
                )
            elif isinstance(event, Edit) and event.target in referee.by_id and referee.by_id[event.target].is_made:
                game_master.edited(referee, event)
            elif isinstance(event, FightMapEvent):
                map = map_event.changed(referee, map, event)
    for field, ids in (("/rng/dice_for", referee.table.dice_for), ("/views", request.views)):
        for position, id in enumerate(ids or ()):
            roster.require_among(id, (each.id for each in everyone), "combatant", f"{field}/{position}")


def _apply(flow: Flow[C], events: Sequence[Event], by_a_player: bool) -> None:
    referee, table = flow.referee, flow.table
    first = None if flow.over else flow.decider.id
    interrupted = False
    for position, event in enumerate(events):
        actor = (event.actor or first) if isinstance(event, Move) else None
        try:
            if flow.spent:
                raise NotAllowed("fight.work:spent")
            planned = flow.plan(event, actor, by_a_player)
        except Refusal as refusal:
            # An opening may have rolled before its first event, and a refusal never undoes a roll.
            if position == 0 and not table.drew:
                refusal.pointer = f"/events/0{refusal.pointer or ''}"
                if by_a_player and actor is not None:
                    keep_hidden(referee, referee.by_id[actor], refusal)
                raise
            rule = refusal.rule or "fight.impossible"
            table.actor = actor
            table.say("core.skipped", number=position + 1)
            if isinstance(refusal, NotAllowed):
                table.actor = None  # The reason may tell of anyone's sheet, so no view hears it.
                table.say(refusal.key, **refusal.values)
            referee.reports.append(
                referee.report_type(type=type_of(event), actor=actor, round=flow.fight.round, skipped=rule)
            )
            continue
        turn = flow.turns if flow.kind is not TURN else None
        flow.take(*planned)
        flow.react()
        interrupted = turn == flow.turns
    if interrupted:
        flow.play_turn()


def _effects(referee: Referee[Any, C]) -> Effects:
    everyone, ending = referee.combatants, referee.fight.ending
    return Effects(
        over=ending is not None,
        winner=ending and ending.winner,
        order=tuple(each.id for each in referee.order()),
        down=ending.down if ending else tuple(each.id for each in everyone if each.is_down()),
        dying=tuple(each.id for each in everyone if each.is_dying()),
        dead=tuple(each.id for each in everyone if each.is_dead()),
        fled=tuple(each.id for each in everyone if each.fled),
        combatants=[Standing(each.id, referee.name(each), referee.effects_of(each)) for each in everyone],
    )
