"""Names the betting of a street, and adds up what each such line wins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from feltwork._native import Betting
from feltwork.analysis.probe.ranges import size_of
from feltwork.games.action import Action

WEAK_EQUITY = 0.5  # against the bot's range


@dataclass(frozen=True, kw_only=True)
class BettingLine:
    street: str
    text: str
    share: float  # of all hands
    bot_folds: float  # the share of these hands in which the bot folds on this street
    gain: float  # over checking the same cards down, in the unit of the probe's figure


def name_line(moves: Sequence[tuple[Betting, Action, float]], seat: int, sized: bool) -> str:
    """From each move with the probe's equity before it.

    A line stops at the probe's first bet, or else at the bot's last. So it holds every answer to
    that bet, the costly ones too.
    """
    words, end = [], 0
    for state, action, equity in moves:
        who = "probe" if state.turn == seat else "bot"
        if action.kind != "raise":
            words.append(f"{who} {action.kind if state.to_call else 'check'}s")
            continue
        size = size_of(state, action.amount)
        size = f" {size}" if sized else ""
        words.append(f"{who} {'raises' if any(state.bets) else 'bets'}{size}")
        end = len(words)
        if state.turn == seat:
            words[-1] += f" with a {'weak' if equity < WEAK_EQUITY else 'strong'} hand"
            break
    return ", ".join(words[: end or None])


@dataclass
class LineTotals:
    """For each street and line: the hands, the bot's folds, the gain and its square."""

    sums: dict[tuple[str, str], list[float]] = field(default_factory=dict)

    def add(self, street: str, text: str, amounts: Iterable[float]) -> None:
        before = self.sums.get((street, text), (0, 0, 0, 0))
        self.sums[street, text] = [old + new for old, new in zip(before, amounts, strict=True)]

    def lines(self, hands: float, scale: float) -> tuple[BettingLine, ...]:
        """By gain less one standard error, so that a single huge pot does not come first."""
        ranked = sorted(self.sums.items(), key=lambda line: line[1][3] ** 0.5 - line[1][2])
        return tuple(
            BettingLine(
                street=street,
                text=text,
                share=times / hands,
                bot_folds=folds / times,
                gain=scale * gain / hands,
            )
            for (street, text), (times, folds, gain, _) in ranked
        )
