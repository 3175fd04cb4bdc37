"""Hands and players a page at a time. A page starts at a key, so a deep one costs no more."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from feltwork.checks import one_of
from feltwork.errors import InputError
from feltwork.games.hand import Hand
from feltwork.store import totals
from feltwork.store.players import PlayerStats, summary
from feltwork.store.store import Store
from feltwork.store.tally import sql_text

PAGE_ROWS = 50

Row = TypeVar("Row")


@dataclass(frozen=True)
class Page(Generic[Row]):
    """The `rows` of one page of a list."""

    rows: Sequence[Row]
    more: bool  # whether a page follows its last row


class NumberedHand(NamedTuple):
    """A hand, with its id in the store."""

    number: int  # in the store
    hand: Hand


class NumberedPlayer(NamedTuple):
    """A player's statistics, with the player's id in the store."""

    number: int
    stats: PlayerStats


def page_of(rows: Sequence[Row]) -> Page[Row]:
    """From a query for one row more than a page holds."""
    return Page(rows[:PAGE_ROWS], len(rows) > PAGE_ROWS)


def hand_count(store: Store) -> int:
    """Hands are numbered from 1 and never removed, so none need be counted."""
    return int(next(store.rows(totals.LAST_HAND))[0])


def hand_page(
    store: Store, *, player: int | None = None, run: int | None = None, after: int | None = None
) -> Page[NumberedHand]:
    """The latest hands of a player, else of a run, else of all; those listed `after` a hand."""
    if player is not None:
        keys, order = "SELECT played, hand FROM seats WHERE player = :player", ["played", "hand"]
    elif run is not None:
        keys, order = "SELECT hand FROM run_hands WHERE run = :run", ["hand"]
    else:
        keys, order = "SELECT played, id AS hand FROM hands", ["played", "hand"]
    descending = f"ORDER BY {' DESC, '.join(order)} DESC LIMIT {PAGE_ROWS + 1}"
    conditions = ["1"]
    if after is not None:
        # Two searches: as one, SQLite would walk through every hand of the same second.
        played = "(SELECT played FROM hands WHERE id = :after)"
        by_time = [f"played = {played} AND hand < :after", f"played < {played}"]
        conditions = by_time if "played" in order else ["hand < :after"]
    wanted = {"player": player, "run": run, "after": after}
    numbers = [
        number
        for condition in conditions
        for (number,) in store.rows(
            f"SELECT hand FROM ({keys}) WHERE {condition} {descending}", wanted
        )
    ][: PAGE_ROWS + 1]
    return page_of([NumberedHand(number, store.hand(number)) for number in numbers])


def player_named(store: Store, number: int) -> tuple[str, str] | None:
    """The name and the site of the player whose id is `number`, or None."""
    return next(store.rows("SELECT name, site FROM players WHERE id = ?", (number,)), None)


def player_number(store: Store, name: str, site: str) -> int | None:
    """The id of the player with this `name` on this `site`, or None."""
    query = "SELECT id FROM players WHERE name = ? AND site = ?"
    return next((n for (n,) in store.rows(query, (sql_text(name), sql_text(site)))), None)


def player_page(
    store: Store,
    *,
    order: str = "hands",
    descending: bool = True,
    search: str = "",
    after: tuple[int, str] | None = None,
) -> Page[NumberedPlayer]:
    """A row for each player and unit whose name holds `search`. `after` is a number and a unit."""
    one_of("order", order, totals.ORDERS)
    store.update_counts()
    columns = totals.sort_key(order)
    key, values = ", ".join(columns), list[Any]([sql_text(search).casefold()])
    condition = "instr(name, ?)"
    if after:
        query = f"SELECT {key} FROM ({totals.SUMMED.format(which='id = ?')}) WHERE unit = ?"
        if not (start := next(store.rows(query, after), None)):
            raise InputError("That page of players is not in this store.")
        condition += f" AND ({key}) {'<' if descending else '>'} ({', '.join('?' * len(start))})"
        values += start
    sorting = ", ".join(f"{column} DESC" if descending else column for column in columns)
    query = f"SELECT player, unit FROM {_totals(store)} WHERE {condition} ORDER BY {sorting}"
    found = list(store.rows(f"{query} LIMIT {PAGE_ROWS + 1}", values))
    return page_of([NumberedPlayer(n, summary(store, n, unit)) for n, unit in found])


def _totals(store: Store) -> str:
    """The indexed table; or, for a store that cannot be written, the slow way to the same rows."""
    if hand_count(store) and not store.has_totals():
        with suppress(InputError), Store(store.path) as writer:
            writer.sum_up()
    return "totals" if store.has_totals() else f"({totals.SUMMED.format(which='1')})"
