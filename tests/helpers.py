"""What several test modules share."""

import random
import textwrap
from pathlib import Path

from hypothesis import strategies as st

from feltwork import Action, Rules
from feltwork.cards.card import DECK, parse_cards
from feltwork.games.table import Table

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"

# What st.text() draws from, without the table that takes it five seconds on a fresh checkout.
CHARACTERS = st.characters(exclude_categories=["Cs"])


def deal(stacks, holes="", board="", **rules):
    """A table with blinds of 1/2 unless given. Cards that are not named are filled in."""
    named, shared = parse_cards(holes), parse_cards(board)
    rest = [card for card in DECK if card not in named + shared]
    cards = named + tuple(rest[: 2 * len(stacks) - len(named)])
    setup = Rules(**{"small_blind": 1, "big_blind": 2, **rules}).setup(stacks)
    names = tuple(f"p{seat}" for seat in range(len(stacks)))
    holes = [cards[2 * seat : 2 * seat + 2] for seat in range(len(stacks))]
    return Table(setup, names, holes, shared or tuple(rest[-5:]))


def play(table, *moves):
    """Apply `f`, `c`, or a number to raise to."""
    for move in moves:
        kind = {"f": "fold", "c": "call"}.get(move)
        table.apply(Action(kind) if kind else Action("raise", move))
    return table


def call_down(table):
    while table.turn >= 0:
        play(table, "c")
    return table


def random_action(view, rng):
    roll = rng.random()
    if roll < 0.35 and view.can_raise:
        sizes = (view.min_raise, view.max_raise, rng.randint(view.min_raise, view.max_raise))
        return view.raise_to(rng.choice(sizes)).because(f"secret of {view.seat}")
    return view.fold() if roll > 0.8 else view.call()


@st.composite
def tables(draw):
    """A fresh table under any rules, and a generator to play it with."""
    stacks = draw(st.lists(st.integers(1, 120), min_size=2, max_size=10))
    rng = random.Random(draw(st.integers(0, 2**32)))
    cards = rng.sample(DECK, 2 * len(stacks) + 5)
    table = deal(
        stacks,
        cards[5:],
        cards[:5],
        betting=draw(st.sampled_from(["nolimit", "potlimit", "limit"])),
        small_blind=draw(st.integers(0, 4)),
        big_blind=4,
        ante=draw(st.sampled_from([0, 0, 1, 3])),
        big_blind_ante=draw(st.sampled_from([0, 0, 4])),
        straddle=draw(st.sampled_from([0, 8])) if len(stacks) > 2 else 0,
        min_raise=draw(st.sampled_from(["last", "blind"])),
        reopen=draw(st.sampled_from([None, "full", "any"])),
    )
    return table, rng


def write_bot(folder, body, name="mine", base="Bot", top=""):
    """A bot file whose class has this body."""
    path = folder / f"{name}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    imports = f"import os, sys, time\nfrom feltwork import {base}"
    path.write_text(f"{imports}\n{textwrap.dedent(top)}\nclass Mine({base}):\n{body}\n")
    return str(path)


def open_actions(masks, rng):
    """For each row of masks, one of its open actions at random."""
    return (rng.random(masks.shape) * masks).argmax(axis=1)
