"""What one combatant may see of a fight. Nothing reaches a view unless `view_of` puts it there."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from regelverk.core.record import Step
from regelverk.core.refusal import KeyedRefusal, Refusal
from regelverk.core.voice import said
from regelverk.fight.arena import C, names_among
from regelverk.fight.events import FightEndTurnEvent
from regelverk.fight.referee import Referee
from regelverk.fight.replies import Decision, Effects, FightApparentState, Option, View

_IN_PLAIN_VIEW = ("id", "side", "position", "at", "prone", "held_by")


def view_of(referee: Referee[Any, C], viewer: C, effects: Effects, decision: Decision | None) -> View:
    hidden = [each for each in referee.combatants if each.hides_from(viewer)]
    unseen, names = {each.id for each in hidden}, _plain_names(referee, hidden)
    waiting_for = None if decision is None or decision.actor in unseen else decision.actor
    return View(
        viewer=viewer.id,
        round=referee.fight.round,
        over=effects.over,
        winner=effects.winner,
        order=tuple(id for id in effects.order if id not in unseen),
        waiting_for=waiting_for,
        combatants=list(_combatants(referee, viewer, effects, hidden, names)),
        decision=_own(referee, viewer, decision, names) if decision and decision.actor == viewer.id else None,
        steps=list(_steps(referee, viewer)),
    )


def keep_hidden(referee: Referee[Any, C], player: C, refusal: Refusal) -> None:
    """For a refusal that the player may be shown: it calls everyone what their view does."""
    if isinstance(refusal, KeyedRefusal):
        hidden = [each for each in referee.combatants if each.hides_from(player)]
        refusal.values = _renamed(refusal.values, _plain_names(referee, hidden))


def _plain_names(referee: Referee[Any, C], hidden: Sequence[C]) -> dict[str, str]:
    """An id tells namesakes apart. Where the others are hidden it would betray them, so the bare name replaces it."""
    if not hidden:
        return {}
    unseen = {each.id for each in hidden}
    seen = [each for each in referee.combatants if each.id not in unseen]
    plain = names_among(seen)
    return {referee.name(it): plain[it.id] for it in seen if referee.name(it) != plain[it.id]}


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if not names:
        return value
    if isinstance(value, dict):
        return {field: _renamed(each, names) for field, each in value.items()}
    if type(value) in (list, tuple):
        return [_renamed(each, names) for each in value]
    return names.get(value, value) if isinstance(value, str) else value


def _combatants(
    referee: Referee[Any, C], viewer: C, effects: Effects, hidden: Sequence[C], names: dict[str, str]
) -> Iterator[dict[str, Any]]:
    unseen = {each.id for each in hidden}
    for each, standing in zip(referee.combatants, effects.combatants, strict=True):
        if each.id in unseen:
            continue
        whole = asdict(referee.written(each))
        whole |= {field: None for field in ("target", "held_by") if whole.get(field) in unseen}
        if each.side == viewer.side:
            seen = whole | referee.ranks_without(each, hidden) | {"effects": standing.effects}
        else:
            seen = {field: whole[field] for field in _IN_PLAIN_VIEW if field in whole}
            seen |= {"bulk": each.bulk} if each.bulk else {}
        yield {"id": each.id, "name": _renamed(standing.name, names), "state": _state(each, effects)} | seen


def _state(combatant: C, effects: Effects) -> FightApparentState:
    if combatant.fled:
        return FightApparentState.FLED
    if combatant.id in effects.dead:
        return FightApparentState.DEAD
    if combatant.id in effects.down:
        return FightApparentState.DOWN
    return FightApparentState.HURT if combatant.is_hurt() else FightApparentState.UNHURT


def _own(referee: Referee[Any, C], viewer: C, decision: Decision, names: dict[str, str]) -> Decision:
    options = []
    for each in decision.options:
        label = referee.discreet_label(viewer, each.event)
        if names and not isinstance(each.event, FightEndTurnEvent):
            key, values = label or referee.label(viewer, each.event)
            label = said(key, **_renamed(values, names))
        options.append(Option.of(referee.table.voice, label, each.event) if label else each)
    return replace(decision, options=options)


def _steps(referee: Referee[Any, C], viewer: C) -> Iterator[Step]:
    """One's own side hears its steps, and all others only what the wording marks as public."""
    table, wording = referee.table, referee.table.voice.wording
    unseen: Sequence[C] = ()
    names: dict[str, str] = {}
    for position, ((key, values), actor) in enumerate(zip(table.said, table.actors, strict=True)):
        if position in referee.hiding:
            unseen = [each for id in referee.hiding[position] if (each := referee.by_id[id]).side != viewer.side]
            names = _plain_names(referee, unseen)
        if any(each.id in (actor, *table.around[position]) or _tells_of(referee.name(each), values) for each in unseen):
            continue
        subject = None if actor is None else referee.by_id[actor]
        if subject is not None and subject.side == viewer.side and key not in wording.of_both_sides:
            yield table.step(key, _renamed(values, names), actor)
        elif key in wording.public:
            named = {} if subject is None else {"name": referee.name(subject)}
            yield table.step(wording.public[key], _renamed(named | values, names), actor)


def _tells_of(name: str, values: dict[str, Any]) -> bool:
    return any(name in value if isinstance(value, list | tuple) else name == value for value in values.values())
