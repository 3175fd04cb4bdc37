"""Reads a hand of PokerStars or GGPoker, or of a room or converter that follows their layout."""

import re
from datetime import datetime

from feltwork.errors import InputError
from feltwork.history.site_names import GGPOKER, PARTYPOKER, POKER888, WINAMAX
from feltwork.history.sites.draft import Draft, moment, other_game, structure
from feltwork.history.sites.hand_text import HandText
from feltwork.history.sites.notation import PLAY_MONEY, TOURNAMENT_CHIPS, cents, currency
from feltwork.history.sites.pokerstars.lines import read_body
from feltwork.history.zones import zone_abbreviated

POKERSTARS = "PokerStars"

_SITES = {"poker": GGPOKER} | {s.lower(): s for s in (GGPOKER, PARTYPOKER, POKER888, WINAMAX)}
_HEADER = re.compile(
    r"(?P<room>.*?) ?(?:Zoom |Rush |Home |Home Game )?(?:Hand|Game) "
    r"# ?(?P<id>[\w-]{1,40})(?::| -)\s*(?:\{.*\})?(?P<rest>.*)",
    re.IGNORECASE,
)
_GAMES = (
    r"(?:(?:6\+|Short ?Deck|Split|Showtime|Swap|Tempest|Deep Water|Texas) )?Hold['\u2019 ]?em"
    r"(?: 6\+)?|(?:\d Card )?(?:Omaha|Courchevel|Stud|Draw)(?: Hi/Lo| \d Cards)?|Razz|Badugi|"
    r"Fusion|(?:Single|Triple) Draw 2-7 Lowball|Short ?Deck|PLO-?\d?"
)
_LIMITS = r"No[ -]?Limit|Pot[ -]?Limit|(?:Fixed[ -])?Limit|\b(?:NL|PL|FL)\b"
_GAME_THEN_LIMIT = re.compile(rf"(?P<game>{_GAMES}) ?\(?(?P<limit>{_LIMITS})", re.IGNORECASE)
_LIMIT_THEN_GAME = re.compile(rf"(?P<limit>{_LIMITS}) (?P<game>{_GAMES})", re.IGNORECASE)
_ABBREVIATED = re.compile(r"\b(?P<limit>NL|PL|FL)(?P<game>HE?)\b")
_TEXAS_HOLDEM = re.compile(r"(?:Texas )?Hold.?em|HE?", re.IGNORECASE)
# An ante may follow the blinds, as `/25` or as GGPoker's `(25)`.
_STAKES = re.compile(
    r"(?:\(|, )(?:ante \d+, )?(?P<blinds>(?P<small>[^()/]+)/(?P<big>[^()/]+?)"
    r"(?:/[^()/]+|\([^()]+\)| - Ante [^()]+| - (?P<cap>[^()]+) Cap -\s*\w*)?)\)",
    re.IGNORECASE,
)
_BARE_STAKES = re.compile(r"(?<!\S)([^\s()/]*\d[^\s()/]*/[^\s()/]*\d[^\s()/]*(?: [A-Z]{3})?)(?!\S)")
_TIME = re.compile(
    r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)[ T-]+(\d\d?):(\d\d?)(?::(\d\d?))?"
    r"(?: ?([AP]M)\b)?(?: ?\(?((?:UTC|GMT)?[+-]\d[\d:]*|(?<=[ (])[A-Z]+))?",
    re.IGNORECASE,
)


def read(text: HandText) -> Draft:
    """What the lines of one hand say. Raises InputError if they cannot be read."""
    draft = _header(text.lines[0][1])
    read_body(draft, text)
    return draft


def _header(line: str) -> Draft:
    header = _HEADER.match(line)
    rest = header["rest"] if header else ""
    game = _game(rest)
    if game and not _TEXAS_HOLDEM.fullmatch(game["game"]):
        raise other_game(game["game"])
    stakes = game and (_STAKES.search(rest, game.end()) or _STAKES.search(rest))
    stakes = stakes or _STAKES.search(_BARE_STAKES.sub(r"(\1)", rest))
    if not (header and game and stakes):
        raise InputError("The first line of this hand names no game and stakes that are known.")
    site, betting = _site(header["room"]), structure(game["limit"])
    if "tournament " in rest.lower():
        unit = TOURNAMENT_CHIPS
    else:  # only PokerStars is known to mean play money by bare numbers
        unit = currency(stakes["blinds"]) or (PLAY_MONEY if site == POKERSTARS else "chips")
    return Draft(
        site=site,
        id=header["id"],
        time=header_time(line),
        unit=unit,
        betting=betting,
        big_blind=cents(stakes["small" if betting == "limit" else "big"]),  # limit gives its bets
        cap=cents(stakes["cap"]) if stakes["cap"] else None,
    )


def _game(words: str) -> re.Match[str] | None:
    """The last game that is named: a tournament's title comes first, and may name another."""
    for pattern in (_GAME_THEN_LIMIT, _LIMIT_THEN_GAME, _ABBREVIATED):
        if games := list(pattern.finditer(words)):
            return games[-1]
    return None


def _site(room: str) -> str:
    """A site that has a reader keeps one name, however a converter spells it."""
    plain = room.lower().replace(" ", "")
    return POKERSTARS if plain.startswith("pokerstars") else _SITES.get(plain, room)


def header_time(line: str) -> datetime | None:
    """The last time in a hand's first `line`: after a local one comes the site's own."""
    times = _TIME.findall(line)
    if not times:
        return None
    year, month, day, hour, minute, second, half, zone = times[-1]
    if half:
        hour = str(int(hour) % 12 + (12 if half.upper() == "PM" else 0))
    return moment((year, month, day, hour, minute, second or "0"), zone_abbreviated(zone.upper()))
