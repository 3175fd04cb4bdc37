"""Asks a BitPoker bot what it does in many spots, with as few questions as will tell."""

import pickle
import random
from typing import Any, ClassVar

import numpy as np

from feltwork.analysis.probe.branching_rng import Branching, Unlisted
from feltwork.cards.weights import Floats, Places
from feltwork.entrants.entrant import LOAD_SECONDS, Entrant
from feltwork.errors import IllegalActionError
from feltwork.games.bitpoker import BitRules, BitView, Question, legal_agreement, legal_bet
from feltwork.games.bot import BitBot
from feltwork.solvers.bitpoker.game import shape_of
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee

# For one card and one question. A bot with memory is slower, as its round is played again.
LISTED_ANSWERS, SAMPLED_ANSWERS, SAMPLED_WITH_MEMORY = 200_000, 60_000, 2_000
FEWEST_SAMPLES, MOST_SAMPLES = 4, 4_000  # of one spot
RECHECKED_ANSWERS = 200  # asked again, in case the bot has a generator of its own
FIELDS = ("min_stake", "own_bet", "stake")  # of a spot, each as a place among the bets


class Watched(BitView):
    """Notes the fields that are read: an answer holds for every value of the others."""

    read: ClassVar[set[str]] = set()

    def __post_init__(self) -> None:
        pass

    def __getattribute__(self, name: str) -> Any:
        Watched.read.add(name)
        return object.__getattribute__(self, name)


class StrategyQuery:
    def __init__(self, entrant: Entrant, rules: BitRules, seed: int, referee: Referee) -> None:
        self.exact = True  # until an answer is sampled, or one spot stands for its neighbours
        self._rules, self._referee, self._rng = rules, referee, Branching(seed)
        self._size, self._listing, self._remembers = shape_of(rules)[1], True, False
        referee.allow(max(LOAD_SECONDS, rules.timeout))
        self.bot = entrant.seat(BitBot, self._rng, 0, referee)
        referee.allow(rules.timeout)
        referee.call(0, self.bot.introduce, rules)
        self._remembers = self._has_memory()

    def answers(
        self, card: int, number: int, question: Question, spots: Places
    ) -> tuple[Floats, Places]:
        """Rows of each answer's chance, and the row for each spot, in one betting round."""
        self._asking = card, number, question
        used = set(FIELDS) if self._remembers else {"min_stake"} if question == "bet" else set()
        while True:
            budget = SAMPLED_WITH_MEMORY if self._remembers else SAMPLED_ANSWERS
            most = self._size**2 if self._listing else budget // FEWEST_SAMPLES
            asked, rows, merged = self._distinct(spots, used, most)
            Watched.read.clear()
            try:
                table = self._table(spots[asked].tolist(), used, budget // len(asked))
            except Unlisted:
                self._listing = self.exact = False
                continue
            if table is not None:
                self.exact &= not merged
                return table, rows
            used |= Watched.read.intersection(FIELDS)

    def _distinct(self, spots: Places, used: set[str], most: int) -> tuple[Places, Places, bool]:
        """Past `most` spots, neighbours are merged, but only if they allow the same bets."""
        size, step = self._size, 1
        weights = [size ** (2 - place) * (name in used) for place, name in enumerate(FIELDS)]
        while True:
            keys = spots // (1, step, step) @ weights
            _, asked, rows = np.unique(keys, return_index=True, return_inverse=True)
            if len(asked) <= most or step >= size:
                return asked, rows, step > 1
            step *= 2

    def _table(self, spots: list[list[int]], used: set[str], samples: int) -> Floats | None:
        """None if the bot turns out to read another field."""
        table = np.zeros((len(spots), self._size if self._asking[2] == "bet" else 2))
        unused, global_states = set(FIELDS) - used, _global_states()
        self._spare = LISTED_ANSWERS + len(spots)
        for row, spot in zip(table, spots, strict=True):
            row += (
                self._list(spot, len(row))
                if self._listing
                else self._sample(spot, samples, len(row))
            )
            if unused & Watched.read:
                return None
        if self._listing:
            self._spare = LISTED_ANSWERS
            while self._spare > LISTED_ANSWERS - RECHECKED_ANSWERS:
                place = self._spare * 7_919 % len(spots)  # a prime, to stride through them
                if (self._list(spots[place], table.shape[1]) != table[place]).any():
                    raise Unlisted
            # A replayed round rolls anew, so what the bot remembers would not fit the spot.
            if global_states != _global_states() or (self._remembers and self._rng.rolled):
                raise Unlisted
        return table

    def _list(self, spot: list[int], answers: int) -> Floats:
        row = np.zeros(answers)
        for answer, chance in self._rng.outcomes(lambda: self._ask(spot), self._spare):
            row[answer] += chance
            self._spare -= 1
        return row

    def _sample(self, spot: list[int], samples: int, answers: int) -> Floats:
        times = min(max(samples, FEWEST_SAMPLES), MOST_SAMPLES)
        return np.bincount([self._ask(spot) for _ in range(times)], minlength=answers) / times

    def _ask(self, spot: list[int]) -> int:
        """A bot with memory is first taken through the round so far."""
        _, number, question = self._asking
        low, own, _ = spot
        if self._remembers:
            self._referee.call(0, self.bot.introduce, self._rules)
            if (number, question) != (1, "bet"):
                first = min(self._answer(1, "bet", [0, 0, 0]), low)
                if number == 2 and (first := own if question == "bet" else first) < low:
                    self._answer(1, "agree", [0, first, low])
                if (number, question) == (2, "agree"):
                    self._answer(2, "bet", [low, first, low])
        return self._answer(number, question, spot)

    def _answer(self, number: int, question: Question, spot: list[int]) -> int:
        """A fault here only spoils the answer. If the spot can come up, real play will show it."""
        rules = self._rules
        low, own, stake = (rules.min_stake + place for place in spot)
        if (number, question) == (1, "bet"):
            own = stake = 0
        view = Watched(
            card=rules.min_card + self._asking[0],
            min_stake=low,
            max_stake=rules.max_stake,
            stake=stake,
            own_bet=own,
            betting_round=number,
            rules=rules,
        )
        try:
            answer = self._referee.call(0, getattr(self.bot, question), view)
            if question == "agree":
                return int(legal_agreement(answer))
            return legal_bet(answer, low, rules.max_stake) - rules.min_stake
        except (Foul, IllegalActionError) as error:
            if isinstance(error, Foul) and error.costly:
                raise
        if self._rng.listing:
            self._rng.fail()
        return spot[0] if question == "bet" else 0

    def _has_memory(self) -> bool:
        """Whether answering changes the bot, for any card."""
        top, before = self._size - 1, self._state()
        for card in range(shape_of(self._rules)[0]):
            self._asking = card, 1, "bet"
            for number in (1, 2):
                self._answer(number, "bet", [0, 0, 0])
                self._answer(number, "agree", [0, 0, top])
                if before is None or self._state() != before:
                    return True
        return False

    def _state(self) -> bytes | None:
        try:
            return pickle.dumps({k: v for k, v in vars(self.bot).items() if v is not self._rng})
        except (pickle.PicklingError, TypeError, AttributeError):
            return None


def _global_states() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state())
