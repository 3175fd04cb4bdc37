"""Asks for a bot's policy without touching the bot: a copy of it answers, after the hand.

So nothing that `policy` changes, rolls, raises or spends in time can reach the play.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from feltwork.cards.holes import HOLES, hole_index, unblocked
from feltwork.entrants.entrant import LOAD_SECONDS, Entrant
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.action import Action, action_of
from feltwork.games.bot import Bot, defines
from feltwork.games.event import DECISIONS
from feltwork.games.policy import Chances, normalised_policy
from feltwork.games.table import Table
from feltwork.games.view import View, holding
from feltwork.seeds import BotRng
from feltwork.stats.aivat.choice import StatedMove
from feltwork.text import printable
from feltwork.workers.fault import Foul
from feltwork.workers.referee import POLICY_COPY, Referee

AGREEMENT = 0.001  # how far a chance in `policy` may be from the same one in `range_policy`
REASON_LIMIT_CHARS = 300


class InvalidPolicy(Exception):
    """Why a bot's policy cannot be believed."""

    def __init__(self, reason: str) -> None:
        self.reason = printable(reason)[:REASON_LIMIT_CHARS]


class PolicyReader:
    """A copy with the bot's seed and news, which never acts. Methods raise InvalidPolicy."""

    def __init__(
        self, entrant: Entrant, methods: list[str], seed: int, timeout: float, referee: Referee
    ) -> None:
        self._methods, self._referee, self._timeout = methods, referee, timeout
        # Time banks go by name, and the bot's own is for its moves.
        limits = entrant.limits and replace(entrant.limits, time_bank=None)
        entrant = replace(entrant, name=f"{entrant.name}'s copy", limits=limits)
        referee.allow(max(LOAD_SECONDS, timeout))
        try:
            self._bot = entrant.seat(Bot, BotRng(seed), POLICY_COPY, referee)
        except (Foul, InputError):
            raise InvalidPolicy("A copy of it, to ask for its policy, did not start.") from None
        finally:
            referee.allow(timeout)
        self._listens = defines(self._bot, Bot, "on_event")
        self._observes = defines(self._bot, Bot, "observe")

    def choices(self, table: Table, seat: int) -> dict[int, StatedMove]:
        """By step of a finished hand, the chances that the bot states for its moves."""
        states, choices = table.states, {}
        hand = table.record() if self._listens or self._observes else None
        news = iter(hand.events if hand and self._listens else ())
        again = Table(table.setup, table.names, table.holes, table.board, states[0])
        for step, state in enumerate(states):
            # Hear all that came before this state's move, or at the end all the rest.
            move = None
            for event in news:
                if event.kind in DECISIONS:
                    move = event
                    break
                self._call("on_event", event.seen_by(seat))
            if state.turn == seat:
                again.resume(states[: step + 1], {})
                if choice := self._choice(again.view(), action_of(states[step + 1].last)):
                    choices[step] = choice
            if move:
                self._call("on_event", move.seen_by(seat))
        if hand and self._observes:
            self._call("observe", hand.seen_by(seat))
        return choices

    def _choice(self, view: View, move: Action) -> StatedMove | None:
        # The range is asked for with another hole, so it cannot lean on the real one.
        decoy = HOLES[unblocked(view.board).argmax()]
        whole, own = self._ask("range_policy", holding(view, decoy)), self._ask("policy", view)
        if not (stated := whole or own):
            return None
        actions, table = list(stated), np.array(list(stated.values()))
        chances = table[:, hole_index(*view.hole)] if whole else table
        by_action = dict(zip(actions, chances.tolist(), strict=True))
        if whole and own:
            for action in (*whole, *own):
                if abs(own.get(action, 0) - by_action.get(action, 0)) > AGREEMENT:
                    raise InvalidPolicy(
                        f"Its policy and range_policy differ on the chance to {action}."
                    )
        if not by_action.get(move):
            raise InvalidPolicy(f"It chose to {move}, which its policy gives no chance.")
        return StatedMove(actions, actions.index(move), chances, table if whole else None)

    def _ask(self, method: str, view: View) -> Chances | None:
        if method not in self._methods:
            return None
        try:
            return normalised_policy(method, self._call(method, view), view)
        except IllegalActionError as error:
            raise InvalidPolicy(f"Its {method} failed: {error}") from None

    def _call(self, method: str, argument: object) -> Any:
        try:
            return self._referee.call(POLICY_COPY, getattr(self._bot, method, _missing), argument)
        except Foul as foul:
            if foul.kind == "timeout":
                raise InvalidPolicy(
                    f"Its {method} gave no answer within {self._timeout:g} s."
                ) from None
            why = "it exited." if foul.kind == "exit" else foul.message.rpartition("\n")[2]
            raise InvalidPolicy(f"Its {method} failed: {why}") from None


def _missing(_: object) -> None:
    """For a method that the bot has and its copy lacks: nothing is stated."""
