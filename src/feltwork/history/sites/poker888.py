"""Reads the lines of a hand from 888poker, once Pacific Poker, or from one of its skins."""

import re

from feltwork.cards.card import Cards
from feltwork.errors import InputError
from feltwork.games.event import BOARD_CARDS, Street
from feltwork.history.sites.draft import CUT_OFF, Draft, Verb, moment, other_game, structure
from feltwork.history.sites.notation import PLAY_MONEY, TOURNAMENT_CHIPS, cards, cents, currency
from feltwork.history.sites.splitter import POKER888, HandText
from feltwork.text import quote

NAMELESS = "(no name)"  # the site leaves out a name now and then

_STREETS = {"flop": Street.FLOP, "turn": Street.TURN, "river": Street.RIVER}
_HEADER = re.compile(r".* for Game (\d{1,20})")
_STAKES = re.compile(
    r"[^/]+/(?P<big>[^/]+) Blinds (?P<limit>(?:No|Pot|Fix|Fixed) Limit) "
    r"(?P<game>.+?)(?: Jackpot table)? - \*\*\* "
    r"(?P<day>\d\d?) (?P<month>\d\d?) (?P<year>\d{4})[ -]+(?P<h>\d\d?):(?P<m>\d\d):(?P<s>\d\d)"
)
_BUTTON = re.compile(r"Seat (\d\d?) is the button")
_SEAT = re.compile(r"Seat (\d\d?): (.*)\(([^()]+)\)")
_DEALING = re.compile(r"\*\* Dealing (down cards|flop|turn|river) \*\*(.*)", re.IGNORECASE)
_RUNOUT = re.compile(r"\*\* Second runout \*\*", re.IGNORECASE)
_DEALT = re.compile(r"Dealt to (.+) \[([^\[\]]*)\]")
_ACTION = re.compile(
    r"(?:(?:First|Second) runout )?(?:(?P<name>.+) )?"
    r"(?:(?P<plain>folds|checks)|(?P<verb>calls|bets|raises|collected|shows|mucks|"
    r"posts (?:(?:the )?ante|small blind|big blind|dead blind|straddle)) ?\[(?P<inside>[^\[\]]*)\])"
)
_VERBS: dict[str, Verb] = {
    "folds": "fold",
    "checks": "check",
    "calls": "call",
    "bets": "add",
    "raises": "add",
    "collected": "win",
    "shows": "show",
    "mucks": "muck",
    "posts ante": "ante",
    "posts the ante": "ante",
    "posts small blind": "small blind",
    "posts big blind": "big blind",
    "posts straddle": "straddle",
}


def read(hand_text: HandText) -> Draft:
    texts = [text for _, text in hand_text.lines]
    if len(texts) < 3:
        raise InputError(CUT_OFF)
    draft = _header(*texts[:3])
    draft.closed = hand_text.closed
    if not hand_text.ended:
        raise InputError(CUT_OFF)
    draft.read_lines(hand_text.lines[3:], _Lines(draft).read)
    if not hand_text.closed and texts[-1].count("[") > texts[-1].count("]"):
        raise InputError(CUT_OFF)
    return draft


def _header(first: str, second: str, table: str) -> Draft:
    header, stakes = _HEADER.match(first), _STAKES.match(second)
    if not (header and stakes):
        raise InputError("The first lines of this hand name no game and stakes that are known.")
    if stakes["game"] not in ("Holdem", "Hold'em"):
        raise other_game(stakes["game"])
    if table.startswith("Tournament"):
        unit: str | None = TOURNAMENT_CHIPS
    elif table.endswith(("(Practice Play)", "(Play Money)")):
        unit = PLAY_MONEY
    else:
        unit = currency(stakes["big"]) if table.startswith("Table") else None
    if unit is None:
        raise InputError("This hand does not say whether it is for money or for chips.")
    return Draft(
        site=POKER888,
        id=header[1],
        time=moment(stakes.group("year", "month", "day", "h", "m", "s")),
        unit=unit,
        betting=structure(stakes["limit"]),
        big_blind=cents(stakes["big"]),
    )


class _Lines:
    """The lines below the header, in turn."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.dealt = self.again = False
        self.board: Cards = ()

    def read(self, text: str) -> None:
        draft = self.draft
        if action := _ACTION.fullmatch(text):
            name = (action["name"] or NAMELESS).strip()
            if name in draft.seats or not (": " in name or " said" in name):  # else it is chat
                self._action(name, action["plain"] or action["verb"], action["inside"])
        elif dealing := _DEALING.match(text):
            self.dealt = True
            if street := _STREETS.get(dealing[1].lower()):
                self.board = self.board[: BOARD_CARDS[street - 1]] + cards(dealing[2])
                draft.deal(self.board, again=self.again)
        elif not draft.entries and (seat := _SEAT.fullmatch(text)):
            draft.sit(int(seat[1]), seat[2].strip() or NAMELESS, cents(seat[3]))
        elif button := _BUTTON.fullmatch(text):
            draft.button = int(button[1])
        elif dealt := _DEALT.fullmatch(text):
            draft.add("dealt", dealt[1].strip(), cards=cards(dealt[2]))
        elif _RUNOUT.match(text):
            self.again = True
        elif re.match(r"Seat \d+: ", text):
            raise InputError(f"{quote(text)} is not a seat with a name and a stack.")

    def _action(self, name: str, verb: str, inside: str | None) -> None:
        draft = self.draft
        if inside is None:
            if self.dealt:  # a fold before the deal declines a blind, and sits the hand out
                draft.add(_VERBS[verb], name)
        elif verb in ("shows", "mucks"):
            draft.add(_VERBS[verb], name, cards=cards(inside))
        elif verb == "posts dead blind":
            dead, _, live = inside.partition("+")
            draft.add("dead", name, cents(dead))
            draft.add("big blind", name, cents(live or "0"))
        else:
            draft.add(_VERBS[verb], name, cents(inside))
