"""What must hold within one entry, or between a sealed entry and what it hides."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from regelverk.core.model import Index
from regelverk.core.refusal import quoted
from regelverk.core.stream import ALGORITHM, Stream
from regelverk.engine.rng import Hash, RollVisibility
from regelverk.sessions import seals
from regelverk.sessions.chain import seal_of, unused_dice

Fault = tuple[str, str]
"""A problem's code and text."""


class _Die(Struct, gc=False):
    sides: Annotated[int, Meta(ge=1, le=2**31)]
    value: int
    entered: bool


class _Roll(Struct):
    purpose: str
    dice: list[_Die]


class _Reply(Struct):
    rolls: list[_Roll] = []
    rng: dict[str, Any] | None = None


class _Rng(Struct):
    session: str | None = None
    salt: str | None = None
    dice: dict[str, list[int] | None] | None = None
    by: str | None = None
    note: str | None = None
    visibility: str | None = None


class Entry(Struct, dict=True):
    """The parts of an entry that are checked one by one."""

    index: Index
    hash: Hash
    route: str
    request: Any
    status: int
    reply: _Reply

    def __post_init__(self) -> None:
        # A request that was refused before any die may hold anything.
        self.has_run = self.status == 200 or bool(self.reply.rolls)
        sent = self.request.get("rng") if self.has_run and isinstance(self.request, dict) else None
        self.rng = msgspec.convert(sent or {}, _Rng)

    @property
    def is_sealed(self) -> bool:
        return self.route == seals.ROUTE and self.status == 200

    @property
    def has_entered_dice(self) -> bool:
        return any(die.entered for roll in self.reply.rolls for die in roll.dice)


def wrong_die(entry: Entry, seed: str | None) -> Fault | None:
    stream = None if seed is None else Stream(seed, entry.index, entry.rng.salt)
    sent = {purpose: iter(faces or ()) for purpose, faces in (entry.rng.dice or {}).items()}
    for roll in entry.reply.rolls:
        for die in roll.dice:
            if die.entered:
                face = next(sent.get(roll.purpose, iter(())), None)
                due, source = die.sides if face == 0 else face, "the request entered"
            elif stream is not None:
                due, source = stream.face(roll.purpose, die.sides), "the seed gives"
            else:
                continue
            if die.value != due:
                shown = f"a d{die.sides} for {quoted(roll.purpose)} shows {die.value}"
                return "wrong_die", f"In entry {entry.index}, {shown}, but {source} {due or 'none'}."
    return None


def wrong_rng(entry: Entry) -> Fault | None:
    """No hash covers the reply's `rng`, but all of it follows from what is covered."""
    shown, rng = entry.reply.rng, entry.rng
    if (shown is None) == (entry.status == 200):
        what = "has no rng" if shown is None else "is a refusal, and yet has an rng"
        return "wrong_rng", f"In entry {entry.index}, the reply {what}."
    if shown is None:
        return None
    due: dict[str, Any] = {"algorithm": ALGORITHM, "seed": None, "index": entry.index, "salt": rng.salt}
    due |= {"session": rng.session, "hash": entry.hash, "unused": unused_dice(rng.dice or {}, entry.reply.rolls)}
    for name, value in due.items():
        if name not in shown or shown[name] != value:
            return "wrong_rng", f"In entry {entry.index}, the reply's rng.{name} does not fit the rest of the entry."
    return None


def opened(sealed: Entry, unsealed: dict[str, Any]) -> Entry:
    """The entry as it would have been logged in the open."""
    return msgspec.convert(unsealed | {"hash": sealed.hash}, Entry)


def wrong_seal(sealed: Entry, shown: dict[str, Any], hidden: Entry, unsealed: dict[str, Any]) -> str | None:
    """Why this is not what the entry hides. `shown` and `unsealed` are the whole values of `sealed` and `hidden`."""
    seal = sealed.request.get("seal") if isinstance(sealed.request, dict) else None
    if not isinstance(unsealed.get("nonce"), str) or seal_of(unsealed) != seal:
        return "It does not fit the seal."
    same = ["session", "salt", "by", "visibility"]
    if sealed.rng.visibility == RollVisibility.NARRATED:
        same.append("note")
        for name in ("rolls", "steps"):
            if shown["reply"].get(name) != unsealed["reply"].get(name, []):
                return f"Its {name} are not those that were narrated."
    for name in same if hidden.has_run else ():
        if getattr(sealed.rng, name) != getattr(hidden.rng, name):
            return f"Its rng.{name} is not the one that the table was shown."
    return None
