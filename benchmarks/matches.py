"""The speed of `match`."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from benchmarks import peers
from benchmarks.measure import BLUEPRINT, Row, best_rates, race
from benchmarks.peers import CALL, FOLD, RAISE_POT
from feltwork import Action, Bot, View, match

TARGET_TIMES = 3  # OpenSpiel's hands a second


def calling_rule(hole: Sequence[int], board: Sequence[int], to_call: int, pot: int) -> int:
    """Fold all but a pair to a bet of more than the pot. Among themselves, such bots call down."""
    if to_call > pot and hole[0] // 4 != hole[1] // 4:
        return FOLD
    return CALL


def mixed_rule(hole: Sequence[int], board: Sequence[int], to_call: int, pot: int) -> int:
    """Raise a small pot with high cards, and fold low ones. The board scrambles which."""
    strength = (hole[0] + hole[1] + sum(board)) % 104
    if strength > 70 and pot < 2_000:
        return RAISE_POT
    return FOLD if to_call and strength < 40 else CALL


def bot_of(rule: peers.Rule) -> type[Bot]:
    class Reader(Bot):
        def act(self, view: View) -> Action:
            action = rule(view.hole, view.board, view.to_call, view.pot)
            if action == CALL:
                return view.call()
            return view.fold() if action == FOLD else view.raise_pot()

    return Reader


def readers(seats: int, hands: int, rule: peers.Rule, **options: str) -> int:
    return match([bot_of(rule)] * seats, hands=hands, workers=1, seed=1, **options).hands


def against_open_spiel(seats: int, rule: peers.Rule, bots: str) -> Iterator[Row]:
    """The same rule decides on both sides. Ours is a whole match, with its clock and statistics."""
    hands = 300_000 // seats
    plain, default, theirs, unread = best_rates(
        partial(readers, seats, hands, rule, estimator="plain"),
        partial(readers, seats, hands // 3, rule),
        partial(peers.open_spiel, seats, hands // 10, rule),
        partial(peers.open_spiel_unread, seats, hands // 10, rule),
    )
    for estimator, ours in (("plain", plain), ("the default estimator", default)):
        work = f"hands, {seats} bots that read their cards and the price and {bots}, {estimator}"
        measured = (
            f"{ours / theirs:.1f} x OpenSpiel ({ours:,.0f} against {theirs:,.0f} a second); "
            f"{ours / unread:.1f} x with its state unread ({unread:,.0f})"
        )
        if rule is calling_rule and estimator == "plain":
            yield Row(work, measured, f"{TARGET_TIMES} x", ours >= TARGET_TIMES * theirs)
        else:
            yield Row(work, measured)


def callers(seats: int, hands: int, workers: int = 1) -> int:
    return match([f"{seats}xcaller"], hands=hands, estimator="plain", workers=workers, seed=1).hands


def on_fresh_cards(bots: list[str], hands: int) -> int:
    """So that no cache has seen them."""
    return match(bots, hands=hands, sitting=250, workers=1).hands


def isolated() -> Row:
    """By the wall clock, since the bots' processes are not this one's children."""
    ours, theirs = best_rates(
        lambda: match(["2xcaller"], hands=10_000, estimator="plain", seed=1, isolate=True).hands,
        partial(peers.py_poker_engine, 2, 300),
        clock=time.perf_counter,
    )
    measured = f"{ours / theirs:.1f} x PyPokerEngine ({ours:,.0f} against {theirs:,.0f} a second)"
    return Row("hands, 2 isolated bots that call, plain", measured, "3 x", ours >= 3 * theirs)


def run() -> Iterator[Row]:
    for seats in (2, 6):
        yield from against_open_spiel(seats, calling_rule, "call")
        yield from against_open_spiel(seats, mixed_rule, "fold, call and raise")
        work, ours = f"hands, {seats} bots that call, plain", partial(callers, seats, 60_000)
        yield race(work, ours, partial(peers.pokerkit, seats, 50), "pokerkit", 100)
    for rival in (BLUEPRINT, "lag"):
        ours = partial(on_fresh_cards, ["caller", f"5x{rival}"], 1_500)
        theirs = partial(peers.py_poker_engine, 6, 100)
        yield race(f"hands, caller among five {rival}", ours, theirs, "PyPokerEngine", 4)
    yield isolated()
