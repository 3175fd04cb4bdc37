from feltwork import BitBot, BitView


class HighCard(BitBot):
    """Bets everything on the top card, and agrees with any card above the middle."""

    def bet(self, view: BitView) -> int:
        return view.max_stake if view.card == view.rules.max_card else view.min_stake

    def agree(self, view: BitView) -> bool:
        return view.card > (view.rules.min_card + view.rules.max_card) / 2
