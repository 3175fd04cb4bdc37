"""Finds the stored hand that an earlier import made of the same lines, if it may be wrong.

A fingerprint covers a hand's result, so a better reading would pass for another hand. The table
`revisable` therefore knows the doubtful hands by their deal alone: those that were imported into
a store of version 1, and those of ACPC logs, whose stacks may have been guessed.
"""

import sqlite3
from hashlib import blake2b
from typing import NamedTuple

import msgpack

from feltwork.games.event import DECISIONS
from feltwork.games.hand import Hand
from feltwork.history.amounts import MAX_DECIMALS, is_unlimited
from feltwork.history.site_names import ACPC
from feltwork.store.packing import FINGERPRINT_BYTES, seconds, unpack

NOTE = "INSERT OR IGNORE INTO revisable VALUES (?, ?)"
_FIND = "SELECT id, played, record FROM revisable JOIN hands ON id = hand WHERE deal = ?"


class Stored(NamedTuple):
    """A hand with its number in the store, and the second at which it is listed."""

    hand: Hand
    number: int
    played: int


def deal_key(hand: Hand) -> bytes:
    """A hash of the `hand` without its result, its unit and its time zone."""
    clock = hand.time and seconds(hand.time.replace(tzinfo=None))
    holes = () if hand.site and hand.id and hand.time else hand.holes
    deal: list[object] = [hand.site, hand.id, clock, hand.players, hand.boards, holes]
    if hand.site != ACPC:
        scale = 10 ** (MAX_DECIMALS - hand.decimals)
        deal.append([0 if is_unlimited(s) else str(s * scale) for s in hand.setup.stacks])
        deal.append([(e.seat, str(e.amount * scale)) for e in hand.events if e.kind in DECISIONS])
    packed = msgpack.packb(deal, unicode_errors="surrogatepass")
    return blake2b(packed, digest_size=FINGERPRINT_BYTES).digest()


class Corrections:
    """The look-ups of one transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._any = db.execute("SELECT 1 FROM revisable LIMIT 1").fetchone() is not None
        self._noted: set[int] = set()  # hands of this transaction, which are not counted yet

    def earlier_reading(self, hand: Hand, fingerprint: bytes) -> Stored | None:
        """The stored hand that `hand` should replace. It is no longer revisable after this."""
        db = self._db
        if not self._any:
            return None
        if db.execute("SELECT 1 FROM hands WHERE fingerprint = ?", (fingerprint,)).fetchone():
            return None
        deal = deal_key(hand)
        for number, played, record in db.execute(_FIND, (deal,)).fetchall():
            old = unpack(record)
            if old.unit in (hand.unit, "chips") and number not in self._noted:
                db.execute("DELETE FROM revisable WHERE deal = ? AND hand = ?", (deal, number))
                return Stored(old, number, played)
        return None

    def note(self, hand: Hand, number: int) -> None:
        """Keep a `hand` that was just stored under this `number` revisable, if it is doubtful."""
        if hand.site == ACPC:
            self._db.execute(NOTE, (deal_key(hand), number))
            self._noted.add(number)
