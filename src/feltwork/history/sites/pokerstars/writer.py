"""Writes a hand as PokerStars does, which is the layout that trackers and replayers read."""

from collections.abc import Iterator
from datetime import datetime
from hashlib import blake2b

from feltwork.cards.card import Cards
from feltwork.cards.words import describe
from feltwork.errors import InputError
from feltwork.games.event import BOARD_CARDS, Event, Street
from feltwork.games.hand import Hand
from feltwork.history.amounts import CURRENCY_SYMBOLS, MIN_DECIMALS, from_chips, is_unlimited
from feltwork.history.sites.notation import PLAY_MONEY, TOURNAMENT_CHIPS
from feltwork.history.sites.pokerstars.origin import format_origin
from feltwork.history.sites.pokerstars.reader import POKERSTARS
from feltwork.history.zones import zone_abbreviated
from feltwork.text import printable, quote

UNLIMITED_STACK_BIG_BLINDS = 10_000  # written for a stack that is not known
HAND_NUMBERS = range(10**14, 10**15)  # far above PokerStars' own, and exact in a float

_LIMITS = {"nolimit": "No Limit", "potlimit": "Pot Limit", "limit": "Limit"}
_RUNS = ("FIRST ", "SECOND ", "THIRD ")
_SYMBOLS = {code: symbol for symbol, code in CURRENCY_SYMBOLS.items() if len(symbol) == 1}
_TABLE_SIZES = (2, 6, 9, 10)


def format_pokerstars(hand: Hand, when: datetime, hero: str | None = None) -> str:
    """The text of a finished `hand`, with the blank lines that follow it.

    `when` dates a hand that has no time. Only the `hero` is dealt cards, if one is named, and
    otherwise every player whose hole is known.
    """
    if hand.decimals > MIN_DECIMALS or len(hand.boards) > len(_RUNS):
        raise InputError(
            f"Hand {quote(hand.id)} has fractions of a cent or over three boards, "
            "which PokerStars' layout cannot hold. Export it as PHH."
        )
    return "\n".join(_Writer(hand).lines(hand.time or when, hero)) + "\n\n\n\n"


class _Writer:
    def __init__(self, hand: Hand) -> None:
        self.hand, setup = hand, hand.setup
        # Trackers pass over play money, so plain chips are written as dollars.
        self.code = hand.unit if hand.unit in _SYMBOLS else "USD"
        self.symbol = "" if hand.unit in (TOURNAMENT_CHIPS, PLAY_MONEY) else _SYMBOLS[self.code]
        names = [printable(name).replace('"', "'").strip() for name in hand.players]
        self.names = [
            name if name and names.count(name) == 1 else f"{name or 'anonymous'} p{seat + 1}"
            for seat, name in enumerate(names)
        ]
        heads_up, first = len(names) == 2, setup.first_to_act[0]
        lone_blind = first == 1 and setup.blinds[0] >= setup.big_blind
        self.big = 0 if heads_up or lone_blind else 1  # the big blind's seat
        self.small = 1 if heads_up else self.big - 1  # or -1 for none
        self.showdown = len(hand.pots[0].seats) > 1
        self.won = {event.seat: event.amount for event in hand.events if event.kind == "win"}
        self.shares = self._shares()

    def money(self, chips: int) -> str:
        return f"{self.symbol}{from_chips(chips, self.hand.decimals)}".removesuffix(".00")

    def lines(self, time: datetime, hero: str | None) -> Iterator[str]:
        hand = self.hand
        yield from self._header(time)
        yield from self._posts()
        yield "*** HOLE CARDS ***"
        for player, name, hole in zip(hand.players, self.names, hand.holes, strict=True):
            if hole and hero in (None, player):
                yield f"Dealt to {name} {_cards(hole)}"
        yield from self._play()
        yield from self._ending()
        yield format_origin(hand, with_holes=hero is not None)
        yield from self._summary()

    def _header(self, time: datetime) -> Iterator[str]:
        hand, setup, seats = self.hand, self.hand.setup, len(self.names)
        small = setup.blinds[self.small] if self.small >= 0 else 0
        stakes = (small or setup.big_blind // 2, setup.big_blind)
        if setup.betting == "limit":
            stakes = (setup.bets[1], setup.bets[2])
        game, blinds = f"Hold'em {_LIMITS[setup.betting]}", "/".join(map(self.money, stakes))
        size = next(size for size in _TABLE_SIZES if size >= seats)
        if hand.unit == TOURNAMENT_CHIPS:
            title, table = f"Tournament #1, Freeroll  {game} - Level I ({blinds})", "'1 1'"
        else:
            code = f" {self.code}" if self.symbol else ""
            title, table = f" {game} ({blinds}{code})", "'feltwork'"
        play = " (Play Money)" if hand.unit == PLAY_MONEY else ""
        clock = time.astimezone(zone_abbreviated("ET")) if time.tzinfo else time
        date = f"{clock.year:04}/{clock:%m/%d %H:%M:%S} ET"
        yield f"PokerStars Hand #{_number(hand)}: {title} - {date}"
        yield f"Table {table} {size}-max{play} Seat #{seats} is the button"
        pot = sum(pot.amount for pot in hand.pots)
        deep = max(UNLIMITED_STACK_BIG_BLINDS * setup.big_blind, 2 * pot)
        for seat, (name, stack) in enumerate(zip(self.names, setup.stacks, strict=True), 1):
            chips = deep if is_unlimited(stack) else stack
            yield f"Seat {seat}: {name} ({self.money(chips)} in chips)"

    def _posts(self) -> Iterator[str]:
        events, first = self.hand.events, self.hand.setup.first_to_act[0]
        for event in events:
            if event.kind == "drop":
                yield f"Cash Drop to Pot : total {self.money(event.amount)}"
            elif event.kind == "ante":
                yield self._said(event, "posts the ante {}")
            elif event.kind == "blind" and event.seat == self.small:
                yield self._said(event, "posts small blind {}")
            elif event.kind == "blind":
                straddle = event.seat != self.big and (first == 0 or event.seat < first)
                yield self._said(event, "posts straddle {}" if straddle else "posts big blind {}")
        for event in events:
            if event.kind == "dead":  # as a small blind is, if it comes after the big one
                yield self._said(event, "posts small blind {}")

    def _said(self, event: Event, words: str) -> str:
        all_in = " and is all-in" if event.all_in else ""
        return f"{self.names[event.seat]}: {words.format(self.money(event.amount))}{all_in}"

    def _play(self) -> Iterator[str]:
        hand = self.hand
        price = max((event.to for event in hand.events if event.kind == "blind"), default=0)
        reruns = [event.street for event in hand.events if event.kind == "rerun"]
        run, last = 0, Street.RIVER
        for event in hand.events:
            kind, name = event.kind, self.names[event.seat]
            if kind in ("fold", "check"):
                yield f"{name}: {kind}s"
            elif kind in ("call", "bet"):
                yield self._said(event, f"{kind}s {{}}")
            elif kind == "raise":
                by, to = self.money(event.to - price), self.money(event.to)
                yield self._said(event, f"raises {by} to {to}")
            elif kind == "return":
                yield f"Uncalled bet ({self.money(event.amount)}) returned to {name}"
            elif kind == "board":
                ordinal = _RUNS[0] if reruns and event.street >= min(reruns) else ""
                yield _street(ordinal, event.street, hand.board)
            elif kind == "rerun":
                if event.street <= last:
                    run += 1
                last = event.street
                yield _street(_RUNS[run], event.street, hand.boards[run])
            price = 0 if kind == "board" else max(price, event.to)

    def _ending(self) -> Iterator[str]:
        hand = self.hand
        if self.showdown:
            yield "*** SHOW DOWN ***"
        for event in hand.events:
            name = self.names[event.seat]
            if event.kind == "show":
                yield f"{name}: shows {_cards(event.cards)} ({self._holding(event.cards)})"
            elif event.kind == "muck":
                yield f"{name}: mucks hand"
        for number, shares in reversed(list(enumerate(self.shares))):
            for seat, chips in shares.items():
                yield f"{self.names[seat]} collected {self.money(chips)} from {self._pot(number)}"
        for event in hand.events:
            name = self.names[event.seat]
            if event.kind == "cashout":
                yield f"{name} cashed out the hand for {self.money(event.amount)}"
            elif event.kind == "risk":
                yield f"{name}: Pays Cashout Risk ({self.money(event.amount)})"

    def _shares(self) -> list[dict[int, int]]:
        """For each pot, what each winner collects. Any rake is spread over the pots."""
        pots, left = self.hand.pots, dict(self.won)
        paid, total = sum(left.values()), max(sum(pot.amount for pot in pots), 1)
        shares: list[dict[int, int]] = [{} for _ in pots]
        for number in reversed(range(1, len(pots))):
            pot = pots[number]
            for seat in filter(left.get, pot.winners):
                share = pot.amount * paid // total // len(pot.winners)
                wins_more = any(seat in lower.winners for lower in pots[:number])
                shares[number][seat] = min(share, left[seat]) if wins_more else left[seat]
                left[seat] -= shares[number][seat]
        shares[0] = left
        return [{seat: chips for seat, chips in each.items() if chips} for each in shares]

    def _pot(self, number: int) -> str:
        if len(self.shares) == 1:
            return "pot"
        if number == 0:
            return "main pot"
        return "side pot" if len(self.shares) == 2 else f"side pot-{number}"

    def _holding(self, hole: Cards) -> str:
        return describe(hole + self.hand.board) if self.hand.board else "no flop"

    def _summary(self) -> Iterator[str]:
        hand = self.hand
        total = sum(pot.amount for pot in hand.pots)
        parts = "".join(
            f" {self._pot(number).capitalize()} {self.money(sum(shares.values()))}."
            for number, shares in enumerate(self.shares if len(self.shares) > 1 else ())
        )
        rake = self.money(total - sum(self.won.values()))
        yield "*** SUMMARY ***"
        yield f"Total pot {self.money(total)}{parts} | Rake {rake}"
        if len(hand.boards) > 1:
            yield f"Hand was run {'twice' if len(hand.boards) == 2 else 'three times'}"
            for run, board in zip(_RUNS, hand.boards, strict=False):
                yield f"{run}Board {_cards(board)}"
        elif hand.board:
            yield f"Board {_cards(hand.board)}"
        roles = {len(self.names) - 1: "button"}, {self.small: "small blind", self.big: "big blind"}
        for seat, name in enumerate(self.names):
            role = "".join(f" ({each[seat]})" for each in roles if seat in each)
            yield f"Seat {seat + 1}: {name}{role} {self._result(seat)}"

    def _result(self, seat: int) -> str:
        hand, won = self.hand, self.won.get(seat)
        for event in hand.events:
            if event.seat == seat and event.kind == "fold":
                street = event.street.name.title()
                return f"folded on the {street}" if event.street else "folded before Flop"
        if (shown := hand.shown[seat]) and self.showdown:
            outcome = f"won ({self.money(won)})" if won else "lost"
            return f"showed {_cards(shown)} and {outcome} with {self._holding(shown)}"
        if won:
            return f"collected ({self.money(won)})"
        return f"mucked {_cards(hand.holes[seat])}" if hand.holes[seat] else "mucked"


def _number(hand: Hand) -> str:
    """Trackers know a hand by its number, so a hand gets the same one in every export."""
    if hand.site == POKERSTARS and hand.id.isascii() and hand.id.isdigit():
        return hand.id
    marks = (hand.site, hand.id, hand.time, hand.players, hand.holes, hand.boards, hand.nets)
    digest = int.from_bytes(blake2b(ascii(marks).encode(), digest_size=8).digest())
    return str(HAND_NUMBERS[digest % len(HAND_NUMBERS)])


def _cards(cards: Cards) -> str:
    return f"[{' '.join(map(str, cards))}]"


def _street(ordinal: str, street: Street, board: Cards) -> str:
    before, after = BOARD_CARDS[street - 1], BOARD_CARDS[street]
    old = f"{_cards(board[:before])} " if before else ""
    return f"*** {ordinal}{street.name} *** {old}{_cards(board[before:after])}"
