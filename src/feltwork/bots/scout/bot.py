"""The bot itself. It has one way to learn and to play heads-up, and a quicker one for rings."""

import os

from feltwork.bots.nash import Nash
from feltwork.bots.scout import stored
from feltwork.bots.scout.heads_up import HeadsUp
from feltwork.bots.scout.ring import Ring
from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.games.action import Action
from feltwork.games.bot import Bot
from feltwork.games.hand import Hand
from feltwork.games.view import View
from feltwork.models.simulation import MAX_ROLLOUTS
from feltwork.solvers.playing.model import learned_model


class Scout(Bot):
    """Starts as `nash`, learns each opponent's habits, and simulates its choices against them.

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
        self.model = stored.population(db) if db else learned_model()
        self._heads_up, self._ring = HeadsUp(self.model, self.rollouts), Ring(self.rollouts)
        self._nash, self._blueprint = Nash(), Nash(resolve=False)
        self._loaded: set[tuple[str, bool]] = set()  # each name, and whether for heads-up play
        self._name = ""

    def act(self, view: View) -> Action:
        """The equilibrium's move, or one that simulates better against what it has learned."""
        self._name = view.names[view.seat]
        self._load_history([view.names[seat] for seat in view.opponents], len(view.names) == 2)
        self._nash.rng = self._blueprint.rng = self.rng
        if len(view.names) > 2:
            usual = self._blueprint.act(view)
            return self._ring.departure(view, usual) or _equilibrium(usual)
        return self._heads_up.departure(view, self.rng) or _equilibrium(self._nash.act(view))

    def observe(self, hand: Hand) -> None:
        """Learn the opponents' habits from `hand`."""
        if not self._learns:
            return
        others = [name for name in hand.players if name != self._name]
        self._load_history(others, len(hand.players) == 2)
        if len(hand.players) > 2:
            self._ring.learn(hand, others)
        else:
            self._heads_up.learn(hand, others, self.rng)

    def _load_history(self, names: list[str], heads_up: bool) -> None:
        """Read up on one player that is new to this bot. One a call keeps it within the clock."""
        new = (name for name in names if (name, heads_up) not in self._loaded)
        if self._db and (name := next(new, None)) is not None:
            self._loaded.add((name, heads_up))
            learner = self._heads_up if heads_up else self._ring
            learner.recall(name, stored.hands_of(self._db, name))


def _equilibrium(action: Action) -> Action:
    return action.because("equilibrium", action.detail)
