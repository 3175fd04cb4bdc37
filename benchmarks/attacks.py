"""Simple bots that each press one obvious attack, and otherwise play the cards plainly."""

from feltwork import Action, Bot, View
from feltwork.cards.holes import hole_index
from feltwork.models.reading import strengths


class Plain(Bot):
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


class ThreeBettor(Plain):
    """Three-bets every open."""

    def preflop(self, view: View) -> Action:
        return view.raise_pot() if view.raises == 1 else super().preflop(view)


class LimpAndStab(Plain):
    """Limps every hand, and bets half the pot whenever nobody has bet."""

    def preflop(self, view: View) -> Action:
        return super().preflop(view) if view.raises else view.call()

    def postflop(self, view: View) -> Action:
        return super().postflop(view) if view.to_call else view.raise_pot(0.5)


class Overbettor(Plain):
    """Bets twice the pot whenever nobody has bet after the flop, and raises as much."""

    def postflop(self, view: View) -> Action:
        plain = super().postflop(view)
        return view.raise_pot(2) if plain.kind == "raise" or not view.to_call else plain


class MinRaiser(Plain):
    """Makes the smallest bet or raise, up to the second on each street."""

    def act(self, view: View) -> Action:
        if view.can_raise and view.raises < 2:
            return view.raise_to(view.min_raise)
        return super().act(view)


ATTACKS = (ThreeBettor, LimpAndStab, Overbettor, MinRaiser)
