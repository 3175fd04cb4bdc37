"""What a round of BitPoker shows of the opponent, on scales that do not depend on the rules."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from feltwork.cards.weights import Floats, Places
from feltwork.games.bitpoker import BitRules

# Cards and bets are known by their place in their range. The usual rules have one for each.
CARD_CLASSES = 5
BET_PLACES = 191


@dataclass
class BettingRound:
    """What one betting round showed."""

    low: int
    own: int
    theirs: int | None = None  # seen only if it was higher, or was paid
    declined: bool = False


class Clue(NamedTuple):
    """A betting round, in places. Either the opponent bet less and was asked, or it was not asked.

    Each case has a half-open range of the bets that it may have wished for, which may be empty.
    """

    asked_from: int = 0
    asked_to: int = 0
    unasked_from: int = 0
    unasked_to: int = BET_PLACES
    low: int = 0  # the lowest legal bet
    stake: int = 0  # that it was asked to agree to
    declined: int = 0
    played: int = 0  # 0 for a second betting round that never came


def clue_of(seen: BettingRound, rules: BitRules) -> Clue:
    """What `seen` says of the opponent's wish. One below the lowest bet shows as that bet."""
    low, own, theirs = place_of([seen.low, seen.own, seen.theirs or 0], rules).tolist()
    if seen.theirs is None:
        lower = own if own > low else 0
        return Clue(0, lower, lower, own + 1, low, own, 0, 1)
    wishes = theirs if theirs > low else 0, theirs + 1
    if seen.declined:
        return Clue(*wishes, 0, 0, low, own, 1, 1)
    return Clue(0, 0, *wishes, low, own, 0, 1)


def place_of(bets: Floats | list[int], rules: BitRules) -> Places:
    """The place of each of these `bets`."""
    shares = (np.asarray(bets) - rules.min_stake) / max(rules.max_stake - rules.min_stake, 1)
    places: Places = np.rint(shares * (BET_PLACES - 1)).astype(np.intp)
    return places


def amounts_of(rules: BitRules) -> Floats:
    """The whole bet at each place."""
    return np.linspace(rules.min_stake, rules.max_stake, BET_PLACES).round()


def card_classes(rules: BitRules) -> Places:
    """Where each class of card starts, and where the last one ends."""
    cards = rules.max_card - rules.min_card + 1
    return rules.min_card + np.arange(CARD_CLASSES + 1) * cards // CARD_CLASSES


def holdings(card: int | None, rules: BitRules) -> Floats:
    """The weight of each class of card, given the card if it was shown."""
    starts = card_classes(rules)
    held: Floats = np.diff(starts).astype(float)
    return held if card is None else np.where((starts[:-1] <= card) & (card < starts[1:]), held, 0)
