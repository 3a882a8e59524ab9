"""What never changes about a session. It is stored, so a field is never renamed and a new one needs a default."""

import hmac
from hashlib import sha256

import msgspec
from msgspec import Struct

from regelverk.core.refusal import Refusal
from regelverk.core.stream import ALGORITHM
from regelverk.sessions.chain import commitment_to, timestamp
from regelverk.sessions.model import Session, SessionSeedSource, SessionState
from regelverk.sessions.stores.interface import Record


class Facts(Struct, frozen=True):
    seed: str
    seed_source: SessionSeedSource
    label: str | None
    ttl_seconds: int
    token_hash: str

    def expiry(self, now: int) -> int:
        return now + 1000 * self.ttl_seconds

    def is_owner(self, token: bytes | None) -> bool:
        return token is not None and hmac.compare_digest(token_hash(token), self.token_hash)


read_facts = msgspec.json.Decoder(Facts).decode


def view(id: str, record: Record) -> Session:
    facts = read_facts(record.facts)
    return Session(
        id=id,
        label=facts.label,
        state=SessionState.REVEALED if record.revealed else SessionState.OPEN,
        algorithm=ALGORITHM,
        commitment=commitment_to(facts.seed),
        seed_source=facts.seed_source,
        next_index=record.next_index,
        head=record.head,
        ttl_seconds=facts.ttl_seconds,
        expires_at=timestamp(record.expires),
        seed=facts.seed if record.revealed else None,
    )


def token_hash(token: bytes) -> str:
    """A token is 256 random bits, so a plain hash is enough."""
    return sha256(token).hexdigest()


def session_not_found(pointer: str | None = None) -> Refusal:
    detail = "There is no such session. It may have expired or been deleted. Open one with POST /sessions."
    return Refusal("session_not_found", detail, pointer)


def forbidden() -> Refusal:
    return Refusal("forbidden", "Send the owner_token that this session was opened with as X-Owner-Token.")
