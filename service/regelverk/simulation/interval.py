"""How much a count of runs says of a probability."""

from math import inf, sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


def wilson(count: int, runs: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    middle = count + Z**2 / 2
    half = Z * sqrt(count * (runs - count) / max(runs, 1) + Z**2 / 4)
    return (
        0.0 if count == 0 else (middle - half) / (runs + Z**2),
        1.0 if count == runs else (middle + half) / (runs + Z**2),
    )


def runs_to_tell(share: float, limit: float) -> float:
    """After how many runs with this share the limit falls outside the interval."""
    return inf if share == limit else Z**2 * limit * (1 - limit) / (share - limit) ** 2
