"""The sites that code outside their readers knows, and the player names that stand for nobody."""

import re

NAMELESS = "(no name)"  # for a player whose name 888poker left out
ACPC, GGPOKER, PARTYPOKER = "ACPC", "GGPoker", "partypoker"
POKER888, WINAMAX = "888poker", "Winamax"
HERO = "Hero"  # the owner of a history in which the site hides everyone else

_GGPOKER_ALIAS = re.compile(r"[0-9a-f]{4,8}")
_PARTYPOKER_ALIAS = re.compile(r"Player\d\d?")


def is_nameless(name: str) -> bool:
    """Whether a file gave no name for this player."""
    return not name or name == NAMELESS


def aliases(site: str, players: tuple[str, ...]) -> list[str]:
    """Those of a hand's `players` whose names the `site` made up, and changes often."""
    if site == GGPOKER:
        if HERO in players:
            return [name for name in players if name != HERO]
        return list(filter(_GGPOKER_ALIAS.fullmatch, players))
    if site == PARTYPOKER:
        return list(filter(_PARTYPOKER_ALIAS.fullmatch, players))
    return []
