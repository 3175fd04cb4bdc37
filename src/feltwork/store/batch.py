"""Writes hands, and what they add to each player's running counts, in one transaction."""

import sqlite3
import time
from itertools import repeat
from typing import NamedTuple

from feltwork.games.hand import Hand
from feltwork.store import totals
from feltwork.store.corrections import Corrections
from feltwork.store.database import transaction
from feltwork.store.packing import seconds
from feltwork.store.tally import Tally, sql_text

Packed = tuple[Hand, bytes, bytes]  # with its record and its fingerprint

_ADD_HAND = "INSERT OR IGNORE INTO hands (fingerprint, site, played, record) VALUES (?, ?, ?, ?)"
_REPLACE_HAND = "UPDATE hands SET fingerprint = ?, site = ?, played = ?, record = ? WHERE id = ?"
_ADD_TO_RUN = "INSERT OR IGNORE INTO run_hands SELECT ?, id FROM hands WHERE fingerprint = ?"


class Written(NamedTuple):
    """How many hands were new, and how many took the place of an earlier reading."""

    added: int
    corrected: int


def write(db: sqlite3.Connection, batch: list[Packed], run: int | None, correct: bool) -> Written:
    """Keep the hands of a `batch`, as part of a `run` if one is given.

    With `correct`, a hand replaces one that may have been misread from the same lines.
    """
    counted, replaced = Tally(db), Tally(db)
    added, corrected, now, cursor = 0, 0, int(time.time()), db.cursor()
    with transaction(db):
        summed = totals.ready(db)
        corrections = Corrections(db) if correct else None
        for hand, record, fingerprint in batch:
            old = corrections.earlier_reading(hand, fingerprint) if corrections else None
            stored = old.played if old else now
            played = seconds(hand.time) if hand.time else stored
            row = (fingerprint, sql_text(hand.site), played, record)
            if old:
                cursor.execute(_REPLACE_HAND, (*row, old.number))
                replaced.count(old.hand, old.number, old.played)
                number, corrected = old.number, corrected + 1
            elif cursor.execute(_ADD_HAND, row).rowcount:
                number, added = cursor.lastrowid or 0, added + 1
            else:
                continue
            counted.count(hand, number, played)
            if corrections:
                corrections.note(hand, number)
        replaced.subtract()
        counted.add()
        if summed:
            totals.update(db, counted.players(), cleared=replaced.players())
        if run is not None:
            db.executemany(_ADD_TO_RUN, zip(repeat(run), (packed[2] for packed in batch)))
    return Written(added, corrected)
