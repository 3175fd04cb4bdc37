"""One node of a solution, for study: each hole's mix, weight, equity and EVs."""

from collections.abc import Sequence
from functools import cache, cached_property
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from feltwork.cards.card import CardsLike, format_cards, parse_hole
from feltwork.cards.holes import CLASS_NAMES, HOLE_CLASSES, HOLES, hole_index
from feltwork.cards.weights import Floats
from feltwork.checks import one_of
from feltwork.errors import InputError
from feltwork.solvers.postflop.places import TreePlace
from feltwork.solvers.postflop.sizes import PLAYERS
from feltwork.solvers.postflop.subgame import Subgame, unblocked_reach

LEAST_SHOWN_WEIGHT = 0.002  # of the heaviest class. A grid draws a lighter one as absent.
BET_TONES = 4


class Figures(NamedTuple):
    """What a hole, a class of holes or a whole range does at a node. A group has the means.

    Attributes:
        weight: the weight in the range, times the chance that its player plays to this node.
        equity: its share of the pot at a showdown with the other range, as that is here.
        ev: the big blinds that it gets from here on: what it wins, less what it still puts in.
        mix: the chance of each action. Empty for a player who is not to act.
        evs: `ev` after each action, where a fold is 0.

    `equity` and the EVs are None if no hole of the other range comes here with it.
    """

    weight: float
    equity: float | None
    ev: float | None
    mix: dict[str, float]
    evs: dict[str, float | None]


class _Arrays(NamedTuple):
    """One player's figures over all holes."""

    held: Floats  # the weight in the range, or 0 on this board
    weight: Floats
    share: Floats  # the weight, times that of the opponent's holes that it can meet
    equity: Floats
    ev: Floats
    mix: Floats
    evs: Floats


@cache
def hole_names() -> tuple[str, ...]:
    """The name of each hole of `HOLES`."""
    return tuple(map(format_cards, HOLES))


def action_tones(actions: Sequence[str]) -> list[str]:
    """What colours each action in a grid: `fold`, `call`, or `bet-0` to `bet-3` by size."""
    tones = {"fold": "fold", "check": "call", "call": "call"}
    passive = [tones[action] for action in actions if action in tones]
    bets = len(actions) - len(passive)
    steps = [2] if bets == 1 else np.linspace(0, BET_TONES - 1, bets).round().astype(int).tolist()
    return passive + [f"bet-{step}" for step in steps]


class PostflopNode:
    """A point in a solved hand. `PostflopSolution.node` gives one. Amounts are in big blinds.

    A method's `player` is "first" or "second": by default the one to act, or else "first".

    Attributes:
        line: the moves and cards that lead here.
        board: with the cards that have come.
        pot: with the bets of this street.
        stacks: what the first and the second player have behind.
        player: who is to act. None where a card comes, or the betting is over.
        actions: that player's moves, in words.
        cards: those that can come next, where one does.
    """

    def __init__(self, subgame: Subgame, place: TreePlace) -> None:
        self._subgame, self._place, self._found = subgame, place, dict[int, _Arrays]()
        spot, state = place.spot, place.state
        self.line = ", ".join(place.words)
        self.board = format_cards(spot.board + place.cards)
        self.pot = state.pot / spot.big_blind
        self.stacks = tuple(state.stacks[seat] / spot.big_blind for seat in spot.game.seats)
        self.player = None if place.actor is None else PLAYERS[place.actor]
        self.actions = tuple(place.labels)
        self.cards = tuple(map(repr, place.unseen)) if place.awaits_card else ()

    def __repr__(self) -> str:
        return f"<PostflopNode {self.line!r} on {self.board}>"

    def after(self, line: str | Sequence[str]) -> "PostflopNode":
        """The node after more moves or cards, as "call, 2c"."""
        return PostflopNode(self._subgame, self._place.follow(line))

    def hole(self, hole: CardsLike, player: str | None = None) -> Figures:
        """The figures of one hole, as "AsKs"."""
        index, arrays = hole_index(*parse_hole(hole)), self._arrays(player)
        if not arrays.held[index]:
            raise InputError(f"That range has no {hole_names()[index]} on {self.board}.")
        return self._means(arrays, [index])

    def holes(self, player: str | None = None) -> dict[str, Figures]:
        """The figures of each hole that the range has on this board."""
        arrays = self._arrays(player)
        return {hole_names()[at]: self._means(arrays, [at]) for at in arrays.held.nonzero()[0]}

    def classes(self, player: str | None = None) -> dict[str, Figures]:
        """The figures of each class, as "AKs", that the range has on this board."""
        arrays = self._arrays(player)
        [held] = arrays.held.nonzero()
        return {
            CLASS_NAMES[at]: self._means(arrays, held[HOLE_CLASSES[held] == at])
            for at in np.unique(HOLE_CLASSES[held])
        }

    def range(self, player: str | None = None) -> Figures:
        """The figures of the whole range. Its `weight` is the sum: the number of holes."""
        arrays = self._arrays(player)
        means = self._means(arrays, arrays.held.nonzero()[0])
        return means._replace(weight=float(arrays.weight.sum()))

    def as_dict(self) -> dict[str, Any]:
        """The attributes, with each player's `range` and `holes`, as plain data."""
        data = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        for player in PLAYERS:
            holes = {name: figures._asdict() for name, figures in self.holes(player).items()}
            data[player] = {"range": self.range(player)._asdict(), "holes": holes}
        return data

    @cached_property
    def _reach(self) -> Floats:
        return self._subgame.reach(self._place.node, self._place.cards)

    def _arrays(self, name: str | None) -> _Arrays:
        one_of("player", name := name or self.player or PLAYERS[0], PLAYERS)
        if (player := PLAYERS.index(name)) not in self._found:
            self._found[player] = self._work_out(player)
        return self._found[player]

    def _work_out(self, player: int) -> _Arrays:
        subgame, place, spot = self._subgame, self._place, self._place.spot
        own, other = self._reach[player], self._reach[1 - player]
        bets = [place.state.bets[seat] for seat in spot.game.seats]
        put_in = bets[player] + (place.state.pot - sum(bets)) / 2
        evs = (subgame.evs(place.node, player, place.cards) + put_in) / spot.big_blind
        if place.actor == player:
            mix = subgame.strategy(place.node, place.cards)
            ev = (mix * evs).sum(axis=0)
        else:
            ev, mix, evs = evs[0], evs[:0], evs[:0]
        scale = (spot.ranges[player] * (subgame.ranges[player] > 0)).max()
        return _Arrays(
            held=subgame.reach(0, place.cards)[player],
            weight=own * scale,
            share=own * unblocked_reach(other),
            equity=subgame.equities(player, other, place.cards),
            ev=ev,
            mix=mix,
            evs=evs,
        )

    def _means(self, arrays: _Arrays, holes: Any) -> Figures:
        """Weighted by how often each hole is here. Holes that never are count alike."""
        rows = np.vstack([each[..., holes] for each in arrays[3:]])
        shares = arrays.share[holes] if arrays.share[holes].any() else np.ones(len(holes))
        weights = np.where(np.isnan(rows), 0, shares)
        with np.errstate(invalid="ignore"):
            means = np.nansum(rows * weights, axis=1) / weights.sum(axis=1)
        equity, ev, *rest = (None if isnan(mean) else mean for mean in means.tolist())
        actions = self.actions[: len(arrays.mix)]
        return Figures(
            weight=float(arrays.weight[holes].sum() / max(len(holes), 1)),
            equity=equity,
            ev=ev,
            mix={action: chance or 0.0 for action, chance in zip(actions, rest, strict=False)},
            evs=dict(zip(actions, rest[len(actions) :], strict=True)),
        )
