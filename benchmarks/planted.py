"""A simple sound bot, and five leaks to plant in any bot."""

from collections.abc import Callable
from typing import NamedTuple

from feltwork import Action, Bot, Street, View
from feltwork.cards.holes import hole_index
from feltwork.models.reading import strengths


class ValidModel(Bot):
    """Plays by equity and price, with a few bluffs. It has no `policy`."""

    def act(self, view: View) -> Action:
        return self.postflop(view) if view.board else self.preflop(view)

    def preflop(self, view: View) -> Action:
        top = 1 - strengths(())[hole_index(*view.hole)]
        opens = 0.85 / len(view.opponents) * 0.25**view.raises
        if top < opens:
            return view.raise_pot(0.75)
        cheap = (0.4 / view.pot_odds) ** 2 if view.to_call else 1
        return view.call() if view.raises and top < 2.2 * opens * cheap else view.fold()

    def postflop(self, view: View) -> Action:
        strength = view.equity() ** (1 / len(view.opponents))
        limit = view.setup.betting == "limit"
        if not view.to_call:
            bluff = strength < 0.35 and self.rng.random() < 0.3 / len(view.opponents)
            value = strength > (0.62 if limit else 0.72) + 0.04 * (len(view.opponents) - 1)
            return view.raise_pot(0.66) if value or bluff else view.call()
        if strength > 1 - (0.17 if limit else 0.08) / view.raises:
            return view.raise_pot(0.75)
        price = view.pot_odds + 0.12 + 0.05 * view.street + 0.15 * (view.raises - 1)
        price += 0.25 * (len(view.names) > 2)  # at a full table, those who stay in hold more
        return view.call() if strength > min(price, 0.93) else view.fold()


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
