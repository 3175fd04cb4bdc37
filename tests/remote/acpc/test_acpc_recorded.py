"""Against matches that the reference dealer and its example player have played."""

import socket
from contextlib import ExitStack

import pytest
from remote_helpers import HOST, PATIENCE_SECONDS, Forked, Netcat, serving

from feltwork import connect_acpc, import_hands, serve_acpc
from feltwork.history.sites.acpc_gamedef import read_gamedef
from feltwork.history.sites.acpc_notation import parse_betting, parse_deal, play_betting
from feltwork.remote.acpc import dealer as acpc_dealer

GAMES = ["limit.2p.reverse_blinds", "limit.3p", "nolimit.2p.reverse_blinds", "nolimit.3p"]


@pytest.fixture(params=GAMES)
def recorded(request, data):
    """The game's file, the log's lines, and Alice's lines, each with whether she sent it."""
    stem = data / "acpc" / "recorded" / f"holdem.{request.param}"
    with open(f"{stem}.Alice.wire.txt", newline="") as file:
        wire = [(line.startswith("C->S"), line[6:]) for line in file]
    with open(f"{stem}.log") as file:
        log = [line for line in file if line[0] != "#"]
    return data / "acpc" / f"{stem.name}.game", log, wire


def test_the_dealer_repeats_the_wire_and_the_log_byte_for_byte(recorded, monkeypatch, tmp_path):
    game, log, wire = recorded
    hands, setup = [line.split(":") for line in log[:-1]], read_gamedef(game)
    monkeypatch.setattr(acpc_dealer, "shuffled", lambda *_: [parse_deal(h[3]) for h in hands])
    names = log[-1].strip().split(":")[2].split("|")
    players, ours = [f"remote,name={name}" for name in names], tmp_path / "ours.log"
    heard = []
    with ExitStack() as stack:
        dealer = stack.enter_context(serving(serve_acpc, players, game=game, hands=200, log=ours))
        seats = [stack.enter_context(Netcat(port, "VERSION:2.0.0")) for port in dealer.ports]
        for number, hand in enumerate(hands):
            streets = parse_betting(hand[2])
            moves = [*(move for street in streets for move in street), None]
            for state, move in zip(play_betting(setup, streets), moves, strict=True):
                lines = [seat.line() for seat in seats]
                heard.append((False, lines[0]))
                if move:
                    mover = (state.turn + number) % len(seats)
                    reply = f"{lines[mover].strip()}:{move}\r\n"
                    seats[mover].socket.sendall(reply.encode())
                    heard += [(True, reply)] * (mover == 0)
        assert [seat.line() for seat in seats] == [""] * len(seats)
        assert dealer.result().faults == ()
    assert [(True, "VERSION:2.0.0\n"), *heard] == wire
    assert [line for line in ours.read_text().splitlines(True) if line[0] != "#"] == log
    imported = import_hands([ours])
    assert (imported.imported, imported.skipped) == (200, ())


def test_the_client_follows_the_wire_and_answers_legally(recorded):
    game, log, wire = recorded
    setup = read_gamedef(game)
    with socket.create_server((HOST, 0)) as listener:
        listener.settimeout(PATIENCE_SECONDS)
        port = listener.getsockname()[1]
        with Forked(connect_acpc, HOST, port, "random", game=game, seed=1) as client:
            with listener.accept()[0] as connection, connection.makefile("rb") as replies:
                connection.settimeout(PATIENCE_SECONDS)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                assert replies.readline() == b"VERSION:2.0.0\r\n"
                moves = set()
                for sent_by_alice, line in wire[1:]:
                    if not sent_by_alice:
                        connection.sendall(line.encode())
                        continue
                    state, _, move = replies.readline().decode().rpartition(":")
                    assert state == line.rpartition(":")[0]
                    assert move.endswith("\r\n")
                    play_betting(setup, parse_betting(state.split(":")[3] + move.strip()))
                    moves.add(move[0])
                connection.shutdown(socket.SHUT_WR)
                assert replies.read() == b""
            result = client.result()
    assert moves == set("fcr")
    assert (result.hands, result.faults, result.cut_short) == (200, (), None)
    assert [p.chips for p in result.players] == list(map(float, log[-1].split(":")[1].split("|")))
