"""The table as one onlooker knows it, put together from events."""

from collections.abc import Mapping
from dataclasses import dataclass

from feltwork.cards.card import Cards
from feltwork.games.event import BOARD_CARDS, DEALER, DECISIONS, Event
from feltwork.games.hand import Hand
from feltwork.games.view import View, events_of

BIG_BLIND_SEAT = 1  # with three or more players


@dataclass
class SeatState:
    """One player's row."""

    name: str
    stack: int | None  # None until a view or a finished hand tells it
    seat: int | None = None  # None if not dealt in
    cards: Cards = ()
    ante: int = 0
    paid: int = 0  # in this hand, without the ante
    bet: int = 0  # on this street
    last: Event | None = None
    folded: bool = False
    all_in: bool = False
    net: int | None = None  # once the hand is over


class TableState:
    """Follows a hand event by event. `places` are by name, so they stay put as the button moves.

    `stacks` gives each player's chips, if known. With `dead_antes`, antes make no side pots.
    """

    def __init__(self, stacks: Mapping[str, int] | None = None, dead_antes: bool = False) -> None:
        self.places = {name: SeatState(name, stack) for name, stack in (stacks or {}).items()}
        self._dead_antes = dead_antes  # as far as is known
        self._clear()

    def _clear(self) -> None:
        self.places = {name: SeatState(name, place.stack) for name, place in self.places.items()}
        self.events: list[Event] = []
        self.board: Cards = ()
        self.reruns: list[Cards] = []  # the boards after the first, as far as they are dealt
        self.dropped = 0  # into the pot by the house
        self.finished = False
        self._acted: set[int] = set()  # the seats that have moved since the last raise
        self._mover = DEALER

    def hear(self, event: Event) -> None:
        """Take the next `event`. After a finished hand, it starts a new one."""
        if self.finished:
            self._clear()
        self.events.append(event)
        if event.kind == "board":
            self.board += event.cards
            self._acted, self._mover = set(), DEALER
            for place in self.places.values():
                place.bet = 0
                place.last = place.last if place.folded else None
        elif event.kind == "rerun":
            self.reruns = with_rerun(self.reruns, self.board, event)
        elif event.kind == "drop":
            self.dropped += event.amount
        elif event.seat != DEALER:
            self._update(self.places.setdefault(event.player, SeatState(event.player, None)), event)

    def _update(self, place: SeatState, event: Event) -> None:
        kind, chips = event.kind, event.amount
        place.seat, place.cards = event.seat, event.cards or place.cards
        place.folded |= kind == "fold"
        place.all_in = (place.all_in or event.all_in) and kind != "return"
        if kind in ("return", "win", "cashout"):
            chips = -chips
        if place.stack is not None:
            place.stack -= chips
        if kind in ("ante", "dead"):
            place.ante += chips
        elif kind not in ("win", "cashout", "risk"):
            place.paid += chips
            place.bet += chips
        if kind in (*DECISIONS, "blind", "muck"):
            place.last, self._mover = event, event.seat
        if kind == "hole" and event.seat > BIG_BLIND_SEAT:  # its ante may have left it no blind
            self._mover = max(self._mover, BIG_BLIND_SEAT)
        if kind in ("bet", "raise"):
            self._acted.clear()
        if kind in DECISIONS:
            self._acted.add(event.seat)

    def look(self, view: View) -> None:
        """Take the whole hand so far from a view, which is right whatever was missed."""
        for name, stack in zip(view.names, view.setup.stacks, strict=True):
            self.places[name] = SeatState(name, stack)
        self._dead_antes = not view.setup.live_antes
        self._clear()
        for event in events_of(view):
            self.hear(event)

    def close(self, hand: Hand) -> None:
        """End the hand with the stacks and nets of its record."""
        self.finished, self._dead_antes = True, not hand.setup.live_antes
        if hand.finishing_stacks and hand.nets:
            for name, stack, net in zip(
                hand.players, hand.finishing_stacks, hand.nets, strict=True
            ):
                place = self.places.setdefault(name, SeatState(name, None))
                place.stack, place.net, place.bet = stack, net, 0

    @property
    def dealt_in(self) -> list[SeatState]:
        """From the button's left round to the button."""
        by_seat = {place.seat: place for place in self.places.values() if place.seat is not None}
        return [by_seat[seat] for seat in sorted(by_seat)]

    @property
    def turn(self) -> SeatState | None:
        """Who is to act. Events do not say, but it follows from them."""
        places = self.dealt_in
        live = [place for place in places if not place.folded]
        able = [place for place in live if not place.all_in and not _covers(place, places)]
        ended = any(event.kind in ("show", "muck", "win") for event in self.events)
        if ended or len(live) < 2:
            return None
        order = places[self._mover + 1 :] + places[: self._mover + 1]
        return next((p for p in order if p in able and p.seat not in self._acted), None)

    @property
    def pot(self) -> int:
        """Every chip that is in, with this street's bets."""
        return self.dropped + sum(place.paid + place.ante for place in self.dealt_in)

    @property
    def pots(self) -> list[int]:
        """The main pot and each side pot. They leave out the part of a bet that is not called."""
        places = self.dealt_in
        antes = [place.ante for place in places]
        # With a big-blind ante, antes are dead money: they do not set the size of a side pot.
        dead = self._dead_antes or antes.count(max(antes, default=0)) == 1
        stakes = [place.paid if dead else place.paid + place.ante for place in places]
        matched = sorted(stakes)[-2] if len(stakes) > 1 else 0
        stakes = [min(stake, matched) for stake in stakes]
        live = [(stake, p) for stake, p in zip(stakes, places, strict=True) if not p.folded]
        caps = {stake for stake, p in live if p.all_in and any(stake < more for more, _ in live)}
        pots, below = [], 0
        for cap in (*sorted(caps), max(stakes, default=0)):
            pots.append(sum(min(stake, cap) - min(stake, below) for stake in stakes))
            below = cap
        pots[0] += self.dropped + (sum(antes) if dead else 0)
        return pots


def with_rerun(reruns: list[Cards], first: Cards, event: Event) -> list[Cards]:
    """The boards after the `first`, once a `rerun` event has dealt its street to the last."""
    shared = BOARD_CARDS[event.street - 1]
    if reruns and len(reruns[-1]) == shared:
        return [*reruns[:-1], reruns[-1] + event.cards]
    return [*reruns, first[:shared] + event.cards]


def _covers(place: SeatState, places: list[SeatState]) -> bool:
    """Whether nobody has more than this player has already put in, as may be so with a blind."""
    others = (other for other in places if other is not place)
    return all(o.stack is not None and o.stack + o.paid <= place.paid for o in others)
