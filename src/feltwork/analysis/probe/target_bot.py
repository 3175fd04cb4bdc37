"""The hold'em bot under the probe: what it does with its own hole, and would do with others."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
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
from feltwork.games.policy import SUM_TOLERANCE, plain
from feltwork.games.situation import Situation
from feltwork.games.view import View, events_of, holding
from feltwork.models.model import Floats
from feltwork.seeds import BotRng, derive, reseed
from feltwork.stats.aivat.drift import strays
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee

# From the most telling to the least. `memory` is `act`, for a bot whose past sways its answers.
Reading: TypeAlias = Literal["range_policy", "policy", "act", "memory"]
READINGS: tuple[Reading, ...] = ("range_policy", "policy", "act", "memory")
Chances: TypeAlias = dict[Action, Floats]  # of each action, for each hole asked about

KINDS = ("fold", "call", "raise")
# By street and kind of move: how many more were made than the policy said, and the variance.
SURPRISE_SHAPE = (2, len(STREETS), len(KINDS))


class Misread(Exception):
    """The bot's play contradicts this way of reading it."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading


class TargetBot:
    """One instance plays. Without a policy, a second one answers for the imagined holes."""

    def __init__(
        self, entrant: Entrant, at_best: Reading, seed: int, timeout: float, referee: Referee
    ) -> None:
        self._dice = random.Random(seed)
        referee.allow(max(LOAD_SECONDS, timeout))
        self._generators = BotRng(derive(seed, "bot")), BotRng(derive(seed, "bot"))
        self._bot = self._double = entrant.seat(Bot, self._generators[0], 0, referee)
        self.reading = _reading(self._bot, at_best)
        self.exact = self.reading in ("range_policy", "policy")
        if not self.exact:
            self._double = entrant.seat(Bot, self._generators[1], 0, referee)
        referee.allow(timeout)
        self._call = referee.call  # only now, since seating an isolated bot changes it
        self.surprise = np.zeros(SURPRISE_SHAPE)
        self.listens = defines(self._bot, Bot, "on_event")
        self.observes = defines(self._bot, Bot, "observe")

    def act(self, view: View) -> Action:
        """The real move. Raises Misread if the double, with the same dice, makes another."""
        seed = self._dice.getrandbits(64)
        reseed(self._generators[:1], seed)
        action = _plain(self._call(0, self._bot.act, view), view)
        if self.reading == "act":
            reseed(self._generators[1:], seed)
            if self._imagine(view) != action:
                raise Misread(self.reading)
        return action

    def chances(self, situation: Situation, holes: Places) -> Chances:
        """From a bot without a policy, these are one answer for each hole."""
        if self.reading == "range_policy":
            return self._stated("range_policy", holding(situation, HOLES[holes[0]]), holes)
        found: Chances = defaultdict(lambda: np.zeros(len(holes)))
        for place, hole in enumerate(holes.tolist()):
            view = holding(situation, HOLES[hole])
            if self.exact:
                for action, chance in self._stated("policy", view, None).items():
                    found[action][place] = chance[0]
            else:
                found[self._imagine(view)][place] = 1
        return dict(found)

    def check(self, street: int, action: Action, stated: Mapping[Action, float]) -> None:
        """Set a real move against the policy's chances for the real hole."""
        if not stated.get(action):
            raise Misread(self.reading)
        for place, kind in enumerate(KINDS):
            chance = sum(chance for move, chance in stated.items() if move.kind == kind)
            self.surprise[:, street, place] += (action.kind == kind) - chance, chance * (1 - chance)

    def hear(self, event: Event) -> None:
        self._call(0, self._bot.on_event, event)

    def observe(self, hand: Hand) -> None:
        self._call(0, self._bot.observe, hand)
        if self._double is not self._bot:
            self._call(0, self._double.observe, hand)

    def _imagine(self, view: View) -> Action:
        """A bot may not expect a spot out of turn, so only a hang counts against it here."""
        try:
            for event in events_of(view) if self.listens else ():
                self._call(0, self._double.on_event, event)
            return _plain(self._call(0, self._double.act, view), view)
        except Foul as foul:
            if foul.costly:
                raise
            return view.fold()

    def _stated(self, method: str, view: View, holes: Places | None) -> Chances:
        ask: Callable[[View], Mapping[Action, Floats]] = getattr(self._bot, method)
        answer = self._call(0, ask, view)
        with suppress(AttributeError, TypeError, ValueError, IndexError):
            found: Chances = {}
            for stated, given in answer.items():
                chance = np.array([float(given)]) if holes is None else np.asarray(given)[holes]
                if chance.any():
                    action = _plain(stated, view)
                    found[action] = found.get(action, 0.0) + chance.astype(float)
            table = np.array(list(found.values()))
            total = table.sum(axis=0)
            if table.min() >= 0 and abs(total - 1).max() < SUM_TOLERANCE:
                return {action: chance / total for action, chance in found.items()}
        each = "a chance" if holes is None else f"an array of {len(HOLES):,} chances"
        raise Foul(0, "illegal", f"{method} must map each action to {each}, adding up to 1.")


def belies_its_policy(surprise: Floats) -> bool:
    return strays(*surprise)


def _plain(action: Action, view: View) -> Action:
    """The action as the table takes it, without its reason."""
    try:
        return plain(action, view)
    except IllegalActionError as error:
        raise Foul.illegal(0, error) from None


def _reading(bot: Bot, at_best: Reading) -> Reading:
    allowed, policies = READINGS[READINGS.index(at_best) :], believed(bot)
    for reading in allowed:
        if reading in policies:
            return reading
    remembers = defines(bot, Bot, "on_event") or defines(bot, Bot, "observe")
    return "act" if "act" in allowed and not remembers else "memory"
