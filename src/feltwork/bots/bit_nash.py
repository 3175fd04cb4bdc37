"""`bit-nash`: BitPoker from a solved strategy."""

from feltwork.errors import UnfitError
from feltwork.games.bitpoker import BitRules, BitView
from feltwork.games.bot import BitBot
from feltwork.solvers.bitpoker.fit import FittedStrategy, fit, shipped
from feltwork.solvers.bitpoker.game import FOLLOWER, LEADER, shape_of
from feltwork.solvers.bitpoker.strategy import Play, describe, load_strategy


class BitNash(BitBot):
    """Plays close to an equilibrium of BitPoker.

    Args:
        file: a strategy from `solve bitpoker --out`, in place of the shipped one.
    """

    def __init__(self, *, file: str = "") -> None:
        self._file = file
        self._solved_for, self._strategy = load_strategy(file) if file else shipped()
        self._card: tuple[int, int] | None = None  # this round's, and the strategy's for it
        self._second = (LEADER, -1)  # the role in the second betting round, and the stake's place

    def introduce(self, rules: BitRules) -> None:
        """Start a round under `rules`. Raises UnfitError if the file is for others."""
        self._card, self._second = None, (LEADER, -1)
        self.fitted(rules)

    def bet(self, view: BitView) -> int:
        """A bet drawn from the strategy for this card."""
        fitted = self.fitted(view.rules)
        if view.betting_round == 1:
            self._card = None
        else:
            role = FOLLOWER if view.own_bet < view.min_stake else LEADER
            self._second = role, fitted.place(view.min_stake, self.rng)
        chances = self._play(view, fitted).bets
        place = self.rng.choices(range(len(chances)), chances.tolist())[0]
        if view.betting_round == 2 and place == self._second[1]:  # it adds nothing
            return view.min_stake
        return max(int(fitted.amounts[place]), view.min_stake)

    def agree(self, view: BitView) -> bool:
        """Whether to match the higher bet, drawn from the strategy."""
        fitted = self.fitted(view.rules)
        if view.betting_round == 2 and self._second[1] < 0:
            self._second = LEADER, fitted.place(view.min_stake, self.rng)
        checked = view.betting_round == 2 and view.own_bet == view.min_stake
        own = self._second[1] if checked else fitted.place(view.own_bet, self.rng)
        higher = fitted.place(view.stake, self.rng)
        return higher <= own or self.rng.random() < self._play(view, fitted).agreement(own, higher)

    def fitted(self, rules: BitRules) -> FittedStrategy:
        """The strategy for these rules. A file serves only the rules that it was solved for."""
        if not self._file:
            return fit(rules)
        solved = self._solved_for
        if (shape_of(rules), rules.min_stake) != (shape_of(solved), solved.min_stake):
            raise UnfitError(f"{self._file} is for {describe(solved)}, not {describe(rules)}.")
        return FittedStrategy(self._strategy, self._strategy.stakes)

    def _play(self, view: BitView, fitted: FittedStrategy) -> Play:
        if self._card is None or self._card[0] != view.card:
            self._card = view.card, fitted.card(view.card, view.rules, self.rng)
        card, (role, stake) = self._card[1], self._second
        if view.betting_round == 1:
            return Play(*(part[card] for part in fitted.strategy.first))
        return Play(*(part[role, card, stake] for part in fitted.strategy.second))
