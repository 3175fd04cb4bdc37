"""Run the sections of docs/benchmarks.md, or those named, each on a core of its own."""

import importlib
import multiprocessing
import os
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

ALONE = "cores"  # It times two cores against one, so nothing runs beside it.
# The longest come first, so that the cores finish together.
SECTIONS = (
    *("prediction", "intervals", "resolving", "leaks", "probes", "ring", "postflop", "bit_scouts"),
    *("ring_scouts", "advice", "heads_up", "bullion", "learning", "sit_and_gos", "matches"),
    *("environments", "imports", "cards"),
)
ON_REQUEST = "growth"  # It writes 1.5 GB.


def run_section(name: str) -> bool:
    """Print its rows as they come, and say whether it met every target."""
    start, met = time.perf_counter(), True
    try:
        for row in importlib.import_module(f"benchmarks.{name}").run():
            met &= row.met is None or bool(row.met)
            mark = "" if row.met is None else "met" if row.met else "MISSED"
            print(f"| {name} | {row.work} | {row.measured} | {row.target} | {mark} |", flush=True)
    except Exception:  # The other sections go on.
        traceback.print_exc()
        met = False
    print(f"| {name} | minutes | {(time.perf_counter() - start) / 60:.1f} | | |", flush=True)
    return met


def take_core(free: multiprocessing.Queue) -> None:
    os.sched_setaffinity(0, {free.get()})


def run_side_by_side(names: list[str]) -> list[bool]:
    """Where a process cannot be kept to a core, as on macOS, they run in turn."""
    if not hasattr(os, "sched_setaffinity"):
        return list(map(run_section, names))
    cores, free = os.sched_getaffinity(0), multiprocessing.Queue()
    for core in cores:
        free.put(core)
    with ProcessPoolExecutor(len(cores), initializer=take_core, initargs=(free,)) as pool:
        return list(pool.map(run_section, names))


def main() -> int:
    known, names = (ALONE, ON_REQUEST, *SECTIONS), sys.argv[1:] or [*SECTIONS, ALONE]
    if unknown := set(names) - set(known):
        print(f"No benchmark {', '.join(unknown)}. Choose from: {', '.join(sorted(known))}.")
        return 2
    print("| section | work | measured | target | |\n|---|---|---|---|---|", flush=True)
    met = run_side_by_side([name for name in names if name != ALONE])
    if ALONE in names:
        met.append(run_section(ALONE))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
