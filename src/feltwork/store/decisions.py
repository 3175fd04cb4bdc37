"""The decisions of stored hands as a data set: arrays for a learner, or CSV."""

import csv
import io
import os
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO, NamedTuple

import numpy as np

from feltwork.cards.card import format_cards
from feltwork.checks import whole, writable
from feltwork.errors import InputError
from feltwork.files import atomic_write
from feltwork.games.decision import Decision
from feltwork.games.event import DECISIONS, RAISES
from feltwork.games.hand import Hand
from feltwork.games.learning.features import FEATURES_VERSION, MASKED
from feltwork.games.learning.menu import DEFAULT_RAISES, Menu, MenuLike, nearest_action
from feltwork.machine import Progress
from feltwork.results import Reported
from feltwork.store.database import MAX_ID, Location
from feltwork.store.runs import read_run, run_hands
from feltwork.store.store import Store, open_existing
from feltwork.text import csv_cell

FILE_VERSION = 1
BATCH_DECISIONS = 2_000
CSV_COLUMNS = (
    *("hand", "player", "players", "seat", "street", "hole_known", "hole", "board", "history"),
    *("big_blind", "stack", "pot", "to_call", "action", "raise_to", "menu_action", "net"),
)


@dataclass(frozen=True, kw_only=True)
class DecisionsResult(Reported):
    """What `export_decisions` wrote.

    Attributes:
        decisions: how many rows.
        unknown_holes: those of them whose player's cards the record does not have.
        hands: how many they come from.
        cut_hands: those that break the rules midway, so that their later moves are left out.
        file: where they are.
    """

    decisions: int
    unknown_holes: int
    hands: int
    cut_hands: int
    file: str


class _Batch(NamedTuple):
    hands: tuple[int, ...]
    decisions: tuple[Decision, ...]
    observations: Any
    masks: Any
    actions: list[int]


def export_decisions(
    file: str | os.PathLike[str],
    *,
    db: Location = None,
    player: str | None = None,
    site: str | None = None,
    run: int | None = None,
    last: int | None = None,
    menu: MenuLike = DEFAULT_RAISES,
    progress: Progress | None = None,
) -> DecisionsResult:
    """Write a row for each decision of the stored hands, and return a `DecisionsResult`.

    Args:
        file: a .npz file for observations, masks and actions, or a .csv file to read. An old file
            stays until the new one is whole.
        db: the store's file.
        player: only this player's decisions.
        site: only the hands of this site.
        run: only the hands of this recorded run.
        last: only so many of the latest of those hands.
        menu: the actions that the masks are of. A raise is given the nearest one's number.
        progress: called with the hands done, and those in all.
    """
    target, actions = writable(file, (".npz", ".csv")), Menu(menu)
    with open_existing(db) as store:
        if target.resolve() == store.path.resolve():
            raise InputError(f"Cannot save to {file}: it is the store.")
        store.hold_still()
        store.check_names(player, site)
        hands, total = _hands(store, player, site, run, last)
        reader = _Reader(player, actions, total, progress)
        with atomic_write(file) as out:
            if target.suffix.lower() == ".csv":
                _write_csv(out, reader.batches(hands))
            else:
                _write_arrays(out, reader.batches(hands), actions)
            if not reader.decisions:
                raise InputError(f"There are no such decisions to export in {store.path}.")
    return DecisionsResult(
        decisions=reader.decisions,
        unknown_holes=reader.unknown_holes,
        hands=reader.hands,
        cut_hands=reader.cut_hands,
        file=os.fspath(file),
    )


def _hands(
    store: Store, player: str | None, site: str | None, run: int | None, last: int | None
) -> tuple[Iterable[tuple[int, Hand]], int]:
    """Each with its number in the store, and at most how many there are."""
    if run is None:
        return store.numbered(player, site, last), store.count(player, site, last)
    total = read_run(store, run).stored_hands
    hands = (
        (number, hand)
        for number, hand in run_hands(store, run)
        if player in (None, *hand.players) and site in (None, hand.site)
    )
    if last is None:
        return hands, total
    numbers = deque((number for number, _ in hands), whole("last", last, 1, MAX_ID))
    return ((number, store.hand(number)) for number in numbers), len(numbers)


class _Reader:
    """Finds the decisions, and counts them."""

    def __init__(self, player: str | None, menu: Menu, total: int, progress: Progress | None):
        self._player, self._menu, self._total, self._progress = player, menu, total, progress
        self.decisions = self.unknown_holes = self.hands = self.cut_hands = 0

    def batches(self, hands: Iterable[tuple[int, Hand]]) -> Iterator[_Batch]:
        found = self._decisions(hands)
        while some := list(islice(found, BATCH_DECISIONS)):
            numbers, decisions = zip(*some, strict=True)
            observations, moves = self._menu.observe([each.view for each in decisions])
            actions = list(map(nearest_action, (each.action for each in decisions), moves.tolist()))
            yield _Batch(numbers, decisions, observations, moves != MASKED, actions)
            if self._progress:
                self._progress(self.hands, self._total)

    def _decisions(self, hands: Iterable[tuple[int, Hand]]) -> Iterator[tuple[int, Decision]]:
        for number, hand in hands:
            made = hand.decisions()
            self.hands += 1
            self.cut_hands += len(made) < sum(event.kind in DECISIONS for event in hand.events)
            for decision in made:
                if self._player in (None, decision.player):
                    self.decisions += 1
                    self.unknown_holes += not decision.hole_known
                    yield number, decision


def _in_big_blinds(decision: Decision, chips: int | None) -> float:
    return np.nan if chips is None else chips / decision.view.big_blind


def _write_arrays(out: BinaryIO, batches: Iterable[_Batch], menu: Menu) -> None:
    """Each array grows in a temporary file, so that memory does not limit the data set."""
    names: dict[str, int] = {}
    files: dict[str, IO[bytes]] = {}
    columns: dict[str, Any] = {}
    with ExitStack() as stack:
        for batch in batches:
            for name, rows in (columns := _columns(batch, names)).items():
                if name not in files:
                    files[name] = stack.enter_context(TemporaryFile())
                rows.tofile(files[name])
        arrays: dict[str, Any] = {
            name: np.memmap(files[name], rows.dtype, "r").reshape(-1, *rows.shape[1:])
            for name, rows in columns.items()
        }
        arrays |= {"version": FILE_VERSION, "features_version": FEATURES_VERSION}
        arrays["names"] = np.array(list(names), str)
        arrays["menu"] = np.array(list(map(str, menu.raises)), str)
        np.savez_compressed(out, **arrays)


def _columns(batch: _Batch, names: dict[str, int]) -> dict[str, Any]:
    made = batch.decisions
    return {
        "observations": batch.observations,
        "masks": batch.masks,
        "actions": np.array(batch.actions, np.int64),
        "raise_to": np.array([_in_big_blinds(d, d.action.amount) for d in made], np.float32),
        "net": np.array([_in_big_blinds(d, d.net) for d in made], np.float32),
        "hole_known": np.array([d.hole_known for d in made]),
        "hand": np.array(batch.hands, np.int64),
        "player": np.array([names.setdefault(d.player, len(names)) for d in made], np.int64),
        "players": np.array([len(d.view.names) for d in made], np.int64),
        "seat": np.array([d.view.seat for d in made], np.int64),
    }


def _write_csv(out: BinaryIO, batches: Iterable[_Batch]) -> None:
    out.write(",".join(CSV_COLUMNS).encode("utf-8-sig") + b"\r\n")  # Excel needs the mark
    for batch in batches:
        rows = map(_row, batch.hands, batch.decisions, batch.actions)
        writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(map(csv_cell, row) for row in rows)
        out.write(text.getvalue().encode())


def _row(hand: int, decision: Decision, menu_action: int) -> tuple[object, ...]:
    view, action = decision.view, decision.action
    history = ", ".join(f"{e.kind} {e.to}" if e.kind in RAISES else e.kind for e in view.history)
    return (
        *(hand, decision.player, len(view.names), view.seat, view.street.name.lower()),
        *(decision.hole_known, format_cards(view.hole), format_cards(view.board), history),
        *(view.big_blind, view.stacks[view.seat], view.pot, view.to_call),
        *(action.kind, action.amount or None, menu_action, decision.net),
    )
