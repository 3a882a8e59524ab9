"""What a request with `acting_for` may do: its own combatants' decisions, and nothing of the game master's.

A refusal here may be shown to a player, so it names nobody whom the request did not name.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from regelverk.core.refusal import Refusal, within
from regelverk.fight import roster
from regelverk.fight.arena import Arena
from regelverk.fight.events import Event, Move, ids_in, type_of

_EVERY_PLAYERS_FIELDS = frozenset(
    {"actor", "then_end", "target", "targets", "weapon", "to", "destination", "toward", "away_from"}
)


def require_own_events(arena: Arena[Any, Any], acting_for: Sequence[str], events: Sequence[Event], opens: bool) -> None:
    """All that can be told without knowing whose decision it is. In an opening only the dice tell that."""
    for position, id in enumerate(acting_for):
        roster.require_among(id, arena.by_id, "combatant", f"/acting_for/{position}")
    players = [arena.by_id[id] for id in acting_for]
    known = [each.id for each in arena.combatants if not all(map(each.hides_from, players))]
    for position, event in enumerate(events):
        with within(f"/events/{position}"):
            if not isinstance(event, Move):
                raise _forbidden(f"Only the game master may send {type_of(event)}.", "/type")
            if opens and event.actor is None:
                raise _forbidden("In an opening, nobody is known to be first. Name the actor.", "/actor")
            if event.actor not in (None, *acting_for):
                raise _forbidden("The actor must be one of acting_for.", "/actor")
            if getattr(event, "ally", None) not in (None, *acting_for):
                raise _forbidden("Helping costs the ally an action, so it too must be one of acting_for.", "/ally")
            # Whoever guesses at ids must not learn that someone is hidden.
            for pointer, id in ids_in(event):
                roster.require_among(id, known, "combatant", pointer)


def require_own_decision(acting_for: Sequence[str], decider: str, pointer: str) -> None:
    if decider not in acting_for:
        raise _forbidden("The decision belongs to nobody in acting_for. Wait for your own.", pointer)


def require_nothing_judged(
    events: Sequence[Move], players_fields: frozenset[str], options: Callable[[], Sequence[Move]]
) -> None:
    """A field is the game master's unless it is listed as a player's, so a new one is safe."""
    for position, event in enumerate(events):
        judged = dict(_judged(event, _EVERY_PLAYERS_FIELDS | players_fields))
        if judged and not any(_has_it_so(option, event, judged.values()) for option in options()):
            pointer = next(iter(judged))
            detail = f"{pointer[1:]} is for the game master to judge. Leave it out, or send it as an option has it."
            raise _forbidden(detail, f"/events/{position}{pointer}")


def _judged(part: Struct, players_fields: frozenset[str]) -> Iterator[tuple[str, str]]:
    """The pointer to each such field, at any depth, and the field of `part` that holds it."""
    for name in _sent(part):
        value = getattr(part, name)
        if name not in players_fields:
            yield f"/{name}", name
        for position, each in enumerate(value if isinstance(value, tuple) else ()):
            for pointer, _ in _judged(each, players_fields) if isinstance(each, Struct) else ():
                yield f"/{name}/{position}{pointer}", name


def _forbidden(detail: str, pointer: str) -> Refusal:
    return Refusal("forbidden", detail, pointer)


def _has_it_so(option: Move, event: Move, judged: Iterable[str]) -> bool:
    names = {*judged, *_sent(option)} - ({"actor"} if event.actor is None else set())
    return type(option) is type(event) and all(getattr(option, name) == getattr(event, name) for name in names)


def _sent(move: Struct) -> list[str]:
    return [name for name, default in _defaults(type(move)) if getattr(move, name) != default]


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    return [(it.name, it.default_factory() if callable(it.default_factory) else it.default) for it in fields(kind)]
