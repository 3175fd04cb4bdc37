"""`scout`: the simulating bot on a model that learns each opponent; heads-up, `nash` at first."""

import copy
import os
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

import numpy as np

from feltwork._native import Dealer, rollout_context
from feltwork.bots.evidence import MEMORY_HANDS, LikelihoodRatio
from feltwork.bots.nash import Nash
from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.games.action import Action
from feltwork.games.bot import Bot
from feltwork.games.engine import advance
from feltwork.games.event import DECISIONS
from feltwork.games.hand import SITE, Hand
from feltwork.games.situation import betting_of, situation_after, situation_at, states_of
from feltwork.games.view import View
from feltwork.models.learned.learned import MOST_MOVES_READ, Forecast, Learned
from feltwork.models.model import SMALL
from feltwork.models.simulation import MAX_ROLLOUTS, own_policy, reason, simulate
from feltwork.models.table import Layout, Policy, layout_for
from feltwork.models.tracker import Tracker
from feltwork.store.store import Store

# The latest hands of a store from which it learns the population, and each player.
POPULATION_HANDS, PLAYER_HANDS = 600, 400
# It takes fewer if they hold more moves than this to learn from, so that it stays within the clock.
POPULATION_MOVES, PLAYER_MOVES = 30_000, 5_000
# A player's table for rollouts is remade when its hands have grown by half, or by this many.
REFRESH_HANDS = 60
ALL_IN_WITHIN_POTS = 1_000.0  # a player who calls anything should be asked for everything
NOTABLE_DEPARTURE = 0.15  # of a move's chance, from the population's
LEAST_SUPPORT = 0.6  # for a raise: its equilibrium chance, plus the familiarity of the answer
_BLUEPRINT = Nash(resolve=False)
_MOVES = ("folds", "calls", "raises")


class Scout(Bot):
    """Learns each opponent's habits as it plays, and simulates its choices against them.

    Args:
        db: a store from which to learn the population and each opponent first.
        learn: whether to learn at the table.
        rollouts: the most deals to simulate for a decision.
    """

    def __init__(self, *, db: str = "", learn: bool = True, rollouts: int = 768) -> None:
        self.rollouts = whole("rollouts", rollouts, 1, MAX_ROLLOUTS)
        if db and not os.path.isfile(db):
            raise InputError(f"There is no store {db}.")
        self._db, self._learns = db, learn
        self.model = copy.deepcopy(_population(db, _changed(db))) if db else Learned()
        self._tracker = Tracker(self.model, MOST_MOVES_READ)
        self._tables: dict[str, tuple[Layout, float, Policy]] = {}
        self._loaded: set[str] = set()
        self._name = ""
        self._evidence: dict[str, LikelihoodRatio] = defaultdict(LikelihoodRatio)
        self._nash = Nash()
        self._hand_draw = 0.5  # One draw serves a whole hand, so that its moves fit together.

    def act(self, view: View) -> Action:
        """The equilibrium's move, or the one that simulates best against the learned model."""
        self._name = view.names[view.seat]
        names = [view.names[seat] for seat in view.opponents]
        self._load_history(names)
        if len(view.names) == 2 and self._evidence[names[0]].exploit_share <= self._hand_draw:
            self._nash.rng = self.rng
            action = self._nash.act(view)
            return action.because("equilibrium", action.detail)
        dealer = Dealer(view.hole, view.board, self._tracker.ranges(view), self.rng.getrandbits(64))
        tables = [own_policy(view), *(self._table(name, layout_for(view)) for name in names)]
        values = simulate(view, dealer, tables, self.rollouts, True, ALL_IN_WITHIN_POTS)
        action = next(value.action for value in values if self._supported(view, value.action))
        label, read = self._exploited(view, action)
        return action.because(label, read + reason(values))

    def observe(self, hand: Hand) -> None:
        """Learn the opponents' habits from `hand`."""
        if self._learns:
            others = [name for name in hand.players if name != self._name]
            self._load_history(others)
            evidence = self._evidence[others[0]]
            evidence.update(hand, others[0], self.model)
            self.model.learn(hand, others, population=False)
            if 0 < evidence.exploit_share < 1:  # Until then it draws as nash would.
                self._hand_draw = self.rng.random()

    def _supported(self, view: View, action: Action) -> bool:
        """Heads-up, a raise needs the equilibrium's backing, or a record of how he answers it."""
        if action.kind != "raise" or len(view.names) > 2:
            return True
        answer = rollout_context(advance(betting_of(view), action))
        known = self.model.habits(view.names[view.opponents[0]]).familiarity(answer)
        solved = sum(p for each, p in _BLUEPRINT.policy(view).items() if each.kind == "raise")
        return known + solved >= LEAST_SUPPORT

    def _load_history(self, names: list[str]) -> None:
        """Read up on one player that is new to this bot. One a call keeps it within the clock."""
        name = next((name for name in names if name not in self._loaded), None)
        if self._db and name is not None:
            self._loaded.add(name)
            # A namesake on another site counts only for a player who is new here.
            here = _as_seen(self._db, PLAYER_HANDS, PLAYER_MOVES, name, SITE)
            hands = here or _as_seen(self._db, PLAYER_HANDS, PLAYER_MOVES, name)
            for number, hand in enumerate(hands):
                if number >= len(hands) - MEMORY_HANDS:
                    self._evidence[name].update(hand, name, self.model)
                self.model.learn(hand, [name], population=False)

    def _table(self, name: str, layout: Layout) -> Policy:
        seen, kept = self.model.habits(name).hands, self._tables.get(name)
        if kept is None or kept[0] is not layout or seen > kept[1]:
            fresh_until = min(1.5 * seen + 2, seen + REFRESH_HANDS)  # in the player's hands
            self._tables[name] = kept = layout, fresh_until, self.model.table(name, layout)
        return kept[2]

    def _exploited(self, view: View, action: Action) -> tuple[str, str]:
        """The biggest departure from the usual, in the last opponent's move or the next one's."""
        latest_first = (situation_at(view, step) for step in reversed(range(len(states_of(view)))))
        last = next((spot for spot in latest_first if spot.seat in view.opponents), None)
        spots = [(last, self.model.forecast(last))] if last else []
        after = advance(betting_of(view), action)
        if action.kind != "fold" and after.turn >= 0 and after.street == view.street:
            states = [betting_of(situation_at(view, 0)), *states_of(view), after]
            answer = situation_after(view.setup, view.names, states, view.board)
            spots.append((answer, self.model.forecast_answer(view, answer)))
        label, words, biggest = "best EV", "", NOTABLE_DEPARTURE
        for spot, forecast in spots:
            expected, usual = _by_kind(forecast)
            kind = int((expected - usual).argmax())
            if expected[kind] - usual[kind] > biggest:
                move = "checks" if kind == 1 and not spot.to_call else _MOVES[kind]
                biggest, label = expected[kind] - usual[kind], f"{move} too often"
                words = f"{spot.names[spot.seat]} {move} {expected[kind]:.0%} here, "
                words += f"not the usual {usual[kind]:.0%}; "
        return label, words


def _by_kind(forecast: Forecast) -> np.ndarray:
    return np.add.reduceat([forecast.expected, forecast.usual], range(SMALL + 1), axis=1)


def _changed(db: str) -> tuple[int, ...]:
    return tuple(os.stat(file).st_mtime_ns for file in (db, f"{db}-wal") if os.path.exists(file))


@lru_cache(maxsize=1)
def _population(db: str, _version: tuple[int, ...]) -> Learned:
    model = Learned()
    for hand in _as_seen(db, POPULATION_HANDS, POPULATION_MOVES):
        model.learn(hand, (), population=True)
    return model


def _as_seen(
    db: str, last: int, most_moves: int, player: str | None = None, site: str | None = None
) -> list[Hand]:
    """The `last` hands, or as many as have `most_moves` of the player's, or else of anyone's.

    A store also knows holes that were never shown. A bot may not.
    """
    with Store(db, read_only=True) as store:
        stored = list(store.hands(player=player, site=site, last=last))
    hands: list[Hand] = []
    while stored and most_moves > 0:
        hand = stored.pop()
        movers = [event.player for event in hand.events if event.kind in DECISIONS]
        most_moves -= len(movers) if player is None else movers.count(player)
        hands.append(replace(hand, holes=hand.shown))
    return hands[::-1]
