import random
import sys
from functools import partial
from pathlib import Path

import pytest
from helpers import write_bot

from feltwork import (
    BitRules,
    BitView,
    Bot,
    IllegalActionError,
    InputError,
    ask,
    format_phh,
    list_bots,
    match,
    new_bot,
    spot,
    tell,
)
from feltwork.entrants import catalogue
from feltwork.entrants.specs import entrants

VIEW = spot("AsKs")
TUNABLE = """
    def __init__(self, size: int = 200, wild=False, odds=0.5, word: str = ""):
        self.told = repr((size, wild, odds, word))
    def act(self, view):
        return view.call().because(self.told)
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))


def test_copies_and_twins_get_numbers():
    names = [entrant.name for entrant in entrants(["2xcaller", "rock", "caller"])]
    assert names == ["caller", "caller#2", "rock", "caller#3"]


def test_options_take_the_types_of_their_parameters():
    write_bot(Path("bot"), TUNABLE)
    assert ask("mine,size=7,wild=true,odds=1,word=12", VIEW).label == "(7, True, 1.0, '12')"


def test_a_users_bot_takes_the_place_of_a_built_in_one():
    write_bot(Path("bot"), "def act(self, view): return view.raise_to(777)", name="caller")
    assert ask("caller", VIEW).amount == 777
    assert [bot.source for bot in list_bots() if bot.name == "caller"] == ["bot/caller.py"]


def test_a_plug_in_is_found_by_its_entry_point(tmp_path, monkeypatch):
    write_bot(tmp_path / "site", "def act(self, view): return view.raise_to(888)", name="plugged")
    info = tmp_path / "site" / "plugged-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: plugged\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[feltwork.bots]\nshark = plugged:Mine\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    catalogue.plugins.cache_clear()
    try:
        assert ask("shark", VIEW).amount == 888
    finally:
        catalogue.plugins.cache_clear()


def test_the_last_of_a_line_of_classes_is_the_bot_and_any_can_be_named():
    path = write_bot(Path("a,b"), "def act(self, view): return view.raise_to(300)")
    with open(path, "a") as file:
        file.write("class Better(Mine):\n    def act(self, view): return view.raise_to(400)\n")
    assert (ask(path, VIEW).amount, ask(f"{path}:Mine", VIEW).amount) == (400, 300)
    with open(path, "a") as file:
        file.write("class Other(Mine): pass\n")
    with pytest.raises(InputError, match=r"several bots \(Better, Other\)"):
        ask(path, VIEW)


def test_different_files_of_one_name_are_told_apart_by_their_folders():
    old, new = (write_bot(Path("bots", folder), TUNABLE) for folder in ("old", "new"))
    specs = [old, new, new, f"{old}:Mine", f"{new}:Mine", f"{old},size=1"]
    names = ["old/mine", "new/mine", "new/mine#2", "old/mine:Mine", "new/mine:Mine", "mine,size=1"]
    assert [entrant.name for entrant in entrants(specs)] == names


def test_an_imported_class_starts_each_sitting_with_its_containers_as_they_were():
    class Learner(Bot):
        seen = {"pots": []}  # noqa: RUF012

        def act(self, view):
            self.seen["pots"].append(view.pot)
            return view.call() if len(self.seen["pots"]) % 7 else view.raise_pot()

    settings = {"hands": 600, "seed": 1, "estimator": "duplicate"}
    ways = ({"workers": 1}, {"workers": 2}, {"debug": True})
    assert len({match([Learner, "honest"], **settings, **way).players for way in ways}) == 1
    assert Learner.seen == {"pots": []}


def test_a_frozen_dataclass_is_a_bot():
    body = "def act(self, view): return view.call().because(self.rng.random())"
    bot = write_bot(Path(), body, top="import dataclasses\n@dataclasses.dataclass(frozen=True)")
    assert ask(bot, VIEW, seed=3).label == str(random.Random(3).random())


def test_each_instance_can_pickle_its_own_classes():
    body = """
        def act(self, view):
            assert type(pickle.loads(store.dump(Memory()))) is Memory
            return view.call()
    """
    bot = write_bot(Path(), body, top="import pickle, store\nclass Memory: pass")
    Path("store.py").write_text("import pickle\ndef dump(value): return pickle.dumps(value)")
    assert match([bot, bot], hands=8, seed=1).faults == ()


@pytest.mark.parametrize(
    ("code", "words"), [("1 / 0", "ZeroDivisionError"), ("def f(:", "SyntaxError")]
)
def test_a_load_error_in_a_helper_module_names_its_line(code, words):
    bot = write_bot(Path("d"), TUNABLE, top="import broken")
    Path("d/broken.py").write_text(f"\n{code}\n")
    with pytest.raises(InputError, match=f"d/mine.py, line 3: d/broken.py, line 2: {words}"):
        match([bot, "caller"])


@pytest.mark.parametrize(
    "call", [match, new_bot, tell, format_phh, partial(ask, "rock"), partial(ask, view=VIEW)]
)
def test_an_argument_of_the_wrong_type_is_refused(call):
    with pytest.raises(InputError, match="not None"):
        call(None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bot_file_loads_however_it_was_saved(encoding):
    path = Path(write_bot(Path(), "def act(self, view): return view.call().because('é')"))
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert ask(path, VIEW).label == "é"


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("honset", "Did you mean 'honest'"),
        ("mien.py", "Did you mean 'mine.py'"),
        ("mine", "Did you mean 'mine.py'"),
        ("mine.py:Mien", "Did you mean 'Mine'"),
        ("mine.py,sise=3", "Did you mean 'size'"),
        ("mine.py,size=big", "size must be a whole number"),
        ("mine.py,wild", "as name=value"),
        ("rock,size=3", "It takes none"),
        ("0xrock", "number of copies"),
        ("broken.py", "broken.py, line 5: "),
        ("needy.py", "needy.py, line 3: ModuleNotFoundError"),
        ("empty.py", "no class that extends feltwork.Bot"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused_with_the_cause(spec, words):
    write_bot(Path(), TUNABLE)
    write_bot(Path(), "def act(self view): pass", name="broken")
    write_bot(Path(), "pass", name="needy", top="import no_such_module")
    Path("empty.py").touch()
    with pytest.raises(InputError, match=words) as refusal:
        match([spec, "caller"], hands=2)
    assert "Traceback" not in str(refusal.value)


def test_ask_tells_the_events_first_and_lets_mistakes_through():
    body = """
        heard = 0
        def on_event(self, event): self.heard += 1
        def act(self, view): return view.raise_to(200 * self.heard)
    """
    bot = write_bot(Path(), body)
    assert ask(bot, spot("AsKs", actions="call")).amount == 1000  # 2 blinds, 2 holes, a call
    with pytest.raises(IllegalActionError, match="too small"):
        ask(bot, spot("AsKs", actions="raise 5000"))


def test_ask_puts_the_question_that_a_bitpoker_view_stands_for():
    body = "def bet(self, view): return view.card * 20\ndef agree(self, view): return view.card > 2"
    bot = write_bot(Path(), body, base="BitBot")
    assert ask(bot, BitView(card=4)) == 80
    assert ask(bot, BitView(card=4, stake=90, own_bet=80)) is True
    with pytest.raises(IllegalActionError, match="from 10 to 50"):
        ask(bot, BitView(card=4, rules=BitRules(max_stake=50)))
    with pytest.raises(InputError, match="plays hold'em"):
        ask("rock", BitView(card=4))


def test_a_starter_never_overwrites_a_file():
    assert new_bot("shark") == Path("bot/shark.py")
    with pytest.raises(InputError, match="exists already"):
        new_bot("shark", game="bitpoker")
    assert ask("shark", spot("AsAh")).label == "value"
