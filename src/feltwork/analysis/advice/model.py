"""The best play against an opponent model, or against what has been learned of a stored player."""

from collections.abc import Sequence

import numpy as np

from feltwork._native import Dealer
from feltwork.analysis.advice.equilibrium import frequencies
from feltwork.analysis.advice.result import ROLLOUTS, Finding, Frequency
from feltwork.analysis.advice.spots import Typed
from feltwork.games.action import action_of
from feltwork.games.event import Street
from feltwork.games.situation import betting_of, states_of
from feltwork.games.view import View, rebuild
from feltwork.models.chances import chances
from feltwork.models.model import ValidModel
from feltwork.models.simulation import own_policy, policies, simulate
from feltwork.models.table import Policy, layout_for
from feltwork.models.tracker import Tracker
from feltwork.solvers.playing.equilibrium import Equilibrium, first_alone
from feltwork.solvers.playing.model import learned_model
from feltwork.solvers.playing.resolving import Resolver
from feltwork.store.database import Location
from feltwork.store.store import open_existing

LEARNED_HANDS = 2_000  # a stored player's latest


def against_model(view: View, model: ValidModel, typed: Typed, rollouts: int, seed: int) -> Finding:
    """Track the ranges that are not `typed` by `model`, and play each action out against it."""
    return _played_out(view, model, policies(view, model), typed, rollouts, seed)


def against_player(
    view: View, name: str, db: Location, site: str | None, typed: Typed, rollouts: int, seed: int
) -> Finding:
    """The same with the learned model. Unless `name` is at the table, all opponents play as he."""
    model = learned_model()
    with open_existing(db) as store:
        store.check_names(name, site)
        for hand in store.hands(name, site, LEARNED_HANDS):
            model.site = hand.site
            model.learn(hand, hand.players, population=True)
    if name not in view.names:
        names = tuple(each if seat == view.seat else name for seat, each in enumerate(view.names))
        actions = [action_of(state.last) for state in states_of(view)]
        view = rebuild(view.setup, names, view.hole, view.board, actions)
    theirs = [model.table(view.names[seat], layout_for(view)) for seat in view.opponents]
    return _played_out(view, model, [own_policy(view), *theirs], typed, rollouts, seed)


def _played_out(
    view: View, model: ValidModel, tables: Sequence[Policy], typed: Typed, rollouts: int, seed: int
) -> Finding:
    tracked = zip(view.opponents, Tracker(model).ranges(view), strict=True)
    ranges = np.array([typed.get(seat, weights) for seat, weights in tracked])
    dealer = Dealer(view.hole, view.board, ranges, seed)
    values = simulate(view, dealer, tables, rollouts, stop_early=False)
    return Finding(ROLLOUTS, ranges, chances(dealer, rollouts), values, _river_mix(view, model))


def _river_mix(view: View, model: ValidModel) -> list[Frequency]:
    """On a heads-up river. If more than two were dealt in, the ranges are the model's."""
    if view.street != Street.RIVER or len(view.opponents) != 1:
        return []
    if len(view.names) == 2:
        first = Equilibrium().first_solve(view, Street.RIVER)
    else:
        start = first_alone(view, Street.RIVER)
        own, other = Tracker(model).ranges(start, (view.seat, *view.opponents))
        first = Resolver(view.board, view.seat, betting_of(start), (own, other))
    resolver = first.at(view)
    return frequencies(view, resolver.strategy, resolver.ranges[0])
