"""Reads a partypoker hand, as its client saved them and as its export writes them."""

import re
from datetime import datetime

from feltwork.errors import InputError
from feltwork.history.sites.bracketed import Lines
from feltwork.history.sites.draft import CUT_OFF, Draft, moment, other_game, structure
from feltwork.history.sites.hand_text import HandText
from feltwork.history.sites.notation import (
    NUMBER,
    PLAY_MONEY,
    TOURNAMENT_CHIPS,
    cents,
    currency,
    known_cards,
)
from feltwork.history.zones import zone_abbreviated

BUY_IN_BIG_BLINDS = 100  # older hands name the table's buy-in in place of its blinds

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
_HEADER = re.compile(r".* for Game (\w{1,40})", re.IGNORECASE)
_GAME = re.compile(
    r"(?P<game>(?:Short ?Deck |6\+ )?(?:Texas )?Hold'?em|Omaha(?: Hi[-/]Lo)?|7 (?:Card )?Stud)"
)
_LIMIT = re.compile(r"\b(?:NL|PL|FL|No Limit|Pot Limit)\b")
_LEVEL = re.compile(r"(?:Blinds(?:-Antes)?|Stakes) ?\([^/()]+/([^-()]+)")
_STAKES = re.compile(rf"(?:(?P<small>{NUMBER})/)?(?P<big>{NUMBER}(?: (?:USD|EUR|GBP|CAD))?) ")
_TIME = re.compile(
    rf"({'|'.join(_MONTHS)})[a-z]* (\d\d?),? (\d\d?):(\d\d):(\d\d) (?:(\S+) )?(\d{{4}})"
)
_WINS = re.compile(
    rf"(?P<name>.+) wins +(?P<amount>{NUMBER})(?P<unit> [A-Z]{{3}}| chips)?"
    r"(?P<end>(?: from the | with ).*|\.)?"
)
# The export names its winners, and the cards shown, only in its summary.
_BALANCE = re.compile(
    rf"(?P<name>.+) balance {NUMBER},(?:.*? collected (?P<won>{NUMBER}))?[^\[]*"
    r"(?:\[(?P<cards>[^\[\]]*)\].*)?"
)
_RAKE = re.compile(rf"Main Pot: .*Rake: ({NUMBER})")


def read(text: HandText) -> Draft:
    """What the lines of one hand say. Raises InputError if they cannot be read."""
    if len(text.lines) < 4:
        raise InputError(CUT_OFF)
    draft = _header(text.site, [line for _, line in text.lines])
    draft.closed, lines = text.closed, Lines(draft)
    last_line = text.lines[-1][0]

    def read_line(line: str) -> None:
        if " wins " in line and (win := _WINS.fullmatch(line)) and win["name"] in draft.seats:
            if draft.line == last_line and not (text.closed or win["unit"] or win["end"]):
                raise InputError(CUT_OFF)  # perhaps in the middle of the amount
            draft.add("win", win["name"], cents(win["amount"]))
        elif not (text.ended and _read_summary(draft, line)):
            lines.read(line)

    draft.read_lines(text.lines[2:], read_line)
    if not any(entry.verb == "win" for entry in draft.entries):
        raise InputError(CUT_OFF)
    _make_late_posts_live(draft)
    return draft


def _make_late_posts_live(draft: Draft) -> None:
    """Here a small blind that is posted after the big one is a bet, as a newcomer's post is."""
    verbs = [entry.verb for entry in draft.entries]
    if "big blind" in verbs:
        for at in range(verbs.index("big blind"), len(verbs)):
            if verbs[at] == "small blind":
                draft.entries[at] = draft.entries[at]._replace(verb="big blind")


def _read_summary(draft: Draft, line: str) -> bool:
    if (result := _BALANCE.fullmatch(line)) and result["name"] in draft.seats:
        if result["won"]:
            if not (draft.closed or ", net" in line):
                raise InputError(CUT_OFF)
            draft.add("win", result["name"], cents(result["won"]))
        if result["cards"]:
            draft.add("show", result["name"], cards=known_cards(result["cards"]))
    elif rake := _RAKE.match(line):
        draft.rake = cents(rake[1])
    else:
        return False
    return True


def _header(site: str, lines: list[str]) -> Draft:
    first, title, table = lines[:3]
    header, game = _HEADER.match(first), _GAME.search(title)
    if game and not game["game"].removeprefix("Texas ").startswith("Hold"):
        raise other_game(game["game"])
    level, stakes, limit = _LEVEL.search(title), _STAKES.match(title), _LIMIT.search(title)
    betting = structure(limit[0] if limit else "limit")
    if header and game and level:
        big_blind = cents(level[1])
    elif header and game and stakes and stakes["small"]:
        big_blind = cents(stakes["small" if betting == "limit" else "big"])
    elif header and game and stakes:
        big_blind = cents(stakes["big"]) // BUY_IN_BIG_BLINDS
    else:
        raise InputError("The first lines of this hand name no game and stakes that are known.")
    if "Trny" in title or "Tourney" in title:
        unit = TOURNAMENT_CHIPS
    elif "(Play Money)" in table:
        unit = PLAY_MONEY
    else:  # the export gives the currency only with the stacks
        stack = next((line for line in lines if line.startswith("Seat ") and ": " in line), "")
        named = currency(stakes["big"]) if stakes else None
        unit = named or currency(stack.rpartition("(")[2].strip(" )")) or "chips"
    return Draft(
        site=site,
        id=header[1],
        time=_time(title),
        unit=unit,
        betting=betting,
        big_blind=big_blind,
        uncalled_collected=True,
    )


def _time(title: str) -> datetime | None:
    if not (found := _TIME.search(title)):
        return None
    month, day, hour, minute, second, zone, year = found.groups()
    parts = (year, str(_MONTHS.index(month) + 1), day, hour, minute, second)
    return moment(parts, zone_abbreviated(zone or ""))
