"""What the tests of long runs share."""

import json
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from helpers import write_bot

PATIENCE_SECONDS = 100


def outcome(result):
    """A result, or its JSON, without what may differ between two plays of one run."""
    data = json.loads(result if isinstance(result, str) else json.dumps(asdict(result)))
    data.pop("curve", None)  # a match's JSON leaves it out
    faults = [{**fault, "command": None} for fault in data["faults"]]
    return {**data, "faults": faults, "seconds": None}


def move_seconds(kind):
    """A clock that only a test of a timeout runs into, and that a busy machine still keeps to."""
    return 1 if kind == "timeout" else PATIENCE_SECONDS


def wait_until(happened):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := happened()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def tripwire_bot(folder, name="mine"):
    """A bot that adds a mark to `seated` for each instance. See `arm`."""
    body = f"""
        def __init__(self):
            with open({str(folder / "seated")!r}, "a") as file:
                file.write(".")
                wire = {str(folder / "wire")!r} + str(file.tell())
            if os.path.exists(wire):
                code = open(wire).read()
                os.remove(wire)
                exec(code)

        def act(self, view):
            if view.can_raise and self.rng.random() < 0.3:
                return view.raise_to(view.max_raise if view.street > 1 else view.min_raise)
            return view.call()
    """
    return write_bot(folder, body, name)


def arm(folder, instance, code):
    """Have the tripwire bot run this code once, as that instance starts. Returns the wire."""
    (folder / "seated").write_text("")
    (wire := folder / f"wire{instance}").write_text(code)
    return wire


def seated(folder):
    """The instances since this was last asked."""
    marks = len((folder / "seated").read_text())
    (folder / "seated").write_text("")
    return marks


def processes_with(mark):
    """Those that have this in their environment, which every descendant of a run inherits."""
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            found += [int(path.parent.name)] * (mark.encode() in path.read_bytes())
    return found
