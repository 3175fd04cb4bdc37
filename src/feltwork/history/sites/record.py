"""Turns what a site's reader found into the record of a hand. It knows no site."""

from feltwork.cards.card import Cards
from feltwork.errors import InputError
from feltwork.games.event import BOARD_CARDS, DEALER, STREETS, Event, Kind, Street
from feltwork.games.hand import Hand, Pot
from feltwork.history.amounts import MIN_DECIMALS
from feltwork.history.playback import CARDS_IN_HOLE, FULL_BOARD
from feltwork.history.sites import payout
from feltwork.history.sites.draft import CUT_OFF, Draft, Entry, LineError
from feltwork.history.sites.ledger import Ledger, board_events
from feltwork.history.sites.notation import CENTS, PLAY_MONEY, TOURNAMENT_CHIPS
from feltwork.history.sites.seating import POSTS, seat_players, with_limits
from feltwork.text import quote

_DECISIONS = frozenset(("fold", "check", "call", "add", "raise to", "raise by"))
_PAYMENTS: tuple[Kind, ...] = ("win", "cashout", "risk")


def _rescale(draft: Draft) -> int:
    """Count in whole chips where the unit is no money and has no fractions. Gives the decimals."""
    if draft.unit not in (TOURNAMENT_CHIPS, PLAY_MONEY, "chips"):
        return MIN_DECIMALS
    amounts = [entry.amount for entry in draft.entries]
    amounts += [stack for _, stack in draft.seats.values()]
    amounts += [draft.big_blind, draft.drop, draft.cap or 0, draft.pot or 0, draft.rake or 0]
    if any(amount % CENTS for amount in amounts):
        return MIN_DECIMALS
    draft.entries = [
        Entry(*entry[:3], entry.amount // CENTS, entry.cards) for entry in draft.entries
    ]
    draft.seats = {name: (seat, stack // CENTS) for name, (seat, stack) in draft.seats.items()}
    draft.big_blind //= CENTS
    draft.drop //= CENTS
    draft.bring_in //= CENTS
    draft.cap, draft.pot, draft.rake = (
        amount and amount // CENTS for amount in (draft.cap, draft.pot, draft.rake)
    )
    return 0


class Recorder:
    """Follows the chips and cards of a `draft`, and raises InputError if they do not add up.

    `proves_uncalled_collected` says whether this hand counts an uncalled bet among the winnings.
    It is None if the hand has no such bet, or if it adds up either way.
    """

    def __init__(self, draft: Draft) -> None:
        self.draft, self.decimals = draft, _rescale(draft)
        self.names, self.setup, self.posts = seat_players(draft)
        self.seats = {name: seat for seat, name in enumerate(self.names)}
        self.ledger = ledger = Ledger(self.setup, self.names, draft.cap)
        self.holes: list[Cards] = [()] * len(self.names)
        self.shows: dict[int, Cards] = {}  # in order; no cards is a muck
        self.reruns: list[Cards] = []  # the boards after the first
        self.payments: dict[str, list[int]] = {kind: [0] * len(self.names) for kind in _PAYMENTS}
        for entry in draft.entries:
            try:
                self._take(entry)
            except InputError as error:
                raise LineError(str(error), entry.line) from None
        ledger.close_street()
        self._readings = self._read_payments()
        self.proves_uncalled_collected: bool | None = None
        # A walk proves nothing: sites that leave out an uncalled bet still count the blind.
        raised = any(ledger.unstated) and any(e.kind in ("bet", "raise") for e in ledger.events)
        if raised and len(self._readings) == 1:
            self.proves_uncalled_collected = True in self._readings

    def _take(self, entry: Entry) -> None:
        verb, seat = entry.verb, self.seats.get(entry.player, -1)
        if verb in _DECISIONS:
            self.ledger.decide(seat, entry)
        elif verb == "board":
            self.ledger.deal(entry.cards)
        elif verb == "rerun":
            if self.reruns and len(self.reruns[-1]) < FULL_BOARD:
                self.reruns.pop()
            self.reruns.append(entry.cards)
        elif verb == "return":
            self.ledger.give_back(seat, entry.amount)
        elif verb in _PAYMENTS:
            self.payments[verb][seat] += entry.amount
        elif verb not in POSTS:
            self._see(seat, entry)

    def _read_payments(self) -> dict[bool, list[int]]:
        draft, ledger, collected = self.draft, self.ledger, self.payments["win"]
        readings = payout.readings(draft, ledger, collected, sum(self.payments["cashout"]))
        if not readings:
            raise payout.imbalance(draft, ledger, collected, self.decimals)
        if len(readings) > 1:
            for _, verb, player, amount, _ in draft.entries:
                if verb == "win" and amount == ledger.unstated[self.seats[player]] > 0:
                    return {True: readings[True]}  # it is collected in a line of its own
        return readings

    def _see(self, seat: int, entry: Entry) -> None:
        """One card of a hole is not kept: a seat that shows only one has mucked."""
        cards, hole = entry.cards, self.holes[seat]
        if len(cards) > CARDS_IN_HOLE:
            raise InputError("A player gets two cards in hold'em.")
        if hole and not set(cards) <= set(hole):
            raise InputError(f"{quote(entry.player)} was dealt other cards than these.")
        whole = len(cards) == CARDS_IN_HOLE
        if whole and not hole:
            self.holes[seat] = cards
        if entry.verb == "show" and whole:
            self.shows[seat] = self.holes[seat]
        elif entry.verb != "dealt":
            self.shows.setdefault(seat, ())

    def finish(self, uncalled_collected: bool) -> Hand:
        """The hand, with its events in the engine's order, or an InputError if it is not sound.

        `uncalled_collected` settles the reading of a hand that adds up either way.
        """
        draft, ledger, names = self.draft, self.ledger, self.names
        won = self._readings.get(uncalled_collected) or self._readings[not uncalled_collected]
        self.payments["win"] = won
        boards = self._boards()
        shown = tuple(self.shows.get(seat, ()) for seat in range(len(names)))
        pots = self._pots(shown, boards)
        amounts = zip(won, self.payments["cashout"], self.payments["risk"], strict=True)
        taken = [chips + cashed - risk for chips, cashed, risk in amounts]
        if min(taken) < 0:
            raise InputError("A player pays more for a cash-out than they win.")
        drop = [Event("drop", Street.PREFLOP, DEALER, "", draft.drop)] if draft.drop else []
        holes = [
            Event("hole", Street.PREFLOP, seat, names[seat], cards=hole)
            for seat, hole in enumerate(self.holes)
        ]
        stacks = zip(self.setup.stacks, ledger.paid, taken, strict=True)
        return Hand(
            players=names,
            setup=with_limits(self.setup, ledger.events),
            holes=tuple(self.holes),
            shown=shown,
            boards=boards,
            events=(*drop, *self.posts, *holes, *ledger.events, *self._ending()),
            pots=pots,
            finishing_stacks=tuple(stack - paid + chips for stack, paid, chips in stacks),
            rake=sum(ledger.paid) - sum(taken),
            site=draft.site,
            id=draft.id,
            time=draft.time,
            unit=draft.unit,
            decimals=self.decimals,
        )

    def _shared_cards(self, rerun: Cards) -> int:
        """How many cards a later board has in common with the first."""
        return max(size for size in BOARD_CARDS[:-1] if self.ledger.board[:size] == rerun[:size])

    def _boards(self) -> tuple[Cards, ...]:
        boards = (self.ledger.board, *self.reruns)
        if (self.reruns or len(self.ledger.live) > 1) and set(map(len, boards)) != {FULL_BOARD}:
            raise InputError("This hand goes to a showdown without a whole board.")
        cards = list(self.ledger.board)
        for rerun in self.reruns:
            cards += rerun[self._shared_cards(rerun) :]
        if len(set(cards)) < len(cards):
            raise InputError(f"The card {max(cards, key=cards.count)} is on the board twice.")
        cards += sum(self.holes, ())
        if len(set(cards)) < len(cards):  # the chips still count, but no hole can be believed
            self.holes, self.shows = [()] * len(self.names), {}
        return boards

    def _pots(self, shown: tuple[Cards, ...], boards: tuple[Cards, ...]) -> tuple[Pot, ...]:
        draft, live, holes = self.draft, self.ledger.live, self.holes
        won, cashed = self.payments["win"], self.payments["cashout"]
        paid = {seat for seat in self.seats.values() if won[seat] or cashed[seat]}
        if not paid <= live or not live:
            raise InputError("A player who is out of this hand is paid from its pot.")
        pots = payout.pots(self.ledger, draft.drop, paid, holes, boards)
        if draft.rake is None:  # without a stated rake, a missing payment would pass for rake
            for pot in pots:
                # One who wins a side pot but not the main pot may be said to muck.
                known = [s for s in pot.seats if shown[s] or (holes[s] and s in paid)]
                best = payout.best_hands(known, holes, boards)
                if not pot.winners or not paid.issuperset(best):
                    raise InputError("The best hand for a pot collects nothing.")
            payments = sum(entry.verb == "win" for entry in draft.entries)
            owed = sum(len(pot.winners) for pot in pots)
            if not draft.closed and payments < owed and sum(won) < sum(self.ledger.paid):
                raise InputError(CUT_OFF)
        return pots

    def _ending(self) -> list[Event]:
        """The showdown, the rest of the board, and the payments."""
        ledger, names = self.ledger, self.names
        events = [
            Event("show" if cards else "muck", ledger.street, seat, names[seat], cards=cards)
            for seat, cards in self.shows.items()
            if cards or (seat in ledger.live and len(ledger.live) > 1)
        ]
        events += ledger.undealt()
        for rerun in self.reruns:
            events += board_events("rerun", rerun, self._shared_cards(rerun))
        street = STREETS[BOARD_CARDS.index(len(ledger.board))]
        for kind in _PAYMENTS:
            amounts = self.payments[kind]
            events += [Event(kind, street, s, names[s], c) for s, c in enumerate(amounts) if c]
        return events
