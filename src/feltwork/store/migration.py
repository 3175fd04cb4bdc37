"""Brings a store of version 1 up to date, which counts its hands again."""

import sqlite3

from feltwork.games.hand import SITE
from feltwork.store import totals
from feltwork.store.corrections import NOTE, deal_key
from feltwork.store.database import COUNTS_TABLE, REVISABLE_TABLE, SCHEMA_VERSION, transaction
from feltwork.store.packing import unpack
from feltwork.store.tally import Tally

BATCH_HANDS = 10_000  # counted in memory at a time


def is_outdated(db: sqlite3.Connection) -> bool:
    """Whether the store's counts are an earlier release's. Its hands and runs read as they are."""
    return bool(db.execute("PRAGMA user_version").fetchone()[0] < SCHEMA_VERSION)


def migrate(db: sqlite3.Connection) -> None:
    """In one transaction. Hands and players keep their numbers.

    Raises ValueError, and changes nothing, if a hand is damaged.
    """
    with transaction(db):
        if not is_outdated(db):  # another process was quicker
            return
        for statement in ("DELETE FROM seats", "DROP TABLE counts", COUNTS_TABLE, REVISABLE_TABLE):
            db.execute(statement)
        hands = db.execute("SELECT id, played, record FROM hands")
        while rows := hands.fetchmany(BATCH_HANDS):
            tally = Tally(db)
            for number, played, record in rows:
                hand = unpack(record)
                tally.count(hand, number, played)
                if hand.site != SITE:
                    db.execute(NOTE, (deal_key(hand), number))
            tally.add()
        db.execute("DELETE FROM players WHERE id NOT IN (SELECT player FROM counts)")
        totals.rebuild(db)
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
