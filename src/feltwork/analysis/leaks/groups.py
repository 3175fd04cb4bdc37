"""The groups into which deviations from the reference fall, and the words for them."""

from bisect import bisect
from typing import NamedTuple

from feltwork.analysis.leaks.reference import Change
from feltwork.cards.holes import hole_index
from feltwork.cards.texture import fit
from feltwork.cards.versus_random import equity_vs_random
from feltwork.games.action import Action
from feltwork.games.event import Street
from feltwork.games.view import View
from feltwork.games.words.write import verb
from feltwork.models.reading import read
from feltwork.text import quote

STRENGTHS = ("weak", "middling", "strong")
PREFLOP_BOUNDS = (0.5, 0.85)  # the share of holes that rank lower
POSTFLOP_BOUNDS = (0.45, 0.7)  # equity against one random hole
DRAW_OUTS = 8

_PREFLOP_FACING = ("in unraised pots", "facing a raise", "facing a re-raise")
_POSTFLOP_FACING = ("", "facing a bet", "facing a raise")
_DOING = {"fold": "folding", "check": "checking", "call": "calling", "bet": "betting"}


class Group(NamedTuple):
    """Without `when`, all the deviations of one kind on one street."""

    street: Street
    action: str
    change: Change
    when: str = ""

    @property
    def whole(self) -> "Group":
        return Group(self.street, self.action, self.change)


def in_words(view: View, action: Action) -> str:
    word = verb(view, action)
    if action.kind == "raise":
        return f"raise to {action.amount:,}" if word == "raise" else f"bet {action.amount:,}"
    return f"call {view.to_call:,}" if word == "call" else word


def circumstances(view: View, position: str, label: str) -> list[str]:
    """The ways to narrow a group down. Each is known before the choice is played out."""
    hole, board, raises = view.hole, view.board, min(view.raises, 2)
    if board:
        strength = bisect(POSTFLOP_BOUNDS, equity_vs_random(hole, board))
        last = view.seat > max(view.opponents)
        found = [_POSTFLOP_FACING[raises], "in position" if last else "out of position"]
        if fit(hole, board).outs >= DRAW_OUTS:
            found.append("with draws")
    else:
        strength = bisect(PREFLOP_BOUNDS, read(()).strength[hole_index(*hole)])
        first, second = hole
        shape = "suited hands" if first.suit == second.suit else "offsuit hands"
        seat = position.removeprefix("heads-up ")
        place = "in early position" if seat == "early" else f"from the {seat}"
        found = [f"with {'pairs' if first.rank == second.rank else shape}", place]
        found.append(_PREFLOP_FACING[raises])
    found += [f"with {STRENGTHS[strength]} hands", label and f"for the reason {quote(label)}"]
    return [words for words in found if words]


def sentence(group: Group, better: str) -> tuple[str, str]:
    """The fault and its cure: `Folds too often on the river` and `calling instead`."""
    street = f"on the {group.street.name.lower()}" if group.street else "before the flop"
    if group.change in ("larger", "smaller"):
        fault = "too little" if group.change == "larger" else "too much"
        cure = f"a {group.change} size"
    else:
        fault, cure = "too often", f"{_DOING.get(better, 'raising')} instead"
    return f"{group.action.capitalize()}s {fault} {street} {group.when}".rstrip(), cure


def uncapitalised(fault: str) -> str:
    return fault[0].lower() + fault[1:]
