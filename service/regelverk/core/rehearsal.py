"""Asking whether a rule would refuse, without playing it."""

from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from regelverk.core.table import Table


def rehearse(rule: Callable[[Table], object]) -> None:
    """Runs a rule that changes nothing in place up to its first die, before which it raises all its refusals."""
    with suppress(_FirstDie):
        rule(_Rehearsal())


class _FirstDie(Exception):
    pass


class _Rehearsal(Table):
    listens = False
    index = 0

    def roll(self, *_: object) -> NoReturn:
        raise _FirstDie

    read = show = roll  # type: ignore[assignment]

    def say(self, key: str, /, **values: object) -> None:
        pass
