"""A summary of `counts` that is indexed in each order in which players are listed.

Each batch keeps it up. It notes the last hand that it covers, and is made again if it is behind.
"""

import sqlite3
from collections.abc import Iterable

ORDERS = ("name", "hands", "net", "bb_per_100", "vpip", "pfr")
TIE_BREAK = ("name", "player", "unit")

# `name` is case-folded. The figures are for sorting only: what is shown comes from `counts`.
SUMMED = """
SELECT casefold(name) AS name, player, unit, sum(hands) AS hands, total(net) AS net,
    100 * total(big_blinds) / sum(hands) AS bb_per_100,
    total(vpip) / sum(hands) AS vpip, total(pfr) / sum(hands) AS pfr
FROM players JOIN counts ON player = id WHERE {which} GROUP BY id, unit
"""
_TABLE = """
CREATE TABLE totals (
    name TEXT, player INTEGER, unit TEXT,
    hands INTEGER, net REAL, bb_per_100 REAL, vpip REAL, pfr REAL,
    PRIMARY KEY (name, player, unit)
) WITHOUT ROWID
"""
LAST_HAND = "SELECT coalesce(max(id), 0) FROM hands"


def sort_key(order: str) -> list[str]:
    """The columns that put players in this `order`. Nets are ranked only within their unit."""
    first = ("unit", "net") if order == "net" else (order,)
    return list(dict.fromkeys((*first, *TIE_BREAK)))


def current(db: sqlite3.Connection) -> bool:
    """Whether the totals cover every hand."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'totals_cover'").fetchone():
        return False
    return bool(db.execute(f"SELECT 1 FROM totals_cover WHERE hand = ({LAST_HAND})").fetchone())


def ready(db: sqlite3.Connection) -> bool:
    """Whether a batch can keep the totals up. A store without hands gets them here."""
    if not db.execute(LAST_HAND).fetchone()[0]:
        rebuild(db)
    return current(db)


def update(db: sqlite3.Connection, players: Iterable[int], cleared: Iterable[int] = ()) -> None:
    """Sum these `players` up again, within a batch's transaction, if it found the totals `ready`.

    Those who are `cleared` may have lost all their hands in some unit.
    """
    clear = "DELETE FROM totals WHERE (name, player) = (SELECT casefold(name), id FROM players"
    db.executemany(f"{clear} WHERE id = ?)", ((player,) for player in cleared))
    statement = f"INSERT OR REPLACE INTO totals {SUMMED.format(which='id = ?')}"
    db.executemany(statement, ((player,) for player in players))
    db.execute(f"UPDATE totals_cover SET hand = ({LAST_HAND})")


def rebuild(db: sqlite3.Connection) -> None:
    """Within a transaction."""
    for table in ("totals", "totals_cover"):
        db.execute(f"DROP TABLE IF EXISTS {table}")
    db.execute(_TABLE)
    db.execute(f"INSERT INTO totals {SUMMED.format(which='1')}")
    for order in ORDERS[1:]:
        db.execute(f"CREATE INDEX totals_by_{order} ON totals ({', '.join(sort_key(order))})")
    db.execute(f"CREATE TABLE totals_cover AS SELECT ({LAST_HAND}) AS hand")
