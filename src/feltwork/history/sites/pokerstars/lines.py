"""Reads the lines below the first in PokerStars' layout: the seats, the play and the summary."""

import re

from feltwork.cards.card import Cards
from feltwork.errors import InputError
from feltwork.history.sites.draft import CUT_OFF, Draft
from feltwork.history.sites.hand_text import CHAT, HandText
from feltwork.history.sites.notation import (
    NUMBER,
    PLAY_MONEY,
    TOURNAMENT_CHIPS,
    cards,
    cents,
    known_cards,
)
from feltwork.history.sites.pokerstars import origin
from feltwork.history.sites.pokerstars.actions import ACTIONS, Action
from feltwork.text import quote


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_SUMMARY = frozenset(("*** summary ***", "***summary***"))
_BUTTON = _any_case(r"(?:Table.*)?Seat #?(\d\d?) is the button|The button is in seat #?(\d\d?)")
_SEAT = _any_case(r"Seat (\d\d?): (.*) \( ?([^()]+) in chips(?:, [^()]*)? ?\)")
_BARE_SEAT = _any_case(rf"Seat (\d\d?): (.*) \( ?({NUMBER})(?:, [^()]*)? ?\)[^()]*$")
_BOARD = _any_case(r"\*\*\* ?(FIRST |SECOND |THIRD )?(?:FLOP|TURN|RIVER) ?\*\*\*([^(]*)")
_DEALT = _any_case(r"Dealt to (?P<name>.+?):? \[(?P<cards>[^\[\]]*)\]")
_RETURN = _any_case(r"Uncalled bet (?:of )?\(?(?P<amount>[^()]+?)\)? returned to (?P<name>.+)")
_DROP = _any_case(r"(?:(?:Cash Drop|Escape|Hold-up) to Pot ?: total|STP added:) (.+)")
_TOTAL = _any_case(
    r"Total pot:? \(?(?P<pot>[^|()]+?)\)?[.,]?(?: Main pot [^|]*)? ?(?P<fees>(?:\||Rake).*)?$"
)
_FEE = _any_case(r"(?:Rake|Jackpot|Bingo|Fortune|Tax|Fee)(?: Fee)?:? \(?([^|()]+)")
_RESULT = _any_case(r"Seat (\d\d?): (.*)")
_REVEALED = _any_case(r" (?:mucked|showed) \[([^\[\]]*)\]")
_WON = _any_case(rf"\b(?:won|collected) \(?({NUMBER})")
_WHOLE_RESULT = _any_case(
    r"(?P<name>.+?)(?: \((?:button|small blind|big blind)\))* "
    r"(?:folded (?:before Flop|on the (?:Flop|Turn|River)).*|mucked(?: \[.*\])?"
    r"|(?:collected|won) \(.*\)|showed \[.*\] and (?:lost|won \(.*\)).*)"
)


def read_body(draft: Draft, text: HandText) -> None:
    """Add to `draft` what a hand's lines say, but for the first. Raises InputError."""
    lines = text.lines
    lowered = [line.lower() for _, line in lines]
    if "hand cancelled" in lowered:
        raise InputError("This hand was cancelled.")
    if not (headings := _SUMMARY.intersection(lowered)):
        raise InputError(CUT_OFF)
    summary = min(map(lowered.index, headings))
    body = _Body(draft, lines, summary)
    draft.read_lines(lines[1:summary], body.play_line)
    body.paid = any(entry.verb in ("win", "cashout") for entry in draft.entries)
    draft.read_lines(lines[summary + 1 :], body.summary_line)
    # A stated rake proves that no payment is missing. Without one, the lines must all be there.
    if draft.rake is None and not (body.has_last_result() or (text.closed and draft.pot)):
        raise InputError(CUT_OFF)


class _Body:
    def __init__(self, draft: Draft, lines: list[tuple[int, str]], summary: int) -> None:
        self.draft, self.lines = draft, lines
        found = (_RESULT.match(line) for _, line in lines[summary:])
        self.results = {int(result[1]): result[2] for result in found if result}
        self.board: Cards = ()
        self.paid = False  # whether any line above the summary pays a player

    def play_line(self, line: str) -> None:
        draft = self.draft
        name, _, words = line.rpartition(": ")
        if name in draft.seats and (action := ACTIONS[words]) and CHAT not in line:
            self._act(name, action)
        elif CHAT in line:
            if line.startswith(origin.START):
                origin.read_origin(draft, line)
        elif not draft.entries and (seat := _SEAT.match(line) or _BARE_SEAT.match(line)):
            number = int(seat[1])
            draft.sit(number, self._name_of(number, seat[2].strip()), cents(seat[3]))
        elif line.startswith("***"):
            if board := _BOARD.match(line):
                dealt = cards(board[2])
                # Some writers give the turn or the river alone.
                self.board = self.board + dealt if len(dealt) == 1 else dealt
                draft.deal(self.board, again=(board[1] or "FIRST ").upper() != "FIRST ")
        elif line.startswith("Dealt to ") and not line.endswith("]"):
            return  # GGPoker names each player whose cards it hides
        elif not (self._dealer_line(line) or self._player_line(line)):
            if _RESULT.match(line):
                raise InputError(f"{quote(line)} is not a seat with a name and a stack.")
            if name and (action := ACTIONS[words]):
                self._act(name.strip(), action)  # refused, unless it is a newcomer's fold
            else:
                draft.pass_over(line)

    def _dealer_line(self, line: str) -> bool:
        draft = self.draft
        if dealt := _DEALT.fullmatch(line):
            draft.add("dealt", dealt["name"].strip(), cards=known_cards(dealt["cards"]))
        elif back := _RETURN.fullmatch(line):
            draft.add("return", back["name"].strip(), cents(back["amount"]))
        elif draft.button is None and (button := _BUTTON.match(line)):
            draft.button = int(button[1] or button[2])
            kind = line.rpartition("'")[2].lower()  # what follows the table's name
            if "(play money)" in kind and draft.unit != TOURNAMENT_CHIPS:
                draft.unit = PLAY_MONEY
        elif drop := _DROP.fullmatch(line):
            draft.drop += cents(drop[1])
        else:
            return False
        return True

    def _player_line(self, line: str) -> bool:
        """A line with no colon after the name, or with another one further on."""
        for name in sorted(filter(line.startswith, self.draft.seats), key=len, reverse=True):
            words = line[len(name) :]
            if words.startswith((" ", ":")) and (action := ACTIONS[words.lstrip(": ")]):
                self._act(name, action)
                return True
        return False

    def _act(self, name: str, action: Action) -> None:
        self.draft.add(action.verb, name, action.amount, action.cards)
        if action.cards and action.verb == "fold":
            self.draft.add("show", name, cards=action.cards)

    def _name_of(self, seat: int, listed: str) -> str:
        """A listed name that no other line has gives way to the summary's for that seat."""
        result = self.results.get(seat, listed)
        if result.startswith(listed):
            return listed
        if any(line.startswith((f"{listed}: ", f"{listed} ")) for _, line in self.lines):
            return listed
        whole = _WHOLE_RESULT.fullmatch(result)
        return whole["name"] if whole else listed

    def summary_line(self, line: str) -> None:
        draft = self.draft
        if draft.pot is None and (total := _TOTAL.match(line)):
            draft.pot = cents(total["pot"])
            if fees := _FEE.findall(total["fees"] or ""):
                draft.rake = sum(map(cents, fees))
            elif line.lower().endswith("no rake"):
                draft.rake = 0
        elif ("[" in line or not self.paid) and (result := _RESULT.match(line)):
            for name, (seat, _) in draft.seats.items():
                if seat == int(result[1]) and result[2].startswith(name):
                    self._result(name, result[2][len(name) :])

    def _result(self, name: str, words: str) -> None:
        if revealed := _REVEALED.search(words):
            self.draft.add("dealt", name, cards=known_cards(revealed[1]))
        if not self.paid:
            for amount in _WON.findall(words):
                self.draft.add("win", name, cents(amount))

    def has_last_result(self) -> bool:
        """Whether the summary reaches the last seat that played."""
        draft = self.draft
        last = max((draft.seats[e.player][0] for e in draft.entries if e.player), default=0)
        return _WHOLE_RESULT.fullmatch(self.results.get(last, "")) is not None
