"""A recorded hand at one moment: what each player could be holding, and each one's equity."""

from dataclasses import dataclass

import numpy as np

from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLE_CLASSES
from feltwork.cards.range_equity import equity
from feltwork.cards.ranges import RangeLike
from feltwork.cards.weights import posterior
from feltwork.errors import InputError
from feltwork.games.event import DECISIONS
from feltwork.games.hand import Hand
from feltwork.models.choice import pick_model
from feltwork.models.decisions import decisions
from feltwork.models.model import Floats, likelihood
from feltwork.models.reading import read

EQUITY_TRIALS = 40_000  # where a hole is unknown: a standard error of a quarter of a point
MAX_TRACKED_DECISIONS = 400  # a raising war that is longer would hold a page up


@dataclass(frozen=True, kw_only=True)
class Review:
    """Both are by seat, for those who have not folded."""

    ranges: dict[int, Floats]  # by class, the likeliest 1; empty if the betting cannot be followed
    equities: dict[int, float]  # of the hole where it is known, else of the range
    width: dict[int, float]  # the range's weight, as a share of all the holes that are possible


def review(hand: Hand, events: int) -> Review:
    """After so many of its events. The ranges are an onlooker's: they rest on no one's hole."""
    past = hand.events[:events]
    board: Cards = tuple(card for event in past if event.kind == "board" for card in event.cards)
    gone = {event.seat for event in past if event.kind == "fold"}
    live = [seat for seat in range(len(hand.players)) if seat not in gone]
    ranges = _ranges(hand, sum(event.kind in DECISIONS for event in past), board, live)
    possible = read(board).possible
    holes = np.maximum(np.bincount(HOLE_CLASSES, possible), 1)  # that the board leaves a class
    classes = {seat: np.bincount(HOLE_CLASSES, each) / holes for seat, each in ranges.items()}
    return Review(
        ranges={seat: weights / weights.max() for seat, weights in classes.items()},
        equities=_equities(hand, board, live, ranges),
        width={seat: float(weights.sum() / possible.sum()) for seat, weights in ranges.items()},
    )


def _ranges(hand: Hand, moves: int, board: Cards, live: list[int]) -> dict[int, Floats]:
    if moves > MAX_TRACKED_DECISIONS or (made := decisions(hand)) is None:
        return {}
    model, possible = pick_model(), read(board).possible
    ranges = dict.fromkeys(live, possible.astype(np.float64))
    for situation, event in made[:moves]:
        if event.seat in ranges:
            chance = likelihood(model.predict(situation), situation, event)
            ranges[event.seat] = posterior(ranges[event.seat], chance)
    return {seat: weights / weights.max() for seat, weights in ranges.items()}


def _equities(
    hand: Hand, board: Cards, live: list[int], ranges: dict[int, Floats]
) -> dict[int, float]:
    known = all(hand.holes[seat] for seat in live)
    if len(live) < 2 or not (known or ranges):
        return {}
    held: list[RangeLike] = [hand.holes[seat] or ranges[seat] for seat in live]
    try:
        shares = equity(
            held, board=board, trials=None if known else EQUITY_TRIALS, seed=0, workers=1
        )
    except InputError:  # the ranges need the same cards
        return {}
    return dict(zip(live, shares.equities, strict=True))
