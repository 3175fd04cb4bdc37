"""Follows the chips through a site's record of the betting. It asks only that they add up."""

from collections.abc import Sequence
from operator import sub

from feltwork.cards.card import Cards
from feltwork.errors import InputError
from feltwork.games.event import BOARD_CARDS, DEALER, STREETS, Event, Kind, Street
from feltwork.games.setup import UNLIMITED, Setup
from feltwork.history.sites.draft import Entry
from feltwork.text import quote


class Ledger:
    """The betting from the blinds on. `events` has all of it but a board that nobody bet on."""

    def __init__(self, setup: Setup, names: Sequence[str], cap: int | None) -> None:
        self.names, self.bring_in, self.cap = names, setup.bring_in, cap or UNLIMITED
        self.stacks = setup.stacks
        self.bets = list(setup.blinds)
        self.paid = [ante + blind for ante, blind in zip(setup.antes, self.bets, strict=True)]
        self._dead = (0,) * len(names) if setup.live_antes else setup.antes
        self.live = set(range(len(names)))
        self.street = Street.PREFLOP  # the last on which anyone acted
        self.board: Cards = ()
        self.events: list[Event] = []
        self.unstated = [0] * len(names)  # uncalled bets that no line returned
        self.returned = 0  # by the lines that do
        self.won_back = [0] * len(names)  # matched chips that a line returned to their winner

    def decide(self, seat: int, entry: Entry) -> None:
        """Take a fold, check, call, bet or raise."""
        verb, name = entry.verb, self.names[seat]
        if seat not in self.live:
            if verb == "fold":
                return
            raise InputError(f"{quote(name)} acts after folding or leaving a bet uncalled.")
        if len(self.board) > BOARD_CARDS[self.street]:
            self.events += self.undealt()
            self.street = STREETS[BOARD_CARDS.index(len(self.board))]
        if verb == "fold":
            self.live.remove(seat)
        if verb == "fold" or verb == "check":
            self._note(verb, seat, 0)
            return
        price = max(*self.bets, 0 if self.street else self.bring_in)
        added = entry.amount
        if verb == "raise to":
            added -= self.bets[seat]
        elif verb == "raise by":
            added += price - self.bets[seat]
        self.bets[seat] += added
        self.paid[seat] += added
        if self.paid[seat] > self.stacks[seat]:
            raise InputError(f"{quote(name)} puts in more than their stack.")
        if added <= 0 or (verb == "call" and self.bets[seat] > price):
            raise InputError(f"This amount does not fit the bet that {quote(name)} faces.")
        self._note("call" if self.bets[seat] <= price else "raise" if price else "bet", seat, added)

    def give_back(self, seat: int, chips: int) -> None:
        """Take a line that returns an uncalled bet."""
        stakes = self.stakes()
        own = stakes.pop(seat)
        uncalled = max(own - max(stakes), 0)
        if chips > uncalled:
            # Some converters return the whole of the last bet or blind to the one player left.
            if self.live != {seat} or chips != self.bets[seat]:
                raise InputError(f"{quote(self.names[seat])} takes back more than was uncalled.")
            self.won_back[seat], chips = chips - uncalled, uncalled
        self.returned += chips
        self._refund(seat, chips)

    def _refund(self, seat: int, chips: int) -> None:
        self.bets[seat] = max(self.bets[seat] - chips, 0)
        self.paid[seat] -= chips
        self.events.append(Event("return", self.street, seat, self.names[seat], chips))

    def deal(self, board: Cards) -> None:
        """Close the street, and lay out the board as it now is."""
        known = len(self.board)
        if board == self.board and board:
            return
        if len(board) not in BOARD_CARDS[1:] or board[:known] != self.board:
            raise InputError("These cards do not go on from the board so far.")
        self.close_street()
        self.board = board

    def close_street(self) -> None:
        """Return what nobody called. One who left the table without a call has folded."""
        high = max(self.bets)
        if self.board and not high:  # checked round, or all-in already
            return
        for seat in sorted(self.live):
            has_chips = self.paid[seat] < min(self.stacks[seat], self.cap)
            if self.bets[seat] < high and has_chips and len(self.live) > 1:
                self.live.remove(seat)
                self._note("fold", seat, 0)
        stakes = self.stakes()
        second, most = sorted(stakes)[-2:]
        if most > second:
            seat = stakes.index(most)
            self.unstated[seat] += most - second
            self._refund(seat, most - second)
        self.bets = [0] * len(self.bets)

    def stakes(self) -> list[int]:
        """What each seat has put in that another must match to win it."""
        return list(map(sub, self.paid, self._dead))

    def undealt(self) -> list[Event]:
        """The streets of the board that `events` lacks."""
        return board_events("board", self.board, BOARD_CARDS[self.street])

    def _note(self, kind: Kind, seat: int, added: int) -> None:
        all_in = self.paid[seat] == self.stacks[seat]
        name, total = self.names[seat], self.bets[seat]
        self.events.append(Event(kind, self.street, seat, name, added, total, all_in))


def board_events(kind: Kind, board: Cards, after: int) -> list[Event]:
    """An event for each street that `board` has beyond its first `after` cards."""
    return [
        Event(kind, street, DEALER, "", cards=board[BOARD_CARDS[street - 1] : BOARD_CARDS[street]])
        for street in STREETS[BOARD_CARDS.index(after) + 1 : BOARD_CARDS.index(len(board)) + 1]
    ]
