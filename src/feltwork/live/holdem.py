"""A hold'em game in progress, driven a step at a time. It knows no bots and no screen."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, astuple, replace
from datetime import UTC, datetime
from typing import Any, Self

from feltwork.games.action import Action, action_of
from feltwork.games.deck import shuffled
from feltwork.games.event import DECISIONS
from feltwork.games.hand import SITE, Hand
from feltwork.games.rules import Rules
from feltwork.games.setup import UNLIMITED
from feltwork.games.table import Table
from feltwork.games.tournament import Tournament
from feltwork.games.tournament_rules import TournamentRules
from feltwork.seeds import derive

_LEDGER_FIELDS = ("stacks", "last_big_blind", "hands", "busted")


class HoldemGame:
    """Until `over`: play the betting at `table`, and then `finish_hand`.

    Stacks carry over, and a player without chips leaves. `table` is the hand in progress, and
    `chairs` says who is in each of its seats.
    """

    def __init__(
        self,
        rules: Rules | TournamentRules,
        names: Sequence[str],
        seed: int,
        limit: int | None = None,
    ) -> None:
        """The game ends when one player has every chip, or else after `limit` hands."""
        self.rules, self.names, self.seed, self.limit = rules, tuple(names), seed, limit
        self.id = secrets.token_hex(4)  # names the hands, since the seed would give the cards away
        self.on_hand: Callable[[Hand], None] | None = None
        if isinstance(rules, TournamentRules):
            self.ledger = Tournament.start(rules, names)
        else:  # with fixed blinds, chairs and busts still go as in a tournament
            stacks = list(rules.stacks(len(names)))
            self.ledger = Tournament(rules=TournamentRules(), names=self.names, stacks=stacks)
        self.starting_stacks = tuple(self.ledger.stacks)
        self._deal()

    @property
    def hands(self) -> int:
        """How many are finished."""
        return self.ledger.hands

    @property
    def stacks(self) -> tuple[int, ...]:
        """By chair, before the hand in progress."""
        return tuple(self.ledger.stacks)

    @property
    def over(self) -> bool:
        return self.ledger.over or self.hands == self.limit

    @property
    def steps(self) -> int:
        """The actions of the hand so far."""
        return 0 if self.over else self.table.state.steps

    def concede(self) -> None:
        """Fold the seat to act even if it could check, as for a person who leaves for good.

        `state` cannot hold such a fold, so do not save the game before the hand is finished.
        """
        self.table.resume([*self.table.states, self.table.state.fold()], {})

    def finish_hand(self) -> Hand:
        """Give the hand, with all its secrets, to `on_hand`; then pay the pots and deal again."""
        now = datetime.now(UTC).replace(microsecond=0)
        hand = replace(self.table.record(), site=SITE, id=f"{self.id}-{self.hands + 1}", time=now)
        if self.on_hand:
            self.on_hand(hand)
        excess = [max(stack - UNLIMITED, 0) for stack in self.stacks]  # it was not dealt in
        self.ledger.settle(self.table, self.chairs)
        self.ledger.stacks = [sum(parts) for parts in zip(self.stacks, excess, strict=True)]
        self._deal()
        return hand

    def _deal(self) -> None:
        if self.over:
            return
        holes, board = next(shuffled(derive(self.seed, "deck", self.hands), 1, len(self.names)))
        if isinstance(self.rules, TournamentRules):
            self.table, self.chairs = self.ledger.deal(holes, board)
            return
        self.chairs = chairs = self.ledger.seating()
        rules = self.rules if len(chairs) > 2 else replace(self.rules, straddle=0)
        setup = rules.setup([min(self.stacks[chair], UNLIMITED) for chair in chairs])
        names = tuple(self.names[chair] for chair in chairs)
        self.table = Table(setup, names, [holes[chair] for chair in chairs], board)

    def state(self) -> dict[str, Any]:
        """Everything about the game, as data that JSON can hold. The cards follow from the seed."""
        moves = [] if self.over else [e for e in self.table.events() if e.kind in DECISIONS]
        return {
            "kind": "sng" if isinstance(self.rules, TournamentRules) else "holdem",
            "id": self.id,
            "rules": asdict(self.rules),
            "names": self.names,
            "seed": self.seed,
            "limit": self.limit,
            **{name: getattr(self.ledger, name) for name in _LEDGER_FIELDS},
            "actions": [astuple(action_of(e).because(e.label, e.detail)) for e in moves],
        }

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        """The game that `state` came from, at the same point of the same hand."""
        rules = (TournamentRules if state["kind"] == "sng" else Rules)(**state["rules"])
        game = cls(rules, state["names"], state["seed"], state["limit"])
        game.id = state["id"]
        game.ledger = replace(game.ledger, **{name: state[name] for name in _LEDGER_FIELDS})
        game._deal()
        for action in state["actions"]:
            game.table.apply(Action(*action))
        return game
