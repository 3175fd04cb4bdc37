"""The learned model. docs/method/learning.md gives the method."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from feltwork._native import calibrate, evaluate
from feltwork.cards.holes import HOLES, hole_index
from feltwork.games.event import Event
from feltwork.games.hand import Hand
from feltwork.games.situation import Situation, betting_of, same_hand, situation_at
from feltwork.models.choice import pick_model
from feltwork.models.decisions import decisions
from feltwork.models.fixed import wildness
from feltwork.models.learned.context import Context, betting_context, context_of
from feltwork.models.learned.habits import Habits
from feltwork.models.learned.population import Population
from feltwork.models.learned.shapes import BUCKETS, KINDS, Exponents, Shapes, prior_tilt
from feltwork.models.model import (
    CALL_COLUMN,
    FOLD_COLUMN,
    MOVES,
    SMALL,
    Floats,
    ValidModel,
    column_of,
    legal_columns,
    likelihood,
)
from feltwork.models.reading import read
from feltwork.models.table import Layout, Policy, tabulate
from feltwork.models.tracker import Tracker

# In rollouts, the fixed model stands in for the prior in a context that has not come up, and is
# worth so many decisions in one that has. To tabulate a blueprint would take seconds.
STAND_IN, STAND_IN_DECISIONS = pick_model().for_rollouts(), 0.5
LEAST_PRIOR = 0.002  # of any move in any bucket, so that evidence has something to scale
LEAST_FREQUENCY = 0.001
# Once the population is known, a player's holes say less: its steps shrink to this share.
LEAST_OWN_STEP = 0.15
LEAST_WEIGHT = 1e-9  # of a hole in its bucket's mean, so that every bucket has one
MOST_MOVES_READ = 1_000  # of one hand, so that the longest raising war takes under a second
_MOVE_ROWS = np.eye(MOVES)
_KIND_OF_COLUMN = np.eye(KINDS)[np.minimum(np.arange(MOVES), SMALL)]


@dataclass
class Forecast:
    """One decision: how often each move comes, and with which holes."""

    context: Context
    weights: Floats  # the range before it, by hole
    by_bucket: Floats
    rows: Floats  # the prior's chances: bucket, move
    prior: list[float]  # the chance of each move, by the prior
    usual: list[float]  # by the population
    expected: list[float]  # by this player's habits
    odds: Floats  # bucket, kind
    prediction: Floats  # hole, move


class Learned(ValidModel):
    """An opponent model that learns the population, and each player by name within `site`.

    Args:
        prior: how everyone is taken to play before any evidence.
    """

    def __init__(self, prior: ValidModel) -> None:
        self.site, self._prior = "", prior
        self._players: dict[tuple[str, str], Habits] = defaultdict(Habits)
        self._population = Population()
        self._prior_sums: dict[int, Floats] = {}  # by context, of the rows of its forecasts
        self._shapes = Shapes(learning_rate=0.1, initial_squares=9.0)
        self._exponents = Exponents()
        self._hand: Situation | None = None
        self._forecasts: dict[int, Forecast] = {}
        self._tracker = Tracker(self, MOST_MOVES_READ)

    def habits(self, name: str) -> Habits:
        """What has been learned of the player `name`; nothing yet, for a new one."""
        return self._players[self.site, name]

    def predict(self, situation: Situation) -> Floats:
        """The chance of each move with each hole, for the player to act."""
        return self.forecast(situation).prediction

    def for_rollouts(self) -> ValidModel:
        """The fixed model. `table` gives the rollout table of one player."""
        return STAND_IN

    def forecast(self, situation: Situation) -> Forecast:
        """The prediction for `situation`, with what it was made from. Cached for the hand."""
        if not (self._hand and same_hand(self._hand, situation)):
            self._hand, self._forecasts = situation, {}
        steps = betting_of(situation).steps
        if steps in self._forecasts:
            return self._forecasts[steps]
        forecast = self._forecast(situation, self._range(situation, situation.seat))
        if steps < MOST_MOVES_READ:
            self._forecasts[steps] = forecast
        return forecast

    def forecast_answer(self, situation: Situation, after: Situation) -> Forecast:
        """The forecast for `after`, where a move at `situation` would lead on the same street."""
        return self._forecast(after, self._range(situation, after.seat))

    def _range(self, situation: Situation, seat: int) -> Floats:
        public = situation_at(situation, betting_of(situation).steps)  # without a view's own hole
        weights: Floats = self._tracker.ranges(public, [seat])[0]
        return weights

    def _forecast(self, situation: Situation, weights: Floats) -> Forecast:
        context, wild = context_of(situation), wildness(situation)
        buckets = read(situation.board).buckets
        rows = (1 - wild) * _bucket_means(self._prior.predict(situation), buckets, weights)
        rows[:, SMALL:] += wild / (MOVES - SMALL)
        habits = self.habits(situation.names[situation.seat])
        by_bucket = np.asarray(np.bincount(buckets, weights, BUCKETS), float)
        legal = legal_columns(betting_of(situation))
        prior, usual, expected, odds, moves = self._adjust(rows, legal, by_bucket, context, habits)
        prediction = moves.take(buckets, axis=0)
        return Forecast(context, weights, by_bucket, rows, prior, usual, expected, odds, prediction)

    def _adjust(
        self, rows: Floats, legal: list[int], by_bucket: Floats, context: Context, habits: Habits
    ) -> tuple[list[float], list[float], list[float], Floats, Floats]:
        """The frequencies of the prior, the population and the player; then, by bucket, the
        chances of each kind and of each move that add up to the player's.
        """
        rows = (rows + LEAST_PRIOR) @ _MOVE_ROWS.take(legal, axis=0) / (1 + MOVES * LEAST_PRIOR)
        prior = (by_bucket @ rows).tolist()
        usual = self._population.predict(context, prior)
        expected = habits.trees.predict(context.path, usual)
        expected = [max(p, LEAST_FREQUENCY) if p else 0.0 for p in expected]
        total, postflop = sum(expected), context.postflop
        expected = [p / total for p in expected]
        tilt = prior_tilt(postflop) + self._shapes.tilt(context.shape_keys, postflop)
        tilt += habits.shapes.tilt(context.shape_keys[:1], postflop)
        odds = (rows @ _KIND_OF_COLUMN) ** self._exponents.of(context.shape_keys[1]) * np.exp(tilt)
        raises = sum(expected[SMALL:])
        calibrate(odds, by_bucket, (*expected[:SMALL], raises))
        ratios = [e / p if p else 0.0 for e, p in zip(expected, prior, strict=True)]
        sizes = rows[:, SMALL:] * ratios[SMALL:]
        sizes *= (odds[:, SMALL] / (sizes.sum(axis=1) if raises else 1))[:, None]
        return prior, usual, expected, odds, np.hstack([odds[:, :SMALL], sizes])

    def table(self, name: str, layout: Layout) -> Policy:
        """The rollout table of the player `name`, with a row for each context of `layout`.

        A context that the player has seldom met takes its frequencies from broader ones, in which
        the range is weaker. So there, folds beyond the prior's count as calls.
        """
        habits, table = self.habits(name), tabulate(STAND_IN, layout).copy()
        for row, (number, situations) in enumerate(layout.samples.items()):
            sums = STAND_IN_DECISIONS * table[row] + self._prior_sums.get(number, 0)
            table[row], reading = sums / sums.sum(axis=1, keepdims=True), read(situations[0].board)
            # With one range's worth of any hole, for a context that the player has hardly met.
            by_bucket = np.bincount(reading.buckets, reading.possible, BUCKETS) / len(HOLES)
            by_bucket += habits.ranges.get(number, 0)
            legal = [FOLD_COLUMN if situations[0].to_call else CALL_COLUMN, *range(1, MOVES)]
            context, by_bucket = betting_context(number), by_bucket / by_bucket.sum()
            learned = self._adjust(table[row], legal, by_bucket, context, habits)[-1]
            unfamiliar = 1 - habits.familiarity(number)
            excess_folds = unfamiliar * np.maximum(
                learned[:, FOLD_COLUMN] - table[row, :, FOLD_COLUMN], 0
            )
            learned[:, FOLD_COLUMN] -= excess_folds
            learned[:, CALL_COLUMN] += excess_folds
            table[row] = learned
        return table

    def learn(self, hand: Hand, players: Collection[str], population: bool) -> bool:
        """Learn from `hand` the habits of `players` and, with `population`, those of everyone.

        Returns False for a hand that the engine cannot follow.
        """
        if (made := decisions(hand)) is None:
            return False
        self.learn_decisions(hand, made, players, population)
        return True

    def learn_decisions(
        self,
        hand: Hand,
        made: list[tuple[Situation, Event]],
        players: Collection[str],
        population: bool,
    ) -> None:
        """The same, given the hand's `decisions`. Forecasts that were made of them are reused."""
        by_seat = defaultdict(list)
        for situation, event in made[:MOST_MOVES_READ]:
            if population or event.player in players:
                by_seat[event.seat].append((situation, event, self.forecast(situation)))
        for seat, own in by_seat.items():
            name = hand.players[seat]
            habits = self.habits(name) if name in players else None
            for situation, event, forecast in own:
                column, path = column_of(betting_of(situation), event), forecast.context.path
                number, rows = forecast.context.number, forecast.rows
                rows = rows * (forecast.by_bucket > 0)[:, None]
                self._prior_sums[number] = self._prior_sums.get(number, 0) + rows
                if forecast.prior[column] and population:
                    self._population.learn(forecast.context, forecast.prior, column)
                if forecast.prior[column] and habits:
                    habits.trees.learn(path, forecast.usual, column)
                    habits.add_range(number, forecast.by_bucket)
            self._learn_shapes(hand, seat, own, habits, population)
            if habits:
                habits.end_hand(self._population.known)
        self._hand, self._forecasts = None, {}
        self._tracker = Tracker(self, MOST_MOVES_READ)

    def _learn_shapes(
        self,
        hand: Hand,
        seat: int,
        own: list[tuple[Situation, Event, Forecast]],
        habits: Habits | None,
        population: bool,
    ) -> None:
        """A gradient step on the log-likelihood of the revealed hole, given the actions.

        Which hands reach a showdown follows from the actions, so that selection adds no bias.
        """
        if (revealed := revealed_holes(hand, seat)) is None:
            return
        situation, event, forecast = own[-1]
        tracked = forecast.weights * likelihood(forecast.prediction, situation, event)
        if not hand.holes[seat]:
            tracked *= read(hand.board).possible
        if not (found := tracked * revealed).any():
            return
        shift = found / found.sum() - tracked / tracked.sum()
        for situation, event, forecast in own:
            kind = _KIND_OF_COLUMN[column_of(betting_of(situation), event)]
            by_bucket = np.bincount(read(situation.board).buckets, shift, BUCKETS)
            gradient = by_bucket[:, None] * (kind - forecast.odds)
            keys = forecast.context.shape_keys
            if population:
                self._shapes.learn(keys, bool(situation.board), gradient)
                legal = _KIND_OF_COLUMN[legal_columns(betting_of(situation))]
                log_prior = np.log(forecast.rows @ legal + LEAST_PRIOR)
                self._exponents.learn(keys[1], float((gradient * log_prior).sum()))
            if habits:
                share = 1 - (1 - LEAST_OWN_STEP) * self._population.known
                habits.shapes.learn(keys[:1], bool(situation.board), gradient, share)


def _bucket_means(rows: Floats, buckets: NDArray[np.integer], weights: Floats) -> Floats:
    """The mean of the holes' `rows` in each bucket. One that has no hole calls."""
    weights = weights + LEAST_WEIGHT
    columns = [np.bincount(buckets, weights * column, BUCKETS) for column in rows.T]
    sums = np.array(columns, np.float64).T
    sums[:, CALL_COLUMN] += LEAST_WEIGHT**2
    means: Floats = sums / sums.sum(axis=1, keepdims=True)
    return means


def revealed_holes(hand: Hand, seat: int) -> Floats | None:
    """The holes that the seat may have held: its own, or after a muck any that was beaten."""
    if len(hand.holes[seat]) == 2:
        revealed = np.zeros(len(HOLES))
        revealed[hole_index(*hand.holes[seat])] = 1
        return revealed
    mucked = any(event.kind == "muck" and event.seat == seat for event in hand.events)
    shown = [cards for cards in hand.shown if len(cards) == 2]
    if not (mucked and shown and len(hand.board) == 5):
        return None
    best = max(evaluate(cards + hand.board) for cards in shown)
    return (read(hand.board).ranks < best).astype(float)
