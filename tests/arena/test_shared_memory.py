"""Bots whose instances share a memory, and so meet a deal again in the next rotation."""

import signal
from pathlib import Path

import pytest
from helpers import write_bot

from feltwork import Bot, Interrupted, check, compare, league, leaks, match

QUICK = {"seed": 1, "workers": 1}

# It learns from results: how each hole and flop worked out.
LEARNER = """
    def act(self, view):
        net = TABLE.get(str((sorted(view.hole), view.board[:3])), 0)
        return view.raise_pot() if net > 0 else view.call()
    def observe(self, hand):
        for hole, net in zip(hand.holes, hand.nets):
            TABLE[str((sorted(hole), hand.board[:3]))] = net
"""
# It learns within a hand, where no wait can stop it: the hole and the board that go with a flop.
PEEKER = """
    def act(self, view):
        key = str(view.board[:3])
        if len(view.board) == 5 and key not in TABLE:
            TABLE[key] = [int(card) for card in view.hole + view.board]
        elif len(view.board) >= 3 and (seen := TABLE.get(key)) and not {*view.hole} & {*seen}:
            if evaluate([*view.hole, *seen[2:]]) > evaluate(seen):
                return view.raise_pot()
        return view.call()
"""
IN_A_MODULE = "from feltwork.cards import evaluate\nfrom memory import TABLE"
IN_A_FILE = """
import json, sqlite3
from feltwork.cards import evaluate
class Table:
    db = sqlite3.connect(__file__ + ".db", isolation_level=None)
    db.executescript("PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS t (k PRIMARY KEY, v)")
    def get(self, key, default=None):
        row = self.db.execute("SELECT v FROM t WHERE k = ?", (key,)).fetchone()
        return json.loads(row[0]) if row else default
    def __contains__(self, key):
        return self.get(key) is not None
    def __setitem__(self, key, value):
        self.db.execute("REPLACE INTO t VALUES (?, ?)", (key, json.dumps(value)))
TABLE = Table()
"""


@pytest.fixture
def bot(tmp_path):
    (tmp_path / "memory.py").write_text("TABLE = {}\nopen(__file__ + '.loads', 'a').write('.')")
    return lambda body, top=IN_A_MODULE: write_bot(tmp_path, body, top=top)


def level(result):
    return result.low <= 0 <= result.high


@pytest.mark.parametrize(("where", "isolate"), [(IN_A_MODULE, False), (IN_A_FILE, True)])
def test_a_learner_gains_nothing_from_the_next_rotation(bot, where, isolate):
    players = [bot(LEARNER, where), "caller"]
    result = match(players, hands=200, sitting=25, isolate=isolate, **QUICK)
    assert (result.players[0].chips, result.remembers) == (0, None)


def test_its_module_is_still_loaded_only_once(bot, tmp_path):
    match([bot(LEARNER), "caller"], hands=60, **QUICK)
    assert (tmp_path / "memory.py.loads").read_text() == "."


def test_nor_does_one_that_keeps_its_table_in_its_class():
    class Learner(Bot):
        Q = {}  # noqa: RUF012

        def act(self, view):
            return (
                view.raise_pot() if self.Q.get((view.hole, view.board[:3]), 0) > 0 else view.call()
            )

        def observe(self, hand):
            for hole, net in zip(hand.holes, hand.nets, strict=True):
                self.Q[hole, hand.board[:3]] = net

    assert match([Learner, "caller"], hands=200, **QUICK).players[0].chips == 0


def test_a_learner_is_no_better_than_its_own_copy(bot):
    learner = bot(LEARNER)
    result = compare(learner, learner, against=["caller"], hands=200, **QUICK)
    assert (result.differing_hands, result.difference) == (0, 0)


def test_a_learner_has_the_leaks_of_the_bot_that_it_plays_like(bot):
    settings = {"against": ["caller"], "hands": 150, "sitting": 15, "game": "limit", **QUICK}
    learns = leaks(bot(LEARNER), **settings)
    never_recalls = leaks(bot(LEARNER.replace("net > 0", "False")), **settings)
    assert (learns.margin, learns.verdict) == (never_recalls.margin, never_recalls.verdict)


@pytest.mark.parametrize("more", [{}, {"until": "decided", "sitting": 10}])
def test_a_bot_that_cannot_be_stopped_is_scored_on_first_showings(bot, more):
    result = match([bot(PEEKER), "caller"], hands=600, **QUICK, **more)
    assert result.players[0].raw_bb_per_100 > 300
    assert (level(result.players[0]), result.decided, result.remembers) == (True, False, "mine")
    assert "first showing, since mine seems to remember deals" in result.verdict


def test_compare_and_leaks_notice_it_too(bot):
    result = compare("caller", bot(PEEKER), against=["caller"], hands=1_200, **QUICK)
    assert result.raw_new - result.raw_old > 300
    assert (level(result), result.outcome, result.remembers) == (True, "undecided", "mine")
    recalls = PEEKER.replace("& {*seen}", "& {*seen[2:]}").replace(" > eval", " >= eval")
    found = leaks(bot(recalls), against=["caller"], hands=4, game="limit", **QUICK)
    assert "Do not trust the costs" in found.verdict


def test_first_showings_still_find_a_real_difference(bot):
    bets = "return view.raise_pot() if view.board and view.equity() > 0.6 else view.call()"
    peeker = PEEKER.replace("return view.call()", bets)
    settings = {"against": ["caller"], "hands": 1_200, "estimator": "duplicate", **QUICK}
    result = compare("caller", bot(peeker), **settings)
    assert (result.remembers, result.outcome) == ("mine", "better")
    sound = compare("caller", bot(f"def act(self, view): {bets}"), **settings)
    assert (sound.remembers, result.low < sound.difference < result.high) == (None, True)


def test_a_league_plays_such_a_bots_pairings_again_on_fresh_cards(bot, tmp_path):
    field = [bot(LEARNER, IN_A_FILE), "2xcaller"]
    result = league(field, hands=400, isolate=False, **QUICK)
    assert all(map(level, result.players[0].against.values()))
    assert (result.remembers, result.players[1].against["caller#2"].total) == (("mine",), 0)
    assert "mine seems to remember deals" in result.verdict


@pytest.mark.parametrize(
    ("body", "top", "cause"),
    [
        (LEARNER, IN_A_MODULE, "not in a module or a class"),
        (LEARNER, IN_A_FILE, "remembers deals in a file"),
        (
            "def act(self, view): return view.call() if os.urandom(1)[0] % 2 else view.fold()",
            "import os",
            "does not repeat from a seed",
        ),
    ],
)
def test_check_catches_play_that_does_not_follow_from_the_seed(bot, body, top, cause, monkeypatch):
    monkeypatch.setattr("feltwork.arena.checking.check.HOLDEM_TRIALS", ())
    result = check(bot(body, top), seed=1)
    assert not result.passed
    assert cause in result.unrepeatable


@pytest.mark.parametrize("module", ["random", "numpy.random"])
@pytest.mark.parametrize("when", ["top", "act"])
def test_one_bots_seed_does_not_fix_the_dice_of_another(tmp_path, module, when):
    top = f"from {module} import random, seed"
    roller = "def act(self, view): return view.raise_pot() if random() < 0.5 else view.call()"
    for folder in "abc":
        (tmp_path / folder).mkdir()
    roller = write_bot(tmp_path / "a", roller, top=top)
    quiet = write_bot(tmp_path / "b", "def act(self, view): return view.call()", top=top)
    seeder = write_bot(
        tmp_path / "c",
        f"def act(self, view): return {'seed(0) or ' * (when == 'act')}view.call()",
        top=top + "\nseed(0)" * (when == "top"),
    )
    one, other = (match([bot, roller], hands=60, **QUICK) for bot in (quiet, seeder))
    assert one.players[1].chips == other.players[1].chips != 0


def test_a_seed_at_the_top_of_a_file_still_holds_in_its_init(tmp_path):
    body = """
        def __init__(self): assert random.random() == random.Random(7).random()
        def act(self, view): return view.call()
    """
    mine = write_bot(tmp_path, body, top="import random\nrandom.seed(7)")
    assert match([mine, "caller"], hands=4, **QUICK).faults == ()


def test_a_bitpoker_league_catches_a_bot_that_reads_its_twins_card(bot):
    body = """
        def bet(self, view):
            seen = TABLE.setdefault(self.round, (id(self), view.card))
            wins = seen[0] != id(self) and view.card > seen[1]
            return view.max_stake if wins else view.min_stake
        def agree(self, view): return True
        def __init__(self): self.round = 0; TABLE.clear()
        def end_of_round(self, score): self.round += 1
    """
    folder = Path(bot(LEARNER)).parent
    cheat = write_bot(folder, body, top="from memory import TABLE", base="BitBot")
    (folder / "other").mkdir()
    agrees = "def bet(self, view): return view.min_stake\ndef agree(self, view): return True"
    rival = write_bot(folder / "other", agrees, base="BitBot")
    result = league([cheat, rival], rounds=1_200, isolate=False, **QUICK)
    assert result.remembers == (result.players[0].name,)
    # It still bets more on high cards. Knowing the other's card would be worth over 40 a round.
    assert 0 < result.players[0].low < result.players[0].high < 25


def test_a_league_that_is_stopped_before_its_replays_says_so_and_resumes(bot, tmp_path):
    field = [bot(PEEKER), "caller"]
    settings = {"hands": 400, "isolate": False, "state": tmp_path / "league.run", **QUICK}

    stopped = []

    def ctrl_c(done, total):
        if done > 300 and not stopped:
            stopped.append(done)
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(Interrupted) as stop:
        league(field, progress=ctrl_c, **settings)
    assert "Do not trust this ranking" in stop.value.result.verdict
    result = league(field, resume=True, **settings)
    assert (level(result.players[0]), "were played again" in result.verdict) == (True, True)
