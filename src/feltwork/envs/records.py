"""Turns a hand of an environment's C++ tables into a `Table`."""

from collections.abc import Sequence
from functools import lru_cache

from feltwork._native import EnvTables
from feltwork.cards.card import DECK
from feltwork.games.event import BOARD_CARDS
from feltwork.games.learning.menu import action_for
from feltwork.games.rules import Rules
from feltwork.games.table import Table

FULL_BOARD = BOARD_CARDS[-1]


class Records:
    """The hands of an environment whose players have these `names`."""

    def __init__(self, tables: EnvTables, rules: Rules, names: tuple[str, ...]) -> None:
        self._tables, self._names, self.deals = tables, names, tables.deals
        self._setup = lru_cache(maxsize=len(names))(rules.setup)

    def table(self, number: int, rewarded: bool = False) -> tuple[Table, int] | None:
        """The hand in play or the last rewarded one, if there is one, and the player in seat 0."""
        if not (record := self._tables.record(number, rewarded)):
            return None
        shift, stacks, numbers, moves = record
        cards = tuple([DECK[card] for card in numbers])
        holes = [cards[at : at + 2] for at in range(FULL_BOARD, len(cards), 2)]
        names = self._names[shift:] + self._names[:shift]
        table = Table(self._setup(stacks), names, holes, cards[:FULL_BOARD])
        _play(table, moves)
        return table, shift

    def catch_up(self, number: int, table: Table) -> None:
        """Add the moves that have been made since `table` was taken from this hand."""
        _play(table, self._tables.moves(number, table.state.steps))


def _play(table: Table, moves: Sequence[int]) -> None:
    for move in moves:
        table.apply(action_for(move))
