"""The stream `hmac-sha256-v1`. It never changes: a seed keeps its dice in every release."""

import hmac
import os
import struct

ALGORITHM = "hmac-sha256-v1"

_WORDS = 2**32
_unpack_block = struct.Struct(">8I").unpack


def fresh_seed() -> str:
    return os.urandom(16).hex()


class Stream:
    """The dice of one request. Each purpose has its own run of words, so one roll never shifts another's dice."""

    __slots__ = ("_key", "_prefix", "_runs", "index")

    def __init__(self, seed: str, index: int = 0, salt: str | None = None) -> None:
        self.index = index
        self._key = seed.encode()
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
                block = _unpack_block(hmac.digest(self._key, message, "sha256"))
            word = block[used % 8]
            used += 1
            if word < unfair:
                faces.append(word % sides + 1)
                count -= 1
        self._runs[purpose] = used, block
        return faces
