"""Two BitPoker bots at a table: asks each for its answers, and tells it what it may know."""

import random
from collections.abc import Callable, Sequence
from typing import TypeAlias

from feltwork.entrants.entrant import LOAD_SECONDS, Entrant
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.bitpoker import BitRound, BitRules, BitView
from feltwork.games.bot import BitBot
from feltwork.seeds import BotRng
from feltwork.text import quote
from feltwork.workers.fault import Fault, Foul, refuse_if_unfit
from feltwork.workers.referee import Referee

RulesByRound: TypeAlias = BitRules | Callable[[int], BitRules]


class Croupier:
    """Each method raises Foul at a bot's first fault; `fault` then puts it on record."""

    def __init__(self, players: Sequence[Entrant], seeds: Sequence[int], referee: Referee) -> None:
        self.generators = [BotRng(seed) for seed in seeds]
        self.scores: list[int] = []  # the first bot's, round by round
        self.answers: list[tuple[int, str, BitView, object]] = []  # of the latest round
        self._players, self._referee = players, referee
        self._bots: list[BitBot] = []
        self._round: BitRound | None = None

    def seat(self) -> None:
        self._referee.allow(LOAD_SECONDS)
        for player, entrant in enumerate(self._players):
            self._bots.append(entrant.seat(BitBot, self.generators[player], player, self._referee))

    def play(self, rules: BitRules, cards: tuple[int, int]) -> None:
        call, bots = self._referee.call, self._bots
        self._round = game = BitRound(rules, cards)
        self.answers = []
        self._referee.allow(rules.timeout)
        for player, bot in enumerate(bots):
            call(player, bot.introduce, rules)
        while (player := game.turn) >= 0:
            question, view = game.question, game.view()
            answer = call(player, getattr(bots[player], question), view)
            try:
                game.apply(answer)
            except IllegalActionError as error:
                raise Foul.illegal(player, error) from None
            self.answers.append((player, question, view, answer))
        self.scores.append(game.scores[0])
        for player, bot in enumerate(bots):
            if game.shown:
                call(player, bot.showdown, cards[1 - player])
            call(player, bot.end_of_round, game.scores[player])

    def finish(self) -> None:
        total = sum(self.scores)
        for player, bot in enumerate(self._bots):
            self._referee.call(player, bot.end_of_duel, -total if player else total)

    def fault(self, foul: Foul, number: int) -> Fault:
        refuse_if_unfit(foul)
        spot = f"holding {self._round.cards[foul.player]}" if self._round else "starting up"
        return foul.fault(self._players[foul.player].name, number, spot)


def deal(number: int, rules: RulesByRound, deck: random.Random) -> tuple[BitRules, tuple[int, int]]:
    """The rules and the cards of the round with this number."""
    now = rules(number) if callable(rules) else rules
    if not isinstance(now, BitRules):
        raise InputError(f"The rules of round {number} must be BitRules, not {quote(now)}.")
    return now, (deck.randint(now.min_card, now.max_card), deck.randint(now.min_card, now.max_card))
