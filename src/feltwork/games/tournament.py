"""One sit-and-go, driven a hand at a time. It knows no bots and no deck."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from feltwork.cards.card import Cards
from feltwork.games.rules import MAX_CHIPS
from feltwork.games.table import Table
from feltwork.games.tournament_rules import TournamentRules

_stage = lru_cache(maxsize=256)(TournamentRules.stage)


@dataclass(kw_only=True)
class Tournament:
    """Players are numbered by their chairs, clockwise. Until `over`: `deal`, play, `settle`.

    Only `settle` and `disqualify` change it, so a game saved in mid-hand resumes at that deal.
    """

    rules: TournamentRules
    names: tuple[str, ...]
    stacks: list[int]  # by chair; 0 once out
    last_big_blind: int = 0  # the chair that posted it
    hands: int = 0
    busted: list[list[int]] = field(default_factory=list)  # first out first; a group is a tie
    disqualified: list[int] = field(default_factory=list)

    @classmethod
    def start(cls, rules: TournamentRules, names: Sequence[str]) -> Self:
        """A game in which each of `names`, clockwise, has the starting stack."""
        rules.payouts(len(names))
        return cls(rules=rules, names=tuple(names), stacks=[rules.stack] * len(names))

    @property
    def over(self) -> bool:
        """Whether fewer than two players have chips."""
        return len(self.stacks) - self.stacks.count(0) < 2

    @property
    def level(self) -> int:
        """The level of the blinds for the next hand, from 1."""
        return min(self.hands // self.rules.level_hands + 1, len(self.rules.levels))

    def seating(self) -> list[int]:
        """The chair of each seat in the next hand.

        The big blind moves on to the next player, and the small blind and the button sit before
        it. So nobody skips or repeats the big blind, whoever has just left.
        """
        stacks, after = self.stacks, self.last_big_blind + 1
        chairs = [c for c in (*range(after, len(stacks)), *range(after)) if stacks[c]]
        return chairs if len(chairs) == 2 else chairs[-1:] + chairs[:-1]

    def deal(self, holes: Sequence[Cards], board: Cards) -> tuple[Table, list[int]]:
        """The next hand, from a hole for each chair, and the chair of each of its seats."""
        rules, level, chairs, entrants = self.rules, self.level, self.seating(), len(self.names)
        blinds = rules.levels[level - 1]
        if level == len(rules.levels) and (extra := rules.overtime_ante(self.hands, entrants)):
            blinds = replace(blinds, ante=min(blinds.ante + extra, MAX_CHIPS))
        table = Table(
            blinds.setup([self.stacks[chair] for chair in chairs]),
            tuple([self.names[chair] for chair in chairs]),
            [holes[chair] for chair in chairs],
            board,
            stage=_stage(rules, level, len(chairs), entrants),
        )
        return table, chairs

    def settle(self, table: Table, chairs: Sequence[int]) -> list[int]:
        """Take in the finished hand that `deal` gave. Returns the chairs that busted."""
        stacks, after = self.stacks, table.finishing_stacks()
        out = []
        if 0 in after:
            out = [chair for chair, chips in zip(chairs, after, strict=True) if not chips]
            for began_with in sorted({stacks[chair] for chair in out}):
                self.busted.append(sorted(c for c in out if stacks[c] == began_with))
        for seat, chair in enumerate(chairs):
            stacks[chair] = after[seat]
        self.last_big_blind = chairs[1] if len(chairs) > 2 else chairs[0]
        self.hands += 1
        return out

    def disqualify(self, chair: int) -> None:
        """Between hands: take a player's chips out of play, and place it below all who busted."""
        if chair not in self.disqualified:
            self.stacks[chair] = 0
            self.disqualified.append(chair)
            groups = ([other for other in group if other != chair] for group in self.busted)
            self.busted = [group for group in groups if group]

    def standings(self) -> list[list[int]]:
        """The chairs from first place to last, in groups that tie. Those still in are one group."""
        left = [chair for chair, chips in enumerate(self.stacks) if chips]
        groups = [left, *reversed(self.busted), *([chair] for chair in reversed(self.disqualified))]
        return [group for group in groups if group]

    def winnings(self) -> list[float]:
        """Each chair's prize, once the game is over. A tie shares the prizes of its places."""
        prizes, won, place = self.rules.payouts(len(self.names)), [0.0] * len(self.names), 0
        for group in self.standings():
            for chair in group:
                won[chair] = sum(prizes[place : place + len(group)]) / len(group)
            place += len(group)
        return won
