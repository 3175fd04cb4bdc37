"""The equilibrium of a river that two players have left to themselves."""

from feltwork.cards.holes import hole_index
from feltwork.games.action import Action
from feltwork.games.event import Street
from feltwork.games.situation import betting_of
from feltwork.games.view import View
from feltwork.models.model import ValidModel
from feltwork.models.tracker import Tracker
from feltwork.solvers.playing.equilibrium import Equilibrium, first_alone
from feltwork.solvers.playing.resolving import Resolver


def river_mix(view: View, model: ValidModel) -> list[tuple[Action, float, float]]:
    """Each action, with its chance for this hole and for the whole range. Empty in other spots.

    The ranges are `nash`'s own if the hand was dealt to two, and else the model's.
    """
    if view.street != Street.RIVER or len(view.opponents) != 1:
        return []
    heads_up = len(view.names) == 2
    start = Equilibrium().first_solve(view, Street.RIVER) if heads_up else _start(view, model)
    resolver = start.at(view)
    hole, own = hole_index(*view.hole), resolver.ranges[0]
    return [
        (action, float(chances[hole]), float((chances * own).sum() / own.sum()))
        for action, chances in resolver.strategy.choices().items()
    ]


def _start(view: View, model: ValidModel) -> Resolver:
    start = first_alone(view, Street.RIVER)
    own, other = Tracker(model).ranges(start, (view.seat, *view.opponents))
    return Resolver(view.board, view.seat, betting_of(start), (own, other))
