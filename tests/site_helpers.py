"""Reads site histories for the tests, and writes the engine's hands as the sites would."""

import io
from pathlib import Path

from feltwork import Hand
from feltwork.games.engine import opening
from feltwork.games.event import BOARD_CARDS, DECISIONS
from feltwork.history.sites import read_site
from feltwork.text import sniff_encoding

FIXTURES = Path(__file__).parent / "history" / "sites" / "fixtures"
STARS, POKER888, GGPOKER, PARTYPOKER, WINAMAX = (
    (FIXTURES / f"{name}.txt").read_text(encoding="utf-8")
    for name in ("pokerstars", "888poker", "ggpoker", "partypoker", "winamax")
)
LOG = (FIXTURES / "acpc.log").read_text(encoding="utf-8")
PAID_IN = ("ante", "dead", "blind", "call", "bet", "raise", "risk")


def read(text):
    return list(read_site(io.StringIO(text, newline=None), "file"))


def read_file(path):
    raw = path.read_bytes()
    return read(raw.decode(sniff_encoding(raw)))


def hands(items):
    return [item for item in items if isinstance(item, Hand)]


def skips(items):
    return [item for item in items if not isinstance(item, Hand)]


def nets(hand):
    return dict(zip(hand.players, hand.nets, strict=True))


def check_chips(hand):
    """The events account for every chip, and the pots for all that stayed in."""
    stacks = list(hand.setup.stacks)
    for event in hand.events:
        assert event.amount >= 0
        if event.amount and event.kind != "drop":
            stacks[event.seat] += -event.amount if event.kind in PAID_IN else event.amount
            assert stacks[event.seat] >= 0
    assert tuple(stacks) == hand.finishing_stacks
    assert sum(hand.nets) == -hand.rake
    taken = sum(event.amount for event in hand.events if event.kind in ("win", "cashout"))
    risk, drop = (sum(e.amount for e in hand.events if e.kind == k) for k in ("risk", "drop"))
    assert sum(pot.amount for pot in hand.pots) == taken - risk + hand.rake + drop


def engine_accepts(hand):
    state = opening(hand.setup)
    for event in hand.events:
        if event.kind not in DECISIONS:
            continue
        if (state.turn, state.street) != (event.seat, event.street):
            return False
        if event.kind in ("bet", "raise"):
            if not (state.can_raise and state.min_raise <= event.to <= state.max_raise):
                return False
            state = state.raise_to(event.to)
        else:
            state = state.fold() if event.kind == "fold" else state.call()
        if state.last[3] != event.amount:
            return False
    return state.turn < 0


def _story(hand, forms, separator):
    lines = []
    for e in hand.events:
        kind = e.kind
        if kind == "blind":
            kind = "big" if hand.setup.blinds[e.seat] == hand.setup.big_blind else "small"
        if kind == "hole" and e.seat == 0:
            lines.append(forms["deal"])
        before = " ".join(map(str, hand.board[: BOARD_CARDS[e.street] - len(e.cards)]))
        words = {"cards": separator.join(map(str, e.cards)), "street": e.street.name}
        if kind in forms:
            lines.append(forms[kind].format(e=e, before=before, **words))
    return lines


def as_pokerstars(hand):
    forms = {
        "ante": "{e.player}: posts the ante {e.amount}",
        "small": "{e.player}: posts small blind {e.amount}",
        "big": "{e.player}: posts big blind {e.amount}",
        "deal": "*** HOLE CARDS ***",
        "hole": "Dealt to {e.player} [{cards}]",
        "fold": "{e.player}: folds",
        "check": "{e.player}: checks",
        "call": "{e.player}: calls {e.amount}",
        "bet": "{e.player}: bets {e.amount}",
        "raise": "{e.player}: raises 1 to {e.to}",
        "return": "Uncalled bet ({e.amount}) returned to {e.player}",
        "board": "*** {street} *** [{before}] [{cards}]",
        "show": "{e.player}: shows [{cards}] (a hand)",
        "muck": "{e.player}: mucks hand",
        "win": "{e.player} collected {e.amount} from pot",
    }
    seats = list(enumerate(zip(hand.players, hand.setup.stacks, strict=True), 1))
    lines = [
        f"PokerStars Hand #1: Tournament #1, Freeroll Hold'em No Limit - Level I "
        f"(1/{hand.setup.big_blind}) - 2020/01/01 0:00:00 ET",
        f"Table '1 1' 10-max Seat #{len(seats)} is the button",
        *(f"Seat {seat}: {name} ({stack} in chips)" for seat, (name, stack) in seats),
        *_story(hand, forms, " "),
        "*** SUMMARY ***",
        f"Total pot {sum(pot.amount for pot in hand.pots)} | Rake 0",
    ]
    return "\n".join(lines) + "\n\n"


def as_888poker(hand):
    forms = {
        "ante": "{e.player} posts ante [${e.amount:,}]",
        "small": "{e.player} posts small blind [${e.amount:,}]",
        "big": "{e.player} posts big blind [${e.amount:,}]",
        "deal": "** Dealing down cards **",
        "hole": "Dealt to {e.player} [ {cards} ]",
        "fold": "{e.player} folds",
        "check": "{e.player} checks",
        "call": "{e.player} calls [${e.amount:,}]",
        "bet": "{e.player} bets [${e.amount:,}]",
        "raise": "{e.player} raises [${e.amount:,}]",
        "board": "** Dealing {street} ** [ {cards} ]",
        "show": "{e.player} shows [ {cards} ]",
        "muck": "{e.player} mucks [ ]",
    }
    seats = list(enumerate(zip(hand.players, hand.setup.stacks, strict=True), 1))
    lines = [
        "***** 888poker Hand History for Game 1 *****",
        f"$1/${hand.setup.big_blind} Blinds No Limit Holdem - *** 01 01 2020 00:00:00",
        "Tournament #1 Free - Table #1 10 Max (Real Money)",
        f"Seat {len(seats)} is the button",
        *(f"Seat {seat}: {name} ( ${stack:,} )" for seat, (name, stack) in seats),
        *_story(hand, forms, ", "),
        "** Summary **",
        *(f"{e.player} collected [ ${e.amount:,} ]" for e in hand.events if e.kind == "win"),
    ]
    return "\n".join(lines) + "\n\n"
