"""What `advise` returns, and how that is put together from chips and arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from feltwork.cards.card import format_cards
from feltwork.cards.holes import HOLES
from feltwork.cards.weights import Floats
from feltwork.games.action import Action
from feltwork.games.event import Street
from feltwork.games.view import View
from feltwork.games.words.write import say_move
from feltwork.models.chances import Chances
from feltwork.models.simulation import Value
from feltwork.results import Reported

ROLLOUTS = "rollouts"  # as a source


@dataclass(frozen=True, kw_only=True)
class _Move:
    action: str  # `fold`, `call` or `raise`
    amount: float  # what a call costs, or the total that a raise goes to
    text: str = ""  # as players say it: `check`, `bet 4bb`, `raise to 2.5bb`

    def __str__(self) -> str:
        if self.action == "call":
            return f"call {self.amount:,}" if self.amount else "check"
        if self.action == "fold":
            return "fold"
        return f"{'bet' if self.text.startswith('bet') else 'raise to'} {self.amount:,}"


@dataclass(frozen=True, kw_only=True)
class Choice(_Move):
    """`ev` is what it wins from here on, beyond what folding keeps; `error` is from sampling."""

    ev: float
    error: float


@dataclass(frozen=True, kw_only=True)
class SolvedMove(_Move):
    """Its `chance` is with this hole, and its `share` is of the player's whole range."""

    chance: float
    share: float


@dataclass(frozen=True, kw_only=True)
class Advice(Reported):
    """What `advise` finds. Amounts are in chips, or in the file's money.

    Attributes:
        player: the name of whoever is to act.
        hole: that player's cards.
        board: the cards on the table.
        pot: all that has been put in.
        ranges: for each opponent still in, a hole to its probability.
        chances: of having the best hand now and at the end, and of overtaking or being overtaken.
        choices: each `action` and `amount` with its `ev` and sampling `error`, the best first.
        ev: of fold, call, and the best raise if there is one.
        action: `fold`, `call` or `raise`: the likeliest in `mix`, or with no mix the best.
        rollouts: the hands played out for each action; 0 where a solve gave the EVs.
        seed: repeats the rollouts.
        solution: on a heads-up river, the equilibrium mix.
        positions: of `player` and of each name in `ranges`, such as `BTN`.
        big_blind: the big blind.
        source: `blueprint`, `push or fold`, `flop solution`, `turn solution`, `river solution`;
            or, for the best play against a model or typed ranges, `rollouts`.
        mix: the equilibrium's moves, each with its `chance` and `share`. Empty for `rollouts`.
        equilibrium: with a model, the advice without one.
    """

    _LISTED = "choices"

    player: str
    hole: str
    board: str
    pot: float
    ranges: dict[str, dict[str, float]]
    chances: Chances
    choices: tuple[Choice, ...]
    ev: dict[str, float | None]
    action: str
    rollouts: int
    seed: int
    solution: tuple[SolvedMove, ...] = ()
    positions: dict[str, str] = field(default_factory=dict)
    big_blind: float = 0
    source: str = ROLLOUTS
    mix: tuple[SolvedMove, ...] = ()
    equilibrium: "Advice | None" = None

    @property
    def move(self) -> Choice | SolvedMove:
        """`action`, with its likeliest size; or with no mix, the best of `choices`."""
        alike = [move for move in self.mix if move.action == self.action]
        return max(alike, key=lambda move: move.chance) if alike else self.choices[0]


class Frequency(NamedTuple):
    """How often an action is taken: with the advised hole, and with the whole range."""

    action: Action
    chance: float
    share: float


class Finding(NamedTuple):
    """The advice in chips. `ranges` has a row of probabilities for each opponent."""

    source: str
    ranges: Floats
    chances: Chances
    values: Sequence[Value]
    mix: Sequence[Frequency] = ()


def likeliest_kind(mix: Sequence[Frequency]) -> str:
    """`fold`, `call` or `raise`, with all sizes of raise counted together."""
    kinds = dict.fromkeys(move.action.kind for move in mix)
    return max(kinds, key=lambda kind: sum(m.chance for m in mix if m.action.kind == kind))


def written_up(finding: Finding, view: View, unit: int, seed: int) -> Advice:
    """The `Advice` for a view, in money of which one is `unit` chips."""

    def money(chips: int) -> float:
        return chips if unit == 1 else chips / unit

    def move(action: Action) -> dict[str, Any]:
        amount = money(view.to_call if action.kind == "call" else action.amount)
        return {"action": action.kind, "amount": amount, "text": say_move(view, action)}

    values = sorted(finding.values, key=lambda value: -value.ev)
    choices = tuple(Choice(**move(v.action), ev=v.ev / unit, error=v.error / unit) for v in values)
    ev: dict[str, float | None] = {"fold": 0.0, "call": None, "raise": None}
    ev |= {choice.action: choice.ev for choice in reversed(choices)}
    mix = tuple(SolvedMove(**move(m.action), chance=m.chance, share=m.share) for m in finding.mix)
    solved, named = finding.source != ROLLOUTS, _by_name(view, finding.ranges)
    return Advice(
        player=view.names[view.seat],
        hole=format_cards(view.hole),
        board=format_cards(view.board),
        pot=money(view.pot),
        ranges=named,
        chances=finding.chances,
        choices=choices,
        ev=ev,
        action=likeliest_kind(finding.mix) if solved else choices[0].action,
        rollouts=values[0].rollouts,
        seed=seed,
        solution=mix if view.street == Street.RIVER and len(view.opponents) == 1 else (),
        positions={view.names[view.seat]: view.position}
        | {name: view.positions[seat] for name, seat in zip(named, view.opponents, strict=True)},
        big_blind=money(view.big_blind),
        source=finding.source,
        mix=mix if solved else (),
    )


def _by_name(view: View, ranges: Floats) -> dict[str, dict[str, float]]:
    named = {}
    for seat, weights in zip(view.opponents, ranges.tolist(), strict=True):
        name = view.names[seat]
        if view.names.count(name) > 1:
            name = f"{name} (p{seat + 1})"
        named[name] = {format_cards(hole): w for hole, w in zip(HOLES, weights, strict=True) if w}
    return named
