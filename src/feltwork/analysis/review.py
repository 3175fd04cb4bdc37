"""A recorded hand at one moment: what each player could be holding, and each one's equity."""

from dataclasses import dataclass

import numpy as np

from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLE_CLASSES
from feltwork.cards.range_equity import equity
from feltwork.cards.ranges import RangeLike
from feltwork.cards.weights import posterior
from feltwork.errors import InputError
from feltwork.games.event import BOARD_CARDS, DECISIONS, Event
from feltwork.games.hand import Hand
from feltwork.history.table_state import with_rerun
from feltwork.models.decisions import decisions
from feltwork.models.model import Floats, likelihood
from feltwork.models.reading import read
from feltwork.solvers.playing.model import TolerantNash

EQUITY_TRIALS = 40_000  # where a hole is unknown: a standard error of a quarter of a point
MAX_TRACKED_DECISIONS = 400  # a raising war that is longer would hold a page up


@dataclass(frozen=True, kw_only=True)
class Review:
    """Both are by seat, for those who have not folded."""

    ranges: dict[int, Floats]  # by class, the likeliest 1; empty if the betting cannot be followed
    equities: dict[int, float]  # of the hole if known, else of the range; at the end, the share won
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
        equities=_equities(hand, past, board, live, ranges),
        width={seat: float(weights.sum() / possible.sum()) for seat, weights in ranges.items()},
    )


def _ranges(hand: Hand, moves: int, board: Cards, live: list[int]) -> dict[int, Floats]:
    if moves > MAX_TRACKED_DECISIONS or (made := decisions(hand)) is None:
        return {}
    model, possible = TolerantNash(), read(board).possible
    ranges = dict.fromkeys(live, possible.astype(np.float64))
    for situation, event in made[:moves]:
        if event.seat in ranges:
            chance = likelihood(model.predict(situation), situation, event)
            ranges[event.seat] = posterior(ranges[event.seat], chance)
    return {seat: weights / weights.max() for seat, weights in ranges.items()}


def _equities(
    hand: Hand, past: tuple[Event, ...], board: Cards, live: list[int], ranges: dict[int, Floats]
) -> dict[int, float]:
    if len(live) < 2:
        return {}
    shares = dict.fromkeys(live, 0.0)
    if won := sum(event.amount for event in past if event.kind == "win"):
        return shares | {event.seat: event.amount / won for event in past if event.kind == "win"}
    paid = {event.seat for event in hand.events if event.kind == "win"}
    mucked = {event.seat for event in past if event.kind == "muck"} - paid
    claims = [seat for seat in live if seat not in mucked]
    if len(claims) < 2:
        return shares | dict.fromkeys(claims, 1.0)
    known = all(hand.holes[seat] for seat in claims)
    if not (known or ranges):
        return {}
    held: list[RangeLike] = [hand.holes[seat] or ranges[seat] for seat in claims]
    runs = _runs(hand, past, board)
    dealt, trials = set(sum(runs, ())), None if known else EQUITY_TRIALS
    for run in runs:
        dead = sorted(dealt.difference(run))
        try:
            found = equity(held, board=run, dead=dead, trials=trials, seed=0, workers=1)
        except InputError:  # the ranges need the same cards
            return {}
        for seat, share in zip(claims, found.equities, strict=True):
            shares[seat] += share / len(runs)
    return shares


def _runs(hand: Hand, past: tuple[Event, ...], board: Cards) -> list[Cards]:
    """Each board as far as it is dealt. One that has not begun has the cards that all share."""
    first_street = min((e.street for e in hand.events if e.kind == "rerun"), default=None)
    if first_street is None or len(board) < BOARD_CARDS[first_street]:
        return [board]
    reruns: list[Cards] = []
    for event in past:
        if event.kind == "rerun":
            reruns = with_rerun(reruns, board, event)
    to_come = len(hand.boards) - 1 - len(reruns)
    return [board, *reruns, *[board[: BOARD_CARDS[first_street - 1]]] * to_come]
