"""The ranges that a blueprint gives the players, by Bayes' rule over their moves."""

from collections.abc import Callable

import numpy as np

from feltwork._native import Betting, in_pots
from feltwork.games.action import Action, action_of
from feltwork.games.situation import Situation, betting_of, situation_at, states_of
from feltwork.models.model import Floats
from feltwork.models.reading import unblocked
from feltwork.solvers.abstraction.translation import translate
from feltwork.solvers.playing.strategy import Strategy

DOUBT = 0.05  # how often an opponent is taken to make a move with any hole
TRACE = 1e-6  # so that no range ever empties
MOST_READ_RAISES = 6  # on one street; later moves say nothing, which bounds the work


def narrowed(weights: Floats, chance: Floats, doubt: float = DOUBT) -> Floats:
    """An opponent's range after a move, with a mean of 1. He may not play as the model does."""
    kept = weights * (chance + doubt * (weights * chance).sum() / weights.sum() + TRACE)
    scaled: Floats = kept / kept.mean()
    return scaled


def range_of(
    seat: int,
    situation: Situation,
    strategy: Callable[[Situation], Strategy],
    own: bool,
    postflop_doubt: float = 0,
) -> Floats:
    """What the seat holds by now. Only the range of another than oneself is read with `DOUBT`.

    A `postflop_doubt` takes its place after the flop, for one's own range too.
    """
    weights = unblocked(situation.board).astype(float)
    for step, after in enumerate(states_of(situation)):
        if after.last.seat != seat:
            continue
        before = situation_at(situation, step)
        if before.raises < MOST_READ_RAISES:
            chance = likelihood(strategy(before), betting_of(before), action_of(after.last))
            if postflop_doubt and before.board:
                weights = narrowed(weights, chance, postflop_doubt)
            else:
                weights = weights * (chance + TRACE) if own else narrowed(weights, chance)
    return weights


def likelihood(strategy: Strategy, state: Betting, made: Action) -> Floats:
    """The chance, by hole, of this move. A raise of another size is taken for its neighbours."""
    rows = strategy.choices()
    raises = sorted((each for each in rows if each.kind == "raise"), key=lambda each: each.amount)
    if made in rows:
        return rows[made]
    chance = np.zeros(strategy.chances.shape[1])
    if made.kind == "raise" and raises:
        sizes = [in_pots(state, each.amount) for each in raises]
        for place, weight in translate(in_pots(state, made.amount), sizes):
            chance += weight * rows[raises[place]]
    return chance
