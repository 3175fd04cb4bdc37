"""`nash`: close to an equilibrium at hold'em, at 2 to 10 seats."""

import os
from functools import lru_cache
from typing import TypeAlias

from feltwork._native import RingPlayer
from feltwork.checks import whole
from feltwork.errors import InputError, UnfitError
from feltwork.games.action import Action
from feltwork.games.bot import Bot
from feltwork.games.event import Street
from feltwork.games.setup import Setup
from feltwork.games.view import View
from feltwork.solvers.blueprints import heads_up, ring
from feltwork.solvers.playing.equilibrium import Equilibrium
from feltwork.solvers.playing.resolving import ITERATIONS
from feltwork.solvers.playing.ring import player
from feltwork.solvers.playing.strategy import Choices, Mix, Strategy
from feltwork.solvers.strategy_file import kind_of
from feltwork.text import quote

Blueprint: TypeAlias = heads_up.Blueprint | ring.RingBlueprint

MAX_ITERATIONS = 2_000


class Nash(Bot):
    """Plays a solved strategy, and in no-limit solves each river on which two players are left.

    Args:
        file: a blueprint from `solve limit`, `solve nolimit` or `solve ring`. By default it plays
            the shipped one that fits the table.
        resolve: false plays the blueprint on the river too, which is many times as fast. "turn"
            solves turns as well, in a second or two each.
        iterations: the work of one solve, from 1 to 2,000.
    """

    _equilibrium = Equilibrium()  # for a subclass whose `__init__` does not call this one
    _file = ""

    def __init__(
        self, *, file: str = "", resolve: bool | str = True, iterations: int = ITERATIONS
    ) -> None:
        iterations = whole("iterations", iterations, 1, MAX_ITERATIONS)
        if isinstance(resolve, str) and resolve.lower() not in ("turn", "river"):
            raise InputError(f"resolve must be true, false, river or turn, not {quote(resolve)}.")
        street = Street[resolve.upper()] if isinstance(resolve, str) else Street.RIVER
        self._file, blueprint = file, load_file(file) if file else None
        self._equilibrium = Equilibrium(blueprint, iterations if resolve else 0, street)

    def act(self, view: View) -> Action:
        """One action, drawn from `policy` with `self.rng`. Its reason gives the whole mix."""
        actions, chances = self._mix(view)
        return actions[0] if len(actions) == 1 else self.rng.choices(actions, chances)[0]

    def policy(self, view: View) -> dict[Action, float]:
        """Each action that it may take with the view's hole, and its chance."""
        actions, chances = self._mix(view)
        plain = [Action(action.kind, action.amount) for action in actions]
        return dict(zip(plain, chances, strict=True))

    def range_policy(self, view: View) -> Choices:
        """Each action's chance for each hole of `HOLES`. The view's own hole is not read."""
        return self._strategy(view).choices()

    def ring_player(self, setup: Setup) -> tuple[RingPlayer, int]:
        """At three or more seats: its player in C++, and how many streets that plays alone."""
        blueprint = self._equilibrium.blueprint
        if blueprint:
            _check_fit(blueprint, self._file, len(setup.stacks), setup.betting)
        own = blueprint if isinstance(blueprint, ring.RingBlueprint) else None
        solves = self._equilibrium.iterations and setup.betting != "limit"
        return player(setup, own), Street.TURN if solves else len(Street)

    def _mix(self, view: View) -> Mix:
        return self._fit_for(view).mix(view)

    def _strategy(self, view: View) -> Strategy:
        return self._fit_for(view).strategy(view)

    def _fit_for(self, view: View) -> Equilibrium:
        if blueprint := self._equilibrium.blueprint:
            # A tournament that began with more players ends heads-up, on the shipped blueprint.
            seats = len(view.names) if isinstance(blueprint, heads_up.Blueprint) else None
            _check_fit(blueprint, self._file, seats, view.setup.betting)
        return self._equilibrium


def check_file(file: str, seats: int | None, betting: str | None) -> None:
    """Raise UnfitError if a blueprint is for other `seats` or `betting`, where those are given."""
    _check_fit(load_file(file), file, seats, betting)


def _check_fit(blueprint: Blueprint, file: str, seats: int | None, betting: str | None) -> None:
    if betting and blueprint.limit != (betting == "limit"):
        kind = "limit" if blueprint.limit else "no-limit"
        raise UnfitError(f"{file} is a blueprint for {kind}, which is not this game.")
    if seats and isinstance(blueprint, ring.RingBlueprint) != (seats > 2):
        table = "heads-up play" if seats > 2 else "three or more seats"
        raise UnfitError(f"{file} is a blueprint for {table}, and this table has {seats}.")


def load_file(file: str) -> Blueprint:
    """The blueprint in `file`, of either kind. It is read again only if it has changed."""
    changed = os.stat(file).st_mtime_ns if os.path.exists(file) else 0
    return _loaded(os.path.abspath(file), changed)


@lru_cache(maxsize=4)
def _loaded(file: str, _version: int) -> Blueprint:
    return ring.load_ring(file) if kind_of(file) == ring.KIND else heads_up.load_blueprint(file)
