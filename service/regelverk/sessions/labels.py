"""What a request says to the table: who rolls, what for, and who may see it."""

import re
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from regelverk.core.model import Ref
from regelverk.engine.rng import Note, RngSource, RollVisibility

_MEANT_TO_BE_HIDDEN = re.compile(rb'"secret"|"narrated"|"visib\w*"\s*:\s*(?!\s|null|"public")', re.IGNORECASE)


class Labels(Struct, frozen=True, omit_defaults=True, gc=False):
    by: Ref | None = None
    note: Note | None = None
    visibility: RollVisibility | None = None

    @classmethod
    def of(cls, rng: RngSource) -> Self:
        return cls(rng.by, rng.note, rng.visibility)

    def if_sealed(self) -> Self | None:
        return None if self.visibility in (None, RollVisibility.PUBLIC) else self

    def for_request(self, body: bytes) -> "Labels":
        """The labels of one request of the batch that has these. Its own go first."""
        own = _own(body)
        by, note = self.by if own.by is None else own.by, self.note if own.note is None else own.note
        return Labels(by, note, own.visibility or self.visibility)

    def for_refused(self, body: bytes) -> "Labels | None":
        """A batch logs its refused requests too, so a slip in asking for secrecy must not put one in the open."""
        if _own(body).visibility is None and _MEANT_TO_BE_HIDDEN.search(body):
            return replace(self.for_request(body), visibility=RollVisibility.SECRET)
        return None


class _Labelled(Struct):
    rng: Labels | None = None


_read_labelled = msgspec.json.Decoder(_Labelled).decode


def _own(body: bytes) -> Labels:
    try:
        return _read_labelled(body).rng or Labels()
    except (msgspec.DecodeError, UnicodeDecodeError):
        return Labels()
