"""Whole games through a real pseudo-terminal, read off an emulated 80 x 24 screen."""

import os
import re
import shlex
import signal
import sys

import pexpect
import pyte
import pytest
from helpers import ROOT

from feltwork import read_phh

PROMPT = re.compile(rb"> $")


class Terminal:
    def __init__(self, arguments, **variables):
        usual = {"TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": "", "COLUMNS": "", "LINES": ""}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "feltwork", "play", "--pace", "0", *shlex.split(arguments)],
            env={k: v for k, v in (os.environ | usual | variables).items() if v},
            dimensions=(24, 80),
            timeout=60,
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.settle()

    def settle(self):
        """Read up to the next prompt, or to the end."""
        self.ended = self.child.expect([PROMPT, pexpect.EOF]) == 1
        self.news = self.child.before + (b"" if self.ended else self.child.after)
        self.raw += self.news
        self._stream.feed(self.news)
        if self.ended:
            self.child.close()
        return self.text

    def type(self, *lines):
        for line in lines:
            self.child.sendline(line)
            self.settle()
        return self.text

    def take_turn(self, *lines):
        assert "is looking" in self.text
        return self.type("", *lines)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).strip("\n")

    def stack(self, name):
        row = re.search(rf"^.{{7}}{name} +(?:\S\S \S\S)? +([\d,]+)", self.text, re.MULTILINE)
        return int(row[1].replace(",", ""))


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, **variables):
        opened.append(Terminal(*arguments, **variables))
        return opened[-1]

    yield start
    for one in opened:
        one.child.close(force=True)


def test_two_people_play_holdem_high_to_a_winner_with_every_choice(terminal):
    game = terminal("human,name=Ann human,name=Bob --game holdem-high --seed 38 --save h.phhs")
    assert not re.search("[♠♥♦♣]", game.text)
    assert "Ann" in game.take_turn("r").splitlines()[6]
    assert "Chips to add on top of the call of 20: 20 to 980." in game.text
    assert "19 is too little" in game.type("19")
    assert "Ann raises to 50" in game.type("30")
    assert not re.search("[♠♥♦♣]", game.text)
    assert len(set(re.findall(".[♠♥♦♣]", game.take_turn()))) == 2
    assert "Ann wins 40: Bob folded." in game.type("FOLD")
    assert (game.stack("Ann"), game.stack("Bob")) == (1_020, 980)

    assert "Ann" in game.type("").splitlines()[6]  # the button has moved, and the rows have not
    for lines in (["a"], ["c"], ["b", "100"], ["Call"], ["c"], ["c"], ["check"], ["c"]):
        game.take_turn(*lines)
    assert "Ann and Bob split 240" in game.text
    assert (game.stack("Ann"), game.stack("Bob")) == (1_020, 980)

    game.type("")
    game.take_turn("all")
    assert "Ann wins 1,960 with" in game.take_turn("a")
    assert (game.stack("Ann"), game.stack("Bob")) == (2_000, 0)
    assert "Ann wins the game after 3 hands" in game.type("")
    assert game.child.exitstatus == 0
    stacks = [dict(zip(h.players, h.finishing_stacks, strict=True)) for h in read_phh("h.phhs")]
    assert [hand["Ann"] for hand in stacks] == [1_020, 1_020, 2_000]


def test_a_person_plays_nine_bots_within_80_by_24(terminal):
    stacks = "/".join(str(100 * n) for n in (30, 2, 3, 4, 5, 6, 7, 8, 9, 10))
    game = terminal(f"human 9xcaller --stack {stacks} --hands 2 --seed 1 --save h.phhs")
    pots, hands = set(), 0
    while not game.ended:
        assert game.text.startswith("── No-limit hold'em")  # nothing has scrolled
        assert "…" not in game.text
        pots |= set(re.findall(r"main pot|side pot \d|\(main \d+; side", game.text))
        if "to go on" in game.text:
            hand = list(read_phh("h.phhs"))[hands]
            assert tuple(map(game.stack, hand.players)) == hand.finishing_stacks
            hands += 1
        game.type("" if "Press Enter" in game.text else "all" if "(r)" in game.text else "pot")
        if "is not a choice" in game.text:
            game.type("a" if "(a)" in game.text else "c")
    assert {"main pot", "side pot 1", "side pot 2"} <= pots
    assert hands == 2
    assert "wins the game after 2 hands" in game.text


def test_the_docs_show_the_real_screen_and_suits_have_their_colours(terminal):
    page = (ROOT / "docs" / "how-to" / "playing.md").read_text()
    command, shown = re.search(r"\$ feltwork play ([^\n]*)\n(.*?)\n```", page, re.DOTALL).groups()
    game = terminal(command)
    assert game.type("a") == shown
    cells = [cell for row in game.screen.buffer.values() for cell in row.values()]
    colours = {(cell.data, cell.fg) for cell in cells if cell.data in "♠♥♦♣"}
    assert len(colours) == len(dict(colours)) == len({fg for _, fg in colours}) >= 3


def test_a_person_plays_a_bot_to_the_end_and_no_way_of_leaving_takes_an_action_back(terminal, cli):
    game = terminal("caller --seed 1")
    table = game.type("to 700")
    assert "being played somewhere else" in cli("play", "--resume", input="", status=2).stderr
    for leave in (
        lambda child: child.sendintr(),
        lambda child: child.sendeof(),
        lambda child: child.kill(signal.SIGKILL),
    ):
        leave(game.child)
        game.settle()
        if game.child.signalstatus != signal.SIGKILL:
            assert game.child.exitstatus == 0
            assert b"\x1b[?1049l" in game.news  # the terminal has its own screen back
            assert "feltwork play --resume" in game.text
        game = terminal("--resume")
        assert game.text == table
    game.type("all")
    assert {game.stack("human"), game.stack("caller")} == {0, 20_000}
    assert "wins the game after 1 hand; seed 1" in game.type("")


@pytest.mark.parametrize("variables", [{"NO_COLOR": "1"}, {"LC_ALL": "C"}])
def test_without_colour_or_unicode_the_text_is_plain(terminal, variables):
    game = terminal("2xhuman --open --seed 1", **variables)
    assert len(set(re.findall(r"\b[2-9TJQKA][cdhs]\b", game.text))) == 4
    assert "human#2 wins 100" in game.type("f")
    assert game.raw.isascii()
    assert b"\x1b" not in game.raw


@pytest.mark.parametrize(("game", "secret"), [("limit", "Your cards"), ("bitpoker", "holds")])
def test_in_plain_text_too_a_turn_is_wiped_before_the_next_person_looks(terminal, game, secret):
    shared = terminal(f"2xhuman --game {game}", NO_COLOR="1")
    assert secret in shared.take_turn()
    assert secret not in shared.type("all")
