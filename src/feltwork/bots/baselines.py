"""The yardsticks. Their play never changes, so results against them compare across releases."""

from feltwork.cards.card import Cards
from feltwork.cards.ranges import Range
from feltwork.cards.ranking import Category, category, evaluate
from feltwork.games.action import Action
from feltwork.games.bitpoker import BitView
from feltwork.games.bot import BitBot, Bot
from feltwork.games.view import View

ROCK_RANGE = Range("77+, A9s+, KTs+, QTs+, AJo+, KQo")
HONEST_RAISE_MARGIN = 0.3  # of the way from a fair share of the pot to all of it


class Folder(Bot):
    """Always checks or folds."""

    def act(self, view: View) -> Action:
        """A fold, which checks if nothing is owed."""
        return view.fold()


class Caller(Bot):
    """Always checks or calls."""

    def act(self, view: View) -> Action:
        """A call, which checks if nothing is owed."""
        return view.call()


class Raiser(Bot):
    """Makes the smallest raise whenever it may."""

    def act(self, view: View) -> Action:
        """The smallest raise, or else a call."""
        return view.raise_to(view.min_raise) if view.can_raise else view.call()


class Shover(Bot):
    """Makes the largest raise whenever it may."""

    def act(self, view: View) -> Action:
        """The largest raise, or else a call."""
        return view.raise_to(view.max_raise) if view.can_raise else view.call()


class Random(Bot):
    """Folds, calls or raises any amount, with equal chance."""

    def act(self, view: View) -> Action:
        """Any legal kind of move alike, and for a raise any legal total alike."""
        kinds = ["fold", "call"] if view.to_call else ["call"]
        kind = self.rng.choice([*kinds, "raise"] if view.can_raise else kinds)
        if kind == "raise":
            return view.raise_to(self.rng.randint(view.min_raise, view.max_raise))
        return view.fold() if kind == "fold" else view.call()


class Rock(Bot):
    """Plays only premium holes, and after the flop only top pair or better."""

    def act(self, view: View) -> Action:
        """With a hand that it plays, a pot-sized bet or a call of another's; else a fold."""
        board = view.board
        if not (_top_pair_or_better(view.hole, board) if board else view.hole in ROCK_RANGE):
            return view.fold()
        return view.call() if view.raises else view.raise_pot()


def _top_pair_or_better(hole: Cards, board: Cards) -> bool:
    rank = evaluate(hole + board)
    made, on_board = category(rank), [card.rank for card in board]
    first, second = hole[0].rank, hole[1].rank
    if made is Category.FOUR_OF_A_KIND:
        return any([first, second, *on_board].count(own) == 4 for own in (first, second))
    if made >= Category.STRAIGHT:
        return len(board) < 5 or rank > evaluate(board)
    # A hole card must be one of the paired cards, not a kicker, and in the best two pairs.
    ranks = [first, second, *on_board]
    pairs = sorted({own for own in ranks if ranks.count(own) > 1}, reverse=True)[:2]
    if first not in pairs and second not in pairs:
        return False
    return made > Category.PAIR or pairs[0] >= max(on_board)


class Honest(Bot):
    """Raises the pot on high equity, calls on pot odds, and never bluffs."""

    def act(self, view: View) -> Action:
        """A raise, call or fold, by the equity against random holes."""
        equity, share = view.equity(), 1 / (len(view.opponents) + 1)
        if equity >= share + HONEST_RAISE_MARGIN * (1 - share):
            return view.raise_pot()
        return view.call() if equity >= view.pot_odds else view.fold()


class Dummy(BitBot):
    """Bets at random, and agrees half the time."""

    def bet(self, view: BitView) -> int:
        """Any legal bet alike."""
        return self.rng.randint(view.min_stake, view.max_stake)

    def agree(self, view: BitView) -> bool:
        """The toss of a coin."""
        return self.rng.random() < 0.5
