import json
import select
import socket
from contextlib import contextmanager
from pathlib import Path

import pytest
from helpers import write_bot
from remote_helpers import HEADS_UP, HOST, PATIENCE_SECONDS, Forked, Netcat, serving

import feltwork
from feltwork import InputError, connect_acpc, import_hands, players, serve_acpc

VERSION = "VERSION:2.0.0"
DIARIST = """
    def on_event(self, event):
        self.events = [*getattr(self, "events", []), event]
    def act(self, view):
        action = view.raise_pot() if view.equity() > 0.7 else view.call()
        return (view.fold() if view.equity() < 0.2 else action).because("mine")
    def observe(self, hand):
        assert self.events == list(hand.events)
        self.events = []
        with open(__file__ + ".txt", "a") as file:
            print([e._replace(player="") for e in hand.events], hand.holes, hand.nets, file=file)
"""


def test_a_bot_hears_the_same_over_the_wire_as_at_the_dealers_side(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = tmp_path / "odd.game"
    text = HEADS_UP.read_text().replace("Players = 2", "Players = 3").replace("2 1 1", "3 1 1")
    game.write_text(text.replace("20000 20000", "700 700 700").replace("100 50", "3 7 0"))
    near, far = (write_bot(tmp_path, DIARIST, name) for name in ("near", "far"))
    settings = {"game": game, "hands": 45, "seed": 3}
    with serving(serve_acpc, [near, "random", "remote"], **settings) as dealer:
        connect_acpc(HOST, dealer.port, "rock", game=game)
        dealer.result()
    log, seats = tmp_path / "my match.log", ["remote,name=A|n:n", "random", "rock"]
    with serving(serve_acpc, seats, log=log, **settings) as dealer:
        seen, dealt = connect_acpc(HOST, dealer.port, far, game=game), dealer.result()
    diary = (tmp_path / "far.py.txt").read_text()
    assert diary == (tmp_path / "near.py.txt").read_text()
    assert (diary.count("\n"), "'mine'" in diary) == (45, True)
    assert [p.chips for p in seen.players] == [p.chips for p in dealt.players]
    assert import_hands([log]).imported == 45
    nets = {player.name: float(player.net) for player in players().players}
    assert nets["A_n_n"] == pytest.approx(dealt.players[0].chips)


@contextmanager
def facing_a_caller(**settings):
    """The dealer, a player on the big blind, and the state that it must answer."""
    with (
        serving(serve_acpc, ["remote", "caller"], game=HEADS_UP, **settings) as dealer,
        Netcat(dealer.port, "# hello", VERSION) as player,
    ):
        player.line()
        yield dealer, player, player.line().strip()


def test_the_dealer_skips_comments_and_stale_replies_and_repairs_a_move():
    with facing_a_caller() as (_, player, state):
        player.type("; thinking", state.replace(":c:", "::") + ":r900", "nonsense", f"{state}:r1")
        assert player.line().split(":")[3] == "cr200"


@pytest.mark.parametrize(
    ("misdeed", "kind", "words"),
    [
        (lambda player: None, "timeout", "No answer within 0.2 s"),
        (lambda player: player.type(*["\x1b[2J"] * 100), "illegal", "\\x1b[2J', which does not"),
        (lambda player: player.socket.sendall(b"x" * 5_000), "illegal", "over 4,096 bytes"),
        (Netcat.close, "exit", "closed the connection"),
    ],
)
def test_a_misbehaving_player_ends_the_match_with_a_fault(misdeed, kind, words):
    with facing_a_caller(timeout=0.2 if kind == "timeout" else 60) as (dealer, player, _):
        misdeed(player)
        result = dealer.result()
    assert (result.disqualified, result.faults[0].kind) == ("remote", kind)
    assert words in result.faults[0].message


def test_with_fold_the_match_goes_on_without_a_player_that_left():
    with facing_a_caller(hands=20, on_fault="fold") as (dealer, player, _):
        player.close()
        result = dealer.result()
    assert (result.hands, len(result.faults), result.disqualified) == (20, 3, None)


def test_a_port_seats_only_the_first_player_with_the_right_version():
    with serving(serve_acpc, game=HEADS_UP, hands=1) as dealer:
        with Netcat(dealer.port, "VERSION:1.0.0") as old:
            assert old.line() == f"# The first line must be {VERSION}.\r\n"
        with Netcat(dealer.port, VERSION) as first, Netcat(dealer.port, VERSION) as second:
            assert second.line() == "# This seat is taken.\r\n"
            connect_acpc(HOST, dealer.ports[1], "folder", game=HEADS_UP)
            assert first.line().startswith("MATCHSTATE:0:0::")


def test_a_street_has_no_more_moves_than_the_references_players_can_hold(tmp_path):
    log = tmp_path / "war.log"
    with serving(serve_acpc, ["remote", "raiser"], game=HEADS_UP, hands=2, log=log) as dealer:
        assert connect_acpc(HOST, dealer.port, "raiser", game=HEADS_UP).hands == 2
        dealer.result()
    preflop = log.read_text().splitlines()[-2].split(":")[2].split("/")[0]
    assert (preflop.count("r"), preflop[-1]) == (63, "c")


def follow(*lines):
    """The client's result against a dealer that says this much."""
    with socket.create_server((HOST, 0)) as listener:
        listener.settimeout(PATIENCE_SECONDS)
        port = listener.getsockname()[1]
        with (
            Forked(connect_acpc, HOST, port, "caller", game=HEADS_UP) as client,
            listener.accept()[0] as connection,
        ):
            connection.sendall("".join(f"{line}\n" for line in lines).encode())
            connection.shutdown(socket.SHUT_WR)
            return client.result()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (json.dumps({"type": "hello"}), "It is not MATCHSTATE"),
        ("MATCHSTATE:0:1::AsKs||", "It has 3 players"),
        ("MATCHSTATE:0:1:r:AsKs|", "A raise has an amount"),
        ("MATCHSTATE:0:1::|AsKs", "lacks this player's hole"),
        ("MATCHSTATE:0:1:cc/:AsKs|", "board does not fit"),
        ("MATCHSTATE:0:1::AsKs|", "hung up"),
        ("x" * 5_000, "over 4,096 bytes"),
    ],
)
def test_a_client_says_why_it_cannot_follow_and_keeps_the_hands_so_far(line, words):
    with pytest.raises(InputError, match=words):
        follow(line)
    result = follow("# a comment", "MATCHSTATE:0:0:f:AsKs|", line)
    assert (result.hands, result.players[0].chips) == (1, 50)
    assert words in result.cut_short


@pytest.mark.parametrize(
    ("seats", "settings", "words"),
    [
        (["3xremote"], {}, "for 2 players, not 3"),
        (["remote,token=t", "rock"], {}, "no tokens"),
        ([], {"port": [0, 0, 0]}, "one port for each"),
        ([], {"log": "/nowhere/match.log"}, "Cannot save"),
    ],
)
def test_bad_settings_are_refused_before_anyone_can_connect(seats, settings, words):
    with pytest.raises(InputError, match=words):
        serve_acpc(seats, game=HEADS_UP, on_listen=pytest.fail, **settings)


def test_an_earlier_log_outlasts_a_match_that_never_starts(tmp_path):
    (log := tmp_path / "match.log").write_text("kept")
    with pytest.raises(InputError, match="Only 0 of 2"):
        serve_acpc(game=HEADS_UP, log=log, wait=0.01)
    assert log.read_text() == "kept"


def test_a_blueprint_for_another_game_is_refused_before_any_connection():
    limit = Path(feltwork.__file__).parent / "solvers" / "blueprints" / "limit.npz"
    with socket.create_server((HOST, 0)) as dealer:
        with pytest.raises(InputError, match="a blueprint for limit"):
            connect_acpc(HOST, dealer.getsockname()[1], f"nash,file={limit}", game=HEADS_UP)
        assert select.select([dealer], [], [], 0)[0] == []


def test_a_dealer_records_its_hands():
    with serving(serve_acpc, ["remote", "rock"], game=HEADS_UP, hands=7, record=True) as dealer:
        connect_acpc(HOST, dealer.port, "raiser", game=HEADS_UP)
        dealt = dealer.result()
    stored = {player.name: (player.hands, player.net) for player in players().players}
    assert stored == {player.name: (7, player.chips) for player in dealt.players}
