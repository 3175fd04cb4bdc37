"""A place in the tree of a spot, and the way to it along a typed line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from feltwork._native import Betting
from feltwork.cards.card import DECK, Card, Cards
from feltwork.errors import InputError
from feltwork.solvers.cfr.tree import COUNT, FIRST, STREET, Tree
from feltwork.solvers.postflop.lines import label, matching, play, read_card, read_wish, words_of
from feltwork.solvers.postflop.sizes import PLAYERS
from feltwork.solvers.postflop.spot import Spot
from feltwork.text import quote

ANY_CARD = "any"


@dataclass(frozen=True)
class TreePlace:
    """A node of the tree, with the cards dealt since the spot's board. None is any card."""

    spot: Spot
    tree: Tree
    state: Betting
    node: int = 0
    dealt: tuple[Card | None, ...] = ()
    words: tuple[str, ...] = ()  # the line that leads here

    @property
    def cards(self) -> Cards:
        """The cards dealt, but for those that are left open."""
        return tuple(card for card in self.dealt if card is not None)

    @property
    def awaits_card(self) -> bool:
        """Whether a card comes before the next move."""
        return self.state.turn >= 0 and self.tree.nodes[self.node, STREET] > len(self.dealt)

    @property
    def actor(self) -> int | None:
        """0 or 1, or None where a card comes or the betting is over."""
        if self.state.turn < 0 or self.awaits_card:
            return None
        return self.spot.game.seats.index(self.state.turn)

    @property
    def moves(self) -> list[int]:
        """The moves on offer."""
        if self.actor is None:
            return []
        first, count = self.tree.nodes[self.node, [FIRST, COUNT]]
        return [int(move) for move in self.tree.sizes[first : first + count]]

    @property
    def labels(self) -> list[str]:
        """The moves in words."""
        return [label(self.state, move, self.spot.big_blind) for move in self.moves]

    @property
    def unseen(self) -> list[Card]:
        """The cards that are not on the board."""
        seen = self.spot.board + self.cards
        return [card for card in DECK if card not in seen]

    def after_move(self, index: int) -> "TreePlace":
        """The place after the move with this index."""
        return replace(
            self,
            state=play(self.state, self.moves[index]),
            node=int(self.tree.nodes[self.node, FIRST]) + index,
            words=(*self.words, self.labels[index]),
        )

    def after_card(self, card: Card | None) -> "TreePlace":
        """The place once the awaited card has come."""
        word = ANY_CARD if card is None else repr(card)
        return replace(self, dealt=(*self.dealt, card), words=(*self.words, word))

    def indices(self, word: str) -> list[int]:
        """The indices of the moves that a word can mean. Raises InputError if there are none."""
        moves = self.moves
        meant = (
            []
            if read_card(word)
            else matching(read_wish(word), self.state, moves, self.spot.big_blind)
        )
        if not meant:
            raise InputError(self.choices())
        return [moves.index(move) for move in meant]

    def choices(self) -> str:
        """A sentence that lists the moves on offer."""
        return f"Here {PLAYERS[self.actor or 0]} has these moves: {', '.join(self.labels)}."

    def follow(self, line: str | Sequence[str], *, any_card: bool = False) -> "TreePlace":
        """The place at the end of a line. With `any_card`, a card may be left open, as `any`."""
        place = self
        for step, word in enumerate(words_of(line), 1):
            try:
                place = place._after_word(word, any_card)
            except InputError as error:
                raise InputError(f"Step {step} of the line, {quote(word)}: {error}") from None
        return place

    def _after_word(self, word: str, any_card: bool) -> "TreePlace":
        if self.state.turn < 0:
            raise InputError("The betting is over.")
        if not self.awaits_card:
            index, *others = self.indices(word)
            if others:
                raise InputError(f"Name the size. {self.choices()}")
            return self.after_move(index)
        if any_card and word.lower() == ANY_CARD:
            return self.after_card(None)
        if (card := read_card(word)) is None:
            wildcard = f", or write {ANY_CARD}" if any_card else ""
            raise InputError(f"A card comes here: name one, as {self.unseen[0]}{wildcard}.")
        if card not in self.unseen:
            raise InputError(f"{card} is on the board already.")
        return self.after_card(card)
