"""The options of a decision.

They are drawn up from what the decider can see. Only the default is picked with every sheet known, and if that gives
a move that is not listed, it comes last, so that a view can leave it out and a position still means the same move.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from regelverk.core.refusal import Conflict, NotAllowed, Refusal
from regelverk.core.voice import said
from regelverk.fight.arena import C
from regelverk.fight.events import FightEndTurnEvent, Move
from regelverk.fight.flow import TURN, Flow
from regelverk.fight.referee import Referee
from regelverk.fight.replies import Decision, Option
from regelverk.geometry.ground import Ration


class Offer(NamedTuple):
    moves: list[Move]
    default: int


def offers(flow: Flow[C]) -> tuple[Offer, Offer]:
    """For whoever holds the fight, and for the decider's player. What is played automatically has only one default."""
    seen = flow.referee.seen_by(flow.decider)
    return _with_defaults(flow, seen, list(_legal(flow, seen)))


def _with_defaults(flow: Flow[C], seen: Referee[Any, C], listed: list[Move]) -> tuple[Offer, Offer]:
    default, _ = flow.default()
    guess = default if flow.automatic else flow.default(seen)[0]
    last = [FightEndTurnEvent(actor=flow.decider.id)] if flow.kind is TURN else []
    moves = [*listed, *last] if guess in listed or guess in last else [*listed, guess, *last]
    whole = moves if default in moves else [*moves, default]
    return Offer(whole, whole.index(default)), Offer(moves, moves.index(guess))


def move_at(flow: Flow[C], position: int, by_a_player: bool) -> Move:
    if flow.over:
        raise NotAllowed("fight.over:nothing_more", "/option")
    seen = flow.referee.seen_by(flow.decider)
    listed = list(islice(_legal(flow, seen), position + 1))
    if position < len(listed):
        return listed[position]
    whole, players = _with_defaults(flow, seen, listed)
    # To refuse a player the last place only when nothing is in it would tell of the sheets.
    moves = [*players.moves, players.moves[players.default]] if by_a_player else whole.moves
    if position >= len(moves):
        raise Conflict("fight.request:no_such_option", "/option", last=len(moves) - 1 - by_a_player)
    return moves[position]


def decisions(flow: Flow[C]) -> tuple[Decision, Decision] | tuple[None, None]:
    """As `offers`, with labels."""
    if flow.over:
        return None, None
    me, (whole, players) = flow.decider, offers(flow)
    end_turn, voice = said("fight.end_turn"), flow.table.voice
    options = [
        Option.of(voice, end_turn if isinstance(move, FightEndTurnEvent) else flow.referee.label(me, move), move)
        for move in whole.moves
    ]
    return (
        Decision(me.id, flow.kind, flow.automatic, whole.default, options),
        Decision(me.id, flow.kind, flow.automatic, players.default, options[: len(players.moves)]),
    )


def _legal(flow: Flow[C], seen: Referee[Any, C]) -> Iterator[Move]:
    def is_legal(move: Move) -> bool:
        try:
            flow.judge(move)
        except Refusal:
            return False
        return True

    legal, ration = filter(is_legal, seen.candidates(flow.decider, flow.kind)), Ration(seen.ground)
    while True:
        with ration:
            move = next(legal, None)
        if move is None:
            return
        yield move
