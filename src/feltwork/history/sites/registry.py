"""Every site that is known: how its hands start, and its reader. A new site is one entry here."""

from collections.abc import Callable
from dataclasses import dataclass

from feltwork.history.site_names import ACPC, GGPOKER, PARTYPOKER, POKER888, WINAMAX
from feltwork.history.sites import partypoker, poker888, winamax
from feltwork.history.sites.draft import Draft
from feltwork.history.sites.hand_text import HandText
from feltwork.history.sites.pokerstars import reader as pokerstars

NUMBERED = "#Game No"  # 888poker and partypoker put this line above the one that names them
HEADLESS = "headless"


@dataclass(frozen=True)
class Site:
    """A kind of first line. A hand that starts with it goes to `read`, or is skipped."""

    name: str
    first_lines: tuple[str, ...]  # regular expressions, with no groups that capture
    read: Callable[[HandText], Draft] | None = None
    joined: str = ""  # finds the first line at the end of another file's last line
    refusal: str = ""  # the reason for a skip, if not that the site has no reader


_STARS = r"(?i:PokerStars(?:\.\w+)? (?:Zoom |Home |Home Game )?(?:Hand|Game)) # ?\d"
_ASTERISKS = r"\*\*{2,4}"
_PARTY = r" (?i:party ?poker )?Hand History [Ff]or Game"
_SKIN = r" [\w. -]{1,40} Hand History for Game"  # each skin of 888poker has its own name
_LOG = r"(?<!MATCH)STATE:\d+:|SCORE:-?\d"
_LOG_TITLE = "# name/game/hands/seed "
_FULL_TILT = r"Full ?Tilt ?Poker Game #\d"

# The first that matches counts.
SITES = (
    Site("PokerStars", (_STARS,), pokerstars.read, joined=_STARS),
    Site(
        GGPOKER,
        (r"(?:GG)?Poker Hand #[A-Z]{0,4}\d",),
        pokerstars.read,
        joined=r"(?<!GG)Poker Hand #[A-Z]{2}\d",
    ),
    Site(PARTYPOKER, (rf"{_ASTERISKS}{_PARTY}",), partypoker.read, joined=rf"\*{{5}}{_PARTY}"),
    Site(POKER888, (rf"{_ASTERISKS}{_SKIN}",), poker888.read, joined=rf"\*{{5}}{_SKIN}"),
    Site(WINAMAX, (r"Winamax Poker - (?!Tournament summary)",), winamax.read, "Winamax Poker - "),
    Site(ACPC, (_LOG, _LOG_TITLE), joined=f"{_LOG}|{_LOG_TITLE}"),  # read a log at a time
    Site(
        NUMBERED,
        (r"#Game No ?:",),
        joined=r"#Game No ?:",
        refusal="The first lines of this hand are cut off or damaged.",
    ),
    Site("Full Tilt", (_FULL_TILT,), joined=_FULL_TILT),
    Site("Ignition", (r"(?:Ignition|Bovada|Bodog)(?:\.\w+)? Hand #",)),
    Site("Winning Poker Network", (r"Game started at: \d", r"(?:Game )?Hand #\d+ - ")),
    Site("iPoker", (r"<session sessioncode=|<game gamecode=", r"GAME #\d{6}")),
    Site("Unibet", (r"Unibet Hand #|Game #\d+: Table ",)),
    Site("OnGame", (r"\*{5} History for hand ",)),
    Site("Absolute Poker", (r"Stage #\w{6,}: ",)),
    Site("Everleaf", (r"Everleaf Gaming Game #",)),
    Site(
        "tournament summary",
        (r"PokerStars Tournament #\d", r"\*{5} [\w.]+ Tournament Summary|Winamax Poker - "),
        refusal="This is a tournament's summary, which holds no hands.",
    ),
    Site(
        "another room in PokerStars' layout",
        (r"[A-Za-z0-9][\w.' -]{0,40}?(?i:Hand|Game) # ?[\w-]{1,40}: .*(?i:Limit|Hold.?em|NLH)",),
        pokerstars.read,
    ),
    Site(
        "translated",
        (r"(?=.{0,50}PokerStars)(?!Seat |\x23)[^:'\"]{1,70}\d{9}[^:]{0,20}: .*\d:\d\d",),
        refusal="This PokerStars hand is not in English, or its first line is damaged.",
    ),
    Site(HEADLESS, (), refusal="This hand lacks a first line that names its site."),
)
BY_NAME = {site.name: site for site in SITES}


def why_unread(site: Site) -> str:
    """The reason for skipping a hand of a `site` that has no reader."""
    return site.refusal or f"This hand is from {site.name}, whose histories are not read."
