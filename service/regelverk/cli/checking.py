"""Loading case files, and running their cases."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regelverk.cases.judging import remarks
from regelverk.cases.model import Case
from regelverk.cases.reading import BadCase, cases_in
from regelverk.cli.files import Document, as_body, json_files
from regelverk.cli.replies import origin
from regelverk.engine import local

Answerer = Callable[[Case], tuple[int, Any]]


@dataclass
class Trial:
    """A case, where it is written, and how it went."""

    file: str
    line: int
    case: Case
    ran: bool = False
    seconds: float = 0
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What is worth saying, but is no failure."""

    def run(self, answer: Answerer) -> None:
        start = time.perf_counter()
        status, reply = answer(self.case)
        self.seconds = time.perf_counter() - start
        for remark in remarks(self.case, status, reply):
            (self.failures if remark.fails else self.notes).append(remark.text)
        if self.failures and _by_chance(self.case.request, reply):
            self.failures.append(f"The request has no seed, so its dice differ on each run. {origin(reply['rng'])}")
        self.ran = True


def in_process(case: Case) -> tuple[int, Any]:
    return local.post(case.route, as_body(case.request))


def load(paths: Iterable[str]) -> list[Trial]:
    trials = []
    for file in (document for path in paths for document in _documents(path)):
        try:
            cases = cases_in(file.value)
        except BadCase as bad:
            raise file.error(bad.pointer, bad.detail) from None
        places = file.places(*(f"/cases/{position}" for position in range(len(cases))))
        trials += [Trial(*place, case) for place, case in zip(places, cases, strict=True)]
    return trials


def _documents(path: str) -> list[Document]:
    """Of a folder's files, those that another names are parts of that one."""
    documents = list(map(Document, json_files(path)))
    parts = {part for document in documents for part in document.linked}
    return [document for document in documents if Path(document.name).resolve() not in parts]


def _by_chance(request: Any, reply: Any) -> bool:
    try:
        rolled = any(not die["entered"] for roll in reply["rolls"] for die in roll["dice"])
        return bool(rolled and reply["rng"]["seed"] and (request.get("rng") or {}).get("seed") is None)
    except (KeyError, TypeError, AttributeError):
        return False
