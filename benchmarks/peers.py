"""Other libraries playing hands between Python bots. Each returns the hands.

Except in OpenSpiel, the bots always call.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np

STACK = 10_000
FOLD, CALL, RAISE_POT = range(3)  # OpenSpiel's numbers
CHANCE, TERMINAL = -1, -4  # in place of its current player
# From the hole, the board, the price of a call and the pot, to one of those.
Rule = Callable[[Sequence[int], Sequence[int], int, int], int]


def _blinds(seats: int) -> list[int]:
    return [100, 50] if seats == 2 else [50, 100] + [0] * (seats - 2)


def _universal_poker(seats: int, hands: int) -> tuple[Any, list[list[int]]]:
    """A hand's first state, and each hand's cards.

    Cloning a state and shuffling in advance are quicker than a new state and its chance outcomes.
    """
    import pyspiel

    game = pyspiel.load_game(
        "universal_poker",
        {
            "betting": "nolimit",
            "bettingAbstraction": "fcpa",
            "numPlayers": seats,
            "numRounds": 4,
            "blind": " ".join(map(str, _blinds(seats))),
            "firstPlayer": "2 1 1 1" if seats == 2 else "3 1 1 1",
            "numSuits": 4,
            "numRanks": 13,
            "numHoleCards": 2,
            "numBoardCards": "0 3 1 1",
            "stack": " ".join([str(STACK)] * seats),
        },
    )
    decks = np.random.default_rng(1).permuted(np.tile(np.arange(52), (hands, 1)), axis=1)
    return game.new_initial_state(), decks[:, : 2 * seats + 5].tolist()


_CARD_NUMBERS = {"".join(card): n for n, card in enumerate(product("23456789TJQKA", "cdhs"))}


def _cards(field: str) -> list[int]:
    """From `Private: Td7c`."""
    text = field.partition(" ")[2]
    return [_CARD_NUMBERS[text[at : at + 2]] for at in range(0, len(text), 2)]


def _chips(field: str) -> tuple[list[int], int]:
    """Each seat's price and the pot, from the stacks in `Money: 9900 9950`."""
    stacks = list(map(int, field.split()[1:]))
    return [stack - min(stacks) for stack in stacks], STACK * len(stacks) - sum(stacks)


def open_spiel(seats: int, hands: int, rule: Rule) -> int:
    """The bots read the information state, as a string: the tensor is slower.

    A hole, a board or a set of stacks is parsed once, and then looked up.
    """
    start, decks = _universal_poker(seats, hands)
    cards_in, chips_in = cache(_cards), cache(_chips)
    for cards in decks:
        state = start.clone()
        apply, current_player = state.apply_action, state.current_player
        while (seat := current_player()) != TERMINAL:
            if seat == CHANCE:
                apply(cards.pop())
                continue
            _, _, _, money, private, public, _ = state.information_state_string().split("][")
            prices, pot = chips_in(money)
            apply(rule(cards_in(private), cards_in(public), prices[seat], pot))
        state.returns()
    return hands


def open_spiel_unread(seats: int, hands: int, rule: Rule) -> int:
    """The quickest way that we found: this loop keeps the cards and counts the chips itself.

    The state is asked only whose turn it is.
    """
    start, decks = _universal_poker(seats, hands)
    blinds = _blinds(seats)
    for cards in decks:
        state = start.clone()
        apply, current_player = state.apply_action, state.current_player
        for card in cards[: 2 * seats]:
            apply(card)
        board, paid, highest, pot = [], blinds[:], 100, 150
        while (seat := current_player()) != TERMINAL:
            if seat == CHANCE:
                board.append(card := cards.pop())
                apply(card)
                continue
            to_call = highest - paid[seat]
            action = rule(cards[2 * seat : 2 * seat + 2], board, to_call, pot)
            apply(action)
            if action == RAISE_POT:
                highest = min(highest + pot + to_call, STACK)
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
