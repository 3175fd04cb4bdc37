"""A stored hand as a row of steps: the deal, each move or card, and the result."""

from collections import defaultdict
from dataclasses import dataclass, replace

from feltwork.analysis.review import review
from feltwork.cards.card import Cards
from feltwork.cards.holes import CLASS_NAMES, class_index
from feltwork.games.event import DEALER, DECISIONS
from feltwork.games.hand import Hand
from feltwork.games.setup import position_names
from feltwork.history.awards import Award, awards, listed, payments
from feltwork.history.narration import deed
from feltwork.history.table_state import TableState
from feltwork.text import count
from feltwork.web.heat import Cell, cells
from feltwork.web.refusals import Missing
from feltwork.web.scene import Line, Scene, line, money, scene

# The events that have a step. Forced bets belong to the deal, and payments to the result.
STEPPED = (*DECISIONS, "return", "board", "rerun", "show", "muck")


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
    """What the page shows at one step."""

    scene: Scene
    holdings: list[Holding]
    awards: list[Award]  # at the last step
    payments: list[str]  # there too, if the house took part


def steps(hand: Hand) -> list[tuple[int, Line]]:
    """For each step, how many events have happened by then, and what it tells."""
    positions = position_names(hand.setup)
    told = [
        (number, replace(said, position=positions[event.seat]) if said.words else said)
        for number, event in enumerate(_in_table_order(hand).events, 1)
        if event.kind in STEPPED and (said := line(event, hand.decimals))
    ]
    dealt = told[0][0] - 1 if told else len(hand.events)
    return [
        (dealt, Line(who="The deal", words="", detail=_forced_bets(hand))),
        *told,
        (len(hand.events), Line(who="The result", words="")),
    ]


def _in_table_order(hand: Hand) -> Hand:
    """A record has an all-in player muck before the last cards, which they did wait for."""
    events = hand.events
    dealt = max((n for n, e in enumerate(events, 1) if e.kind in ("board", "rerun")), default=0)
    early = sorted(events[:dealt], key=lambda event: event.kind == "muck")
    return replace(hand, events=(*early, *events[dealt:]))


def _forced_bets(hand: Hand) -> str:
    """`Everyone antes 5. Ann posts 10. Bob posts 20.`"""
    antes: defaultdict[int, list[str]] = defaultdict(list)
    drops, blinds = [], []
    for event in hand.events:
        if event.kind == "ante":
            antes[event.amount].append(event.player)
        elif event.kind in ("dead", "blind"):
            blinds.append(f"{event.player} {deed(event, hand.decimals)}")
        elif event.kind == "drop":
            drops.append(f"The house adds {money(event.amount, hand.decimals)} to the pot")
    told = []
    for chips, names in antes.items():
        everyone = len(names) == len(hand.players)
        verb = "antes" if everyone or len(names) == 1 else "ante"
        who = "Everyone" if everyone else listed(names)
        told.append(f"{who} {verb} {money(chips, hand.decimals)}")
    return " ".join(f"{sentence}." for sentence in (*drops, *told, *blinds))


def step_of(hand: Hand, move: int) -> int:
    """The step that shows this decision of the hand, counted from 1."""
    made = [number for number, event in enumerate(hand.events, 1) if event.kind in DECISIONS]
    if move > len(made):
        raise Missing(f"This hand has {count(len(made), 'move')}.")
    return [events for events, _ in steps(hand)].index(made[move - 1])


def table_at(hand: Hand, events: int, last: bool) -> tuple[Scene, list[Award]]:
    """The table after so many `events`, as `steps` counts them; at the `last`, with the awards."""
    hand = replace(_in_table_order(hand), players=_distinct_names(hand))
    names, setup = hand.players, hand.setup
    state = TableState(dict(zip(names, setup.stacks, strict=True)), not setup.live_antes)
    for seat, place in enumerate(state.places.values()):
        place.seat = seat
    for event in hand.events[:events]:
        known = event.seat == DEALER or event.player == names[event.seat]
        state.hear(event if known else event._replace(player=names[event.seat]))
    if last:
        state.close(hand)
    won = awards(hand) if last else []
    drawn = scene(
        state,
        big_blind=setup.big_blind,
        decimals=hand.decimals,
        nearest=len(names) - 1,
        holes=dict(zip(names, hand.holes, strict=True)),
        awards=won,
        positions=position_names(setup),
    )
    return drawn, won


def _distinct_names(hand: Hand) -> tuple[str, ...]:
    """The table knows players by name, and some files give several the same one, or none."""
    return tuple(
        name if name and hand.players.count(name) == 1 else f"{name} (p{seat + 1})".lstrip()
        for seat, name in enumerate(hand.players)
    )


def moment(hand: Hand, events: int, last: bool) -> Moment:
    """As `table_at`, with each player's range and equity."""
    drawn, won = table_at(hand, events, last)
    hand = _in_table_order(hand)
    seen = review(hand, events)
    mover = None if last or not events else hand.events[events - 1]
    holdings = [
        Holding(
            name=drawn.seats[seat].name,
            position=position_names(hand.setup)[seat],
            hole=hole,
            hole_class=CLASS_NAMES[class_index(*hole)] if hole else "",
            cells=cells(seen.ranges[seat]) if seen.ranges else [],
            width=seen.width.get(seat),
            equity=seen.equities.get(seat),
            moved=mover is not None and mover.seat == seat and mover.kind in STEPPED,
        )
        for seat, hole in enumerate(hand.holes)
        if drawn.seats[seat].in_hand
    ]
    paid = payments(hand) if last else []
    return Moment(scene=drawn, holdings=holdings, awards=won, payments=paid)
