"""Isolation changes no result, and keeps from a bot what its seat may not know."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from helpers import write_bot
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Bot, InputError, Limits, Rules, compare, duel, match, sng, spot
from feltwork.entrants.entrant import isolated
from feltwork.entrants.specs import entrants
from feltwork.seeds import BotRng, derive
from feltwork.workers.referee import Referee

MOODY = """
    mood = 0
    def on_event(self, event): self.mood = hash((self.mood, event.amount, event.cards, event.seat))
    def observe(self, hand): self.mood += sum(map(len, hand.holes)) + hand.finishing_stacks[0]
    def act(self, view):
        roll = (self.mood + self.rng.randrange(7) + int(10 * view.equity())) % 5
        if roll == 1: return view.raise_pot(0.6).because("mood", str(roll))
        return view.call() if roll else view.fold()
"""
QUICK = {"seed": 3, "workers": 1}


def same(run, *args, **options):
    here, apart = (replace(run(*args, isolate=i, **options), seconds=0) for i in (False, True))
    assert apart == here
    return apart


@pytest.mark.parametrize("estimator", ["aivat", "duplicate", "plain"])
def test_a_match_is_the_same_hand_for_hand(tmp_path, estimator):
    bots, files = [write_bot(tmp_path, MOODY), "random"], [tmp_path / f"{n}.phhs" for n in "ab"]
    here, apart = (
        match(bots, hands=120, sitting=20, estimator=estimator, save=file, isolate=isolate, **QUICK)
        for file, isolate in zip(files, (False, True), strict=True)
    )
    assert replace(here, seconds=0) == replace(apart, seconds=0)
    assert files[0].read_text() == files[1].read_text()
    assert here.hands == 120


@settings(max_examples=3)
@given(
    st.lists(st.integers(50, 3_000), min_size=3, max_size=3), st.sampled_from(["limit", "potlimit"])
)
def test_a_match_is_the_same_under_any_rules(stacks, betting):
    rules = Rules(betting=betting, stack=tuple(stacks), ante=5)
    same(match, ["2xrandom", "pirate"], game=rules, hands=30, sitting=10, **QUICK)


def test_sit_and_gos_duels_and_comparisons_are_the_same(tmp_path):
    moody = write_bot(tmp_path, MOODY)
    assert same(sng, [moody, "pirate"], games=2, **QUICK).hands > 2
    assert same(duel, "bit-scout", "dummy_bot", rounds=40, seed=3).rounds == 40
    result = same(compare, moody, "random", against=["random"], hands=40, sitting=10, **QUICK)
    assert result.differing_hands
    same(compare, "bit-scout", "dummy_bot", against=["dummy_bot"], hands=20, sitting=10, **QUICK)


def test_a_class_that_has_no_module_to_import_can_be_isolated():
    size = 0.5

    class Local(Bot):
        def act(self, view):
            return view.raise_pot(size)

    assert same(match, [Local, "caller"], hands=4, sitting=2, **QUICK).hands == 4


def test_nothing_is_carried_to_the_next_rotation_of_a_deal(tmp_path):
    (tmp_path / "notes.py").write_text("seen = set()")
    body = """
        def act(self, view):
            mine = vars(self).setdefault("mine", object())
            notes.seen.add(mine)
            vars(sys).setdefault("seen_by_bots", set()).add(mine)
            assert len(notes.seen) == len(sys.seen_by_bots) == 1
            return view.call()
    """
    bots = [write_bot(tmp_path, body, top="import notes"), "caller"]
    assert match(bots, hands=4, **QUICK).disqualified == "mine"
    assert match(bots, hands=4, isolate=True, **QUICK).faults == ()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_bot_finds_no_seed_in_its_own_process(tmp_path, cli):
    seed = 0x5EED_C0DE_1234
    secrets = [seed, derive(seed, "deck", 0)]
    # Python keeps an int as digits of 30 bits. Hex keeps the needles out of the bot's own memory.
    needles = [
        b"".join((s >> n & 2**30 - 1).to_bytes(4, "little") for n in (0, 30)) for s in secrets
    ]
    needles += [str(secret).encode() for secret in secrets]
    halves = [(needle[:3].hex(), needle[3:].hex()) for needle in needles]
    body = f"""
        def act(self, view):
            for line in open("/proc/self/maps").readlines():
                if line.split()[1].startswith("rw"):
                    start, end = (int(n, 16) for n in line.split()[0].split("-"))
                    memory = (ctypes.c_char * (end - start)).from_address(start)
                    for halves in {halves}:
                        apart = b"(?:)".join(re.escape(bytes.fromhex(half)) for half in halves)
                        assert not re.search(apart, memory), "found"
            raise SystemExit("clean")
    """
    command = ["match", write_bot(tmp_path, body, top="import ctypes, re"), "caller", "--hands", 2]
    command += ["--seed", seed, "--timeout", 60]
    assert "AssertionError: found" in cli(*command, status=1).stdout
    assert "SystemExit: clean" in cli(*command, "--isolate", status=1).stdout


def test_the_file_runs_only_in_the_processes_that_play(tmp_path):
    pids = tmp_path / "pids"
    top = f"note = lambda: print(os.getpid(), file=open({str(pids)!r}, 'a'), flush=True)\nnote()"
    bot = write_bot(
        tmp_path, "def __init__(self): note()\ndef act(self, v): return v.call()", top=top
    )
    match([bot, "caller"], hands=4, sitting=1, isolate=True, **QUICK)
    noted = pids.read_text().split()
    assert [noted.count(pid) for pid in set(noted)] == [2] * 4


def test_a_fork_has_no_module_to_load_but_the_bots_own(tmp_path):
    """Loading the arena in each process would make it five times slower to start."""
    body = """
        def act(self, view):
            fresh = {id(thing) for thing in gc.get_objects()}  # the warden's are frozen
            assert [name for name, m in sys.modules.items() if id(m) in fresh] == [__name__]
            return view.call()
    """
    bot = write_bot(tmp_path, body, top="import gc, sqlite3")
    assert match([bot, "caller"], hands=2, isolate=True, **QUICK).faults == ()


def test_an_isolated_bot_states_its_policy_exactly(tmp_path):
    body = """
        def act(self, view): return view.call()
        def policy(self, view): return {view.call(): 1 / 3, view.raise_to(view.min_raise): 2 / 3}
        def range_policy(self, view):
            calls = np.arange(1326) / 1327 / view.pot
            return {view.call(): calls, view.fold(): 1 - calls}
    """
    players = isolated(entrants([write_bot(tmp_path, body, top="import numpy as np")]), True)
    referee, view = Referee(None), spot("AsKd")
    try:
        mine = players[0].seat(Bot, BotRng(1), 0, referee)
        assert list(referee.call(0, mine.policy, view).values()) == [1 / 3, 2 / 3]
        assert (mine.range_policy(view)[view.call()] == np.arange(1326) / 1327 / view.pot).all()
    finally:
        referee.dismiss()


def test_a_policy_from_above_the_class_that_plays_is_not_offered(tmp_path):
    top = "from feltwork import Bot as Base\nclass Bot(Base):\n    def policy(self, view): ..."
    bot = write_bot(tmp_path, "def act(self, view): return view.call()", top=top)
    referee = Referee(None)
    proxy = isolated(entrants([bot]), True)[0].seat(Bot, BotRng(1), 0, referee)
    referee.dismiss()
    assert not hasattr(proxy, "policy")


@pytest.mark.parametrize(
    "limits", [{"memory": 1}, {"time_bank": 0}, {"log_size": -1}, {"logs": 3}, {"memory": "1G"}]
)
def test_a_bad_limit_is_named(limits):
    with pytest.raises(InputError, match=next(iter(limits))):
        Limits(**limits)
