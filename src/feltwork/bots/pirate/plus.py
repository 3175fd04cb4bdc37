"""`pirate-plus`: `pirate` with solved tables, ICM, and reads on its opponents."""

from feltwork.bots.kit import Moves
from feltwork.bots.pirate import plus_moves as plus
from feltwork.bots.pirate.original import Pirate
from feltwork.bots.pirate.preflop import limp
from feltwork.bots.pirate.reads import Reads
from feltwork.bots.pirate.sizing_up import TextureWithReads
from feltwork.games.hand import Hand
from feltwork.games.view import View


def _improved(moves: Moves) -> Moves:
    return moves.without("heads up").put(plus.big_bet, before="value play").put(plus.priced_in)


class PiratePlus(Pirate):
    """`pirate` with rankings by seat, the Nash table, ICM, and reads on its opponents."""

    preflop = Moves(
        [plus.nash, plus.push_or_fold, plus.value_play, plus.blind_steal, limp, plus.cheap_call]
    )
    flop = (
        _improved(Pirate.flop)
        .swap("check steal", plus.check_steal)
        .swap("continuation bet", plus.continuation_bet)
    )
    turn = _improved(Pirate.turn)
    river = _improved(Pirate.river)

    def __init__(self) -> None:
        self._reads = Reads()

    def observe(self, hand: Hand) -> None:
        """Update the reads from `hand`."""
        self._reads.learn(hand)

    def read(self, view: View) -> TextureWithReads:
        """The texture of `view`, with the reads."""
        return TextureWithReads(view, self._reads)
