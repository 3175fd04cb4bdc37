"""A node of a solution as the Solver page draws it: the grid, one class's suits, the next cards."""

from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import NamedTuple

from feltwork.cards.card import DECK, Card, Cards, parse_cards
from feltwork.cards.holes import CLASS_NAMES, class_index
from feltwork.solvers.postflop.nodes import (
    LEAST_SHOWN_WEIGHT,
    Figures,
    PostflopNode,
    action_tones,
)
from feltwork.web.heat import shade

BY_SUIT = sorted(DECK, key=lambda card: (card % 4, card), reverse=True)  # each from the ace down


class Band(NamedTuple):
    """One action's part of a bar, in percent of its width."""

    tone: str
    start: float
    width: float


class GridCell(NamedTuple):
    """A class of holes. `height` is its weight, in percent of the heaviest class's."""

    name: str
    figures: Figures | None  # None outside the range
    height: float
    bands: list[Band]


class HoleRow(NamedTuple):
    """One hole of the chosen class."""

    cards: Cards
    figures: Figures
    bands: list[Band]


class CardEffect(NamedTuple):
    """A player's range once a card has come. `change` is in his EV, in big blinds."""

    card: Card
    figures: Figures | None  # None if it is on the board
    change: float = 0.0
    shade: int = 0


def bands(mix: Mapping[str, float]) -> list[Band]:
    """A mix as a bar. A player who is not to act has one plain band."""
    widths = [100 * chance for chance in mix.values()] or [100]
    parts = zip(action_tones(list(mix)) or ["held"], accumulate([0, *widths]), widths, strict=False)
    return [
        Band(tone, round(start, 1), round(width, 1)) for tone, start, width in parts if width > 0.05
    ]


def grid(classes: Mapping[str, Figures]) -> list[GridCell]:
    """The 169 cells, row by row."""
    heaviest = max((figures.weight for figures in classes.values()), default=0)
    cells = []
    for name in CLASS_NAMES:
        figures = classes.get(name)
        if figures and figures.weight > LEAST_SHOWN_WEIGHT * heaviest:
            height = round(100 * figures.weight / heaviest, 1)
            cells.append(GridCell(name, figures, height, bands(figures.mix)))
        else:
            cells.append(GridCell(name, figures, 0, []))
    return cells


def suits_of(node: PostflopNode, player: str, name: str) -> list[HoleRow]:
    """The holes of one class that the range has."""
    holes = [(parse_cards(hole), figures) for hole, figures in node.holes(player).items()]
    return [
        HoleRow(cards, figures, bands(figures.mix))
        for cards, figures in reversed(holes)
        if CLASS_NAMES[class_index(*cards)] == name
    ]


def card_effects(
    node: PostflopNode, player: str, node_at: Callable[[str], PostflopNode]
) -> list[CardEffect]:
    """Each card of the deck, in the order of `BY_SUIT`."""
    before = node.range(player).ev or 0.0
    after = {card: node_at(f"{node.line}, {card}").range(player) for card in node.cards}
    changes = {card: each.ev - before for card, each in after.items() if each.ev is not None}
    largest = max(map(abs, changes.values()), default=0) or 1
    effects = []
    for card in BY_SUIT:
        change = changes.get(repr(card), 0.0)
        effects.append(CardEffect(card, after.get(repr(card)), change, shade(change / largest)))
    return effects
