"""What a seat does with each hole at one decision, and ways to bend that."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.card import Cards
from feltwork.games.action import Action
from feltwork.games.words.write import Verbs
from feltwork.models.model import Floats
from feltwork.models.reading import DRAW_OUTS, read

Choices: TypeAlias = dict[Action, Floats]  # each action's chance, by hole
Mix: TypeAlias = tuple[list[Action], list[float]]  # one hole's actions, and their chances

# A draw ranks as a made hand this much of the way from it to the nuts, for each out.
WORTH_OF_AN_OUT = 0.06


class Strategy:
    """`chances` is actions x holes. It is shared, so nothing may change it."""

    __slots__ = ("actions", "chances", "source")

    def __init__(self, source: str, choices: Mapping[Action, Floats]) -> None:
        self.source, self.actions = source, tuple(choices)
        self.chances: Floats = np.array(list(choices.values()))

    def choices(self) -> Choices:
        return dict(zip(self.actions, self.chances.copy(), strict=True))

    def mix(self, hole: int, words: Verbs) -> Mix:
        column = zip(self.actions, self.chances[:, hole].tolist(), strict=True)
        return explained(self.source, words, tuple([pair for pair in column if pair[1] > 0]))


@lru_cache(maxsize=20_000)
def explained(source: str, words: Verbs, taken: tuple[tuple[Action, float], ...]) -> Mix:
    """Each action gets `source` as its reason, and the whole mix as the detail."""
    detail = ", ".join([f"{words.say(action)} {chance:.0%}" for action, chance in taken])
    actions = [Action(action.kind, action.amount, source, detail) for action, _ in taken]
    return actions, [chance for _, chance in taken]


def strongest(chances: Floats, board: Cards, share: float) -> Floats:
    """The part of `chances` that belongs to its best holes, and is `share` of its mass."""
    return chances * top_share(_places(board), chances * read(board).possible, share)


def top_share(places: NDArray[np.intp], weights: Floats, share: float) -> Floats:
    """How much of each hole lies in the first `share` of the weights, in the order of `places`."""
    mass = np.bincount(places, weights) + 1e-300
    kept: Floats = np.clip((share * mass.sum() - (mass.cumsum() - mass)) / mass, 0, 1)[places]
    return kept


@lru_cache(maxsize=64)
def worth(board: Cards) -> Floats:
    """Each hole's strength from 0 to 1, with its draw. It is shared, so nothing may change it."""
    reading = read(board)
    outs = np.take(DRAW_OUTS, reading.draws)
    both: Floats = reading.strength + (1 - reading.strength) * WORTH_OF_AN_OUT * outs
    return both


@lru_cache(maxsize=64)
def _places(board: Cards) -> NDArray[np.intp]:
    """Each hole's place, the strongest first."""
    strength = worth(board)
    return np.array((1 - strength) * len(strength), np.intp)
