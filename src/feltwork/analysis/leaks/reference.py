"""Who proposes the better choice. A reference sees only the view, so it has no hindsight."""

import random
from collections.abc import Mapping
from typing import Literal, TypeAlias

from feltwork._native import Dealer
from feltwork.bots.nash import Nash
from feltwork.cards.holes import hole_index
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.event import Street
from feltwork.games.setup import Setup
from feltwork.games.view import View
from feltwork.models.choice import pick_model
from feltwork.models.model import SMALL
from feltwork.models.simulation import NEGLIGIBLE_POTS, OWN_PLAY, policies, simulate
from feltwork.models.tracker import Tracker

Policy: TypeAlias = Mapping[Action, float]
Change: TypeAlias = Literal["bolder", "safer", "larger", "smaller"]

SELDOM = 0.35  # a kind of move that the reference makes more often than this is left alone
USED_SIZE = 0.02  # the chance from which a size counts as one of the reference's
OFF_SIZE_TIMES = 2.5  # a raise is off if it is this far from every such size
ROLLOUTS = 384
# No-limit rollouts flatter whoever stays in: by about this many pots for each street to come.
OPTIMISM_POTS = 0.1
_BOLDNESS = {"fold": 0, "call": 1, "raise": 2}


def reference_for(setup: Setup) -> str:
    return "nash" if len(setup.stacks) == 2 else "advise"


class Reference:
    """`nash` heads-up, and else `advise`."""

    def __init__(self, seed: int) -> None:
        self._rng, self._model = random.Random(seed), pick_model()
        self._tracker = Tracker(self._model)
        self._nash = Nash(resolve=False)  # solving each river would take most of the run

    def policy(self, view: View) -> Policy:
        if reference_for(view.setup) == "nash":
            return self._nash.policy(view)
        return self._simulated(view) if view.board else _charted(view)

    def _simulated(self, view: View) -> Policy:
        """An even mix of the choices that `advise` can hardly tell from its best."""
        dealer = Dealer(
            view.hole, view.board, self._tracker.ranges(view), self._rng.getrandbits(64)
        )
        values = simulate(view, dealer, policies(view, self._model), ROLLOUTS, stop_early=True)
        to_come = 0 if view.setup.betting == "limit" else Street.RIVER - view.street
        optimism = OPTIMISM_POTS * to_come * view.pot
        worth = {v.action: v.ev if v.action == FOLD else v.ev - optimism for v in values}
        enough = max(worth.values()) - NEGLIGIBLE_POTS * view.pot
        good = [action for action, ev in worth.items() if ev >= enough]
        return dict.fromkeys(good, 1 / len(good))


def _charted(view: View) -> Policy:
    """The chart that `advise` plays by. Its rollouts would call with any two suited cards."""
    row = OWN_PLAY.predict(view)[hole_index(*view.hole)].tolist()
    policy: dict[Action, float] = {}
    moves = (view.fold(), CALL, view.raise_pot())
    for action, chance in zip(moves, (*row[:SMALL], sum(row[SMALL:])), strict=True):
        policy[action] = policy.get(action, 0) + chance
    return policy


def proposal(view: View, policy: Policy, played: Action) -> tuple[Action, Change] | None:
    """The reference's favourite, if it would seldom play as the player did."""
    chances = dict.fromkeys(_BOLDNESS, 0.0)
    for action, chance in policy.items():
        chances[action.kind] += chance
    kind = max(chances, key=chances.__getitem__)
    if chances[played.kind] <= SELDOM and chances[played.kind] < chances[kind]:
        bolder = _BOLDNESS[kind] > _BOLDNESS[played.kind]
        return _favourite(policy, kind), "bolder" if bolder else "safer"
    if played.kind != "raise":
        return None
    price = max(view.bets)
    sizes = [a.amount - price for a, p in policy.items() if a.kind == "raise" and p >= USED_SIZE]
    size = played.amount - price
    if sizes and not min(sizes) / OFF_SIZE_TIMES < size < max(sizes) * OFF_SIZE_TIMES:
        return _favourite(policy, "raise"), "larger" if size < min(sizes) else "smaller"
    return None


def _favourite(policy: Policy, kind: str) -> Action:
    return max((action for action in policy if action.kind == kind), key=policy.__getitem__)
