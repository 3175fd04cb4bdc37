"""The value of fold, call and raise, from playing the hand out many times."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from feltwork._native import WAR_RAISES, Dealer
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance
from feltwork.games.situation import betting_of
from feltwork.games.view import View
from feltwork.games.words.write import verbs
from feltwork.models.fixed import ByStreet, Chart, Strength
from feltwork.models.model import CALL_COLUMN, LARGE, RAISE_SIZES_POTS, ValidModel
from feltwork.models.style import Style
from feltwork.models.table import Policy, layout_for, tabulate

# How the simulating seat plays its own later moves: without noise, and wary of raises.
OWN_STYLE = Style(raise_margin=0.2, respect=2.0, softness=0.01, noise=0, sizes=(0.6, 0.4, 0))
OWN_PLAY = ByStreet(Chart(looseness=1.4, noise=0), Strength(style=OWN_STYLE)).for_rollouts()
TRIED_RAISES_POTS = (0.5, 1.0)
ALL_IN_WITHIN_POTS = 3.0
# A larger raise is marked down by this share of it. Its value hangs on the few hands that call,
# which both the model and the sample know poorly.
OVERBET_PENALTY = 0.04
MAX_ROLLOUTS = 10**7
FIRST_BATCH_ROLLOUTS = 192  # each later batch doubles the total
LARGEST_BATCH_ROLLOUTS = 50_000
# A choice is dropped once, given so many standard errors, it can at best gain negligibly.
CLEAR_ERRORS = 2.0
NEGLIGIBLE_POTS = 0.03


@dataclass(frozen=True)
class Value:
    """The chips that an action wins from here on, beyond what folding keeps."""

    action: Action
    ev: float
    error: float  # the standard error of the sampling; the models may be further off
    rollouts: int


def candidates(view: View, all_in_pots: float) -> list[Action]:
    """Fold if a bet is faced, call, a few raises, and all-in if that is within `all_in_pots`."""
    actions = [FOLD, CALL] if view.to_call else [CALL]
    if view.can_raise:
        # No more than the richest opponent can call.
        most = min(max(betting_of(view).cover, view.min_raise), view.max_raise)
        totals = [min(view.raise_pot(pots).amount, most) for pots in TRIED_RAISES_POTS]
        if view.raise_pot(all_in_pots).amount >= most:
            totals.append(most)
        actions += map(view.raise_to, dict.fromkeys(totals))
    return actions


def policies(view: View, model: ValidModel) -> list[Policy]:
    """The rollout tables for `simulate`: the seat's own, then that of `model` for each opponent."""
    theirs = tabulate(model.for_rollouts(), layout_for(view))
    return [own_policy(view)] + [theirs] * len(view.opponents)


def own_policy(view: View) -> Policy:
    """The table by which the seat of `view` plays its own later moves in a rollout."""
    return tabulate(OWN_PLAY, layout_for(view))


def _always(move: int, like: Policy) -> Policy:
    table = np.zeros_like(like)
    table[..., move] = 1
    return table


def simulate(
    view: View,
    dealer: Dealer,
    tables: Sequence[Policy],
    rollouts: int,
    stop_early: bool,
    all_in_pots: float = ALL_IN_WITHIN_POTS,
    handicaps: Mapping[str, float] | None = None,
) -> list[Value]:
    """A value for each candidate action, the best first. All are played on the same deals.

    Args:
        view: the decision.
        dealer: deals the opponents' holes from their ranges, and the rest of the board.
        tables: how the seat plays on, and then each opponent.
        rollouts: the most deals to play.
        stop_early: drop an action once it clearly cannot win, and stop when one is left.
        all_in_pots: the largest all-in to try, in pots.
        handicaps: chips to take off the value of each kind of action.
    """
    state, seats = betting_of(view), (view.seat, *view.opponents)
    actions = candidates(view, all_in_pots)
    rows = layout_for(view).rows
    # In a raising war, staying in is taken to cost the whole stack. Otherwise small raises would
    # each be worth a call, all the way down.
    if view.raises >= WAR_RAISES and view.setup.betting != "limit":
        moves = (event for event in view.history if event.street == view.street)
        raisers = {event.seat for event in moves if event.kind in ("bet", "raise")}
        tables = [
            _always(CALL_COLUMN if seat == view.seat else LARGE, table)
            if seat in (view.seat, *raisers)
            else table
            for seat, table in zip(seats, tables, strict=True)
        ]
    usual = view.raise_pot(ALL_IN_WITHIN_POTS).amount
    penalties = np.array([OVERBET_PENALTY * a.amount if a.amount > usual else 0.0 for a in actions])
    if handicaps:
        penalties += [handicaps[action.kind] for action in actions]
    starts = [advance(state, action) for action in actions]
    sums, products = np.zeros(len(actions)), np.zeros((len(actions), len(actions)))
    running, done, values = np.arange(len(actions)), 0, {}
    while done < rollouts and (len(running) > 1 or not done or not stop_early):
        batch = min(max(done, FIRST_BATCH_ROLLOUTS), LARGEST_BATCH_ROLLOUTS, rollouts - done)
        won = np.empty((len(running), batch))
        dealer.roll_out(seats, rows, tables, RAISE_SIZES_POTS, [starts[i] for i in running], won)
        won -= (state.stacks[view.seat] + penalties[running])[:, None]
        done, sums, products = done + batch, sums + won.sum(axis=1), products + won @ won.T
        means = sums / done
        covariance = (products / done - np.outer(means, means)) / max(done - 1, 1)
        variances, best = covariance.diagonal(), means.argmax()
        for i, mean, variance in zip(running, means.tolist(), variances.tolist(), strict=True):
            values[i] = Value(actions[i], mean, max(variance, 0) ** 0.5, done)
        if stop_early:
            errors = np.sqrt(np.maximum(variances + variances[best] - 2 * covariance[best], 0))
            close = means - means[best] + CLEAR_ERRORS * errors > NEGLIGIBLE_POTS * state.pot
            close[best] = True
            running, sums, products = running[close], sums[close], products[close][:, close]
    return sorted(values.values(), key=lambda value: (-value.rollouts, -value.ev))


def reason(view: View, values: Sequence[Value]) -> str:
    """The `values` of `simulate` in words, for an action's detail."""
    numbers = ", ".join(f"{verbs(view).say(value.action)} {value.ev:+,.0f}" for value in values)
    return f"{numbers} chips, after {values[0].rollouts:,} rollouts"
