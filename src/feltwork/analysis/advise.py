"""What to do in one spot, what the opponents hold, and what each action is worth."""

from dataclasses import replace
from os import PathLike

from feltwork.analysis.advice.equilibrium import from_equilibrium
from feltwork.analysis.advice.model import against_model, against_player
from feltwork.analysis.advice.result import Advice as Advice
from feltwork.analysis.advice.result import written_up
from feltwork.analysis.advice.spots import RangesLike, read_spot, stored_spot, typed_ranges
from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.games.view import View
from feltwork.machine import pick_seed, pick_workers
from feltwork.models.choice import ModelSpec
from feltwork.models.simulation import MAX_ROLLOUTS
from feltwork.solvers.playing.model import pick_any_model
from feltwork.store.database import Location


def advise(
    spot: View | str | PathLike[str] | None = None,
    *,
    hand: int | str | None = None,
    step: int | None = None,
    ranges: "RangesLike | None" = None,
    exact: bool = False,
    model: ModelSpec | None = None,
    preflop: ModelSpec | None = None,
    postflop: ModelSpec | None = None,
    depth: int | None = None,
    against: str | None = None,
    db: Location = None,
    site: str | None = None,
    rollouts: int = 50_000,
    seed: int | None = None,
    workers: int | None = None,
) -> Advice:
    """The equilibrium's play in one spot, with the ranges and each action's EV: an `Advice`.

    With a model or `against`, it is the best play against that, and has the other as `equilibrium`.

    Args:
        spot: a view, or a .phh file that stops midway. The advice is for whoever is to act.
        hand, step: in place of `spot`, a stored hand, and the step of its replay that has the move.
        ranges: what the opponents hold now: one range for all, or some by position or name.
        exact: solve a flop on which two players are left. It takes minutes, and a GB or more.
        model: the opponent model for all streets, as a name, a .py file or a `Model`.
        preflop: the model before the flop.
        postflop: the model after it.
        depth: how deep the `recursive` model's players read each other's ranges, 0 to 4.
        against: a stored player, whose learned habits are the model.
        db, site: the store, and the site in it, of `hand` and `against`.
        rollouts: the hands to play out for each action, where no solve gives the EVs.
        seed: repeats the rollouts. By default, a fresh one.
        workers: the cores for `exact`. By default, all.
    """
    modelled = any(option is not None for option in (model, preflop, postflop, depth))
    if modelled and against is not None:
        raise InputError("Give either a model or a stored player to play against, not both.")
    picked = pick_any_model(model, preflop, postflop, depth) if modelled else None
    rollouts, seed = whole("rollouts", rollouts, 2, MAX_ROLLOUTS), pick_seed(seed)
    if spot is None and hand is not None and step is not None:
        view, unit = stored_spot(db, hand, step, site)
    elif spot is not None and hand is None and step is None:
        view, unit = (spot, 1) if isinstance(spot, View) else read_spot(spot)
    else:
        raise InputError("Give either a spot, or a stored hand and a step.")
    if exact and (not view.board or len(view.opponents) > 1):
        raise InputError("An exact solve needs a flop or later, with two players left.")
    typed, threads = typed_ranges(view, ranges), pick_workers(workers) if exact else 1

    exploit = against_model(view, picked, typed, rollouts, seed) if picked else None
    if against is not None:
        exploit = against_player(view, against, db, site, typed, rollouts, seed)
    finding = from_equilibrium(view, typed, rollouts, seed, exact=exact, threads=threads)
    advice = written_up(finding, view, unit, seed)
    return replace(written_up(exploit, view, unit, seed), equilibrium=advice) if exploit else advice
