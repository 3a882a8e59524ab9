"""Requests a second, against the limit and the peer."""

from collections import defaultdict
from contextlib import ExitStack
from operator import truediv
from statistics import median, quantiles

from bench import rig
from tests.support.redis import RedisServer

# Many short rounds, since on a shared machine the speed of a core changes from second to second.
# For the same reason, a ratio is taken within each round.
ROUNDS = 15
SECONDS = 0.4

CHECK = {"skill": 57, "modifier": -20}
CORE = {
    "/brp/check": CHECK,
    "/brp/convert": {
        "name": "Krin",
        "attributes": {"strength": 3, "agility": 5, "wits": 4, "empathy": 2},
        "skills": {"Skjuta": 3, "Smyga": 2, "Leda vägen": 2},
        "weapons": [{"name": "Skrotgevär"}],
        "mutations": ["Spårsinne"],
    },
    "/noir/damage": {
        "damage": "2T-1",
        "character": {"wound_threshold": 8, "endurance": 7, "will_to_live": 10, "armor": 1, "initiative": 12},
    },
    "/zustaende/transition": {"events": [{"type": "protection", "test": {"pool": 3, "bonus": 2}}]},
    "/machines/overload": {"test": {"pool": 3, "bonus": 2}},
}


LIMIT, EMPTY, PEER, PLAIN = "The limit", "An empty Litestar route", "FastAPI + pydantic", "`/brp/check`"
ON_SQLITE, ON_REDIS, BATCHED = "A session roll on SQLite", "A session roll on Redis", "Rolls in batches of 100"
GOALS = [
    (PLAIN, LIMIT, 0.35),
    (PLAIN, PEER, 2),
    *((f"`{route}`", LIMIT, 0.25) for route in CORE if route != "/brp/check"),
    (ON_SQLITE, PLAIN, 0.5),
    (ON_REDIS, PLAIN, 0.5),
    (BATCHED, PLAIN, 3),
]


def run(folder):
    rates = _measure(folder)
    rig.print_table(["", "A second"], [[name, f"{median(each):,.0f}"] for name, each in rates.items()])
    rows = []
    for name, base, goal in GOALS:
        low, middle, high = quantiles(map(truediv, rates[name], rates[base]))
        rows.append([name, base, f"{middle:.2f}", f"{low:.2f} to {high:.2f}", f"{goal:g}"])
    rig.print_table(["", "Against", "Ratio", "The middle half of the rounds", "At least"], rows)


def _measure(folder):
    """Each row's rate in each round."""
    with ExitStack() as stack:
        with rig.on_core(rig.CLIENT_CORE):
            redis = stack.enter_context(RedisServer(folder))
        peers = ("limit", "empty_route", "fastapi_check")
        limit, empty, fastapi = (stack.enter_context(rig.peer(f"bench.{name}")) for name in peers)
        plain = stack.enter_context(rig.service(folder))
        on_redis = stack.enter_context(rig.service(folder, store=redis.url))
        batch = {"requests": [{"route": "/brp/check", "body": CHECK}] * 100}
        rates = defaultdict(list)
        for _ in range(1 + ROUNDS):
            runs = {PEER: (f"{fastapi}/brp/check", CHECK), LIMIT: (f"{limit}/", CHECK), EMPTY: (f"{empty}/", CHECK)}
            runs |= {f"`{route}`": (plain.url + route, body) for route, body in CORE.items()}
            runs |= {ON_SQLITE: _in_a_session(plain), ON_REDIS: _in_a_session(on_redis)}
            runs[BATCHED] = (f"{plain.url}/batch", batch)
            for name, (url, body) in runs.items():
                rates[name].append(rig.wrk(folder, url, body, SECONDS)[1] * (100 if body is batch else 1))
    # The first round only warms up.
    return {name: each[1:] for name, each in rates.items()}


def _in_a_session(service):
    with service.client() as http:
        session = http.post("/sessions", json={}).json()["id"]
    return f"{service.url}/brp/check", CHECK | {"rng": {"session": session}}
