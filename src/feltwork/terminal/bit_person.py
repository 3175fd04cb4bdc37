"""A person at BitPoker, and a round in words."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRound, BitRules, BitView, Question
from feltwork.games.bot import BitBot
from feltwork.live.choices import read_number
from feltwork.terminal import felt
from feltwork.terminal.person import HINT_WORDS
from feltwork.terminal.screen import Screen
from feltwork.text import printable, quote

Answer = TypeVar("Answer")

_AGREE = ("a", "agree", "call", "y", "yes")
_DECLINE = ("f", "fold", "d", "decline", "n", "no")


class BitPerson(BitBot):
    """Like any BitPoker bot, it learns the other's bets only through the stake and the score."""

    def __init__(self, screen: Screen, name: str = "human") -> None:
        self.screen, self.name = screen, name
        self._card: int | None = None
        self._other_card: int | None = None

    def introduce(self, rules: BitRules) -> None:
        """Forget the last round's cards."""
        self._card = self._other_card = None

    def bet(self, view: BitView) -> int:
        """Ask the person for a bet, until it is a legal one."""
        stake = f"The stake is {view.stake:,}. Second bet" if view.betting_round > 1 else "Your bet"
        question = (
            f"{stake}, as a total: {view.min_stake:,} to {view.max_stake:,}. "
            'Or "by N", "half", "pot", "all".'
        )
        return self._ask(view, question, "Bet > ", read_bet)

    def agree(self, view: BitView) -> bool:
        """Ask the person whether to match the higher bet."""
        question = (
            f"The other bet is {view.stake:,}.  (a) agree to it  (f) fold and pay {view.own_bet:,}"
        )
        return self._ask(view, question, f"{printable(self.name)} > ", read_agreement)

    def showdown(self, opponent_card: int) -> None:
        """Note the other's card, for the round's result."""
        self._other_card = opponent_card

    def end_of_round(self, score: int) -> None:
        """Say what the round won, unless another narrates."""
        if self.screen.narrator not in (None, self):
            return
        if self._other_card is None:
            why = f"{'the other player' if score > 0 else 'you'} folded"
        else:
            why = _compare(self._card, self._other_card)
        outcome = f"You {'win' if score > 0 else 'lose'} {abs(score):,}" if score else "No score"
        self.screen.say(f" {outcome}: {why}.")

    def _ask(
        self, view: BitView, question: str, prompt: str, read: Callable[[BitView, str], Answer]
    ) -> Answer:
        screen, rules = self.screen, view.rules
        self._card = view.card
        if screen.shared:
            screen.wait(f"when only {self.name} is looking")
        with screen.in_private():
            screen.say(f" {self.name} holds {view.card}, of {rules.min_card} to {rules.max_card}.")
            while True:
                screen.say(*felt.paragraph(screen, question))
                text = screen.ask(prompt)
                screen.count_mistake(True)  # until it proves to be an answer
                if text in HINT_WORDS:
                    screen.say(f" {_hint(view)}")
                    continue
                try:
                    answer = read(view, text)
                except InputError as error:
                    screen.say(f" {error}")
                else:
                    screen.count_mistake(False)
                    return answer


def read_bet(view: BitView, text: str) -> int:
    """The total that `text` bets in `view`. Raises InputError if it is no legal bet.

    `by` adds to the stake so far. The pot is two stakes, or two minimums before there is one.
    """
    low, high = view.min_stake, view.max_stake
    sizes = {"half": view.stake + low, "pot": view.stake + 2 * low, "all": high}
    if text in sizes:
        return min(sizes[text], high)
    number = read_number(text.removeprefix("to").removeprefix("by").strip())
    base = view.stake if text.startswith("by") else 0
    if number is not None and low <= base + number <= high:
        return base + number
    raise InputError(f"{quote(text)} is not allowed: bet a total of {low:,} to {high:,}.")


def read_agreement(view: BitView, text: str) -> bool:
    """Whether `text` agrees to the higher bet. Raises InputError if it is no answer."""
    if text not in (*_AGREE, *_DECLINE):
        raise InputError(f"{quote(text)} is not a choice. Type a to agree, f to fold.")
    return text in _AGREE


def describe_round(
    names: Sequence[str], played: BitRound, answers: Sequence[tuple[int, Question, int]], open: bool
) -> list[str]:
    """The result for onlookers. With `open`, the cards and the unseen bets come first."""
    lines = []
    if open:
        lines.append("; ".join(f"{n} holds {c}" for n, c in zip(names, played.cards, strict=True)))
        moves = [
            f"{names[player]} "
            + (f"bets {answer:,}" if question == "bet" else "agrees" if answer else "folds")
            for player, question, answer in answers
        ]
        lines.append("; ".join(moves))
    points = max(played.scores)
    outcome = f"{names[played.scores.index(points)]} wins {points:,}" if points else "No score"
    why = _compare(*played.cards) if played.shown else f"{names[answers[-1][0]]} folded"
    return [*lines, f"{outcome}: {why}."]


def _compare(card: int | None, other: int) -> str:
    if card is None:  # the round was resumed after this player's last answer
        return f"the other card is {other}"
    return f"both hold {card}" if card == other else f"{max(card, other)} beats {min(card, other)}"


def _hint(view: BitView) -> str:
    low, high = view.rules.min_card, view.rules.max_card
    wins, loses = ((cards / (high - low + 1)) for cards in (view.card - low, high - view.card))
    return f"Hint: against a random card, yours wins {wins:.0%} and loses {loses:.0%}."
