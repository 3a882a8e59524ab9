"""What is wrong or doubtful in a file with a sheet, a Foundry actor or an encounter."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from regelverk.cli.encounters import game_of, opening_of
from regelverk.cli.files import Document, Place, as_body
from regelverk.cli.terminal import Unusable
from regelverk.core.refusal import Refusal
from regelverk.engine import local
from regelverk.fight.roster import require_among

_SEEDED = {"rng": {"seed": "lint"}}
_MARKS = {"combatants", "actor", "items", "system", "data", "character", "attributes", "skills", "weapons", "kind"}
_MARKS |= {"mutations", "animal_powers", "talents", "wound_threshold", "conditions"}


class Finding(NamedTuple):
    place: Place
    level: str
    """`error` for what the service refuses, and else `warning`."""
    code: str
    text: str


class _Question(NamedTuple):
    """A request about a part of the file, which stands at `in_body` in the request and at `in_file` in the file."""

    route: str
    body: dict[str, Any]
    in_body: str = ""
    in_file: str = ""

    def locate(self, pointer: str | None) -> str:
        return self.in_file + (pointer or "").removeprefix(self.in_body)


def is_content(value: Any) -> bool:
    """Whether it looks like something to check, as case files and a project's settings do not."""
    return isinstance(value, dict) and not _MARKS.isdisjoint(value)


def findings(document: Document, game: str | None) -> list[Finding]:
    if not isinstance(document.value, dict):
        raise document.error("", "It holds no sheet, Foundry actor or encounter, each of which is a JSON object.")
    try:
        questions = list(_questions(document.value, game))
    except Unusable as unclear:
        raise document.error("", unclear.message) from None
    found: list[tuple[str, str, str, str]] = []
    for question in questions:
        status, reply = local.post(question.route, as_body(question.body))
        if status == 200:
            warnings = reply["result"].get("warnings", ())
            found += [(question.locate(each["pointer"]), "warning", each["code"], each["text"]) for each in warnings]
            if fight := reply["result"].get("fight"):
                found += _idle_preferences(question.body["combatants"], fight["combatants"])
            continue
        at = question.locate(reply.get("pointer"))
        # A sheet that its fight has refused is refused again when it is checked on its own.
        if not any((at, "error") == each[:2] for each in found):
            found.append((at, "error", reply["code"], reply["detail"]))
    places = document.places(*(each[0] for each in found))
    return sorted(Finding(place, *each[1:]) for place, each in zip(places, found, strict=True))


def _idle_preferences(entries: list[Any], combatants: list[Any]) -> Iterator[tuple[str, str, str, str]]:
    """A fight accepts `prefer` for someone who is not there, since they may yet join."""
    known = dict.fromkeys(each[field] for each in combatants for field in ("side", "id"))
    for position, entry in enumerate(entries):
        for rank, wanted in enumerate(entry.get("tactics", {}).get("prefer", ())):
            at = f"/combatants/{position}/tactics/prefer/{rank}"
            try:
                require_among(wanted, known, "id or side", at)
            except Refusal as refusal:
                yield at, "warning", refusal.code, refusal.detail


def _questions(value: dict[str, Any], game: str | None) -> Iterator[_Question]:
    """A sheet or an actor may stand alone, or in the field that a request has for it."""
    if "combatants" in value:
        yield from _encounter(value, game or game_of(value))
    elif "actor" in value:
        yield _Question("/brp/convert/foundry", value | _SEEDED)
    elif {"items", "system", "data"} & value.keys():
        yield _Question("/brp/convert/foundry", {"actor": value}, "/actor")
    else:
        sheet, at = (value["character"], "/character") if "character" in value else (value, "")
        yield _sheet(sheet, at, game or game_of({"combatants": [{"id": "a", "side": "a", "character": sheet}]}))


def _encounter(encounter: dict[str, Any], game: str) -> Iterator[_Question]:
    """The fight is opened, and not played. It stops at its first fault, so Mutant's sheets are checked one by one."""
    yield _Question(f"/{game}/fight", opening_of(encounter) | _SEEDED | {"play_on": False})
    combatants = encounter["combatants"]
    for position, combatant in enumerate(combatants if game == "brp" and isinstance(combatants, list) else ()):
        at = f"/combatants/{position}"
        if isinstance(combatant, dict) and isinstance(combatant.get("character"), dict):
            yield _sheet(combatant["character"], f"{at}/character", game)
        elif isinstance(combatant, dict) and isinstance(combatant.get("create"), dict):
            yield _Question("/brp/create", combatant["create"] | _SEEDED, "", f"{at}/create")


def _sheet(sheet: Any, at: str, game: str) -> _Question:
    if game == "brp":
        return _Question("/brp/validate", {"character": sheet}, "/character", at)
    return _Question(f"/{game}/transition", {"character": sheet, "events": []}, "/character", at)
