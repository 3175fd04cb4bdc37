"""The hold'em bot under the probe: what it does with its own hole, and would do with others."""

import random
from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, TypeAlias

import numpy as np

from feltwork.cards.holes import HOLES
from feltwork.cards.weights import Places
from feltwork.entrants.entrant import LOAD_SECONDS, Entrant
from feltwork.errors import IllegalActionError
from feltwork.games.action import Action
from feltwork.games.bot import Bot, believed, defines
from feltwork.games.event import STREETS, Event
from feltwork.games.hand import Hand
from feltwork.games.policy import Chances as Chances
from feltwork.games.policy import as_played, normalised_policy
from feltwork.games.situation import Situation
from feltwork.games.view import View, events_of, holding
from feltwork.seeds import BotRng, derive, reseed
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee

# From the most telling to the least. `memory` is `act`, for a bot whose past sways its answers.
Reading: TypeAlias = Literal["range_policy", "policy", "act", "memory"]
READINGS: tuple[Reading, ...] = ("range_policy", "policy", "act", "memory")
KINDS = ("fold", "call", "raise")
# By street and kind of move: how many more were made than the policy said, and the variance.
SURPRISE_SHAPE = (2, len(STREETS), len(KINDS))


class Misread(Exception):
    """The bot's play contradicts this way of reading it."""


class Unstated(Exception):
    """The bot's policy is None at some spot, so it cannot be read from that alone."""


class TargetBot:
    """One instance plays. Without a policy, a second one answers for the imagined holes."""

    def __init__(
        self, entrant: Entrant, at_best: Reading, seed: int, timeout: float, referee: Referee
    ) -> None:
        self._seeds = random.Random(seed)
        referee.allow(max(LOAD_SECONDS, timeout))
        self._generators = BotRng(derive(seed, "bot")), BotRng(derive(seed, "bot"))
        self._bot = self._copy = entrant.seat(Bot, self._generators[0], 0, referee)
        self.reading = _reading(self._bot, at_best)
        self.exact = self.reading in ("range_policy", "policy")
        if not self.exact:
            self._copy = entrant.seat(Bot, self._generators[1], 0, referee)
        referee.allow(timeout)
        self._call = referee.call  # only now, since seating an isolated bot changes it
        self.surprise = np.zeros(SURPRISE_SHAPE)
        self.listens = defines(self._bot, Bot, "on_event")
        self.observes = defines(self._bot, Bot, "observe")

    def act(self, view: View) -> Action:
        """The real move. Raises Misread if the copy, from the same seed, makes another."""
        seed = self._seeds.getrandbits(64)
        reseed(self._generators[:1], seed)
        action = _plain(self._call(0, self._bot.act, view), view)
        if self.reading == "act":
            reseed(self._generators[1:], seed)
            if self._imagine(view) != action:
                raise Misread
        return action

    def chances(self, situation: Situation, holes: Places) -> Chances:
        """From a bot without a policy, these are one answer for each hole."""
        if self.reading == "range_policy":
            stated = self._stated(holding(situation, HOLES[holes[0]]))
            return {action: each[holes] for action, each in stated.items() if each[holes].any()}
        found: Chances = defaultdict(lambda: np.zeros(len(holes)))
        for place, hole in enumerate(holes.tolist()):
            view = holding(situation, HOLES[hole])
            if self.exact:
                for action, chance in self._stated(view).items():
                    found[action][place] = chance
            else:
                found[self._imagine(view)][place] = 1
        return dict(found)

    def check(self, street: int, action: Action, stated: Mapping[Action, float]) -> None:
        """Set a real move against the policy's chances for the real hole."""
        if not stated.get(action):
            raise Misread
        for place, kind in enumerate(KINDS):
            chance = sum(chance for move, chance in stated.items() if move.kind == kind)
            self.surprise[:, street, place] += (action.kind == kind) - chance, chance * (1 - chance)

    def hear(self, event: Event) -> None:
        self._call(0, self._bot.on_event, event)

    def observe(self, hand: Hand) -> None:
        self._call(0, self._bot.observe, hand)
        if self._copy is not self._bot:
            self._call(0, self._copy.observe, hand)

    def _imagine(self, view: View) -> Action:
        """A bot may not expect a spot out of turn, so only a hang counts against it here."""
        try:
            for event in events_of(view) if self.listens else ():
                self._call(0, self._copy.on_event, event)
            return _plain(self._call(0, self._copy.act, view), view)
        except Foul as foul:
            if foul.costly:
                raise
            return view.fold()

    def _stated(self, view: View) -> Chances:
        answer = self._call(0, getattr(self._bot, self.reading), view)
        try:
            chances = normalised_policy(self.reading, answer, view)
        except IllegalActionError as error:
            raise Foul.illegal(0, error) from None
        if chances is None:
            raise Unstated
        return chances


def _plain(action: Action, view: View) -> Action:
    """The action as the table takes it, without its reason."""
    try:
        return as_played(action, view)
    except IllegalActionError as error:
        raise Foul.illegal(0, error) from None


def _reading(bot: Bot, at_best: Reading) -> Reading:
    allowed, policies = READINGS[READINGS.index(at_best) :], believed(bot)
    for reading in allowed:
        if reading in policies:
            return reading
    remembers = defines(bot, Bot, "on_event") or defines(bot, Bot, "observe")
    return "act" if "act" in allowed and not remembers else "memory"
