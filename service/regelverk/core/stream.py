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

    __slots__ = ("_inner", "_outer", "_prefix", "_runs", "index")

    def __init__(self, seed: str, index: int = 0, salt: str | None = None) -> None:
        key = seed.encode()
        key = (sha256(key).digest() if len(key) > _KEY_BYTES else key).ljust(_KEY_BYTES, b"\0")
        self.index = index
        self._inner = key.translate(_INNER_PAD)
        self._outer = key.translate(_OUTER_PAD)
        self._prefix = f"{index}\n{salt or ''}\n"
        self._runs: dict[str, tuple[int, tuple[int, ...]]] = {}
        """For each purpose, how many words have been used, and the block that the last came from."""

    def faces(self, purpose: str, sides: int, count: int) -> list[int]:
        used, block = self._runs.get(purpose, (0, ()))
        # Words from here up would favour the low faces.
        unfair = _WORDS - _WORDS % sides
        faces = []
        while count:
            if not used % 8:
                message = f"{self._prefix}{purpose}\n{used // 8}".encode()
                block = _unpack_block(sha256(self._outer + sha256(self._inner + message).digest()).digest())
            word = block[used % 8]
            used += 1
            if word < unfair:
                faces.append(word % sides + 1)
                count -= 1
        self._runs[purpose] = used, block
        return faces
