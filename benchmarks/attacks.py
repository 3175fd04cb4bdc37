"""Simple bots that each press one obvious attack, and otherwise play the cards plainly."""

from benchmarks.planted import ValidModel
from feltwork import Action, View


class ThreeBettor(ValidModel):
    """Three-bets every open."""

    def preflop(self, view: View) -> Action:
        return view.raise_pot() if view.raises == 1 else super().preflop(view)


class LimpAndStab(ValidModel):
    """Limps every hand, and bets half the pot whenever nobody has bet."""

    def preflop(self, view: View) -> Action:
        return super().preflop(view) if view.raises else view.call()

    def postflop(self, view: View) -> Action:
        return super().postflop(view) if view.to_call else view.raise_pot(0.5)


class Overbettor(ValidModel):
    """Bets twice the pot whenever nobody has bet after the flop, and raises as much."""

    def postflop(self, view: View) -> Action:
        plain = super().postflop(view)
        return view.raise_pot(2) if plain.kind == "raise" or not view.to_call else plain


class MinRaiser(ValidModel):
    """Makes the smallest bet or raise, up to the second on each street."""

    def act(self, view: View) -> Action:
        if view.can_raise and view.raises < 2:
            return view.raise_to(view.min_raise)
        return super().act(view)


ATTACKS = (ThreeBettor, LimpAndStab, Overbettor, MinRaiser)
