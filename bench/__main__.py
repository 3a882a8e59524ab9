"""`python -m bench [PART ...]` prints the tables of docs/performance.md. It needs Linux, two cores, wrk and Redis.

A part is a module here whose `run(folder)` prints a table of medians. To add one, name it in `PARTS`. A whole run
should stay near four minutes.
"""

import importlib
import sys
import tempfile
import time

PARTS = (
    "throughput",
    "feed",
    "odds",
    "fights",
    "simulation",
    "largest",
    "memory",
)

chosen = sys.argv[1:] or PARTS
if unknown := [part for part in chosen if part not in PARTS]:
    sys.exit(f"There is no part called {unknown[0]}. The parts are: {', '.join(PARTS)}.")
for part in chosen:
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        importlib.import_module(f"bench.{part}").run(folder)
    print(f"({part} took {time.monotonic() - began:.0f} s)\n", file=sys.stderr)
