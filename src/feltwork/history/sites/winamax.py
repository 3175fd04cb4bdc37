"""Reads a Winamax hand. Below its first line, it follows PokerStars' layout without the colons."""

import re

from feltwork.errors import InputError
from feltwork.history.sites.draft import Draft, other_game, structure
from feltwork.history.sites.hand_text import HandText
from feltwork.history.sites.notation import PLAY_MONEY, TOURNAMENT_CHIPS, cents, currency
from feltwork.history.sites.pokerstars.lines import read_body
from feltwork.history.sites.pokerstars.reader import header_time

_HEADER = re.compile(
    r"Winamax Poker - (?P<kind>.*) - HandId: #(?P<id>[\d-]{1,60}) - (?P<game>.+?) "
    r"(?P<limit>no limit|pot limit|(?:fixed )?limit) \((?P<stakes>[^()]+)\)",
    re.IGNORECASE,
)


def read(text: HandText) -> Draft:
    """What the lines of one hand say. Raises InputError if they cannot be read."""
    line = text.lines[0][1]
    header = _HEADER.match(line)
    if not header:
        raise InputError("The first line of this hand names no game and stakes that are known.")
    if header["game"].lower() != "holdem":
        raise other_game(header["game"])
    tournament = header["kind"].lower().startswith("tournament")
    draft = Draft(
        site=text.site,
        id=header["id"],
        time=header_time(line),
        unit=TOURNAMENT_CHIPS if tournament else currency(header["stakes"]) or PLAY_MONEY,
        betting=structure(header["limit"]),
        big_blind=cents(header["stakes"].rpartition("/")[2]),  # an ante comes first
        uncalled_collected=True,
    )
    read_body(draft, text)
    return draft
