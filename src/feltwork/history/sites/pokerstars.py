"""Reads the lines of a PokerStars hand."""

import re
from collections.abc import Callable
from datetime import datetime, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from feltwork.errors import InputError
from feltwork.history.sites.draft import CUT_OFF, Draft, Verb, moment, other_game, structure
from feltwork.history.sites.notation import PLAY_MONEY, TOURNAMENT_CHIPS, cards, cents, currency
from feltwork.history.sites.splitter import CHAT, POKERSTARS, HandText
from feltwork.text import quote

_ZONES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "BRT": "America/Sao_Paulo",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Athens",
    "MSK": "Europe/Moscow",
    "IST": "Asia/Kolkata",
    "AET": "Australia/Sydney",
    "UTC": "UTC",
    "GMT": "UTC",
}
_HEADER = re.compile(r"[^#]*#(?P<id>\d{1,20}):\s*(?:\{.*\})?(?P<rest>.*)")
_GAME = re.compile(
    r"(?P<game>(?:(?:6\+|Split|Showtime|Swap|Tempest|Deep Water) )?Hold['\u2019]?em|"
    r"(?:\d Card )?(?:Omaha|Courchevel|Stud|Draw)(?: Hi/Lo)?|Razz|Badugi|Fusion|"
    r"(?:Single|Triple) Draw 2-7 Lowball) (?P<limit>No Limit|Pot Limit|Limit)"
)
_STAKES = re.compile(
    r"(?:\(|, )(?P<small>[^()/]+)/(?P<big>[^()/]+?)(?:/[^()/]+| - (?P<cap>[^()]+) Cap -\s*\w*)?\)"
)
_TIME = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]+(\d\d?):(\d\d):(\d\d)(?: \(?([A-Z]+))?")
_TABLE = re.compile(r"Table '.*'(?P<kind>[^']*)Seat #(?P<button>\d\d?) is the button")
_SEAT = re.compile(r"Seat (\d\d?): (.*) \(([^()]+) in chips(?:, [^()]*)?\)")
_BOARD = re.compile(r"\*\*\* (FIRST |SECOND )?(?:FLOP|TURN|RIVER) \*\*\*(.*)")
_ACTION = re.compile(
    r"(?P<name>.+): (?:(?P<plain>folds|checks|mucks hand|mucks|shows)"
    r"(?: \[(?P<cards>[^\[\]]*)\])?(?: +\([^()]*\))?"
    r"|(?P<verb>calls|bets|raises [^:]+ to|posts (?:the ante|small & big blinds|small blind|"
    r"big blind|(?:the |a )?straddle)|straddles?) (?P<amount>[^:]+?)"
    r"(?: and is all.in| and has reached the [^:]+ cap)*)"
)
_VERBS: dict[str, Verb] = {
    "folds": "fold",
    "checks": "check",
    "mucks": "muck",
    "mucks hand": "muck",
    "shows": "show",
    "calls": "call",
    "bets": "add",
    "posts the ante": "ante",
    "posts small blind": "small blind",
    "posts big blind": "big blind",
}
_DEALT = re.compile(r"Dealt to (?P<name>.+) \[(?P<cards>[^\[\]]*)\]")
_PAYMENTS: dict[Verb, re.Pattern[str]] = {
    "return": re.compile(r"Uncalled bet \((?P<amount>[^()]+)\) returned to (?P<name>.+)"),
    "win": re.compile(r"(?P<name>.+) collected (?P<amount>.+) from (?:main |side )?pot(?:-\d+)?"),
    "cashout": re.compile(r"(?P<name>.+) cashed out the hand for (?P<amount>[^|]+)(?:\|.*)?"),
}
_TOTAL = re.compile(r"Total pot (?P<pot>[^|]+?)(?: Main pot [^|]*)? ?\| Rake (?P<rake>[^|]+)")
_RESULT = re.compile(r"Seat (\d\d?): (.*)")
_REVEALED = re.compile(r" (?:mucked|showed) \[([^\[\]]*)\]")
_WHOLE_RESULT = re.compile(
    r"(?P<name>.+?)(?: \((?:button|small blind|big blind)\))* "
    r"(?:folded (?:before Flop|on the (?:Flop|Turn|River)).*|mucked(?: \[.*\])?"
    r"|collected \(.*\)|showed \[.*\] and (?:lost|won \(.*\)).*)"
)


def read(hand_text: HandText) -> Draft:
    lines = hand_text.lines
    texts = [text for _, text in lines]
    draft = _header(texts[0])
    if "Hand cancelled" in texts:
        raise InputError("This hand was cancelled.")
    if "*** SUMMARY ***" not in texts:
        raise InputError(CUT_OFF)
    summary = texts.index("*** SUMMARY ***")
    results = {int(found[1]): found[2] for found in map(_RESULT.match, texts[summary:]) if found}

    def name_of(seat: int, listed: str) -> str:
        """A listed name that no other line has gives way to the summary's for that seat."""
        result = results.get(seat, listed)
        if result.startswith(listed) or any(text.startswith(f"{listed}: ") for text in texts):
            return listed
        whole = _WHOLE_RESULT.fullmatch(result)
        return whole["name"] if whole else listed

    draft.read_lines(lines[1:summary], lambda text: _play_line(draft, text, name_of))
    draft.read_lines(lines[summary + 1 :], lambda text: _summary_line(draft, text))
    if draft.pot is None or not (hand_text.closed or _has_last_result(draft, results)):
        raise InputError(CUT_OFF)
    return draft


def _header(line: str) -> Draft:
    header = _HEADER.match(line)
    game = _GAME.search(header["rest"]) if header else None
    if game and not game["game"].startswith("Hold"):
        raise other_game(game["game"])
    stakes = _STAKES.search(game.string, game.end()) if game else None
    if not (header and game and stakes):
        raise InputError("The first line of this hand names no game and stakes that are known.")
    tournament = "Tournament #" in header["rest"]
    unit = TOURNAMENT_CHIPS if tournament else currency(stakes[0].strip("(), ")) or PLAY_MONEY
    betting = structure(game["limit"])
    return Draft(
        site=POKERSTARS,
        id=header["id"],
        time=_time(line),
        unit=unit,
        betting=betting,
        big_blind=cents(stakes["small" if betting == "limit" else "big"]),  # limit gives its bets
        cap=cents(stakes["cap"]) if stakes["cap"] else None,
    )


def _time(line: str) -> datetime:
    """The last time given: after a local one comes the site's own, the same for every player."""
    times = _TIME.findall(line)
    if not times:
        raise InputError("The first line of this hand has no date.")
    *parts, zone = times[-1]
    return moment(parts, _zone(zone) if zone in _ZONES else None)


@lru_cache
def _zone(abbreviation: str) -> tzinfo | None:
    try:
        return ZoneInfo(_ZONES[abbreviation])
    except ZoneInfoNotFoundError:  # a system without a table of time zones
        return None


def _play_line(draft: Draft, text: str, name_of: Callable[[int, str], str]) -> None:
    """Lines that are not understood move no chips: if one did, the pot will not add up."""
    if CHAT in text:
        return
    if not draft.entries and (seat := _SEAT.match(text)):
        draft.sit(int(seat[1]), name_of(int(seat[1]), seat[2].strip()), cents(seat[3]))
    elif action := _ACTION.fullmatch(text):
        _action(draft, action)
    elif board := _BOARD.match(text):
        draft.deal(cards(board[2]), again=board[1] == "SECOND ")
    elif draft.button is None and (table := _TABLE.match(text)):
        draft.button = int(table["button"])
        if "(Play Money)" in table["kind"] and draft.unit != TOURNAMENT_CHIPS:
            draft.unit = PLAY_MONEY
    elif dealt := _DEALT.fullmatch(text):
        draft.add("dealt", dealt["name"].strip(), cards=cards(dealt["cards"]))
    elif _RESULT.match(text):
        raise InputError(f"{quote(text)} is not a seat with a name and a stack.")
    else:
        for verb, pattern in _PAYMENTS.items():
            if payment := pattern.fullmatch(text):
                draft.add(verb, payment["name"].strip(), cents(payment["amount"]))
                break


def _action(draft: Draft, action: re.Match[str]) -> None:
    name, verb = action["name"].strip(), action["verb"]
    if not verb:
        seen = cards(action["cards"] or "")
        draft.add(_VERBS[action["plain"]], name, cards=seen)
        if seen and action["plain"] == "folds":
            draft.add("show", name, cards=seen)
        return
    amount = cents(action["amount"])
    if verb == "posts small & big blinds":
        live = min(amount, draft.big_blind)
        draft.add("dead", name, amount - live)
        draft.add("big blind", name, live)
    else:
        draft.add(_VERBS.get(verb, "raise to" if verb[0] == "r" else "straddle"), name, amount)


def _summary_line(draft: Draft, text: str) -> None:
    if result := _RESULT.match(text):
        number, words = int(result[1]), result[2]
        if revealed := _REVEALED.search(words):
            for name, (seat, _) in draft.seats.items():
                if seat == number and words.startswith(name):
                    draft.add("dealt", name, cards=cards(revealed[1]))
    elif draft.pot is None and (total := _TOTAL.match(text)):
        draft.pot, draft.rake = cents(total["pot"]), cents(total["rake"])


def _has_last_result(draft: Draft, results: dict[int, str]) -> bool:
    """Whether the summary reaches the last seat that played."""
    last = max((draft.seats[e.player][0] for e in draft.entries if e.player), default=0)
    return _WHOLE_RESULT.fullmatch(results.get(last, "")) is not None
