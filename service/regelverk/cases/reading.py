"""From a case file's JSON value to cases that make sense."""

import json
import re
from typing import Any

import msgspec

from regelverk.cases import bounds
from regelverk.cases.bound_faults import PROBABILITY, faults, offer_of
from regelverk.cases.model import Case, CaseFile
from regelverk.core.refusal import Refusal, quoted
from regelverk.engine.decoding import Decoder
from regelverk.engine.registry import ODDS_ENDPOINTS, SIMULATION_ENDPOINTS, no_such_route

_PATH = re.compile(r"/[^?#\x00-\x20\x7f]*")


class BadCase(Exception):
    def __init__(self, pointer: str, detail: str) -> None:
        super().__init__(detail)
        self.pointer = pointer
        self.detail = detail


def cases_in(document: Any) -> list[Case]:
    if not isinstance(document, dict) or not document.get("cases"):
        raise BadCase("/cases", 'It holds no case. A case file is {"cases": [{"name", "route", "request", ...}]}.')
    cases = _typed(document).cases
    for position, case in enumerate(cases):
        if not _PATH.fullmatch(case.route):
            detail = f"The route {quoted(case.route)} must be a path such as /brp/check, with no host, space or query."
            raise BadCase(f"/cases/{position}/route", detail)
        if case.bounds:
            _check_bounds(case, f"/cases/{position}")
    return cases


def _typed(document: Any) -> CaseFile:
    try:
        return msgspec.convert(document, CaseFile)
    except msgspec.ValidationError:
        pass
    # The service's decoder takes 5.0 for 5, and explains all else. It comes second since it also limits the nesting.
    try:
        return Decoder(CaseFile).decode(json.dumps(document).encode())
    except Refusal as refusal:
        pointer, detail = refusal.pointer or "", re.sub(r"\b([Tt]he) body\b", r"\1 file", refusal.detail)
        if pointer.rpartition("/")[2] in bounds.LIMITS:
            detail += f" {PROBABILITY}"
        raise BadCase(pointer, detail) from None


def _check_bounds(case: Case, pointer: str) -> None:
    routes = [*ODDS_ENDPOINTS, *SIMULATION_ENDPOINTS]
    if case.route not in routes:
        simulated = f"/simulate{case.route}"
        detail = no_such_route(case.route, [simulated] if simulated in routes else routes, "odds route").detail
        raise BadCase(f"{pointer}/route", f"Bounds need odds. {detail}")
    if case.status != 200:
        raise BadCase(f"{pointer}/status", "A refusal has no odds. Leave out status, or bounds.")
    if case.route in SIMULATION_ENDPOINTS and isinstance(case.request, dict) and case.request.get("seed") is None:
        raise BadCase(pointer, "Give the request a seed, or its bounds could hold on one day and not on the next.")
    offer = offer_of(case)
    for position, bound in enumerate(case.bounds):
        for place, detail in faults(bound, offer):
            raise BadCase(f"{pointer}/bounds/{position}/{place}", detail)
