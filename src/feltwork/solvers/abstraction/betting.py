"""Hold'em for two with only some sizes of bet, read off the engine's own states."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from feltwork._native import Betting, in_pots, largest_raise
from feltwork.solvers.cfr.tree import CALL_SIZE, FOLD_SIZE, FOLDED, SHOWDOWN, Decision, Terminal

RIVER = 3
COMMITTED = 0.6  # A raise that takes more than this share of what is behind goes all-in instead.

Menu: TypeAlias = Sequence[Sequence[float]]  # in pots: the sizes of a bet, of a raise, and so on


@dataclass(frozen=True)
class Abstraction:
    """Every raise on the menu, and the largest that the rules allow. Sizes are in pots."""

    menus: Sequence[Menu]  # for each street that is left
    seats: tuple[int, ...] = (0, 1)
    unit: float = 1.0  # chips
    most_raises: int = 8  # on one street; pot-limit and uncapped limit need an end
    only: Mapping[int, int] = field(default_factory=dict)  # at these steps, the one total allowed

    def decision(self, state: Betting) -> Decision[Betting]:
        street = state.street - RIVER - 1 + len(self.menus)
        actor, owed, bets = self.seats.index(state.turn), state.to_call, state.bets
        paid = bets[state.turn] + (state.pot - sum(bets[seat] for seat in self.seats)) / 2
        moves: list[tuple[float, Betting | Terminal]] = []
        if owed:
            moves += [(FOLD_SIZE, Terminal(FOLDED, street, (paid if actor else -paid) / self.unit))]
        called = state.call()
        showdown = Terminal(SHOWDOWN, len(self.menus) - 1, (paid + owed) / self.unit)
        moves += [(CALL_SIZE, showdown if called.turn < 0 else called)]
        for total in self.totals(state):
            moves += [(in_pots(state, total), state.raise_to(total))]
        return Decision(actor, street, moves)

    def totals(self, state: Betting) -> list[int]:
        if state.steps in self.only:
            return [self.only[state.steps]]
        if not state.can_raise or state.raises >= self.most_raises:
            return []
        most, level = largest_raise(state), max(state.bets)
        menu = self.menus[state.street - RIVER - 1]
        shares = menu[state.raises] if state.raises < len(menu) else ()
        wanted = {state.pot_raise(share) for share in shares}
        all_in = most >= min(state.cover, state.bets[state.turn] + state.stacks[state.turn])
        bound = level + COMMITTED * (most - level) if all_in else most
        return [*sorted(total for total in wanted if total < bound), most]
