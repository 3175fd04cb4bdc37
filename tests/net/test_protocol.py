import inspect
import json
import random
import socket
import threading
from contextlib import contextmanager, suppress
from time import monotonic

import numpy as np
import pytest
from helpers import CHARACTERS, deal, random_action, tables
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Action, BitBot, BitRules, BitView, Bot, TournamentRules, View, spot
from feltwork.games.situation import same_hand
from feltwork.net.client import ProtocolClient
from feltwork.net.lines import LINE_LIMIT_BYTES, Line
from feltwork.net.link import Link
from feltwork.net.remote_bot import stand_in
from feltwork.seeds import BotRng
from feltwork.workers.clock import Clock
from feltwork.workers.fault import Foul

FIELDS = [name for name, _ in inspect.getmembers(View, inspect.isdatadescriptor) if name[0] != "_"]
VIEW = spot("AsKd")
HELLO = b'{"protocol":1}\n'


@contextmanager
def hosting(bot, game="holdem"):
    """A greeted link to a guest in a thread, whose instances come from `bot()`."""

    def seat(rng):
        instance = bot()
        instance.rng = rng
        return instance

    near, far = (Line.over(end) for end in socket.socketpair())
    thread = threading.Thread(target=ProtocolClient(far, game, seat, name="far").run)
    thread.start()
    link = Link(near)
    try:
        link.greet(game, 20)
        yield link
    finally:
        link.notify("end")
        thread.join()
        near.close()
        far.close()


@contextmanager
def by_hand(hello=HELLO, game="holdem", seconds=20, bank=None):
    """A stand-in, and the socket at which a person would type."""
    near, far = socket.socketpair()
    link = Link(Line.over(near))
    with far:
        try:
            far.sendall(hello)
            link.greet(game, 20)
            yield stand_in(link, BotRng(1), Clock(seconds, bank)), far
        finally:
            link.line.close()


def lapse_of(method, argument):
    with pytest.raises(Foul) as caught:
        method(argument)
    return caught.value


class Diarist(Bot):
    def __init__(self):
        self.heard = []

    def act(self, view):
        self.heard.append(view)
        return random_action(view, self.rng)

    def on_event(self, event):
        self.heard.append(event)

    def observe(self, hand):
        self.heard.append(hand)


@settings(max_examples=40)
@given(tables())
def test_a_far_bot_sees_and_does_just_what_a_near_one_does(dealt):
    table, near, far = dealt[0], Diarist(), Diarist()
    near.rng = random.Random(2**100 + 1)
    with hosting(lambda: far) as link:
        proxy = stand_in(link, BotRng(2**100 + 1), Clock(20))
        while table.turn >= 0:
            mine, theirs = near.act(table.view()), proxy.act(table.view())
            assert (mine, mine.label) == (theirs, theirs.label)
            for field in FIELDS:
                assert repr(getattr(far.heard[-1], field)) == repr(getattr(table.view(), field))
            assert same_hand(far.heard[0], far.heard[-1])
            table.apply(mine)
        hand = table.record().seen_by(0)
        for event in hand.events:
            proxy.on_event(event)
        proxy.observe(hand)
    assert repr(far.heard[-len(hand.events) - 1 :]) == repr([*hand.events, hand])


def test_a_far_bot_learns_of_its_tournament():
    view, far = spot("AsKd", players=3, game=TournamentRules()), Diarist()
    with hosting(lambda: far) as link:
        stand_in(link, BotRng(1), Clock(20)).act(view)
    assert far.heard[0].tournament == view.tournament is not None


def test_instances_on_one_link_roll_their_own_dice_and_follow_a_new_seed():
    class Roller(BitBot):
        def bet(self, view):
            return self.rng.randint(view.min_stake, view.max_stake)

    view, dice = BitView(card=1, rules=BitRules(max_stake=10**9)), [BotRng(5), BotRng(6)]
    with hosting(Roller, "bitpoker") as link:
        bots = [stand_in(link, rng, Clock(20)) for rng in dice]
        rolls = [bot.bet(view) for bot in bots]
        dice[0].seed(7)
        rolls.append(bots[0].bet(view))
    assert rolls == [random.Random(seed).randint(10, 10**9) for seed in (5, 6, 7)]


def test_policies_arrive_exactly_and_only_from_bots_that_have_them():
    chances = np.random.default_rng(1).random(1326)

    class Open(Diarist):
        def policy(self, view):
            return {view.call(): 1 / 3, view.raise_to(300): np.float64(2 / 3)}

        def range_policy(self, view):
            return {view.fold(): chances, view.call(): 1 - chances}

    with hosting(Open) as link:
        bot = stand_in(link, BotRng(1), Clock(20))
        assert bot.policy(VIEW) == {Action("call"): 1 / 3, Action("raise", 300): 2 / 3}
        assert bot.range_policy(VIEW)[Action("fold")].tobytes() == chances.tobytes()
    with hosting(Diarist) as link:
        bot = stand_in(link, BotRng(1), Clock(20))
        assert not hasattr(bot, "policy")
        assert not hasattr(bot, "range_policy")


@pytest.mark.parametrize(
    ("act", "kind", "words"),
    [
        (lambda view: 1 / 0, "exception", "ZeroDivisionError"),
        (lambda view: None, "illegal", "None is not an action"),
        (lambda view: view.raise_to(1), "illegal", "too small"),
    ],
)
def test_a_python_bots_mistakes_cross_the_line(act, kind, words):
    with hosting(type("Mine", (Bot,), {"act": staticmethod(act)})) as link:
        foul = lapse_of(stand_in(link, BotRng(1), Clock(20)).act, VIEW)
    assert (foul.kind, words in foul.message) == (kind, True)


def test_a_person_can_answer_with_blank_lines_and_carriage_returns():
    with by_hand() as (bot, far):
        far.sendall(b'\r\n {"action": "raise", "to": 300, "label": "why not"}\r\n')
        action = bot.act(VIEW)
        sent = [json.loads(line) for line in far.recv(10_000).splitlines()]
    assert (action, action.label) == (Action("raise", 300), "why not")
    assert [message["type"] for message in sent] == ["hello", "start", "setup", "act"]
    assert (sent[-1]["hole"], sent[-1]["to_call"]) == (["As", "Kd"], 50)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(CHARACTERS, max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(CHARACTERS, max_size=2), inner)
    ),
    max_leaves=3,
)
KEYS = st.sampled_from(["action", "to", "label", "error", "kind", "equities", "policy", "p"])
ANSWERS = st.dictionaries(KEYS, JSON | st.sampled_from(["raise", "call", "check", 300]))


@given(ANSWERS.map(lambda a: json.dumps(a).encode()) | st.binary().map(lambda b: b"?" + b))
def test_any_answer_is_a_legal_action_or_a_lapse(line):
    table, line = deal([200, 200]), line.replace(b"\n", b"") + b"\n"
    with by_hand(b'{"protocol":1,"states":["policy"]}\n') as (bot, far):
        far.sendall(line * 2)
        try:
            table.apply(bot.act(table.view()))
        except Foul:
            assert table.state.steps == 0
        else:
            with suppress(Foul):
                assert isinstance(bot.policy(VIEW), dict | None)


@pytest.mark.parametrize("line", [b"[" * 50_000, b'{"action":"check"}', b"\xff\x00", b"9" * 9_000])
def test_garbage_is_illegal(line):
    with by_hand() as (bot, far):
        far.sendall(line + b"\n")
        assert lapse_of(bot.act, VIEW).kind == "illegal"


def test_silence_is_a_timeout_and_the_late_answer_is_not_taken_for_the_next():
    with by_hand(seconds=0.02) as (bot, far):
        assert lapse_of(bot.act, VIEW).message == "No answer within 0.02 s."
        far.sendall(b'{"action":"fold"}\n')
        assert lapse_of(bot.act, VIEW).kind == "timeout"


def test_an_answer_with_an_old_id_is_passed_over():
    with by_hand() as (bot, far):
        far.sendall(b'{"id":1,"action":"fold"}\n{"id":2,"action":"call"}\n')
        assert bot.act(VIEW) == Action("call")


def test_the_time_bank_runs_out():
    with by_hand(bank=0.02) as (bot, _):
        assert ["time bank of 0.02 s" in str(lapse_of(bot.act, VIEW)) for _ in "12"] == [True] * 2


def test_an_endless_line_ends_the_connection():
    def flood(far):
        with suppress(OSError):
            while True:
                far.sendall(b"x" * 4096)

    with by_hand() as (bot, far):
        (thread := threading.Thread(target=flood, args=(far,))).start()
        assert f"{LINE_LIMIT_BYTES:,} bytes" in lapse_of(bot.act, VIEW).message
        thread.join()
        assert lapse_of(bot.act, VIEW).kind == "exit"


def test_a_far_end_that_does_not_read_cannot_stall_the_host():
    near, far = socket.socketpair()
    with far, pytest.raises(Foul, match="stopped reading"):
        Line.over(near).send(b"x" * 10**7, monotonic() + 0.02)


def test_hanging_up_is_an_exit():
    with by_hand() as (bot, far):
        far.close()
        assert lapse_of(bot.act, VIEW).kind == "exit"


@pytest.mark.parametrize(
    "hello", [b"{}", b'{"protocol":2}', b'{"protocol":1,"game":[]}', b'{"protocol":1,"hears":3}']
)
def test_a_bad_hello_is_refused(hello):
    with pytest.raises(Foul, match="must"), by_hand(hello + b"\n"):
        pass


@pytest.mark.parametrize("line", [b"nonsense", b'{"type":"act"}', b'{"type":[]}'])
def test_a_guest_leaves_a_host_that_talks_nonsense(line):
    near, far = socket.socketpair()
    with near, pytest.raises(Foul, match="It sent"):  # noqa: PT012
        near.sendall(line + b"\n")
        ProtocolClient(Line.over(far), "holdem", lambda _: Bot()).run()
