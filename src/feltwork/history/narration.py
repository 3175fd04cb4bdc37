"""Tells a hand as text."""

from feltwork.cards.card import Cards
from feltwork.cards.words import describe
from feltwork.errors import InputError
from feltwork.games.event import BOARD_CARDS, Event, Street
from feltwork.games.hand import Hand
from feltwork.games.setup import position_names
from feltwork.history.amounts import from_chips, in_words, is_unlimited
from feltwork.history.awards import house_share
from feltwork.text import printable, quote

GAMES = {"nolimit": "No-limit", "potlimit": "Pot-limit", "limit": "Limit"}
DEEDS = {
    "ante": "antes {amount}",
    "blind": "posts {amount}",
    "dead": "posts {amount} dead",
    "fold": "folds",
    "check": "checks",
    "call": "calls {amount}",
    "bet": "bets {to}",
    "raise": "raises to {to}",
    "return": "takes back {amount}, uncalled",
    "show": "shows {cards}",
    "muck": "mucks",
    "win": "wins {amount}",
    "cashout": "cashes out for {amount}",
    "risk": "pays {amount} for cashing out",
}
_PAID_IN = ("drop", "ante", "dead", "blind", "call", "bet", "raise")


def tell(hand: Hand) -> str:
    """Tell a `hand` from the deal to who won what, with which cards and for which reasons.

    Returns lines of text that are safe to print on a terminal.
    """
    if not isinstance(hand, Hand):
        raise InputError(f"tell needs a Hand, not {quote(hand)}.")
    lines = [title(hand), *(f"  {_seat(hand, seat)}" for seat in range(len(hand.players)))]
    lines.append("Preflop")
    street, pot, positions = Street.PREFLOP, 0, position_names(hand.setup)
    width = max(map(len, positions))
    for event in hand.events:
        if event.street > street:
            street = event.street
            board = hand.board[: BOARD_CARDS[street]]
            cards = _cards(board) if len(board) == BOARD_CARDS[street] else "unknown cards"
            lines.append(f"{street.name.title()}: {cards} (pot {_money(hand, pot)})")
        if event.kind == "rerun":
            lines.append(f"{event.street.name.title()}, run again: {_cards(event.cards)}")
        elif event.kind == "drop":
            lines.append(f"  The house adds {_money(hand, event.amount)} to the pot")
        elif event.kind in DEEDS:
            lines.append(f"  {positions[event.seat]:{width}} {event.player} {_deed(hand, event)}")
        if event.kind in _PAID_IN:
            pot += event.amount
        elif event.kind == "return":
            pot -= event.amount
    if hand.finishing_stacks is None:
        lines.append(f"The record stops here, with {_money(hand, pot)} in the pot.")
    else:
        ending = [*_side_pots(hand), house_share(hand), _outcome(hand, hand.finishing_stacks)]
        lines += filter(None, ending)
    return "\n".join(map(printable, lines))


def deed(event: Event, decimals: int = 0) -> str:
    """`raises to 300 (all-in)`."""
    words = _words(event, decimals).replace("unknown", "unlimited")
    return f"{words} (all-in)" if event.all_in else words


def _words(event: Event, decimals: int) -> str:
    amount, to = _amount(event.amount, decimals), _amount(event.to, decimals)
    return DEEDS[event.kind].format(amount=amount, to=to, cards=_cards(event.cards))


def _money(hand: Hand, chips: int) -> str:
    return _amount(chips, hand.decimals)


def _amount(chips: int, decimals: int) -> str:
    return in_words(None if is_unlimited(chips) else from_chips(chips, decimals))


def _cards(cards: Cards) -> str:
    return " ".join(map(str, cards))


def title(hand: Hand) -> str:
    """The game and the stakes of a `hand`, and where and when it was played."""
    parts = [f"{GAMES[hand.setup.betting]} hold'em"]
    parts.append(f"big blind {_money(hand, hand.setup.big_blind)}")
    if hand.unit != "chips":
        parts[-1] += f" {hand.unit}"
    parts += [hand.site, hand.id and f"hand {hand.id}", f"{hand.time.date()}" if hand.time else ""]
    return ", ".join(filter(None, parts))


def _seat(hand: Hand, seat: int) -> str:
    stack, hole = _money(hand, hand.setup.stacks[seat]), _cards(hand.holes[seat]) or "?? ??"
    return f"{hole}  {hand.players[seat]} ({position_names(hand.setup)[seat]}), stack {stack}"


def _deed(hand: Hand, event: Event) -> str:
    deed = _words(event, hand.decimals)
    if event.all_in:
        deed += " and is all-in"
    hole = hand.holes[event.seat]
    showdown = bool(hand.pots) and len(hand.pots[0].seats) > 1
    if event.kind == "win" and showdown and hole and len(hand.board) == BOARD_CARDS[-1]:
        deed += " with " + ", then ".join(describe(hole + board) for board in hand.boards)
    if reason := ": ".join(filter(None, (event.label, event.detail))):
        deed += f"  ({reason})"
    return deed


def _side_pots(hand: Hand) -> list[str]:
    lines = []
    for number, pot in enumerate(hand.pots if len(hand.pots) > 1 else ()):
        name = f"Side pot {number}" if number else "Main pot"
        winners = " and ".join(hand.players[seat] for seat in pot.winners)
        lines.append(f"{name}: {_money(hand, pot.amount)} to {winners}")
    return lines


def _outcome(hand: Hand, finishing: tuple[int, ...]) -> str:
    results = []
    for name, before, after in zip(hand.players, hand.setup.stacks, finishing, strict=True):
        sign = "+" if after > before else ""
        net = f" ({sign}{_money(hand, after - before)})" if after != before else ""
        results.append(f"{name} {_money(hand, after)}{net}")
    return "Stacks: " + ", ".join(results)
