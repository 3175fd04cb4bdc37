"""Two BitPoker bots at a table: asks each for its answers, and tells it what it may know."""

import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from feltwork.entrants.entrant import LOAD_SECONDS, Entrant
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.bitpoker import BitRound, BitRules, BitView, Question
from feltwork.games.bot import BitBot
from feltwork.seeds import BotRng
from feltwork.text import quote
from feltwork.workers.fault import Fault, Foul, refuse_if_unfit
from feltwork.workers.referee import Referee

RulesByRound: TypeAlias = BitRules | Callable[[int], BitRules]
Call: TypeAlias = Callable[[int, Callable[[Any], Any], Any], Any]  # as `Referee.call`


class Step(NamedTuple):
    """A player's answer, with what it was asked and what it knew."""

    player: int
    question: Question
    view: BitView
    answer: int


def ask_round(
    game: BitRound, bots: Sequence[BitBot], call: Call, after_step: Callable[[Step], None]
) -> None:
    """The hand loop of BitPoker: introduce the rules, and ask for answers until the round ends."""
    for player, bot in enumerate(bots):
        call(player, bot.introduce, game.rules)
    while (player := game.turn) >= 0:
        question, view = game.question, game.view()
        answer = call(player, getattr(bots[player], question), view)
        game.apply(answer)
        after_step(Step(player, question, view, answer))


def tell_result(game: BitRound, bots: Sequence[BitBot], call: Call) -> None:
    """Give each bot its score, and the other card if the round got that far."""
    for player, bot in enumerate(bots):
        if game.shown:
            call(player, bot.showdown, game.cards[1 - player])
        call(player, bot.end_of_round, game.scores[player])


class Croupier:
    """Each method raises Foul at a bot's first fault; `fault` then puts it on record."""

    def __init__(self, players: Sequence[Entrant], seeds: Sequence[int], referee: Referee) -> None:
        self.generators = [BotRng(seed) for seed in seeds]
        self.scores: list[int] = []  # the first bot's, round by round
        self.answers: list[Step] = []  # of the latest round
        self._players, self._referee = players, referee
        self._bots: list[BitBot] = []
        self._round: BitRound | None = None

    def seat(self) -> None:
        self._referee.allow(LOAD_SECONDS)
        for player, entrant in enumerate(self._players):
            self._bots.append(entrant.seat(BitBot, self.generators[player], player, self._referee))

    def play(self, rules: BitRules, cards: tuple[int, int]) -> BitRound:
        self._round = game = BitRound(rules, cards)
        self.answers = []
        self._referee.allow(rules.timeout)
        try:
            ask_round(game, self._bots, self._referee.call, self.answers.append)
        except IllegalActionError as error:
            raise Foul.illegal(game.turn, error) from None
        self.scores.append(game.scores[0])
        tell_result(game, self._bots, self._referee.call)
        return game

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
