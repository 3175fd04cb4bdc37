"""Five leaks to plant in a bot."""

from collections.abc import Callable
from runpy import run_path
from typing import NamedTuple

from benchmarks.measure import TIGHT
from feltwork import Action, Bot, Street, View

TightAggressive = run_path(TIGHT)["TightAggressive"]


class Flaw(NamedTuple):
    """`spoil` turns the sound choice into the one that is played."""

    name: str
    street: str
    action: str
    spoil: Callable[[View, Action], Action]


def _folds_rivers(view: View, sound: Action) -> Action:
    scared = view.street == Street.RIVER and view.to_call and view.equity() < 0.95
    return view.fold() if scared else sound


def _plays_suited(view: View, sound: Action) -> Action:
    suited = not view.board and view.hole[0].suit == view.hole[1].suit
    return view.call() if suited and sound.kind == "fold" else sound


def _checks_turns(view: View, sound: Action) -> Action:
    value = view.street == Street.TURN and not view.to_call and view.equity() > 0.5
    return view.call() if value else sound


def _raises_rivers(view: View, sound: Action) -> Action:
    return view.raise_pot() if view.street == Street.RIVER and view.to_call else sound


def _folds_flops(view: View, sound: Action) -> Action:
    scared = view.street == Street.FLOP and view.to_call and view.equity() < 0.8
    return view.fold() if scared else sound


FLAWS = (
    Flaw("folds too much to river bets", "river", "fold", _folds_rivers),
    Flaw("plays any suited hand", "preflop", "call", _plays_suited),
    Flaw("never bets the turn for value", "turn", "check", _checks_turns),
    Flaw("raises any river bet", "river", "raise", _raises_rivers),
    Flaw("folds too much to flop bets", "flop", "fold", _folds_flops),
)


def plant(flaw: Flaw, sound: type[Bot]) -> type[Bot]:
    """Only `act` is overridden, so any `policy` that the bot inherits is now untrue."""

    class Planted(sound):  # type: ignore[misc, valid-type]
        def act(self, view: View) -> Action:
            return flaw.spoil(view, super().act(view))

    return Planted
