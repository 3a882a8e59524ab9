"""The stream `hmac-sha256-v1`. It never changes: a seed keeps its dice in every release."""

import os
import struct
from hashlib import sha256

ALGORITHM = "hmac-sha256-v1"

_WORDS = 2**32
_unpack_block = struct.Struct(">8I").unpack

# HMAC (RFC 2104) is spelt out, because `hmac.digest` sets up OpenSSL anew on each call. In a server that costs a check
# 7 to 10% of its rate, which the benchmark's floor cannot spare.
_KEY_BYTES = 64
_INNER_PAD = bytes(byte ^ 0x36 for byte in range(256))
_OUTER_PAD = bytes(byte ^ 0x5C for byte in range(256))


def fresh_seed() -> str:
    return os.urandom(16).hex()


class Stream:
    """The dice of one request. Each purpose has its own run of words, so one roll never shifts another's dice."""

    __slots__ = ("_blocks", "_inner", "_outer", "_prefix", "_words", "index")

    def __init__(self, seed: str, index: int = 0, salt: str | None = None) -> None:
        key = seed.encode()
        key = (sha256(key).digest() if len(key) > _KEY_BYTES else key).ljust(_KEY_BYTES, b"\0")
        self.index = index
        self._inner = key.translate(_INNER_PAD)
        self._outer = key.translate(_OUTER_PAD)
        self._prefix = f"{index}\n{salt or ''}\n"
        self._blocks: dict[str, int] = {}
        """The number of each purpose's latest block."""
        self._words: dict[str, list[int]] = {}
        """The words that are left of that block, with the next one last."""

    def faces(self, purpose: str, sides: int, count: int) -> list[int]:
        faces = []
        while count:
            faces.append(self.face(purpose, sides))
            count -= 1
        return faces

    def face(self, purpose: str, sides: int) -> int:
        word = (self._words.get(purpose) or self._next_block(purpose)).pop()
        # The last, incomplete round of the faces would favour the low ones.
        return word % sides + 1 if word < _WORDS - _WORDS % sides else self.face(purpose, sides)

    def _next_block(self, purpose: str) -> list[int]:
        number = self._blocks[purpose] = self._blocks.get(purpose, -1) + 1
        message = f"{self._prefix}{purpose}\n{number}".encode()
        digest = sha256(self._outer + sha256(self._inner + message).digest()).digest()
        words = self._words[purpose] = list(_unpack_block(digest)[::-1])
        return words
