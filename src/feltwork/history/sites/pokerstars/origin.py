"""A line of chat in the hands that we export, with what PokerStars' layout has no place for.

Trackers pass over chat. Our reader takes the hand's own site, id, unit and time from it, and the
rules and holes that no other line gives.
"""

from urllib.parse import parse_qsl, urlencode

from feltwork.cards.card import format_cards
from feltwork.games.hand import Hand
from feltwork.history.amounts import from_chips
from feltwork.history.sites.draft import Draft
from feltwork.history.sites.notation import cards, cents

START = 'feltwork [observer] said, "origin 1 '  # 1 is the version


def format_origin(hand: Hand, with_holes: bool) -> str:
    """The line for a `hand`. It has no word that a tracker could take for an action."""
    fields = {"site": hand.site, "id": hand.id, "unit": hand.unit}
    if hand.time is None or hand.time.tzinfo is None:
        fields["time"] = "local" if hand.time else "none"
    setup = hand.setup
    if setup.bring_in > setup.big_blind:
        fields["price"] = str(from_chips(setup.bring_in, hand.decimals))
    if any(setup.antes) and not setup.live_antes:
        fields["antes"] = "dead"
    if with_holes:
        fields["holes"] = ".".join(map(format_cards, hand.holes))
    return f'{START}{urlencode(fields, errors="replace")}"'


def read_origin(draft: Draft, line: str) -> None:
    """Put what such a `line` says into `draft`."""
    fields = dict(parse_qsl(line.removeprefix(START).removesuffix('"'), keep_blank_values=True))
    draft.site, draft.id = fields.get("site", draft.site), fields.get("id", draft.id)
    draft.unit = fields.get("unit") or draft.unit
    if draft.time and "time" in fields:
        draft.time = draft.time.replace(tzinfo=None) if fields["time"] == "local" else None
    draft.bring_in = cents(fields.get("price", "0"))
    if "antes" in fields:
        draft.live_antes = False
    for name, hole in zip(draft.seats, fields.get("holes", "").split("."), strict=False):
        draft.add("dealt", name, cards=cards(hole))
