"""A hand as the reference ACPC dealer keeps it, and the nearest hand of our own engine.

That dealer allows raises that ours does not, once a stack is short. In limit it even lets a player
who cannot cover the bet "raise" all-in, which lowers the bet for everyone. So a player takes whose
turn it is, and who won what, from `DealerHand`. The engine's states are only for its bot's views.
"""

from collections.abc import Sequence
from fractions import Fraction

from feltwork.errors import IllegalActionError
from feltwork.games.engine import opening
from feltwork.games.event import Street
from feltwork.games.setup import Setup
from feltwork.history.sites.acpc_notation import Move, paid_earlier


class DealerHand:
    """`turn` is -1 once the betting is over. Amounts are totals for the whole hand."""

    turn: int
    street: int

    def __init__(self, setup: Setup) -> None:
        self._setup, self._seats = setup, range(len(setup.stacks))
        self.spent, self._price = list(setup.blinds), max(setup.blinds)
        self.live = list(self._seats)
        self.states = [opening(setup)]  # the engine's, after each move that it has too
        self._open(Street.PREFLOP)

    def play(self, street: int, move: Move) -> None:
        """Take the next move. Raises IllegalActionError if the dealer would not allow it."""
        if self.turn < 0 or street != self.street:
            raise IllegalActionError("A move comes when the betting of its street is not open.")
        seat, stack = self.turn, self._setup.stacks[self.turn]
        if move.letter == "r":
            self._raise(move, stack)
            self._waiting = self._with_chips()
        if move.letter == "f":
            self.live.remove(seat)
        else:
            self.spent[seat] = min(self._price, stack)
        self._waiting.discard(seat)
        self._mirror(seat, move)
        if len(self.live) == 1:
            self.turn = -1
        elif self._waiting:
            self.turn = self._next_from(seat)
        elif len(self._with_chips()) > 1 and street < Street.RIVER:
            self._open(street + 1)
        else:
            self.turn, self.street = -1, Street.RIVER
        self._catch_up()

    @property
    def in_step(self) -> bool:
        """Whether the engine waits for the same seat, or at the end has the same players left."""
        state = self.states[-1]
        if self.turn < 0:
            return list(state.live) == self.live
        return (state.turn, state.street) == (self.turn, self.street)

    def winnings(self, ranks: Sequence[int]) -> list[Fraction]:
        """What each position won or lost, given the ranks of the hands that are still in."""
        nets, below = [Fraction(-spent) for spent in self.spent], 0
        for level in sorted(set(self.spent)):
            payers = [seat for seat in self._seats if self.spent[seat] >= level]
            able = [seat for seat in self.live if seat in payers or len(self.live) == 1]
            winners = [seat for seat in able if ranks[seat] == max(ranks[s] for s in able)]
            for seat in winners:
                nets[seat] += Fraction((level - below) * len(payers), len(winners))
            below = level
        return nets

    def _open(self, street: int) -> None:
        self.street, self._raises = street, 0
        self._least_raise = self._price + self._setup.big_blind
        self._waiting = self._with_chips()
        self.turn = self._next_from(self._setup.first_to_act[street]) if self._waiting else -1

    def _raise(self, move: Move, stack: int) -> None:
        setup = self._setup
        if (move.total is None) != (setup.betting == "limit"):
            raise IllegalActionError("A raise has an amount in no-limit, and none in limit.")
        if self._raises == setup.caps[self.street] or len(self._with_chips()) < 2:
            raise IllegalActionError("A raise is not legal here.")
        if (total := move.total) is None:
            total = min(self._price + setup.bets[self.street], stack)
        elif not max(min(self._least_raise, stack), self._price + 1) <= total <= stack:
            raise IllegalActionError(f"A raise to {total} is not legal here.")
        self._least_raise = max(self._least_raise, 2 * total - self._price)
        self._price, self._raises = total, self._raises + 1

    def _with_chips(self) -> set[int]:
        return {seat for seat in self.live if self.spent[seat] < self._setup.stacks[seat]}

    def _next_from(self, seat: int) -> int:
        return min(self._waiting, key=lambda other: (other - seat) % len(self._seats))

    def _mirror(self, seat: int, move: Move) -> None:
        """Play the move in the engine too, unless it is a turn that only the dealer gives."""
        state = self.states[-1]
        if (state.turn, state.street) != (seat, self.street):
            return
        total = self.spent[seat] - paid_earlier(self._setup, state)
        if move.letter == "r" and total > state.bets[seat] + state.to_call:
            self.states.append(state.force_raise(total))
        else:
            self.states.append(state.fold() if move.letter == "f" else state.call())

    def _catch_up(self) -> None:
        """Answer for any seat that the engine waits for, and that the dealer will not ask."""
        while (state := self.states[-1]).turn >= 0:
            if self.turn >= 0 and state.street > self.street:
                return
            if self.turn >= 0 and state.street == self.street and state.turn in self._waiting:
                return
            self.states.append(state.call() if state.turn in self.live else state.fold())
