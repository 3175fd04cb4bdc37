"""A bot's stated policy at each of its decisions in a spot, on every river that can come."""

import random
from collections import defaultdict
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.card import DECK, Cards, format_cards
from feltwork.cards.holes import HOLES, unblocked
from feltwork.cards.weights import Floats
from feltwork.entrants.specs import BotSpec, one_entrant
from feltwork.errors import FeltworkError, InputError
from feltwork.games.action import Action
from feltwork.games.bot import Bot, believed, defines
from feltwork.games.policy import checked_policy
from feltwork.games.view import View, events_of, holding, rebuild
from feltwork.machine import Progress
from feltwork.solvers.postflop.betting import BettingLine, Point, action_of_move, move_of
from feltwork.solvers.postflop.lines import label, play
from feltwork.solvers.postflop.spot import Spot
from feltwork.text import printable
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee

MAX_BOT_SIZES = 30  # at one point of the betting, over all holes and rivers
MAX_DECISIONS = 50_000  # each river card's counted apart

Policy: TypeAlias = dict[int, NDArray[np.float32]]  # for each move, each hole's chance of it
Reaches: TypeAlias = dict[Cards, Floats]  # the bot's range, by the cards dealt


class BotPolicy:
    """Asks the bot, in this process, wherever its range can come. `player` is 0 or 1.

    Attributes:
        name: the bot's.
        policies: by line, and then by the cards dealt.
        totals: the bets and raises that it makes, by line.
    """

    def __init__(self, bot: BotSpec, spot: Spot, player: int, progress: Progress | None) -> None:
        entrant = one_entrant(bot)
        self.name, self._spot, self._seat = entrant.name, spot, spot.game.seats[player]
        try:
            self._bot = entrant.seat(Bot, random.Random(0), 0, Referee(None))
        except Foul as foul:
            raise InputError(f"{self.name} did not start: {foul.message}") from None
        self._methods = believed(self._bot)[::-1]  # `range_policy` first
        self._listens = defines(self._bot, Bot, "on_event")
        self.policies: dict[BettingLine, dict[Cards, Policy]] = {}
        self.totals: dict[BettingLine, list[int]] = {}
        self._decisions = 0
        whole: Reaches = {(): spot.ranges[player] * unblocked(spot.board)}
        waiting = [(spot.game.start, whole)]
        done = 0
        while waiting:
            waiting += self._expand(*waiting.pop())
            done += 1
            if progress:
                progress(done, done + len(waiting))

    def _expand(self, point: Point, reaches: Reaches) -> list[tuple[Point, Reaches]]:
        """The decisions that follow this one."""
        state, line = point
        if state.turn == self._seat:
            after = self._split(point, reaches)
        else:
            moves = self._spot.game.decision(point).moves
            after = {int(move): reaches for move, _ in moves}
        later = []
        for move, reached in after.items():
            if (next_state := play(state, move)).turn >= 0:
                dealt = reached if next_state.street == state.street else self._deal(reached[()])
                later.append((Point(next_state, (*line, move)), dealt))
        return later

    def _deal(self, reach: Floats) -> Reaches:
        rivers = {
            (card,): reach * unblocked((card,)) for card in DECK if card not in self._spot.board
        }
        return {dealt: left for dealt, left in rivers.items() if left.any()}

    def _split(self, point: Point, reaches: Reaches) -> dict[int, Reaches]:
        self._decisions += len(reaches)
        if self._decisions > MAX_DECISIONS:
            raise InputError(
                f"{self.name} has over {MAX_DECISIONS:,} decisions in this tree. "
                "Cut sizes, cap the bets on a street, or lower the stack."
            )
        policies = {
            dealt: self._policy(point.line, dealt, reach) for dealt, reach in reaches.items()
        }
        after: dict[int, Reaches] = defaultdict(dict)
        for dealt, policy in policies.items():
            for move, chances in policy.items():
                after[move][dealt] = reaches[dealt] * chances
        if len(totals := sorted(move for move in after if move > 0)) > MAX_BOT_SIZES:
            raise InputError(
                f"{self.name} has {len(totals)} sizes {self._where(point.line)}, "
                f"and a tree may have {MAX_BOT_SIZES}."
            )
        self.policies[point.line], self.totals[point.line] = policies, totals
        return after

    def _policy(self, line: BettingLine, dealt: Cards, reach: Floats) -> Policy:
        """The moves of the holes that have some reach."""
        history, board = self._spot.history, self._spot.board + dealt
        names = tuple(f"p{seat + 1}" for seat in range(len(history.stacks)))
        [holes] = reach.nonzero()
        actions = list(map(action_of_move, (*history.moves, *line)))
        view = rebuild(history.setup, names, HOLES[holes[0]], board, actions)
        table: dict[Action, Floats] = defaultdict(lambda: np.zeros(len(HOLES)))
        if whole := self._ask("range_policy", view, line):
            table.update(whole)
        else:
            for hole in holes:
                if not (own := self._ask("policy", holding(view, HOLES[hole]), line)):
                    raise InputError(
                        f"{self.name} states no policy {self._where(line)}. A player can be "
                        "locked only to a bot whose policy or range_policy gives its chances."
                    )
                for action, chance in own.items():
                    table[action][hole] = chance
        totals = np.where(reach > 0, sum(table.values()), np.inf)
        policy = {
            move_of(each): (chances / totals).astype(np.float32) for each, chances in table.items()
        }
        return {move: chances for move, chances in policy.items() if (chances * reach).any()}

    def _ask(self, method: str, view: View, line: BettingLine) -> dict[Action, Floats]:
        if method not in self._methods:
            return {}
        try:
            for event in events_of(view) if self._listens else ():
                self._bot.on_event(event)
            answer = getattr(self._bot, method)(view)
            return {} if answer is None else checked_policy(method, answer, view)
        except (Exception, SystemExit) as error:  # the bot's own code runs here
            why = str(error) if isinstance(error, FeltworkError) else repr(error)
            cards = f"{format_cards(view.hole)} on {format_cards(view.board)}"
            raise InputError(
                f"The {method} of {self.name} failed with {cards}, {self._where(line)}: "
                f"{printable(why)}"
            ) from error

    def _where(self, line: BettingLine) -> str:
        state, words = self._spot.root, []
        for move in line:
            words.append(label(state, move, self._spot.big_blind))
            state = play(state, move)
        return f"after {', '.join(words)}" if words else "at the start"
