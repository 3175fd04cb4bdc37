import sys
from types import ModuleType

import pytest
from helpers import write_bot

from feltwork import compare, match

ACT = "def act(self, view):\n    {}\n    return getattr(view, util.MOVE)()"
INIT = "def __init__(self):\n    global util\n    import util\n"
OWN_PATH = "sys.path.insert(0, os.path.dirname(__file__) + '/lib')\nimport util"
# The top of the bot's file, its class, and the file that holds the move.
LAYOUTS = {
    "at the top": ("import util", ACT.format(""), "util.py"),
    "in __init__": ("", INIT + ACT.format(""), "util.py"),
    "in act": ("", ACT.format("import util"), "util.py"),
    "in a helper's function": ("import late", ACT.format("util = late.load()"), "util.py"),
    "from a plain folder": ("", ACT.format("from lib import util"), "lib/util.py"),
    "a package": ("", ACT.format("import util"), "util/__init__.py"),
    "on its own path": (OWN_PATH, ACT.format(""), "lib/util.py"),
}


def versions(root, top, body, helper):
    for folder, move in (("old", "fold"), ("new", "raise_pot")):
        (root / folder / helper).parent.mkdir(parents=True)
        (root / folder / helper).write_text(f"MOVE = {move!r}")
        (root / folder / "late.py").write_text("def load():\n    import util\n    return util")
        yield write_bot(root / folder, body, top=top)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_bots_in_two_folders_each_get_their_own_helper_module(tmp_path, layout):
    result = match(list(versions(tmp_path, *layout)), hands=20, seed=1, estimator="duplicate")
    assert [(p.name, p.bb_per_100) for p in result.players] == [("old/mine", -75), ("new/mine", 75)]


def test_a_module_that_the_script_imported_does_not_stand_in_for_a_helper(tmp_path, monkeypatch):
    theirs = ModuleType("util")
    theirs.__file__, theirs.MOVE = str(tmp_path / "util.py"), "call"
    monkeypatch.setitem(sys.modules, "util", theirs)
    old, new = versions(tmp_path, *LAYOUTS["in act"])
    result = compare(old, new, against=["folder"], hands=20, seed=1)
    assert (result.old, result.new, result.raw_new - result.raw_old) == ("old/mine", "new/mine", 75)


def test_a_missing_helper_is_not_taken_from_another_folder(tmp_path):
    bots = list(versions(tmp_path, *LAYOUTS["in act"]))
    (tmp_path / "new" / "util.py").unlink()
    (fault,) = match(bots, hands=20, seed=1).faults
    assert fault.player == "new/mine"
    assert "No module named 'util'" in fault.message
