"""A stored hand as a row of steps: the deal, each move or card, and the result."""

from dataclasses import dataclass, replace

from feltwork.analysis.review import review
from feltwork.cards.card import Cards
from feltwork.cards.holes import CLASS_NAMES, class_index
from feltwork.games.event import DECISIONS
from feltwork.games.hand import Hand
from feltwork.games.setup import position_names
from feltwork.history.awards import Award, awards
from feltwork.history.table_state import TableState
from feltwork.text import count
from feltwork.web.heat import Cell, cells
from feltwork.web.refusals import Missing
from feltwork.web.scene import MOMENTS, Line, Scene, line, scene


@dataclass(frozen=True, kw_only=True)
class Holding:
    """One player who has not folded."""

    name: str
    position: str
    hole: Cards  # empty if it is not known
    hole_class: str
    cells: list[Cell]  # empty if no range could be tracked
    width: float | None
    equity: float | None
    moved: bool  # at this step


@dataclass(frozen=True, kw_only=True)
class Moment:
    scene: Scene
    holdings: list[Holding]
    awards: list[Award]  # at the last step


def steps(hand: Hand) -> list[tuple[int, Line]]:
    """For each step, how many events have happened by then, and what it tells."""
    positions = position_names(hand.setup)
    told = [
        (number, replace(said, position=positions[event.seat]) if said.words else said)
        for number, event in enumerate(hand.events, 1)
        if event.kind in MOMENTS and (said := line(event, hand.decimals))
    ]
    dealt = told[0][0] - 1 if told else len(hand.events)
    return [
        (dealt, Line(who="The deal", words="")),
        *told,
        (len(hand.events), Line(who="The result", words="")),
    ]


def step_of(hand: Hand, move: int) -> int:
    """The step that shows this decision of the hand, counted from 1."""
    made = [number for number, event in enumerate(hand.events, 1) if event.kind in DECISIONS]
    if move > len(made):
        raise Missing(f"This hand has {count(len(made), 'move')}.")
    return [events for events, _ in steps(hand)].index(made[move - 1])


def moment(hand: Hand, events: int, last: bool) -> Moment:
    # The table state knows players by name, and some files give several the same one.
    keys = [
        f"{name} (p{seat + 1})" if hand.players.count(name) > 1 else name
        for seat, name in enumerate(hand.players)
    ]
    state = TableState(dict(zip(keys, hand.setup.stacks, strict=True)))
    for seat, place in enumerate(state.places.values()):
        place.seat = seat
    for event in hand.events[:events]:
        state.hear(event._replace(player=keys[event.seat]) if event.player else event)
    if last:
        state.close(replace(hand, players=tuple(keys)))
    won, seen = awards(hand) if last else [], review(hand, events)
    mover = None if last or not events else hand.events[events - 1]
    holdings = [
        Holding(
            name=keys[seat],
            position=position_names(hand.setup)[seat],
            hole=hole,
            hole_class=CLASS_NAMES[class_index(*hole)] if hole else "",
            cells=cells(seen.ranges[seat]) if seen.ranges else [],
            width=seen.width.get(seat),
            equity=seen.equities.get(seat),
            moved=mover is not None and mover.seat == seat and mover.kind in MOMENTS,
        )
        for seat, hole in enumerate(hand.holes)
        if not state.places[keys[seat]].folded
    ]
    drawn = scene(
        state,
        big_blind=hand.setup.big_blind,
        decimals=hand.decimals,
        nearest=len(keys) - 1,
        holes=dict(zip(keys, hand.holes, strict=True)),
        awards=won,
        positions=position_names(hand.setup),
    )
    return Moment(scene=drawn, holdings=holdings, awards=won)
