"""A tight-aggressive bot that mixes its play, with `self.rng` for its dice."""

from feltwork import Action, Bot, Range, Street, View

OPEN = Range("22+, A2s+, K9s+, Q9s+, J9s+, T8s+, 98s, 87s, 76s, A9o+, KTo+, QTo+, JTo")
OPEN_LATE = Range("22+, A2+, K2s+, K7o+, Q5s+, Q9o+, J7s+, J9o+, T7s+, T9o, 97s+, 86s+, 75s+, 65s")
RERAISE = Range("TT+, AQs+, AKo")
PREMIUM = Range("QQ+, AKs, AKo")

VALUE_EQUITY = 0.75  # against one random hole
MONSTER_EQUITY = 0.92
CALL_MARGIN = 0.25  # of equity above the pot odds, since a bettor's hole is no longer random


class TightAggressive(Bot):
    """Plays few holes and bets them hard, with some bluffs and some slow play."""

    def __init__(self, bluff: float = 0.25) -> None:
        self.bluff = bluff

    def act(self, view: View) -> Action:
        return self.preflop(view) if view.street == Street.PREFLOP else self.postflop(view)

    def preflop(self, view: View) -> Action:
        playable = view.hole in (OPEN_LATE if len(view.opponents) <= 2 else OPEN)
        if view.raises == 0:
            return view.raise_pot().because("open") if playable else view.fold()
        if view.hole in (RERAISE if view.raises == 1 else PREMIUM):
            return view.raise_pot().because("reraise")
        if view.hole in RERAISE or (playable and view.to_call <= 3 * view.big_blind):
            return view.call().because("defend")
        return view.fold()

    def postflop(self, view: View) -> Action:
        # Beating n holes is about as likely as beating one, n times over.
        strength = view.equity() ** (1 / len(view.opponents))
        detail = f"strength {strength:.2f}"
        if view.to_call == 0:
            if strength >= VALUE_EQUITY and self.rng.random() < 0.85:
                return view.raise_pot(self.rng.choice((0.5, 0.75))).because("value", detail)
            if self.rng.random() < self.bluff / len(view.opponents):
                return view.raise_pot(0.5).because("bluff", detail)
            return view.call()
        if strength >= MONSTER_EQUITY and self.rng.random() < 0.7:
            return view.raise_pot(0.75).because("value", detail)
        if strength >= view.pot_odds + CALL_MARGIN + 0.1 * view.raises:
            return view.call().because("odds", detail)
        return view.fold()
