"""Other libraries playing hands between Python bots that always call. Each returns the hands."""

import random


def open_spiel(seats: int, hands: int) -> int:
    import pyspiel

    blinds = "100 50" if seats == 2 else "50 100" + " 0" * (seats - 2)
    game = pyspiel.load_game(
        "universal_poker",
        {
            "betting": "nolimit",
            "bettingAbstraction": "fcpa",
            "numPlayers": seats,
            "numRounds": 4,
            "blind": blinds,
            "firstPlayer": "2 1 1 1" if seats == 2 else "3 1 1 1",
            "numSuits": 4,
            "numRanks": 13,
            "numHoleCards": 2,
            "numBoardCards": "0 3 1 1",
            "stack": " ".join(["10000"] * seats),
        },
    )
    rng = random.Random(1)

    def caller(information: str) -> int:
        return 1

    for _ in range(hands):
        # Cards drawn in advance are quicker than asking the state for its chance outcomes.
        state, cards = game.new_initial_state(), rng.sample(range(52), 2 * seats + 5)
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(cards.pop())
            else:
                state.apply_action(caller(state.information_state_string()))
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
