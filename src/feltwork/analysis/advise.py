"""What the opponents hold in one spot, and what each action is worth."""

from dataclasses import dataclass, field
from itertools import islice
from os import PathLike

from feltwork._native import Dealer
from feltwork.analysis.river_advice import river_mix
from feltwork.cards.card import format_cards
from feltwork.cards.holes import HOLES
from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.games.action import Action
from feltwork.games.event import BOARD_CARDS, STREETS
from feltwork.games.setup import UNLIMITED
from feltwork.games.view import View
from feltwork.games.words.write import say_move
from feltwork.history.phh.reader import play_back
from feltwork.history.skipped import Skipped
from feltwork.machine import pick_seed
from feltwork.models.chances import Chances, chances
from feltwork.models.choice import ModelSpec
from feltwork.models.model import Floats
from feltwork.models.simulation import MAX_ROLLOUTS, policies, simulate
from feltwork.models.tracker import Tracker
from feltwork.solvers.playing.model import pick_any_model
from feltwork.text import printable, quote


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
    chance: float  # with this hole
    share: float  # of the player's whole range


@dataclass(frozen=True, kw_only=True)
class Advice:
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
        action: the best: `fold`, `call` or `raise`.
        rollouts: the hands played out for each action.
        seed: repeats the rollouts.
        solution: on a heads-up river, the equilibrium mix.
        positions: of `player` and of each name in `ranges`, such as `BTN`.
        big_blind: the big blind.
    """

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


def advise(
    spot: View | str | PathLike[str],
    *,
    model: ModelSpec | None = None,
    preflop: ModelSpec | None = None,
    postflop: ModelSpec | None = None,
    depth: int | None = None,
    rollouts: int = 50_000,
    seed: int | None = None,
) -> Advice:
    """Work out the opponents' ranges in one spot, and what each action is worth: an `Advice`.

    Args:
        spot: a view, or a .phh file that stops midway. The advice is for whoever is to act.
        model: the opponent model for all streets, as a name, a .py file or a `Model`.
        preflop: the model before the flop. By default, `tight`.
        postflop: the model after it. By default, `draws`.
        depth: how deep the `recursive` model's players read each other's ranges, 0 to 4.
        rollouts: the hands to play out for each action.
        seed: repeats the rollouts. By default, a fresh one.
    """
    picked, seed = pick_any_model(model, preflop, postflop, depth), pick_seed(seed)
    rollouts = whole("rollouts", rollouts, 2, MAX_ROLLOUTS)
    view, unit = (spot, 1) if isinstance(spot, View) else _read_spot(spot)
    ranges = Tracker(picked).ranges(view)
    dealer = Dealer(view.hole, view.board, ranges, seed)
    values = simulate(view, dealer, policies(view, picked), rollouts, stop_early=False)

    def money(chips: int) -> float:
        return chips if unit == 1 else chips / unit

    def amount(action: Action) -> float:
        return money(view.to_call if action.kind == "call" else action.amount)

    choices = tuple(
        Choice(
            action=value.action.kind,
            amount=amount(value.action),
            text=say_move(view, value.action),
            ev=value.ev / unit,
            error=value.error / unit,
        )
        for value in values
    )
    ev: dict[str, float | None] = {"fold": 0.0, "call": None, "raise": None}
    ev |= {choice.action: choice.ev for choice in reversed(choices)}
    named = _by_name(view, ranges)
    return Advice(
        player=view.names[view.seat],
        hole=format_cards(view.hole),
        board=format_cards(view.board),
        pot=money(view.pot),
        ranges=named,
        chances=chances(dealer, rollouts),
        choices=choices,
        ev=ev,
        action=choices[0].action,
        rollouts=rollouts,
        seed=seed,
        solution=tuple(
            SolvedMove(
                action=action.kind,
                amount=amount(action),
                text=say_move(view, action),
                chance=chance,
                share=share,
            )
            for action, chance, share in river_mix(view, picked)
        ),
        positions={view.names[view.seat]: view.position}
        | {name: view.positions[seat] for name, seat in zip(named, view.opponents, strict=True)},
        big_blind=money(view.big_blind),
    )


def _by_name(view: View, ranges: Floats) -> dict[str, dict[str, float]]:
    named = {}
    for seat, weights in zip(view.opponents, ranges.tolist(), strict=True):
        name = view.names[seat]
        if view.names.count(name) > 1:
            name = f"{name} (p{seat + 1})"
        named[name] = {format_cards(hole): w for hole, w in zip(HOLES, weights, strict=True) if w}
    return named


def _read_spot(path: object) -> tuple[View, int]:
    """The view at the end of the file's one hand, and how many chips make one of its money."""
    if not isinstance(path, str | PathLike):
        raise InputError(f"A spot is a view or a .phh file, not {quote(path)}.")
    first, *others = islice(play_back(path), 2)
    if isinstance(first, Skipped):
        raise InputError(str(first))
    if others:
        raise InputError(f"{path} holds several hands. Save the one to advise on as a .phh file.")
    table = first.playback.table()
    if table.turn < 0:
        raise InputError(f"{path}: the betting is over. Cut the actions off before a decision.")
    view = table.view()
    if len(view.board) != BOARD_CARDS[view.street]:
        raise InputError(f"{path}: the {STREETS[view.street].name.lower()} is not known yet.")
    if not view.hole:
        player = printable(view.names[view.seat])
        raise InputError(f"{path}: {player} is to act, but the file does not give that hole.")
    deepest = max(view.setup.stacks[seat] for seat in view.opponents)
    if view.setup.betting != "limit" and min(view.setup.stacks[view.seat], deepest) >= UNLIMITED:
        raise InputError(f"{path}: what a bet is worth depends on the stacks. Give them, not inf.")
    return view, 10**first.playback.decimals
