"""A BitPoker duel in progress, driven a step at a time. It knows no bots and no screen."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, Self

from feltwork.arena.croupier import deal
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRound, BitRules, Question
from feltwork.seeds import derive


class BitGame:
    """Until `over`: play out `round`, noting the `answers`, and then `finish_round`."""

    def __init__(self, rules: BitRules, names: Sequence[str], seed: int, limit: int) -> None:
        if len(names) != 2:
            raise InputError(f"BitPoker is for two players, not {len(names)}.")
        self.rules, self.names, self.seed, self.limit = rules, tuple(names), seed, limit
        self.hands = 0  # finished rounds
        self.score = 0  # the first player's
        self._deal()

    @property
    def over(self) -> bool:
        return self.hands == self.limit

    @property
    def steps(self) -> int:
        return len(self.answers)

    def apply(self, answer: int) -> None:
        """Take a bet or an agreement, or raise IllegalActionError and change nothing."""
        player, question = self.round.turn, self.round.question
        self.round.apply(answer)
        self.answers.append((player, question, int(answer)))

    def finish_round(self) -> None:
        self.score += self.round.scores[0]
        self.hands += 1
        self._deal()

    def _deal(self) -> None:
        deck = random.Random(derive(self.seed, "deck", self.hands))
        self.round = BitRound(*deal(self.hands + 1, self.rules, deck))
        self.answers: list[tuple[int, Question, int]] = []

    def state(self) -> dict[str, Any]:
        return {
            "kind": "bitpoker",
            "rules": asdict(self.rules),
            **{name: getattr(self, name) for name in ("names", "seed", "limit", "hands", "score")},
            "answers": [answer for _, _, answer in self.answers],
        }

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        game = cls(BitRules(**state["rules"]), state["names"], state["seed"], state["limit"])
        game.hands, game.score = state["hands"], state["score"]
        game._deal()
        for answer in state["answers"]:
            game.apply(answer)
        return game
