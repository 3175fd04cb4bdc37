import copy
import json
import random

import pytest

from feltwork import Action, Rules, ask, match, spot
from feltwork.cards.card import DECK
from feltwork.entrants.adapters.pypokerengine import MAX_ROUND, adapted
from feltwork.entrants.adapters.pypokerengine_round import card_names
from feltwork.games.table import Table

pytest.importorskip("pypokerengine")
import contextlib

from pypokerengine.engine.card import Card
from pypokerengine.engine.dealer import Dealer
from pypokerengine.engine.deck import Deck
from pypokerengine.players import BasePokerPlayer


class Recorder(BasePokerPlayer):
    def __init__(self, moves):
        self.heard, self.moves = [], moves

    def receive_notification(self, message):
        self.heard.append(copy.deepcopy(message))

    def respond_to_ask(self, message):
        self.heard.append(copy.deepcopy(message))
        action = self.moves.pop(0)
        return action.kind, {"call": message["valid_actions"][1]["amount"]}.get(
            action.kind, action.amount
        )


def random_move(view, rng, heads_up):
    """Heads-up, the engines differ in who opens after the flop, so no bet is left for then."""
    roll = rng.random()
    if any(view.setup.antes) and not (view.street or view.raises):
        return view.raise_pot()  # with antes, it forgets the big blind's option
    if view.can_raise and (roll < 0.25 or (heads_up and view.to_call and roll < 0.8)):
        return view.raise_to(view.max_raise) if roll < 0.04 else view.raise_pot(rng.random())
    if heads_up and view.to_call:
        return view.fold() if view.can_raise else view.call()
    if heads_up:
        return view.raise_pot()
    return view.fold() if roll > 0.8 else view.call()


def heard_in_both(seed, players, ante):
    """Each player's messages from us and from PyPokerEngine, over up to three hands."""
    rng, names = random.Random(seed), [f"player{chair}" for chair in range(players)]
    rules = Rules(small_blind=5, big_blind=10, ante=ante, show_all=True)
    moves = []
    ours = [adapted(Recorder)(moves=moves) for _ in names]
    dealer = Dealer(5, 400, ante)
    theirs = [Recorder(moves) for _ in names]
    for name, player in zip(names, theirs, strict=True):
        dealer.register_player(name, player)
    stacks, hands = [400] * players, []
    while len(hands) < 3 and min(stacks) > 20:
        first = len(hands) + (players > 2)  # the chair in seat 0
        chairs = [(first + seat) % players for seat in range(players)]
        cards = rng.sample(DECK, 2 * players + 5)
        holes = [tuple(cards[2 * chair : 2 * chair + 2]) for chair in chairs]
        seated = tuple(names[chair] for chair in chairs)
        table = Table(rules.setup([stacks[c] for c in chairs]), seated, holes, tuple(cards[-5:]))
        played = []
        while table.turn >= 0:
            played.append(move := random_move(table.view(), rng, players == 2))
            moves.append(move)
            assert ours[chairs[table.turn]].act(table.view()) == move
            table.apply(move)
        hand = table.record()
        for seat, chair in enumerate(chairs):
            ours[chair].observe(hand.seen_by(seat))
            stacks[chair] = hand.finishing_stacks[seat]
        hands.append((cards, played, len(hand.board), list(stacks)))
    play_round = dealer.play_round

    def rigged(count, blind, ante, table):
        if count > len(hands):
            raise StopIteration
        cards, moves[:], _, _ = hands[count - 1]
        ids = [Card.from_str(name).to_id() for name in card_names(cards)]
        table.deck = Deck(cheat=True, cheat_card_ids=ids)
        table = play_round(count, blind, ante, table)
        if [player.stack for player in table.seats.players] != hands[count - 1][3]:
            del hands[count - 1 :]  # it misranks some kickers, and drops odd chips
            raise StopIteration
        return table

    dealer.play_round = rigged
    with contextlib.suppress(StopIteration):
        dealer.start_game(MAX_ROUND)
    for player in theirs:  # it deals the rest of the board after a fold, which no seat sees here
        for message, (_, _, board, _) in zip(results(player), hands, strict=False):
            del message["round_state"]["community_card"][board:]
    return [
        [without_ids(side, len(hands)) for side in sides]
        for sides in ([bot.player for bot in ours], theirs)
    ], len(hands)


def results(player):
    return [each for each in player.heard if each["message_type"] == "round_result_message"]


def without_ids(player, hands):
    last = player.heard.index(results(player)[hands - 1]) if hands else 0
    text = json.dumps(player.heard[: last + 1]).replace(player.uuid, "me")
    for seat in player.heard[0]["game_information"]["seats"]:
        text = text.replace(seat["uuid"], seat["name"])
    return json.loads(text)


@pytest.mark.parametrize(("players", "ante"), [(2, 0), (3, 0), (4, 2), (6, 0)])
def test_a_bot_gets_the_messages_that_pypokerengine_sends(players, ante):
    compared = 0
    for seed in range(8):
        (ours, theirs), hands = heard_in_both(seed, players, ante)
        for our_messages, their_messages in zip(ours, theirs, strict=True):
            for our, their in zip(our_messages, their_messages, strict=True):
                assert our == their
        compared += hands
    assert compared >= 8


FILE = """
from pypokerengine.players import BasePokerPlayer
class Fish(BasePokerPlayer):
    def __init__(self, answer="actions[1].values()"): self.answer = answer
    def declare_action(self, actions, hole, state):
        assert state["seats"][state["next_player"]]["uuid"] == self.uuid
        answer = eval(self.answer)
        return answer if isinstance(answer, str) else tuple(answer)
    def receive_game_start_message(self, info): pass
    def receive_round_start_message(self, count, hole, seats): pass
    def receive_street_start_message(self, street, state): pass
    def receive_game_update_message(self, action, state): pass
    def receive_round_result_message(self, winners, hands, state): pass
"""


@pytest.mark.parametrize(
    ("answer", "action"),
    [
        ("'raise', actions[2]['amount']['min']", Action("raise", 200)),  # it offers 150
        ("'raise', 333.0", Action("raise", 333)),
        ("'raise', -1", Action("fold")),
        ("'call', 7", Action("fold")),
        ("'call'", Action("call")),
    ],
)
def test_an_answer_means_what_it_would_to_pypokerengine(tmp_path, answer, action):
    (bot := tmp_path / "fish.py").write_text(f"{FILE}def setup_ai(): return Fish({answer!r})")
    assert ask(bot, spot("AsKs")) == action


def test_a_file_plays_unchanged(tmp_path):
    (bot := tmp_path / "fish.py").write_text(FILE)
    runs = [match([b, "2xrandom"], hands=30, seed=1, workers=1) for b in (bot, "caller")]
    assert (runs[0].faults, runs[0].players[0].chips) == ((), runs[1].players[0].chips)
