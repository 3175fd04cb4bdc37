"""Other libraries playing hands between Python bots. Each returns the hands.

Except in OpenSpiel, the bots always call.
"""

from collections.abc import Callable, Sequence

import numpy as np

FOLD, CALL, RAISE_POT = range(3)  # OpenSpiel's numbers
# From the hole, the board, the price of a call and the pot, to one of those.
Rule = Callable[[Sequence[int], Sequence[int], int, int], int]


def open_spiel(seats: int, hands: int, rule: Rule) -> int:
    """Played in the quickest way that we found.

    A state shows a player its cards and the price only as a string or a tensor. It is quicker to
    shuffle in advance and count the chips here, so the state is asked only whose turn it is.
    """
    import pyspiel

    blinds, stack = [100, 50] if seats == 2 else [50, 100] + [0] * (seats - 2), 10_000
    game = pyspiel.load_game(
        "universal_poker",
        {
            "betting": "nolimit",
            "bettingAbstraction": "fcpa",
            "numPlayers": seats,
            "numRounds": 4,
            "blind": " ".join(map(str, blinds)),
            "firstPlayer": "2 1 1 1" if seats == 2 else "3 1 1 1",
            "numSuits": 4,
            "numRanks": 13,
            "numHoleCards": 2,
            "numBoardCards": "0 3 1 1",
            "stack": " ".join([str(stack)] * seats),
        },
    )
    decks = np.random.default_rng(1).permuted(np.tile(np.arange(52), (hands, 1)), axis=1)
    start, terminal = game.new_initial_state(), int(pyspiel.PlayerId.TERMINAL)
    for cards in decks[:, : 2 * seats + 5].tolist():
        state = start.clone()
        apply, current_player = state.apply_action, state.current_player
        for card in cards[: 2 * seats]:
            apply(card)
        board, paid, highest, pot = [], blinds[:], 100, 150
        while (seat := current_player()) != terminal:
            if seat < 0:
                board.append(card := cards.pop())
                apply(card)
                continue
            to_call = highest - paid[seat]
            action = rule(cards[2 * seat : 2 * seat + 2], board, to_call, pot)
            apply(action)
            if action == RAISE_POT:
                highest = min(highest + pot + to_call, stack)
            if action != FOLD:
                pot += highest - paid[seat]
                paid[seat] = highest
        state.returns()
    return hands


def pokerkit(seats: int, hands: int) -> int:
    from pokerkit import Automation, NoLimitTexasHoldem

    game = NoLimitTexasHoldem(tuple(Automation), True, 0, (50, 100), 100)
    for _ in range(hands):
        state = game(10_000, seats)
        while state.status:
            state.check_or_call()
    return hands


def py_poker_engine(seats: int, hands: int) -> int:
    from pypokerengine.api.game import setup_config, start_poker
    from pypokerengine.players import BasePokerPlayer

    class Caller(BasePokerPlayer):
        def declare_action(self, valid_actions, hole_card, round_state):
            return valid_actions[1]["action"], valid_actions[1]["amount"]

        def ignore(self, *news):
            pass

        receive_game_start_message = receive_round_start_message = ignore
        receive_street_start_message = receive_game_update_message = ignore
        receive_round_result_message = ignore

    config = setup_config(max_round=hands, initial_stack=1_000_000, small_blind_amount=50)
    for seat in range(seats):
        config.register_player(name=str(seat), algorithm=Caller())
    start_poker(config, verbose=0)
    return hands
