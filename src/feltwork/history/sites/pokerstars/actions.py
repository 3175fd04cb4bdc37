"""The words that follow a player's name in PokerStars' layout, like `raises $2 to $3`."""

import re
from typing import NamedTuple

from feltwork.cards.card import Cards
from feltwork.history.memo import Memo
from feltwork.history.sites.draft import Verb
from feltwork.history.sites.notation import NUMBER, cents, known_cards


class Action(NamedTuple):
    """What a line says, without its player."""

    verb: Verb
    amount: int = 0
    cards: Cards = ()


_WITHOUT_AMOUNT: dict[str, Verb] = {
    "folds": "fold",
    "fold": "fold",
    "checks": "check",
    "check": "check",
    "mucks": "muck",
    "mucked": "muck",
    "bet & muck folds": "muck",  # GGPoker's, once the bet is called
    "shows": "show",
    "showed": "show",
}
_PLAIN = re.compile(
    rf"(?P<verb>{'|'.join(_WITHOUT_AMOUNT)})(?: hand| cards)?"
    r"(?: \[(?P<cards>[^\[\]]*)\])?(?: +\(.*\))?\.?",
    re.IGNORECASE,
)
_AMOUNT = (
    r" \(?(?P<amount>[^:()]+?)\)?"
    r"(?:,? (?:and is |and goes |\()?all.?in\)?| and has reached the [^:]+ cap"
    r"| out of position| \(disconnect\))*\.?"
)
_INSURANCE_OFFER = "get an all-in insurance "  # GGPoker's terms; a later line settles them
_POT = r"(?:the )?(?:main |side )?pot(?:[ -]#?\d+)?"
# In order: the first that matches counts.
_WORDINGS: tuple[tuple[Verb, str], ...] = (
    ("call", f"calls?{_AMOUNT}"),
    ("add", f"(?:bet & muck|bets?|(?:is|goes) all.?in(?: with| for)?){_AMOUNT}"),
    ("raise to", f"raises?(?: [^:]+)? to{_AMOUNT}"),
    ("raise by", f"raises?{_AMOUNT}"),
    ("win", rf"collect(?:ed|s) \(?(?P<amount>[^:()]+?)\)?(?: from {_POT})?\.?"),
    ("win", rf"(?:wins|won) \(?(?P<amount>{NUMBER})\)? from {_POT}\.?"),
    ("win", rf"(?:wins|won) {_POT} \((?P<amount>{NUMBER})\).*"),
    ("ante", f"(?:posts (?:the |an )?ante(?: of)?|antes){_AMOUNT}"),
    ("both blinds", f"posts (?:the )?small (?:&|and) big blinds?{_AMOUNT}"),
    ("dead", r"posts small blind (?P<amount>[^:()]+) out of position"),
    ("dead", f"posts (?:a |the )?(?:missed|dead)(?: small)?(?: blind)?{_AMOUNT}"),
    ("small blind", f"(?:posts )?(?:the )?(?:small blind|SB)(?: of)?{_AMOUNT}"),
    ("big blind", f"(?:posts )?(?:the )?(?:big blind|BB)(?: of)?{_AMOUNT}"),
    ("straddle", f"(?:posts (?:the |a )?straddle|straddles?){_AMOUNT}"),
    ("cashout", r"cashed out the hand for (?P<amount>[^|]+)(?:\|.*)?"),
    ("cashout", f"receives cashout{_AMOUNT}"),
    ("risk", f"pays? (?:cashout (?:risk|fee)|premium of all-in insurance){_AMOUNT}"),
)
_WITH_AMOUNT = [(verb, re.compile(words, re.IGNORECASE)) for verb, words in _WORDINGS]


def _parse(words: str) -> Action | None:
    if plain := _PLAIN.fullmatch(words):
        verb, cards = _WITHOUT_AMOUNT[plain["verb"].lower()], known_cards(plain["cards"] or "")
        if verb == "show" and plain["cards"] and not cards:  # `XX XX`: the record did not see them
            return Action("dealt")
        return Action(verb, 0, cards)
    if words.startswith(_INSURANCE_OFFER):
        return Action("dealt")
    for verb, pattern in _WITH_AMOUNT:
        if found := pattern.fullmatch(words):
            return Action(verb, cents(found["amount"]))
    return None


# `ACTIONS[words]` is None for words that are not understood. A wrong amount raises InputError.
ACTIONS = Memo(_parse)
