"""The Solver page's form: its fields, the spot that they describe, and ways to fill them in."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict

from feltwork.analysis.review import review
from feltwork.cards.card import format_cards
from feltwork.cards.holes import CLASS_NAMES, HOLE_CLASSES
from feltwork.cards.ranges import Range
from feltwork.cards.weights import Floats
from feltwork.checks import number, one_of
from feltwork.errors import InputError
from feltwork.games.event import DECISIONS
from feltwork.games.hand import Hand
from feltwork.games.presets import PRESETS
from feltwork.games.rules import MAX_STACK_BIG_BLINDS
from feltwork.games.situation import betting_of
from feltwork.models.decisions import decisions
from feltwork.solvers.postflop.job import DEFAULT_TARGET_POTS
from feltwork.solvers.postflop.spot import (
    DEFAULT_BETS,
    DEFAULT_POT_BB,
    DEFAULT_RAISES,
    DEFAULT_STACK_BB,
    Spot,
    history_of,
    postflop_board,
)

GAMES = {"nolimit": "No-limit", "potlimit": "Pot-limit", "limit": "Limit"}
TARGET_BOUNDS_PERCENT = (0.01, 100)
WEIGHT_DECIMALS = 2
LEAST_POT_BB, LEAST_STACK_BB = 2, 0.01

GameName = Literal["nolimit", "potlimit", "limit"]


class SolverForm(BaseModel):
    """The arguments of `solve_postflop`, but that the rake and the target are in percent."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    board: str = "Ks7h2dJc"
    first: str = "99-22, AJs-A2s, K9s+, Q9s+, J9s+, T8s+, 98s, 87s, 76s, AJo-A9o, KTo+, QTo+, JTo"
    second: str = "22+, A2s+, K9s+, Q9s+, J9s+, T9s, 98s, 87s, ATo+, KJo+, QJo"
    game: GameName = "nolimit"
    pot: float = DEFAULT_POT_BB
    stack: float = DEFAULT_STACK_BB
    bets: str = DEFAULT_BETS
    raises: str = DEFAULT_RAISES
    reraises: str = ""
    commit: float = 1
    cap: int | None = None
    rake: float = 0
    rake_cap: float | None = None
    target: float = 100 * DEFAULT_TARGET_POTS
    compact: bool = False
    locks: tuple[str, ...] = ()

    def spot(self) -> Spot:
        """What to solve. Raises InputError."""
        number("The target, in percent,", self.target, *TARGET_BOUNDS_PERCENT)
        board = postflop_board(self.board)
        return Spot(
            board=board,
            ranges=(_weights("first", self.first), _weights("second", self.second)),
            history=history_of(PRESETS[self.game], board, self.pot, self.stack),
            rake=number("The rake, in percent,", self.rake, 0, 50) / 100,
            **self.model_dump(include={"bets", "raises", "reraises", "commit", "cap", "rake_cap"}),
            locks=self.locks,
        )


def _weights(player: str, text: str) -> Floats:
    if not text.strip():
        raise InputError(f"The {player} range is empty.")
    return Range(text).weights


def painted(text: str, strokes: Mapping[str, float]) -> Range:
    """A typed range, with new weights for some classes."""
    typed = Range(text.strip() or "0%")
    weights = typed.weights.copy()
    for name, weight in strokes.items():
        one_of("class", name, CLASS_NAMES)
        weights[CLASS_NAMES.index(name) == HOLE_CLASSES] = weight
    return Range(weights) if strokes else typed


def class_weights(held: Range) -> list[float]:
    """The mean weight in each class, in the order of the grid."""
    means: list[float] = (
        np.bincount(HOLE_CLASSES, held.weights) / np.bincount(HOLE_CLASSES)
    ).tolist()
    return means


def heads_up_street(hand: Hand, events: int) -> int | None:
    """Which decision of the hand opens the street that it is on after so many events.

    None unless that street is after the flop is dealt, and two players start it.
    """
    cards = sum(len(event.cards) for event in hand.events[:events] if event.kind == "board")
    for index, (situation, _) in enumerate(decisions(hand) or () if cards else ()):
        if len(situation.board) == cards:
            return index if len(betting_of(situation).live) == 2 else None
    return None


def form_of_hand(hand: Hand, events: int) -> SolverForm:
    """The start of that street, with the ranges that the replay shows there."""
    if (index := heads_up_street(hand, events)) is None:
        raise InputError("The solver takes a flop, turn or river that two players start.")
    situation, _ = (decisions(hand) or [])[index]
    state, big_blind = betting_of(situation), hand.setup.big_blind
    before = [at for at, event in enumerate(hand.events) if event.kind in DECISIONS][index]
    by_class = review(hand, before).ranges
    seats = sorted(state.live, key=lambda seat: seat != state.turn)
    first, second = (
        str(Range(by_class[seat].round(WEIGHT_DECIMALS)[HOLE_CLASSES])) if by_class else "random"
        for seat in seats
    )
    behind = min(state.stacks[seat] for seat in seats) / big_blind
    return SolverForm(
        board=format_cards(situation.board),
        first=first,
        second=second,
        game=hand.setup.betting,
        pot=max(round(state.pot / big_blind, 2), LEAST_POT_BB),
        stack=min(max(round(behind, 2), LEAST_STACK_BB), MAX_STACK_BIG_BLINDS),
    )
