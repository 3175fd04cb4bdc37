"""One moment at a table, as plain data that a template can draw: for a game, and for a replay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from feltwork.cards.card import Cards
from feltwork.games.event import DECISIONS, Event
from feltwork.history.amounts import from_chips, in_words, is_unlimited
from feltwork.history.awards import Award
from feltwork.history.narration import DEEDS, deed
from feltwork.history.table_state import SeatState, TableState

# The style sheet has sixteen spots round the table, clockwise from the bottom.
SPOTS = {
    2: (0, 8),
    3: (0, 6, 10),
    4: (0, 4, 8, 12),
    5: (0, 3, 6, 10, 13),
    6: (0, 3, 5, 8, 11, 13),
    7: (0, 2, 4, 7, 9, 12, 14),
    8: (0, 2, 4, 6, 8, 10, 12, 14),
    9: (0, 1, 3, 5, 7, 9, 11, 13, 15),
    10: (0, 1, 3, 5, 6, 8, 10, 11, 13, 15),
}
STACK_SIZES_BB = (1, 3, 10, 30)  # a pile is drawn one chip higher past each
MOMENTS = (*DECISIONS, "board", "rerun", "show", "muck", "cashout")  # events worth a look


@dataclass(frozen=True, kw_only=True)
class Pile:
    amount: str
    chips: int  # how many to draw


@dataclass(frozen=True, kw_only=True)
class Seat:
    name: str
    spot: int
    stack: str
    cards: Cards  # empty if they lie face down
    bet: Pile | None
    status: str
    net: int
    in_hand: bool
    button: bool
    position: str  # empty where the button's mark is enough
    to_act: bool


@dataclass(frozen=True, kw_only=True)
class Scene:
    seats: tuple[Seat, ...]
    board: Cards
    pot: Pile
    side_pots: tuple[str, ...]  # the main pot first; empty if there is only one
    best: Cards  # the five that won the main pot
    reruns: tuple[Cards, ...] = ()  # the boards after the first
    uncalled: str = ""  # the part of the pot that is in none of the `side_pots`
    paid: bool = False  # whether the stacks already hold the pot


@dataclass(frozen=True, kw_only=True)
class Line:
    """One line of a hand's story."""

    who: str  # a player, or the street whose cards these are
    words: str
    cards: Cards = ()
    label: str = ""
    detail: str = ""
    position: str = ""


def money(chips: int, decimals: int = 0, signed: bool = False) -> str:
    if is_unlimited(chips):
        return "unlimited"
    return "+" * (signed and chips > 0) + in_words(from_chips(chips, decimals))


def scene(
    state: TableState,
    *,
    big_blind: int,
    decimals: int = 0,
    nearest: int = 0,
    holes: Mapping[str, Cards] | None = None,
    awards: Sequence[Award] = (),
    positions: Sequence[str] = (),
) -> Scene:
    """The `nearest` of the seats sits at the bottom. `holes` are turned face up."""
    places, dealt, turn = list(state.places.values()), state.dealt_in, state.turn

    def pile(chips: int) -> Pile:
        height = 1 + sum(chips > size * big_blind for size in STACK_SIZES_BB)
        return Pile(amount=money(chips, decimals), chips=height)

    seats = tuple(
        Seat(
            name=place.name,
            spot=SPOTS[len(places)][(number - nearest) % len(places)],
            stack="" if place.stack is None else money(place.stack, decimals),
            cards=(holes or {}).get(place.name) or place.cards,
            bet=pile(place.bet) if place.bet > 0 else None,
            status=_status(place, decimals),
            net=place.net or 0,
            in_hand=place.seat is not None and not place.folded,
            button=bool(dealt) and place is dealt[-1],
            position=positions[number] if positions else "",
            to_act=place is turn,
        )
        for number, place in enumerate(places)
    )
    pots = state.pots
    uncalled = state.pot - sum(pots)
    return Scene(
        seats=seats,
        board=state.board,
        pot=pile(state.pot),
        side_pots=tuple(money(pot, decimals) for pot in pots if len(pots) > 1),
        best=awards[0].five if awards and not state.reruns else (),
        reruns=tuple(state.reruns),
        uncalled=money(uncalled, decimals) if uncalled and len(pots) > 1 else "",
        paid=state.finished,
    )


def _status(place: SeatState, decimals: int) -> str:
    if place.seat is None:
        return "out" if place.stack == 0 else ""
    if place.net:
        return money(place.net, decimals, signed=True)
    if place.all_in:
        return "all-in"
    return place.last.kind if place.last and place.last.kind != "blind" else ""


def line(event: Event, decimals: int = 0) -> Line | None:
    """None for an event that the story leaves out."""
    if event.kind in ("board", "rerun"):
        again = ", run again" * (event.kind == "rerun")
        return Line(who=event.street.name.title() + again, words="", cards=event.cards)
    if event.kind not in DEEDS:
        return None
    words = "shows" if event.kind == "show" else deed(event, decimals)
    return Line(
        who=event.player, words=words, cards=event.cards, label=event.label, detail=event.detail
    )
