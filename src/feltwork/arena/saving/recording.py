"""Keeps a run in the store: what repeats it, its result, and its hands."""

import heapq
import os
import platform
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from feltwork.arena.plan import MOVE_SECONDS
from feltwork.arena.saving.checkpoint import Checkpoint
from feltwork.arena.saving.repeat import bot_word, describe_bot, rule_flags
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.isolation.limits import limit_flags
from feltwork.errors import InputError
from feltwork.games.hand import Hand
from feltwork.history.phh.reader import parse_phh
from feltwork.stats.scoreboard import CurvePoint
from feltwork.store.database import Location, store_path
from feltwork.store.runs import ABOUT, ABOUT_VERSION
from feltwork.store.store import Store, packed
from feltwork.text import command_line

Result = TypeVar("Result")

# Hands that were picked for a report would skew a player's statistics, so they have their own site.
EXAMPLES_SITE = "feltwork-examples"
CURVE_POINTS = 100
LARGEST_POTS = FAULTY_HANDS = 5  # that a run points to
_USUAL_FLAGS = {
    "from_hand": 1,
    "from_game": 1,
    "on_fault": "disqualify",
    "timeout": MOVE_SECONDS,
    "estimator": "aivat",
}


class Recording:
    """The store is open only while it is written: SQLite's locks do not survive a worker's fork.

    Make one before play starts, so that a store that cannot be used refuses the run. A run that is
    refused later leaves nothing, since its row is made by the first write.
    """

    def __init__(
        self,
        db: Location,
        command: str,
        entrants: Sequence[Entrant],
        rules: Any,
        checkpoint: Checkpoint,
        arguments: Sequence[str] | None,
        flags: Mapping[str, object],
    ) -> None:
        """`flags` are the command's other settings. `arguments` are by default all the bots."""
        self._path, seed, started = store_path(db).absolute(), checkpoint.seed, checkpoint.started
        self._run = 0
        for entrant in entrants:
            # Its sittings would depend on each other, and on the workers.
            if (read := entrant.options.get("db")) and Path(read).resolve() == self._path.resolve():
                raise InputError(
                    f"{entrant.name} reads the store to be recorded in. Give it a copy."
                )
        with Store(self._path, read_only=True) as store:
            store.verify()
            if checkpoint.resumed:  # it keeps its row, if it got so far as to have one
                query = "SELECT max(id) FROM runs WHERE (command, started, seed) = (?, ?, ?)"
                key = (command, started.isoformat(timespec="seconds"), str(seed))
                ((run,),) = store.rows(query, key)
                self._run = run or 0
        values = asdict(rules) if is_dataclass(rules) and not isinstance(rules, type) else None
        self._row = (command, started, seed, values, list(map(describe_bot, entrants)))
        game, rules_file = rule_flags(rules)
        flags = {name: value for name, value in flags.items() if value != _USUAL_FLAGS.get(name)}
        flags |= limit_flags(entrants[0].limits)
        words = map(bot_word, entrants) if arguments is None else arguments
        line = command_line(command, words, {**flags, **game, "seed": seed})
        repeats = not callable(rules) and all(entrant.nameable for entrant in entrants)
        self._about = {
            "version": ABOUT_VERSION,
            # No command line gives rules that are a function, or a player from elsewhere.
            "command_line": line if repeats else None,
            "folder": os.getcwd(),
            "rules_file": rules_file,
            "versions": {"python": platform.python_version(), "numpy": np.__version__},
        }
        self._examples: list[dict[str, object]] = []
        self._largest: list[tuple[int, bytes]] = []
        self._faulty: list[tuple[str, bytes]] = []

    def write(self, hands: Iterable[str]) -> None:
        """Add hands as they were dealt, each as PHH."""
        ready = list(packed(map(parse_phh, hands)))
        with Store(self._path) as store:
            store.write(ready, self._start(store))
        pots = [(sum(pot.amount for pot in hand.pots), mark) for hand, _, mark in ready]
        self._largest = heapq.nlargest(LARGEST_POTS, self._largest + pots)
        for hand, _, mark in ready:
            if len(self._faulty) < FAULTY_HANDS:
                faulty = [event.player for event in hand.events if event.label == "fault"]
                self._faulty += [(f"a fault of {player}", mark) for player in faulty[:1]]

    def point_to(self, hand: Hand, text: str, stored: int | None = None) -> int:
        """Keep a hand that the report picked, unless it is `stored` already. Returns its id."""
        if stored is None:
            ready = next(packed([replace(hand, site=EXAMPLES_SITE)]))
            with Store(self._path) as store:
                store.write([ready], self._start(store))
                stored = store.hand_id(ready[2])
        self._examples.append({"hand": stored, "text": text})
        return stored

    def finish(self, result: Result, curve: Sequence[CurvePoint]) -> Result:
        """Keep a result. Returns it with its field `run` filled in."""
        with Store(self._path) as store:
            done: Any = replace(result, run=self._start(store))  # type: ignore[type-var]
            notable = self._faulty + [(f"a pot of {pot:,}", mark) for pot, mark in self._largest]
            examples = [{"hand": store.hand_id(mark), "text": text} for text, mark in notable]
            about = self._about | {"examples": self._examples + examples, "curve": thinned(curve)}
            fields = {key: value for key, value in asdict(done).items() if key != "curve"}
            store.finish_run(self._run, {**fields, ABOUT: about})
        return done  # type: ignore[no-any-return]

    def _start(self, store: Store) -> int:
        self._run = self._run or store.start_run(*self._row)
        return self._run


def thinned(curve: Sequence[CurvePoint]) -> list[dict[str, object]]:
    """The curve of a `Run`."""
    step = max(-(-len(curve) // CURVE_POINTS), 1)
    return [
        {
            "hands": point.hands,
            "raw": point.raw,
            "rate": [rate.mean for rate in point.rates],
            "low": [rate.low for rate in point.rates],
            "high": [rate.high for rate in point.rates],
        }
        for point in curve[::-step][::-1]  # counted from the end, so that the last is kept
    ]
