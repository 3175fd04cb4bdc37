"""The record of one hand, played or read from a file. It is plain data."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING

from feltwork.cards.card import Cards
from feltwork.games.event import Event
from feltwork.games.setup import Setup

if TYPE_CHECKING:
    from feltwork.games.decision import Decision

SITE = "feltwork"  # of the hands that are played here


@dataclass(frozen=True, slots=True)
class Pot:
    """The main pot or a side pot, with the seats that could win it and those that did."""

    amount: int
    seats: tuple[int, ...]
    winners: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Hand:
    """One hand, played here or read from a file. Seat 0 is left of the button.

    `players`, `holes`, `shown` and `finishing_stacks` are by seat. A hole is empty where it is
    unknown, or was not shown. `setup` has the rules and the starting stacks, `events` all that
    happened, and `pots` who won what. `site`, `id` and `time` say where it is from, and `rake` is
    what the house kept. An amount of 1234 with `decimals=2` is 12.34 of `unit`.
    """

    players: tuple[str, ...]
    setup: Setup
    holes: tuple[Cards, ...]  # as dealt; empty where unknown
    shown: tuple[Cards, ...]  # as the table saw them; empty where not shown
    boards: tuple[Cards, ...]  # more than one if the board was run again
    events: tuple[Event, ...]
    pots: tuple[Pot, ...] = ()
    finishing_stacks: tuple[int, ...] | None = None  # None if the hand stops midway
    rake: int = 0  # all that the house kept; a cash-out can make it negative
    site: str = ""
    id: str = ""
    time: datetime | None = None
    unit: str = "chips"
    decimals: int = 0

    @property
    def board(self) -> Cards:
        """The board as far as it was dealt; the first, if it was run more than once."""
        return self.boards[0]

    @property
    def nets(self) -> tuple[int, ...] | None:
        """What each seat won or lost, or None if the hand stops midway."""
        if self.finishing_stacks is None:
            return None
        stacks = zip(self.finishing_stacks, self.setup.stacks, strict=True)
        return tuple(after - before for after, before in stacks)

    def decisions(self) -> "list[Decision]":
        """Each fold, check, call, bet and raise in order, with the `view` in which it was made.

        If a site's hand breaks the rules, as with a fold out of turn, the list stops there.
        """
        from feltwork.games.decision import decisions_of  # late: it loads NumPy

        return decisions_of(
            self.setup, self.players, self.holes, self.board, self.events, self.nets
        )

    def seen_by(self, seat: int) -> "Hand":
        """This hand as `seat` knows it: without unshown holes or the others' reasons."""
        holes = (*self.shown[:seat], self.holes[seat], *self.shown[seat + 1 :])
        return replace(self, holes=holes, events=tuple(e.seen_by(seat) for e in self.events))
