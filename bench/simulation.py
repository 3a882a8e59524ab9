"""How fast four against four are simulated, on one core and on two, and in how much memory."""

import json
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from bench import rig
from bench.encounters import USUAL, opening
from regelverk.cli.spreading import Study, in_process
from regelverk.engine.processes import process_pool

ROUNDS = 3
RUNS = {"/brp/fight": 400, "/noir/fight": 100, "/zustaende/fight": 150}
"""About a second's worth for one core."""


def run(folder):
    rows = []
    with process_pool(1) as one, process_pool(2) as two:
        for route, combatant in USUAL.items():
            rate = partial(_attacks_a_second, f"/simulate{route}", opening(combatant, 4) | {"seed": "bench"})
            runs = RUNS[route]
            rate(runs // 4, one, 1), rate(runs, two, 2)
            rounds = [(rate(runs, one, 1), rate(2 * runs, two, 2)) for _ in range(ROUNDS)]
            rates = [f"{median(each):,.0f}" for each in zip(*rounds, strict=True)]
            rows.append([f"`/simulate{route}`", *rates, f"{median(both / single for single, both in rounds):.2f}"])
    rig.print_table(["Route", "Attacks a second, one core", "Two cores", "Ratio"], rows)
    rig.print_table(["Runs", "Peak resident MB"], [[f"{runs:,}", _peak(folder, runs)] for runs in (100, 3_000)])


def _attacks_a_second(route, request, runs, pool, size):
    began = time.perf_counter()
    study = Study(partial(in_process, "en"), route, request | {"runs": runs})
    study.finish(pool, size + 1, lambda _: None)
    reply = study.reply()
    return reply.mean.attacks * (runs - reply.unfinished) / (time.perf_counter() - began)


# A child's `ru_maxrss` is never below its parent's size, so the child must read its own peak.
_TELLING_ITS_PEAK = """
from regelverk.cli.main import main
main(standalone_mode=False)
print(open("/proc/self/status").read())
"""


def _peak(folder, runs):
    """`regelverk run` plays all the runs in one call, so whatever a run left behind would show."""
    file = Path(folder) / "encounter.json"
    file.write_text(json.dumps(opening(USUAL["/brp/fight"], 4) | {"runs": runs}))
    command = [sys.executable, "-c", _TELLING_ITS_PEAK, "run", "/simulate/brp/fight", file]
    status = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    kilobytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1])
    return f"{kilobytes * 1024 / 1e6:.1f}"
