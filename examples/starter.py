from feltwork import Action, Bot, View


class Starter(Bot):
    """Raises its good hands, and calls when the price is right."""

    def act(self, view: View) -> Action:
        if view.can_raise and view.equity() > 0.65:
            return view.raise_to(view.min_raise).because("value")
        if view.equity() > view.pot_odds:
            return view.call()
        return view.fold()
