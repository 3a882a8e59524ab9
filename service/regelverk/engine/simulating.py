"""The replies to `/simulate/<route>`."""

import math
from functools import lru_cache

from msgspec import Struct

from regelverk.core import limits
from regelverk.engine.registry import REVISION, SIMULATION_ENDPOINTS
from regelverk.simulation.counts import Counts
from regelverk.simulation.model import SimulationReply
from regelverk.simulation.runs import Simulation

_SLICE_WORK = limits.SIMULATION_WORK // 200


class UnderWay(Struct):
    counts: Counts
    work: int


def checked(route: str, body: bytes) -> Simulation:
    endpoint = SIMULATION_ENDPOINTS[route]
    return Simulation(endpoint.operation.referee, endpoint.simulation_decoder.decode(body))


def simulate(route: str, body: bytes) -> SimulationReply:
    """All the runs, with no limit on work."""
    simulation = checked(route, body)
    counts = simulation.no_runs()
    simulation.play(counts, math.inf)
    return counts.reply(simulation.request.runs, REVISION)


_lately_checked = lru_cache(maxsize=limits.WAITING_SIMULATIONS)(checked)


def next_slice(route: str, body: bytes, so_far: UnderWay | None) -> UnderWay | SimulationReply:
    """A moment's worth of runs, within the limit on work. Between two slices a server can do other work, or stop."""
    simulation = _lately_checked(route, body)
    counts, work = (so_far.counts, so_far.work) if so_far else (simulation.no_runs(), 0)
    work += simulation.play(counts, min(_SLICE_WORK, limits.SIMULATION_WORK - work))
    if counts.runs < simulation.request.runs and work < limits.SIMULATION_WORK:
        return UnderWay(counts, work)
    return counts.reply(simulation.request.runs, REVISION)
