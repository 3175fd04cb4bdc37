"""What a BitPoker bet is worth against a strategy, and the exact best response.

The last axis of each array is a bet, counted from the smallest. In the first betting round the axis
before it is a card. In the second they are a role, a card, and the stake so far.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from feltwork.cards.weights import Floats, Places
from feltwork.games.bitpoker import BitRules

# The leader's first bet became the stake. The follower bet less, and agreed.
LEADER, FOLLOWER = ROLES = range(2)
TINY = 1e-30


class Flow(NamedTuple):
    """A betting round's strategy as an opponent meets it, times the reach probability."""

    bets: Floats  # the chance of each bet
    agrees: Floats  # the chance of betting less than this, and agreeing to it
    pays: Floats  # the points paid, on average, by betting less than this and declining it


class Payoffs(NamedTuple):
    """A player's counterfactual values in a betting round: each is times the opponent's reach."""

    ahead: Floats  # what each own bet wins from the bets that are no higher
    calls: Floats  # what agreeing to each of the opponent's bets wins
    mass: Floats  # the chance of each of the opponent's bets


@dataclass(frozen=True)
class Response:
    """A best response, by betting round.

    It agrees to a higher bet if its own is at least that bet's entry in `threshold`.
    """

    by_card: Floats  # points a round
    bets: tuple[Places, Places]
    threshold: tuple[Places, Places]

    @property
    def value(self) -> float:
        """What it wins, in points a round."""
        return float(self.by_card.mean())


def shape_of(rules: BitRules) -> tuple[int, int]:
    """How many cards and bets there are."""
    return rules.max_card - rules.min_card + 1, rules.max_stake - rules.min_stake + 1


def stakes_of(rules: BitRules) -> Floats:
    """Every legal bet under `rules`, from the smallest."""
    return np.arange(rules.min_stake, rules.max_stake + 1, dtype=float)


def respond(first: Flow, second: Flow, stakes: Floats) -> Response:
    """The best response to a strategy, from its flows in the `first` and `second` round."""
    late, late_threshold = _best_values(second_round_payoffs(second, stakes), stakes)
    late = np.where(stakes[:, None] <= stakes, late, -np.inf)
    values, threshold = _best_values(first_round_payoffs(first, late.max(axis=-1)), stakes)
    bets = values.argmax(axis=-1), late.argmax(axis=-1)
    return Response(values.max(axis=-1), bets, (threshold, late_threshold))


def first_round_payoffs(first: Flow, onward: Floats) -> Payoffs:
    """The payoffs against the opponent's flow in the `first` betting round.

    `onward` is the value of the second round. At the largest stake that is just a showdown.
    """
    ahead = first.pays.mean(axis=0) + onward[LEADER]
    return Payoffs(ahead, onward[FOLLOWER], first.bets.mean(axis=0))


def second_round_payoffs(second: Flow, stakes: Floats) -> Payoffs:
    """The payoffs against the opponent's flow in the `second` betting round."""
    cards = np.arange(second.bets.shape[1])
    edges = np.sign(cards[:, None] - cards) / len(cards)

    def showdowns(met: Floats) -> Floats:
        won: Floats = edges @ met.reshape(len(ROLES), len(cards), -1)
        return won.reshape(met.shape) * stakes

    bets = _opposing(second.bets)
    calls, ahead = showdowns(bets), showdowns(_opposing(second.agrees))
    ahead += calls
    ahead += _opposing(second.pays.mean(axis=1, keepdims=True))
    return Payoffs(ahead, calls, bets.mean(axis=1, keepdims=True))


def bet_values(payoffs: Payoffs, stakes: Floats, threshold: Places, forgone: Floats) -> Floats:
    """The value of each bet. One below `threshold` declines: it pays itself, not `forgone`."""
    ahead, calls, mass = payoffs
    places = flat(threshold)

    def by_threshold(amounts: Floats) -> Floats:
        spread = np.broadcast_to(amounts, threshold.shape).ravel()
        return np.asarray(np.bincount(places.ravel(), spread, threshold.size), float).reshape(
            threshold.shape
        )

    return ahead + above(calls + by_threshold(forgone)) - above(by_threshold(mass)) * stakes


def below(amounts: Floats) -> Floats:
    """The sum over the smaller bets."""
    sums = np.zeros_like(amounts)
    amounts[..., :-1].cumsum(axis=-1, out=sums[..., 1:])
    return sums


def above(amounts: Floats) -> Floats:
    """The sum over the larger bets."""
    return below(amounts[..., ::-1])[..., ::-1]


def row_numbers(shape: tuple[int, ...]) -> Places:
    """The number of each row of an array of this `shape`, to broadcast along the last axis."""
    return np.arange(np.prod(shape[:-1]), dtype=np.intp).reshape(*shape[:-1], 1)


def flat(bets: Places) -> Places:
    """Places along the last axis, as places in the whole array."""
    places: Places = bets + row_numbers(bets.shape) * bets.shape[-1]
    return places


def _best_values(payoffs: Payoffs, stakes: Floats) -> tuple[Floats, Places]:
    break_even = -payoffs.calls / np.maximum(payoffs.mass, TINY)  # a bet below it is given up
    threshold = np.minimum(stakes.searchsorted(break_even), np.arange(len(stakes)))
    return bet_values(payoffs, stakes, threshold, -payoffs.calls), threshold


def _opposing(by_role: Floats) -> Floats:
    """A leader meets followers, and leaders who bet the same. A follower meets only leaders."""
    met = np.empty_like(by_role)
    np.add(by_role[LEADER], by_role[FOLLOWER], out=met[LEADER])
    met[FOLLOWER] = by_role[LEADER]
    return met
