"""Run each module of this folder that has a `run()`, or those named, and print its rows."""

import importlib
import os
import pkgutil
import sys
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

HELPERS = {"__main__", "attacks", "measure", "peers", "planted"}


def main() -> int:
    found = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    names = [name for name in found if name not in HELPERS]
    if unknown := set(sys.argv[1:]) - set(names):
        print(f"No benchmark {', '.join(unknown)}. Choose from: {', '.join(names)}.")
        return 2
    missed = 0
    for name in sys.argv[1:] or names:
        print(f"\n## {name}\n\n| work | measured | target | |\n|---|---|---|---|", flush=True)
        for row in importlib.import_module(f"benchmarks.{name}").run():
            missed += row.met is False
            mark = {True: "met", False: "MISSED", None: ""}[row.met]
            print(f"| {row.work} | {row.measured} | {row.target} | {mark} |", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
