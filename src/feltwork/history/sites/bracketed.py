"""The lines that 888poker and partypoker share, with amounts in brackets: `Ann calls [$2]`."""

import re

from feltwork.cards.card import Cards
from feltwork.errors import InputError
from feltwork.games.event import BOARD_CARDS, Street
from feltwork.history.memo import Memo
from feltwork.history.site_names import NAMELESS
from feltwork.history.sites.draft import Draft, Verb, not_understood
from feltwork.history.sites.notation import NUMBER, cards, cents, known_cards
from feltwork.text import quote

_STREETS = {"flop": Street.FLOP, "turn": Street.TURN, "river": Street.RIVER}
_BUTTON = re.compile(r"(?:Table .* -- )?Seat (\d\d?) is the button")
_SEAT = re.compile(r"Seat (\d\d?): (.*)\(([^()]+)\)")
_DEALING = re.compile(r"\*\* Dealing (down cards|flop|turn|river) \*\*[ :]*(.*)", re.IGNORECASE)
_RUNOUT = re.compile(r"\*\* (?:Second|Third) runout \*\*", re.IGNORECASE)
_DEALT = re.compile(r"Dealt to (.+) \[([^\[\]]*)\]")
_VERBS: dict[str, Verb] = {
    "calls": "call",
    "bets": "add",
    "raises": "add",
    "is all-In": "add",
    "collected": "win",
    "shows": "show",
    "mucks": "muck",
    "doesn't show": "muck",
    "posts ante": "ante",
    "posts the ante": "ante",
    "posts small blind": "small blind",
    "posts big blind": "big blind",
    "posts big blind + dead": "both blinds",
    "posts dead blind": "dead",
    "posts straddle": "straddle",
}
_ACTION = re.compile(
    r"(?:(?:First|Second|Third) runout )?(?:(?P<name>.+) )?(?:(?P<plain>folds|checks)\.?"
    rf"|(?P<verb>{'|'.join(map(re.escape, _VERBS))}) *[\[(](?P<inside>[^\[\]()]*)[\])][^\[\]]*"
    rf"|raises {NUMBER} to (?P<to>{NUMBER}))"
)
_ACTIONS = Memo(_ACTION.fullmatch)  # a table's players repeat most of their lines
_AMOUNT_IN_BRACKETS = re.compile(rf"\[ ?{NUMBER}(?: [A-Z]{{3}})? ?\]| \({NUMBER}\)\.?$")


class Lines:
    """Takes the lines below a hand's header in turn, and adds what they say to `draft`."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._dealt = self._again = False
        self._board: Cards = ()

    def read(self, line: str) -> None:
        """Take one line, or raise InputError."""
        draft = self.draft
        if not draft.entries and (seat := _SEAT.fullmatch(line)):
            draft.sit(int(seat[1]), seat[2].strip() or NAMELESS, cents(seat[3]))
        elif dealing := _DEALING.match(line):
            self._dealt = True
            if street := _STREETS.get(dealing[1].lower()):
                self._board = self._board[: BOARD_CARDS[street - 1]] + cards(dealing[2])
                draft.deal(self._board, again=self._again)
        elif action := _ACTIONS[line]:
            name = (action["name"] or NAMELESS).strip()
            if name in draft.seats or not (": " in name or " said" in name):  # else it is chat
                self._act(name, action)
        elif button := _BUTTON.fullmatch(line):
            draft.button = int(button[1])
        elif dealt := _DEALT.fullmatch(line):
            draft.add("dealt", dealt[1].strip(), cards=known_cards(dealt[2]))
        elif _RUNOUT.match(line):
            self._again = True
        elif re.match(r"Seat \d+: ", line):
            raise InputError(f"{quote(line)} is not a seat with a name and a stack.")
        elif draft.seats and _AMOUNT_IN_BRACKETS.search(line) and ": " not in line:
            raise not_understood(line)  # with no stated pot, its chips could pass for rake
        elif line.partition(": ")[0] not in draft.seats:  # else it is chat
            draft.pass_over(line)

    def _act(self, name: str, action: re.Match[str]) -> None:
        draft, inside = self.draft, action["inside"]
        if action["to"]:
            draft.add("raise to", name, cents(action["to"]))
        elif action["plain"]:
            if self._dealt:  # a fold before the deal declines a blind, and sits the hand out
                draft.add("fold" if action["plain"] == "folds" else "check", name)
        elif (verb := _VERBS[action["verb"]]) in ("show", "muck"):
            draft.add(verb, name, cards=known_cards(inside))
        elif verb == "dead":
            dead, _, live = inside.partition("+")
            draft.add("dead", name, cents(dead))
            draft.add("big blind", name, cents(live or "0"))
        else:
            draft.add(verb, name, cents(inside))
