"""What `pirate-plus` makes of the opponents in this hand: their ranges, and who will call."""

from bisect import bisect
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from feltwork.bots.pirate.chips import COMMITTED_STACK_SHARE
from feltwork.bots.pirate.holes import fixed_ranking
from feltwork.bots.pirate.reads import (
    ORDINARY_SHARE,
    SHORT_STACK_BB,
    Reads,
    depth_of,
    usual_push,
    usual_raise,
    usual_stay,
)
from feltwork.cards.holes import class_index
from feltwork.games.texture import Texture
from feltwork.games.view import View
from feltwork.solvers.matchups import class_equities, class_weights

READ_HANDS = 4
NARROWEST_RANGE_SHARE = 0.04
INVESTED_STAYS_FACTOR = 1.5  # a player who has limped or raised lets go less easily
RAISER_STAYS_SHARE = 0.12  # of all holes: a raiser never lets these go
CALLER_RANGE_SHARE = 0.1  # at least: a call is weaker than a raise


class Rival(NamedTuple):
    """An opponent, if this seat raises before the flop."""

    seat: int
    stays: float  # the chance that it calls, or 1 if it is committed
    share: float  # its range then, as a share of all holes from the top


class TextureWithReads(Texture):
    """The texture, with the reads on the other players."""

    def __init__(self, view: View, reads: Reads) -> None:
        super().__init__(view)
        self.reads = reads
        self.hole_class = class_index(*view.hole)

    @cached_property
    def depth_bb(self) -> float:
        """The effective stack, in big blinds."""
        return self.effective_stack / self.big_blind

    @property
    def has_read(self) -> bool:
        """Whether every opponent in the hand has been watched for a few hands."""
        names = self.view.names
        return all(self.reads[names[seat]].hands >= READ_HANDS for seat in self.view.opponents)

    @cached_property
    def raisers(self) -> dict[int, float]:
        """Each seat that has raised before the flop, with the share of holes that it shows."""
        view, shown = self.view, dict[int, float]()
        for turn, event in enumerate(view.history if self.raises else (), 1):
            if event.kind == "raise" and not event.street:
                read, depth = self.reads[event.player], depth_of(view.setup.stacks, event.seat)
                behind, raised = max(len(view.names) - turn, 0), bool(shown)
                spot = (behind, depth / self.big_blind, raised)
                share = read.raising(behind, raised).share_shown(usual_raise(*spot))
                if event.all_in or event.to >= depth:
                    pushed = read.pushes.share_shown(usual_push(*spot))
                    # A short stack has no other raise; a deep one that pushes stands out.
                    share = max(share, pushed) if spot[1] <= SHORT_STACK_BB else pushed
                shown[event.seat] = max(min(share, shown.get(event.seat, 1)), NARROWEST_RANGE_SHARE)
        return shown

    def stays(self, seat: int, total: int) -> float:
        """The chance that an opponent with a fresh hole pays to match a bet of `total`."""
        view = self.view
        cost = min(max(total - view.bets[seat], 0), view.stacks[seat]) / self.big_blind
        return self.reads[view.names[seat]].stays.share(usual_stay(cost, len(view.names)))

    def _called_with(self, seat: int) -> float:
        view = self.view
        paid = (view.bets[seat] - view.setup.blinds[seat]) / self.big_blind
        share = self.reads[view.names[seat]].stays.share(usual_stay(paid, len(view.names)))
        return max(share, CALLER_RANGE_SHARE)

    def pushes(self, seat: int) -> float:
        """The chance that an opponent goes all-in over a raise."""
        view = self.view
        depth = depth_of(view.setup.stacks, seat) / self.big_blind
        return self.reads[view.names[seat]].pushes.share(usual_push(0, depth, True))

    def loosest(self) -> float:
        """The most that any opponent in the hand stays in against an ordinary raise."""
        names = self.view.names
        return max(self.reads[names[s]].stays.share(ORDINARY_SHARE) for s in self.view.opponents)

    def timidity(self) -> float:
        """From 0 to 1: how far the others at the table neither defend their chips nor steal."""
        reads = [self.reads[name] for seat, name in enumerate(self.view.names) if seat != self.seat]
        return sum([read.timidity() for read in reads]) / len(reads)

    def rivals(self, total: int) -> list[Rival]:
        """How the opponents answer a raise to `total`, in the order of their turns."""
        view, rivals = self.view, []
        bets, stacks, blinds = view.bets, view.stacks, view.setup.blinds
        for seat in sorted(view.opponents, key=lambda seat: seat < self.seat):
            reach, chose = min(bets[seat] + stacks[seat], total), bets[seat] > blinds[seat]
            stays = share = self.stays(seat, total)
            if chose:
                stays = share = min(share * INVESTED_STAYS_FACTOR, 1)
            committed = chose and bets[seat] >= COMMITTED_STACK_SHARE * reach
            if seat in self.raisers:
                shown = self.raisers[seat]
                cannot_fold = not stacks[seat] or (committed and reach == bets[seat] + stacks[seat])
                if cannot_fold or bets[seat] >= reach:
                    share = shown
                else:
                    share = min(max(share, RAISER_STAYS_SHARE), shown)
                stays = share / shown
            elif bets[seat] >= reach or committed:
                stays, share = 1.0, (self._called_with(seat) if chose else 1.0)
            rivals.append(Rival(seat, stays, max(share, NARROWEST_RANGE_SHARE)))
        return rivals

    def equity_against(self, share: float) -> float:
        """All-in before the flop, against the top `share` of all holes."""
        shares, equities = _against_top_ranges()
        return equities[self.hole_class][max(bisect(shares, share) - 1, 0)]


@cache
def _against_top_ranges() -> tuple[list[float], list[list[float]]]:
    """The ranking's shares in order, and each class's equity against the holes down to each."""
    order = np.argsort(fixed_ranking())
    weights = class_weights()[:, order]
    won = np.cumsum(weights * class_equities()[:, order], axis=1)
    return sorted(fixed_ranking()), (won / np.cumsum(weights, axis=1)).tolist()
