"""The equilibrium of a river that two players have left to themselves."""

from feltwork.cards.holes import hole_index
from feltwork.games.action import Action
from feltwork.games.event import Street
from feltwork.games.situation import betting_of, situation_at
from feltwork.games.view import View
from feltwork.models.model import ValidModel
from feltwork.models.tracker import Tracker
from feltwork.solvers.playing.equilibrium import Equilibrium, resolved
from feltwork.solvers.playing.resolving import Resolver


def river_mix(view: View, model: ValidModel) -> list[tuple[Action, float, float]]:
    """Each action, with its chance for this hole and for the whole range. Empty in other spots.

    The ranges are `nash`'s own if the hand was dealt to two, and else the model's.
    """
    if view.street != Street.RIVER or len(view.opponents) != 1:
        return []
    resolver = Equilibrium().river(view) if len(view.names) == 2 else _once_alone(view, model)
    hole, own = hole_index(*view.hole), resolver.ranges[0]
    return [
        (action, float(chances[hole]), float((chances * own).sum() / own.sum()))
        for action, chances in resolver.choices.items()
    ]


def _once_alone(view: View, model: ValidModel) -> Resolver:
    spots = (situation_at(view, step) for step in range(len(view.history) + 1))
    start = next(s for s in spots if s.street == Street.RIVER and len(s.opponents) == 1)
    own, other = Tracker(model).ranges(start, (view.seat, *view.opponents))
    return resolved(Resolver(view.board, view.seat, betting_of(start), (own, other)), view)
