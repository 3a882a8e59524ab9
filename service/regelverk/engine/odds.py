"""The odds of an operation's results."""

from collections import defaultdict
from enum import Enum
from functools import partial
from typing import Any

import msgspec

from regelverk.core.odds import ways
from regelverk.core.operation import Question
from regelverk.engine.endpoint import Endpoint
from regelverk.engine.registry import ODDS_ENDPOINTS


def encoded_odds(route: str, body: bytes) -> bytes:
    """For another process, to and from which only plain values travel."""
    return msgspec.json.encode(odds(ODDS_ENDPOINTS[route], body))


def odds(endpoint: Endpoint, body: bytes) -> dict[str, Any]:
    """The reply to `/odds/<route>`."""
    request = endpoint.odds_decoder.decode(body)
    tallies: list[tuple[Question, defaultdict[Any, float]]] = [
        (question, defaultdict(float)) for question in endpoint.operation.odds
    ]
    for_odds = endpoint.operation.for_odds
    for probability, result in ways(for_odds(request) if for_odds else partial(endpoint.rule, request)):
        for question, tally in tallies:
            if question.several:
                for value in question.answer(result):
                    tally[value] += probability
            else:
                tally[question.answer(result)] += probability
    return {"odds": {question.name: _chances(question, tally) for question, tally in tallies}}


def _chances(question: Question, tally: dict[Any, float]) -> list[dict[str, Any]]:
    is_enum = isinstance(question.type, type) and issubclass(question.type, Enum)
    values = [member for member in question.type if member in tally] if is_enum else sorted(tally)
    # Eleven digits keep the promised 1e-9 and hide the rounding of a long sum, so that a certainty reads 1.
    return [{"value": value, "probability": min(1.0, float(f"{tally[value]:.11g}"))} for value in values]
