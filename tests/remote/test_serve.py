import socket
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest
from helpers import write_bot
from remote_helpers import HOST, Forked, Netcat, serving

from feltwork import (
    BitRules,
    InputError,
    connect,
    duel,
    load_rules,
    match,
    read_phh,
    runs,
    serve,
    sng,
)
from feltwork.net.lines import LINE_LIMIT_BYTES
from feltwork.remote import client as client_module
from feltwork.remote.seats import secret_seed

HELLO = {"protocol": 1}
PROGRAM = """
import json, random, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "hello":
        print('{"protocol":1}', flush=True)
    elif message["type"] == "start":
        random.seed(message["seed"])
    elif message["type"] == "act":
        print(json.dumps({"action": random.choice(["fold", "call", "call"])}), flush=True)
"""


def hosted(bots, local=(), **settings):
    """The server's result and each client's, with the bots that are not `local` connecting."""
    specs = [b if s in local else f"remote,token=t{s}" for s, b in enumerate(bots)]
    with ExitStack() as stack:
        server = stack.enter_context(serving(serve, specs, **settings))
        clients = [
            stack.enter_context(Forked(connect, HOST, server.port, bot, token=f"t{seat}"))
            for seat, bot in reversed(list(enumerate(bots)))
            if seat not in local
        ]
        return server.result(), [client.result() for client in reversed(clients)]


BY_POOLS = ("pooled", "verdict", "hands_needed")


def timeless(result):
    return replace(result, seconds=0)


@pytest.mark.parametrize(
    ("bots", "game", "local"),
    [
        (["random", "scout"], "nolimit", ()),
        (["random", "pirate", "random"], load_rules("potlimit", stack=(500, 900, 3000)), (1,)),
        (["random", "rock"], "limit", (0,)),
    ],
)
def test_a_served_match_is_the_plain_match_of_the_same_seed(bots, game, local):
    settings = {"game": game, "hands": 48, "sitting": 8, "seed": 5}
    served, seen = hosted(bots, local, **settings)
    played = match(bots, estimator="plain", workers=1, **settings)
    assert len(served.pooled) == len(bots)
    if len(set(bots)) < len(bots):  # a server cannot know that two remote players are one bot
        played = replace(played, **{key: getattr(served, key) for key in BY_POOLS})
    assert timeless(served) == timeless(played)
    assert seen[0].scores == {player.name: player.chips for player in served.players}
    assert (seen[0].hands, seen[0].verdict, seen[0].cut_short) == (48, served.verdict, None)


def test_served_sit_and_gos_and_duels_are_the_local_ones_of_the_same_seed():
    bots = ["pirate", "random", "shover"]
    served, seen = hosted(bots, (2,), game="sng", games=3, seed=2)
    assert timeless(served) == timeless(sng(bots, games=3, seed=2, workers=1))
    assert sum(seen[0].scores.values()) == pytest.approx(-3 * 3 * 0.5)

    bots, rules = ["bit-scout", "dummy_bot"], BitRules(max_card=9, timeout=60)
    served, seen = hosted(bots, game=rules, rounds=60, seed=2)
    assert timeless(served) == timeless(duel(*bots, rules=rules, rounds=60, seed=2))
    assert seen[1].scores[seen[1].name] == served.scores[1] != 0


def test_a_bot_of_the_servers_that_hangs_is_timed_out(tmp_path):
    sleeper = write_bot(tmp_path, "def act(self, view): time.sleep(600)")
    with (
        serving(serve, ["remote", sleeper], hands=2, timeout=0.3) as server,
        Netcat(server.port, HELLO, *[{"action": "call"}] * 9),
    ):
        (fault,) = server.result().faults
    assert (fault.player, fault.kind) == ("mine", "timeout")


def test_a_program_connects_and_rolls_the_dice_that_it_would_in_a_match(tmp_path):
    (tmp_path / "dice.py").write_text(PROGRAM)
    bots, settings = [f"cmd:{sys.executable} -S {tmp_path}/dice.py", "raiser"], {"hands": 12}
    served, _ = hosted(bots, (1,), seed=1, sitting=3, **settings)
    local = match(bots, seed=1, sitting=3, estimator="plain", workers=1, **settings)
    assert timeless(served) == timeless(local)


def test_a_typist_sees_no_deal_twice_and_neither_the_seed_nor_a_hidden_card(tmp_path):
    file = tmp_path / "hands.phhs"
    with (
        serving(serve, ["remote", "folder"], hands=40, save=file) as server,
        Netcat(server.port, {**HELLO, "name": "Ann", "hears": ["event", "hand"]}) as ann,
    ):
        end, result = ann.call_down(), server.result()
    hands = list(read_phh(file))
    assert len({frozenset(hand.holes) for hand in hands}) == 40
    assert end["scores"]["Ann"] == result.players[0].chips
    assert str(result.seed) not in str(ann.heard)
    told = [message for message in ann.heard if message["type"] == "hand"]
    folded = [hand for hand in told if not any(hand["shown"])]
    assert folded
    assert not any(hand["holes"][hand["players"].index("folder")] for hand in folded)


def test_a_fresh_seed_is_too_long_to_search():
    assert max(secret_seed(None) for _ in range(64)) > 2**62


@pytest.mark.parametrize(
    ("misdeed", "kind", "words"),
    [
        (lambda client: None, "timeout", "No answer within 0.3 s"),
        (lambda client: client.socket.sendall(b'{"action"'), "timeout", "No answer"),
        (lambda client: client.socket.sendall(b"\xff\x1b[2J\n"), "illegal", "not a JSON object"),
        (lambda client: client.type("[" * 100_000), "illegal", "not a JSON object"),
        (lambda client: client.type({"action": "raise", "to": 1}), "illegal", "raise to"),
        (lambda c: c.socket.sendall(b"x" * (LINE_LIMIT_BYTES + 1)), "illegal", "a line of over"),
        (Netcat.close, "exit", "closed the connection"),
    ],
)
def test_a_misbehaving_client_gets_a_fault_and_the_other_its_result(misdeed, kind, words):
    timeout = 0.3 if kind == "timeout" else 60
    players = ["remote,name=bad", "remote,name=good"]
    with (
        serving(serve, players, hands=10, timeout=timeout) as server,
        Netcat(server.port, {**HELLO, "name": "good"}, *[{"action": "call"}] * 4) as good,
        Netcat(server.port, {**HELLO, "name": "bad"}) as bad,
    ):
        bad.until("act")
        misdeed(bad)
        result, end = server.result(), good.until("end")
        if words not in ("a line of over", "closed the connection"):
            assert bad.until("fault")["kind"] == kind
    (fault,) = result.faults
    assert (result.disqualified, fault.kind) == ("bad", kind)
    assert words in fault.message
    assert "bad" in end["verdict"]
    assert "holding" not in str(good.heard)


def test_with_fold_a_typo_is_forgiven_but_a_silent_client_is_hung_up_on():
    settings = {"hands": 2_000, "sitting": 4, "on_fault": "fold", "timeout": 0.1}
    with (
        serving(serve, ["remote", "raiser"], **settings) as server,
        Netcat(server.port, HELLO, "oops") as client,
    ):
        assert "3 times in a row" in client.until("end")["error"]
        result = server.result()
    assert [fault.kind for fault in result.faults] == ["illegal", *["timeout"] * 3, "exit"]


def test_a_slow_client_runs_out_of_its_time_bank():
    with (
        serving(serve, ["remote", "caller"], time_bank=0.2) as server,
        Netcat(server.port, HELLO),
    ):
        assert "time bank of 0.2 s" in server.result().faults[0].message


def test_strangers_neither_take_a_seat_nor_hold_up_those_with_its_token(tmp_path):
    (tmp_path / "token").write_bytes("s\u00e9same\r\n".encode("utf-16"))
    players = [f"remote,name=Ann,token_file={tmp_path / 'token'}", "remote"]
    with ExitStack() as stack:
        server = stack.enter_context(serving(serve, players, hands=2, token="other"))

        def knock(*lines):
            return stack.enter_context(Netcat(server.port, *lines))

        silent = [knock() for _ in range(70)]
        assert "connections are waiting" in silent[0].until("end")["error"]
        ann = knock({**HELLO, "token": "s\u00e9same", "name": "Eve"}, *[{"action": "fold"}] * 9)
        ann.until("seated")
        for line, why in [
            (HELLO, "need a token"),
            ({**HELLO, "token": "guess"}, "wrong"),
            ({**HELLO, "token": ["other"]}, "wrong"),
            ({**HELLO, "token": "s\u00e9same"}, "is taken"),
            ({**HELLO, "token": "other", "name": "\x1b[2J"}, "printable"),
            ({**HELLO, "token": "other", "game": "bitpoker"}, "plays holdem"),
            ({"protocol": 2, "token": "other"}, '"protocol":1'),
            ("GET / HTTP/1.1", "not a JSON object"),
            ("x" * 5_000, "over 4,096 bytes"),
        ]:
            assert why in knock(line).until("end", "seated")["error"]
        twin = connect(HOST, server.port, "caller", name="Ann", token="other")
        assert (twin.name, list(twin.scores)) == ("Ann#2", ["Ann", "Ann#2"])
        assert silent[-1].until("end")["error"] == "The table is full."


def test_a_seat_that_is_left_before_play_is_free_again():
    with serving(serve, hands=2) as server:
        with Netcat(server.port, {**HELLO, "name": "gone"}) as early:
            early.until("seated")
        with Forked(connect, HOST, server.port, "caller"):
            assert set(connect(HOST, server.port, "rock").scores) == {"caller", "rock"}


def test_a_bot_of_the_other_game_takes_no_seat_and_a_crash_is_told_at_both_ends(tmp_path):
    crasher, notices = write_bot(tmp_path, "def act(self, view): 1 / 0"), []
    with serving(serve, ["remote", "raiser"], hands=2) as server:
        with pytest.raises(InputError, match="plays holdem, and dummy_bot does not"):
            connect(HOST, server.port, "dummy_bot")
        assert connect(HOST, server.port, crasher, notice=notices.append).fault_count == 1
        assert server.result().faults[0].message == "ZeroDivisionError: division by zero"
    assert any("mine.py" in notice for notice in notices)


@pytest.mark.parametrize(
    ("players", "settings", "words"),
    [
        (["rock", "caller"], {}, "No seat is left"),
        (["remote"], {}, "2 to 10"),
        (["remote", "human"], {}, "feltwork connect"),
        (["remote", "dummy_bot"], {}, "plays BitPoker"),
        (["remot,token=secret", "remote"], {}, "Only a `remote` seat"),
        (["remote,colour=red", "rock"], {}, "takes name="),
        (["3xremote"], {"game": "bitpoker"}, "two players"),
        (["11xremote"], {"game": "sng"}, "1 to 10"),
        (["remote"], {"game": "sng"}, "2 to 10"),
        ([], {"game": "sng", "hands": 5}, "hands does not go with"),
        ([], {"hands": 0}, "hands must be"),
        ([], {"on_fault": "shrug"}, "no on_fault"),
        ([], {"token": ""}, "A token has"),
        ([], {"save": "/nowhere/hands.phhs"}, "Cannot save"),
        ([], {"port": 70_000}, "port must be"),
        ([], {"host": ""}, "host is empty"),
    ],
)
def test_bad_settings_are_refused_before_anyone_can_connect(players, settings, words):
    with pytest.raises(InputError, match=words):
        serve(players, on_listen=pytest.fail, **settings)


def test_a_server_gives_up_on_empty_seats_and_a_client_on_a_closed_port():
    ports = []
    with pytest.raises(InputError, match="Only 0 of 2 players came"):
        serve(wait=0.01, on_listen=ports.extend)
    with pytest.raises(InputError, match="Cannot connect"):
        connect(HOST, ports[0], "rock")


def test_a_client_gives_up_on_a_server_that_does_not_greet(monkeypatch):
    monkeypatch.setattr(client_module, "HELLO_SECONDS", 0.05)
    with socket.create_server((HOST, 0)) as mute, pytest.raises(InputError, match="add --acpc"):
        connect(HOST, mute.getsockname()[1], "rock")


@pytest.mark.parametrize(
    ("rules", "rounds", "warning"),
    [
        (BitRules(), None, ""),
        (BitRules(), 4_293, ""),
        (BitRules(), 4_294, "Warning: after 4,293 rounds"),
        (BitRules(max_card=2**16 - 1), None, "Warning: after 623 rounds"),
        (BitRules(max_card=0), 10**6, ""),
    ],
)
def test_a_duel_long_enough_to_give_its_deck_away_is_warned_of(rules, rounds, warning):
    notices = []
    with pytest.raises(InputError, match="0 of 2 players came"):
        serve(game=rules, rounds=rounds, wait=0.01, notice=notices.append)
    assert "".join(notices).partition(", a player")[0] == warning


def test_a_served_match_is_recorded_without_a_command_to_repeat_it():
    with serving(serve, ["remote", "rock"], hands=6, record=True) as server:
        connect(HOST, server.port, "raiser", name="Ann")
        result = server.result()
    (run,) = runs().runs
    assert (run.id, run.command_line, run.result["hands"]) == (result.run, None, 6)
    assert [bot["name"] for bot in run.bots] == ["Ann", "rock"]
