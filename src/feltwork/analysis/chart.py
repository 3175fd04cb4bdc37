"""What `nash` does with each starting hand, at any decision before the flop."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike, fspath

import numpy as np

from feltwork.bots.nash import check_file, load_file
from feltwork.cards.holes import CLASS_NAMES, HOLE_CLASSES, HOLES
from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance, opening
from feltwork.games.presets import Game, load_rules
from feltwork.games.rules import Rules
from feltwork.games.setup import MAX_SEATS, Setup
from feltwork.games.situation import Situation, betting_of, situation_at
from feltwork.games.view import rebuild
from feltwork.games.words.read import read_line
from feltwork.games.words.write import say_line, say_move
from feltwork.models.model import Floats
from feltwork.solvers.playing.equilibrium import Equilibrium
from feltwork.solvers.playing.ranges import range_of
from feltwork.solvers.playing.unsolved import unsolved_rules
from feltwork.text import quote

DEFAULT_PLAYERS = 6
MOST_MOVES = 100
LEAST_REACH = 1e-4  # a line that no hole takes this often is not in the strategy
DIGITS = 4


@dataclass(frozen=True, kw_only=True)
class ChartMove:
    """One move of a chart, and how much of the range makes it."""

    text: str  # as players say it, and as `actions` reads it: `raise to 2.5bb`
    action: str  # `fold`, `call` or `raise`
    amount: int  # the chips that a raise goes to
    share: float
    goes_on: bool  # whether anyone acts after it, before the flop


@dataclass(frozen=True, kw_only=True)
class PreflopChart:
    """The mix of `nash` for each of the 169 classes of hole, at one decision.

    Attributes:
        position: who is to act, as `BTN`.
        line: every move so far, as `UTG fold`.
        title: the decision in words.
        pot: in big blinds.
        to_call: in big blinds.
        moves: each a `ChartMove`, from fold to the largest raise.
        mix: by class, as `AKs`: the chance of each move, by its `text`.
        weights: by class, the chance that the seat's own earlier moves bring it here.
        source: `blueprint`, or `push or fold`.
        players: how many were dealt in.
        rules: those of the game.
        notes: sentences on where the chart cannot be trusted.
    """

    position: str
    line: tuple[str, ...]
    title: str
    pot: float
    to_call: float
    moves: tuple[ChartMove, ...]
    mix: dict[str, dict[str, float]]
    weights: dict[str, float]
    source: str
    players: int
    rules: Rules
    notes: tuple[str, ...]


def chart(
    position: str | None = None,
    *,
    actions: str | Sequence[str] = "",
    players: int | None = None,
    game: Game = "nolimit",
    file: str | PathLike[str] | None = None,
) -> PreflopChart:
    """The `PreflopChart` of `nash` for one seat after one line.

    Args:
        position: who is to act, as `BTN`; by default whoever comes after `actions`.
        actions: the moves so far, as for `spot`. A raise with no size has that of `nash`.
        players: how many are dealt in: by default six, or as many as the game seats.
        game: a preset's name, a rules file, or `Rules`.
        file: a blueprint of your own, as for `nash`.
    """
    rules = load_rules(game)
    if players is None:
        listed = len(rules.stack) if isinstance(rules.stack, tuple) else None
        players = listed or min(DEFAULT_PLAYERS, rules.max_seats)
    setup = rules.setup(rules.stacks(whole("players", players, 2, MAX_SEATS)))
    if not isinstance(file, str | PathLike | None):
        raise InputError(f"file is the path of a blueprint, not {quote(file)}.")
    if file:
        check_file(fspath(file), players, rules.betting)
    blueprint = load_file(fspath(file)) if file else None
    nash = Equilibrium(blueprint, iterations=0)
    played, _ = read_line(actions, setup, position, partial(_usual_raise, nash, setup))
    here = _situation(setup, played)
    strategy = nash.from_blueprint(here)
    weights = range_of(here.seat, here, nash.from_blueprint, own=True)
    notes = [unsolved_rules(setup, blueprint.stack if blueprint else None)]
    if weights.max() < LEAST_REACH:
        weights = np.ones(len(HOLES))
        notes.append(f"nash never plays so as {here.position}, so every hole is shown.")
    passive = dict.fromkeys([FOLD, CALL] if here.to_call else [CALL], np.zeros(len(HOLES)))
    choices = sorted((passive | strategy.choices()).items(), key=lambda pair: pair[0].amount)
    moves = [_move(here, action, np.average(each, weights=weights)) for action, each in choices]
    texts, by_class = [move.text for move in moves], [_by_class(each) for _, each in choices]
    before = [situation_at(here, step) for step in range(len(played))]
    after = say_line(here)
    return PreflopChart(
        position=here.position,
        line=tuple(f"{s.position} {say_move(s, a)}" for s, a in zip(before, played, strict=True)),
        title=f"{here.position}, after {after}" if after else f"{here.position}, first in",
        pot=here.pot / setup.big_blind,
        to_call=here.to_call / setup.big_blind,
        moves=tuple(moves),
        mix={
            name: dict(zip(texts, chances, strict=True))
            for name, *chances in zip(CLASS_NAMES, *by_class, strict=True)
        },
        weights=dict(zip(CLASS_NAMES, _by_class(weights), strict=True)),
        source=strategy.source,
        players=len(setup.stacks),
        rules=rules,
        notes=tuple(filter(None, notes)),
    )


def _situation(setup: Setup, played: Sequence[Action]) -> Situation:
    if len(played) > MOST_MOVES:
        raise InputError(f"A chart's line has at most {MOST_MOVES} moves.")
    names = tuple(f"p{seat + 1}" for seat in range(len(setup.stacks)))
    state = opening(setup)
    for action in played:
        state = advance(state, action)
    if state.turn < 0 or state.street:
        why = "after these actions" if played else "at once: the stacks are in chips, or like 40bb"
        raise InputError(f"The betting before the flop is over {why}.")
    return rebuild(setup, names, (), (), played)


def _usual_raise(nash: Equilibrium, setup: Setup, played: Sequence[Action]) -> int:
    """The size that `nash` takes most often, with the holes that it has there."""
    here = _situation(setup, played)
    weights = range_of(here.seat, here, nash.from_blueprint, own=True)
    choices = nash.from_blueprint(here).choices().items()
    sizes = {action.amount: each @ weights for action, each in choices if action.kind == "raise"}
    return max(sizes, key=sizes.__getitem__, default=betting_of(here).min_raise)


def _move(here: Situation, action: Action, share: float) -> ChartMove:
    after = advance(betting_of(here), action)
    return ChartMove(
        text=say_move(here, action),
        action=action.kind,
        amount=action.amount,
        share=round(float(share), DIGITS),
        goes_on=after.turn >= 0 and not after.street,
    )


def _by_class(by_hole: Floats) -> list[float]:
    means = np.bincount(HOLE_CLASSES, by_hole) / np.bincount(HOLE_CLASSES)
    return [round(mean, DIGITS) for mean in means.tolist()]
