"""A worker's resident memory over many requests. `BENCH_REQUESTS` sets how many."""

import os
from itertools import cycle

from bench import rig
from bench.throughput import CORE

REQUESTS = int(os.environ.get("BENCH_REQUESTS", "200000"))
# Not shorter: wrk ends by resetting its connections, and uvicorn holds on to each of those for the keep-alive time.
SECONDS = 3


def run(folder):
    with rig.service(folder) as service:
        rows, answered = [["0", f"{rig.resident_megabytes(service):.1f}"]], 0
        for route, body in cycle(CORE.items()):
            answered += rig.wrk(folder, service.url + route, body, SECONDS)[0]
            if answered >= len(rows) * REQUESTS / 4:
                rows.append([f"{answered:,}", f"{rig.resident_megabytes(service):.1f}"])
            if answered >= REQUESTS:
                break
    rig.print_table(["Requests", "Resident MB"], rows)
