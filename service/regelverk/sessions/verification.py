"""Checks a log's commitment, chain, seals and dice. It runs no rule, so the logs of every revision verify."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from regelverk.core.limits import INDEX, LARGE_BODY_BYTES
from regelverk.core.model import Id, Index, Reply, Request, Seed, Text
from regelverk.core.refusal import Refusal
from regelverk.engine.decoding import Decoder, too_large
from regelverk.engine.rng import Hash
from regelverk.sessions import canonical, limits
from regelverk.sessions.chain import commitment_to, hash_of
from regelverk.sessions.entry_checks import Entry, Fault, opened, wrong_die, wrong_rng, wrong_seal
from regelverk.sessions.model import AnyObject


class VerifyRequest(Request, frozen=True):
    """A revealed session's log, or a page of it."""

    seed: Seed
    """The seed that was revealed."""
    commitment: Hash
    """The commitment, best as you kept it from before the first roll."""
    entries: Annotated[list[AnyObject], Meta(max_length=limits.VERIFY_ENTRIES)]
    """The entries, as the log gave them."""
    previous: Hash | None = None
    """The hash before the first entry, to go on from an earlier page: the `head` that verifying that page gave."""
    head: Hash | None = None
    """A hash that you kept yourself, at which the entries should end."""
    unsealed: Annotated[list[AnyObject], Meta(max_length=limits.VERIFY_ENTRIES)] | None = None
    """What sealed entries among them hide, as the log gave it."""


class VerifyProblem(Reply, frozen=True):
    """Something that is wrong with a log."""

    index: Index | None
    """The entry that was changed, or that should have come here. Null when the fault is in no one entry."""
    code: Id
    """`wrong_seed`, `wrong_index`, `wrong_hash`, `wrong_die`, `wrong_rng`, `wrong_seal` or `malformed_entry`."""
    text: Text
    """What is wrong."""


class VerifyReply(Reply, frozen=True):
    """What a log proves."""

    valid: bool
    """Whether the seed fits the commitment, the chain holds, and every rolled die is the seed's."""
    head: Hash
    """The hash at which the entries end. Send it as `previous` with the next page."""
    complete: bool | None
    """Whether the entries end at the `head` that was sent, or null without one. It counts only if `valid` is true."""
    entered: Annotated[list[Index], Meta(max_length=limits.VERIFY_ENTRIES)]
    """The indices whose dice were entered, and so are not proven."""
    problems: Annotated[list[VerifyProblem], Meta(max_length=limits.VERIFY_PROBLEMS)]
    """What is wrong, in order: at most one problem for each entry, and only the first 100."""
    sealed: Annotated[list[Index], Meta(max_length=limits.VERIFY_ENTRIES)]
    """The indices that are still sealed. Of these, only narrated dice were checked."""


class _Indexed(Struct):
    index: Index


_UNREADABLE = (ValueError, RecursionError, msgspec.DecodeError)
_decoder = Decoder(VerifyRequest)


def verify(body: bytes) -> VerifyReply:
    request = _request_in(body)
    for field in ("entries", "unsealed"):
        for position, each in enumerate(getattr(request, field) or ()):
            if not bytes(each).startswith(b"{"):
                raise Refusal("invalid_request", "This must be an object, as the log gave it.", f"/{field}/{position}")
    verifier = Verifier(str(request.seed), request.commitment, request.previous)
    for _ in verifier.take_page(map(bytes, request.entries), map(bytes, request.unsealed or ())):
        pass
    complete = None if request.head is None else request.head == verifier.head
    valid = not verifier.problems
    return VerifyReply(valid, verifier.head, complete, verifier.entered, verifier.problems, verifier.sealed)


def _request_in(body: bytes) -> VerifyRequest:
    """A page holds at least one entry, so a body may be as large as one entry needs."""
    if len(body) <= LARGE_BODY_BYTES:
        return _decoder.decode(body)
    with suppress(Refusal):
        request = _decoder.decode(body)
        if len(request.entries) == 1:
            return request
    raise too_large(LARGE_BODY_BYTES)


class Verifier:
    """Takes a log page by page. Without a seed it checks only the chain and the seals.

    After a fault it goes on from what the entry says of itself, so that one change is one problem.
    """

    def __init__(self, seed: str | None, commitment: str, previous: str | None = None) -> None:
        self.head = previous or commitment
        self.entered: list[int] = []
        self.sealed: list[int] = []
        self.problems: list[VerifyProblem] = []
        self._seed = seed
        self._expected = 0 if self.head == commitment else None
        self._head_is_known = True
        if seed is not None and commitment_to(seed) != commitment:
            self._seed = None
            self.report(None, "wrong_seed", "The seed is not the one that the commitment was made for.")

    def report(self, index: int | None, code: str, text: str) -> None:
        if len(self.problems) < limits.VERIFY_PROBLEMS:
            self.problems.append(VerifyProblem(index, code, text))

    def take_page(self, entries: Iterable[bytes], unsealed: Iterable[bytes]) -> Iterator[str]:
        """Check the entries one at a time, and give the head after each."""
        hidden: dict[int, list[Any]] = {}
        for text in unsealed:
            try:
                value = canonical.read_strictly(text, limits.ENTRY_CONTAINERS)
                hidden.setdefault(msgspec.convert(value, _Indexed).index, []).append(value)
            except _UNREADABLE as error:
                self.report(None, "wrong_seal", f"One of unsealed cannot be read: {_cause(error)}")
        for text in entries:
            self._take(text, hidden)
            yield self.head
        for index in hidden:
            self.report(index, "wrong_seal", f"Entry {index} is in unsealed, but no such sealed entry was sent.")

    def _take(self, text: bytes, hidden: dict[int, list[Any]]) -> None:
        expected = self._expected
        try:
            value = canonical.read_strictly(text, limits.ENTRY_CONTAINERS)
            entry = msgspec.convert(value, Entry)
            due_hash = hash_of(value, self.head)
        except _UNREADABLE as error:
            self.report(expected, "malformed_entry", f"This is not a log entry: {_cause(error)}")
            self._expected, self._head_is_known = None if expected is None else expected + 1, False
            return
        fault = self._wrong_hash(entry, due_hash) or wrong_die(entry, self._seed) or wrong_rng(entry)
        whole: Entry | Fault | None = None if entry.is_sealed else entry
        for unsealed in hidden.pop(entry.index, ()) if entry.is_sealed else ():
            whole = self._unseal(entry, value, unsealed)
            if not isinstance(whole, Entry):
                fault = fault or whole
                break
        if not isinstance(whole, Entry):
            self.sealed.append(entry.index)
        if (whole if isinstance(whole, Entry) else entry).has_entered_dice:
            self.entered.append(entry.index)
        if expected is not None and entry.index != expected:
            hint = " To begin at a later page, send previous." if expected == 0 else ""
            where = f"Entry {expected} was dropped or moved: entry {entry.index} stands in its place.{hint}"
            self.report(expected, "wrong_index", where)
        elif fault:
            self.report(entry.index, *fault)
        self.head, self._expected, self._head_is_known = entry.hash, min(entry.index + 1, INDEX), True

    def _unseal(self, sealed: Entry, shown: Any, unsealed: Any) -> Entry | Fault:
        try:
            hidden = opened(sealed, unsealed)
            why = wrong_seal(sealed, shown, hidden, unsealed)
        except _UNREADABLE as error:
            why = f"It cannot be read: {_cause(error)}"
        if why is None and (fault := wrong_die(hidden, self._seed) or wrong_rng(hidden)):
            why = fault[1]
        return (
            hidden
            if why is None
            else ("wrong_seal", f"What is given as unsealed for entry {sealed.index} is wrong. {why}")
        )

    def _wrong_hash(self, entry: Entry, due: str) -> Fault | None:
        if self._expected is None and entry.index == 0:
            return "wrong_hash", "Entry 0 must follow the commitment. Leave previous out for the first page."
        if entry.hash == due or not self._head_is_known:
            return None
        cause = "it was changed" if self._expected is not None else "it was changed, or does not follow previous"
        return "wrong_hash", f"Entry {entry.index} does not fit its hash: {cause}."


def _cause(error: Exception) -> str:
    return f"{str(error)[:200].rstrip('.')}."
