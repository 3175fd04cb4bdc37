"""`nash`: close to an equilibrium at heads-up hold'em."""

import os
from functools import lru_cache

from feltwork.bots import check_heads_up
from feltwork.cards.holes import hole_index
from feltwork.checks import whole
from feltwork.errors import UnfitError
from feltwork.games.action import Action
from feltwork.games.bot import Bot
from feltwork.games.view import View
from feltwork.solvers.blueprints.heads_up import Blueprint, load_blueprint
from feltwork.solvers.playing.blueprint_state import Choices
from feltwork.solvers.playing.equilibrium import Equilibrium
from feltwork.solvers.playing.resolving import ITERATIONS

MAX_ITERATIONS = 2_000


class Nash(Bot):
    """Plays a solved heads-up strategy, and in no-limit solves each river as it comes."""

    _strategy = Equilibrium()  # for a subclass whose `__init__` does not call this one
    _file = ""

    def __init__(
        self, *, file: str = "", resolve: bool = True, iterations: int = ITERATIONS
    ) -> None:
        iterations = whole("iterations", iterations, 1, MAX_ITERATIONS)
        changed = os.stat(file).st_mtime_ns if os.path.exists(file) else 0
        blueprint = _loaded(os.path.abspath(file), changed) if file else None
        self._file, self._strategy = file, Equilibrium(blueprint, iterations if resolve else 0)

    def act(self, view: View) -> Action:
        policy = self.policy(view)
        [action] = self.rng.choices(list(policy), list(policy.values()))
        mix = ", ".join(f"{each} {chance:.0%}" for each, chance in policy.items())
        return action.because(self._choices(view)[0], mix)

    def policy(self, view: View) -> dict[Action, float]:
        hole = hole_index(*view.hole)
        chances = {action: float(each[hole]) for action, each in self.range_policy(view).items()}
        return {action: chance for action, chance in chances.items() if chance > 0}

    def range_policy(self, view: View) -> Choices:
        """Each action's chance for each hole of `HOLES`. The view's own hole is not read."""
        return {action: chances.copy() for action, chances in self._choices(view)[1].items()}

    def _choices(self, view: View) -> tuple[str, Choices]:
        check_heads_up(len(view.names))
        blueprint = self._strategy.blueprint
        if blueprint and blueprint.limit != (view.setup.betting == "limit"):
            kind = "limit" if blueprint.limit else "no-limit"
            raise UnfitError(f"{self._file} is a blueprint for {kind}, which is not this game.")
        return self._strategy.choices(view)


@lru_cache(maxsize=4)
def _loaded(file: str, _version: int) -> Blueprint:
    return load_blueprint(file)
