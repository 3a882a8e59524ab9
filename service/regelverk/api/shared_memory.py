"""Numbers that the workers of one service share, as files mapped into memory."""

import logging
import mmap
import os
import shutil
import tempfile
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_FOLDER_VARIABLE = "_REGELVERK_SHARED_FOLDER"
_NUMBER_BYTES = 8

_log = logging.getLogger("regelverk")


@contextmanager
def shared_folder() -> Iterator[None]:
    """Gives the workers that are started within it a folder in common. Without one, each process keeps to itself."""
    owner = os.getpid()
    folder = os.environ[_FOLDER_VARIABLE] = tempfile.mkdtemp(prefix="regelverk-")
    try:
        yield
    finally:
        # A forked worker leaves through here too.
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)


def folder_name() -> str:
    """Hard to guess, and the same in every worker."""
    return os.environ.get(_FOLDER_VARIABLE, "")


def shared_numbers(name: str, count: int) -> "memoryview[float]":
    """Floats that start at 0, and that every worker that asks for this name reads and writes."""
    size = count * _NUMBER_BYTES
    try:
        if folder := folder_name():
            with (Path(folder) / name).open("a+b") as file:
                # Written out, since touching a hole in a mapped file kills the process if the disk is full.
                file.write(bytes(max(0, size - file.seek(0, os.SEEK_END))))
                file.flush()
                return memoryview(mmap.mmap(file.fileno(), size)).cast("d")
    except OSError:
        _log.warning("The temporary folder cannot be used, so this worker counts by itself.")
    return memoryview(bytearray(size)).cast("d")


def read_all(prefix: str, but: str) -> Iterator["array[float]"]:
    """The numbers under each name with the prefix, except one."""
    for path in Path(folder_name()).glob(f"{prefix}*") if folder_name() else ():
        if path.name != but:
            content = path.read_bytes()
            # A full disk may have cut the file short anywhere.
            yield array("d", content[: len(content) - len(content) % _NUMBER_BYTES])
