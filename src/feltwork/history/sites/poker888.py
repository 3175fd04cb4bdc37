"""Reads a hand from 888poker, once Pacific Poker, or from one of its skins."""

import re

from feltwork.errors import InputError
from feltwork.history.sites.bracketed import Lines
from feltwork.history.sites.draft import CUT_OFF, Draft, moment, other_game, structure
from feltwork.history.sites.hand_text import HandText
from feltwork.history.sites.notation import PLAY_MONEY, TOURNAMENT_CHIPS, cents, currency
from feltwork.history.sites.translated_cards import with_english_cards

# Histories from before this year count an uncalled bet as collected, and later ones do not.
UNCALLED_LEFT_OUT_FROM_YEAR = 2013

_HEADER = re.compile(r".* for Game (\d{1,20})")
_STAKES = re.compile(
    r"(?:[^/]+/)?(?P<big>[^/]+?) (?:Blinds|Antes?) (?P<limit>(?:No|Pot|Fix|Fixed) Limit) "
    r"(?P<game>.+?)(?: Jackpot table)?(?: - \*\*\*(?P<time>.*))?$"
)
_TIME = re.compile(r"(\d\d?) (\d\d?) (\d{4})[ -]+(\d\d?):(\d\d?):(\d\d?)")


def read(text: HandText) -> Draft:
    """What the lines of one hand say. Raises InputError if they cannot be read."""
    try:
        return _read(text, text.lines)
    except InputError:
        translated = with_english_cards(text.lines)
        if translated == text.lines:
            raise
        return _read(text, translated)


def _read(text: HandText, lines: list[tuple[int, str]]) -> Draft:
    if len(lines) < 3:
        raise InputError(CUT_OFF)
    draft = _header(text.site, *(line for _, line in lines[:3]))
    draft.closed, last = text.closed, lines[-1][1]
    if not text.ended or (not text.closed and last.count("[") > last.count("]")):
        raise InputError(CUT_OFF)
    draft.read_lines(lines[3:], Lines(draft).read)
    return draft


def _header(site: str, first: str, second: str, table: str) -> Draft:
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
    when = _TIME.search(stakes["time"] or "")
    time = moment(when.group(3, 2, 1, 4, 5, 6)) if when else None
    return Draft(
        site=site,
        id=header[1],
        time=time,
        unit=unit,
        betting=structure(stakes["limit"]),
        big_blind=cents(stakes["big"]),
        uncalled_collected=time is not None and time.year < UNCALLED_LEFT_OUT_FROM_YEAR,
    )
