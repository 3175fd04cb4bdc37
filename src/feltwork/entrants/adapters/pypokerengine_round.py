"""One hand as PyPokerEngine describes it to its players: its `round_state` and `valid_actions`."""

from hashlib import shake_128
from string import ascii_lowercase
from typing import Any, TypeAlias

from feltwork.cards.card import Cards
from feltwork.games.event import RAISES, Event
from feltwork.games.setup import Setup

Data: TypeAlias = dict[str, Any]

STREET_NAMES = ("preflop", "flop", "turn", "river", "showdown")
SHOWDOWN = 4
UUID_LETTERS = 22
PLAYING, ALL_IN, FOLDED = "participating", "allin", "folded"


def uuid_of(name: str) -> str:
    """A player's id, which looks like PyPokerEngine's and follows from its name."""
    digest = shake_128(ascii(name).encode()).digest(UUID_LETTERS)
    return "".join(ascii_lowercase[byte % len(ascii_lowercase)] for byte in digest)


def card_names(cards: Cards) -> list[str]:
    """`Ah` is `HA`."""
    return [str(card)[::-1].upper() for card in cards]


class Round:
    """Players are numbered by their `chairs`, which they keep from hand to hand.

    As in PyPokerEngine, a bet that nobody calls stays in the pot until the hand ends.
    """

    def __init__(self, chairs: list[str], setup: Setup, names: tuple[str, ...], count: int) -> None:
        self.count, self.street = count, 0
        self.board: Cards = ()
        self.chair_of = [chairs.index(name) for name in names]  # by seat
        self.uuids, self._names = list(map(uuid_of, chairs)), chairs
        by_name = dict(zip(names, setup.stacks, strict=True))
        self.stacks = [by_name.get(name, 0) for name in chairs]
        self.states = [PLAYING if name in by_name else FOLDED for name in chairs]
        self.bets, self._paid = [0] * len(chairs), [0] * len(chairs)
        heads_up = len(names) == 2
        self._blind_seats = (1, 0) if heads_up else (0, 1)
        self.small_blind = setup.blinds[self._blind_seats[0]]
        # Heads-up, PyPokerEngine gives the button to the big blind.
        self._button = self.chair_of[0 if heads_up else -1]
        self._first_to_act = [self.chair_of[seat] for seat in setup.first_to_act]
        self._smallest_bet = setup.big_blind
        self._closed: list[list[Data]] = []  # the histories of the streets whose betting is over
        self._history: list[Data] = []

    @property
    def price(self) -> int:
        """The total that a call must match."""
        return max(self.bets)

    def play(self, event: Event) -> None:
        """Take in a forced bet or a move."""
        chair, kind, price = self.chair_of[event.seat], event.kind, self.price
        if kind == "fold":
            entry: Data = {"action": "FOLD"}
        elif kind == "ante":
            entry = {"action": "ANTE", "amount": event.amount}
        elif kind == "blind":
            name = "SMALLBLIND" if event.seat == self._blind_seats[0] else "BIGBLIND"
            entry = {"action": name, "amount": event.to, "add_amount": max(event.to - price, 0)}
        else:
            entry = {"action": "CALL", "amount": event.to, "paid": event.amount}
            if kind in RAISES:
                entry |= {"action": "RAISE", "add_amount": event.to - price}
        self._history.append({**entry, "uuid": self.uuids[chair]})
        self.stacks[chair] -= event.amount
        self._paid[chair] += event.amount
        self.bets[chair] += 0 if kind == "ante" else event.amount
        if kind == "fold" or event.all_in:
            self.states[chair] = FOLDED if kind == "fold" else ALL_IN

    def advance(self, street: int) -> None:
        """Go on to a later street, or to `SHOWDOWN`."""
        if self._history:
            self._closed.append(self._history)
        self.street, self._history, self.bets = street, [], [0] * len(self.bets)

    def opener(self) -> int | str:
        """Who is first to act on this street."""
        first, chairs = self._first_to_act[min(self.street, SHOWDOWN - 1)], len(self.states)
        in_turn = ((first + step) % chairs for step in range(chairs))
        return next((chair for chair in in_turn if self.states[chair] == PLAYING), "not_found")

    def raise_range(self, chair: int) -> tuple[int, int]:
        """The totals that PyPokerEngine allows in no-limit. The least may be above the most."""
        raises = [entry for entry in self._history if "add_amount" in entry]
        last = max(raises, key=lambda entry: entry["amount"], default=None)
        least = last["amount"] + last["add_amount"] if last else self._smallest_bet
        return least, self.stacks[chair] + self.bets[chair]

    def seats(self) -> list[Data]:
        columns = zip(self._names, self.uuids, self.stacks, self.states, strict=True)
        return [dict(zip(("name", "uuid", "stack", "state"), row, strict=True)) for row in columns]

    def histories(self) -> Data:
        streets = zip(STREET_NAMES[:SHOWDOWN], [*self._closed, self._history], strict=False)
        return {name: list(map(dict, entries)) for name, entries in streets}

    def state(self, next_player: int | str) -> Data:
        """The `round_state` of a message."""
        small, big = (self.chair_of[seat] for seat in self._blind_seats)
        main, *side = self._pots()
        return {
            "street": STREET_NAMES[self.street],
            "pot": {"main": {"amount": main["amount"]}, "side": side},
            "community_card": card_names(self.board),
            "dealer_btn": self._button,
            "next_player": next_player,
            "small_blind_pos": small,
            "big_blind_pos": big,
            "round_count": self.count,
            "small_blind_amount": self.small_blind,
            "seats": self.seats(),
            "action_histories": self.histories(),
        }

    def _pots(self) -> list[Data]:
        """One for each player that is all-in, even if it is empty, and one for the rest."""
        players = list(zip(self.uuids, self._paid, self.states, strict=True))
        pots, below = [], 0
        for level in sorted(paid for _, paid, state in players if state == ALL_IN):
            upto = sum(min(level, paid) for paid in self._paid)
            able = [uuid for uuid, paid, state in players if paid >= level and state != FOLDED]
            pots.append({"amount": upto - below, "eligibles": able})
            below = upto
        able = [uuid for uuid, paid, _ in players if paid == max(self._paid)]
        return [*pots, {"amount": sum(self._paid) - below, "eligibles": able}]
