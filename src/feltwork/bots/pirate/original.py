"""`pirate`. It is a yardstick: a test pins its play."""

from feltwork.bots.kit import Moves, RuleBot
from feltwork.bots.pirate import chips, postflop
from feltwork.bots.pirate.postflop import chase_draws, check_steal, continuation_bet, probe_bet
from feltwork.bots.pirate.preflop import blind_steal, heads_up, limp, value_play
from feltwork.games.action import Action
from feltwork.games.texture import Texture


class Pirate(RuleBot):
    """Plays sit-and-gos by rules of thumb, after PokerPirate."""

    preflop: Moves = Moves([heads_up, limp, blind_steal, value_play])
    flop: Moves = Moves(
        [heads_up, chase_draws, check_steal, continuation_bet, probe_bet, postflop.value_play]
    )
    turn: Moves = Moves([heads_up, chase_draws, postflop.value_play])
    river: Moves = Moves([heads_up, postflop.value_play])

    def revise(self, table: Texture, action: Action) -> Action:
        """Short of chips or late in the game, a call becomes an all-in."""
        calls = action.kind == "call" and table.to_call
        may_go_all_in = calls and table.view.max_raise == table.stack
        if may_go_all_in and (chips.is_desperate(table) or chips.is_late(table)):
            return chips.all_in(table).because("nocall", action.label)
        return action
