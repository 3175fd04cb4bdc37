import signal
from functools import partial

import pytest

from feltwork import BitRules, solve_bitpoker, solve_game

SOLVES = {
    "blueprint": partial(solve_game, "nolimit", stack=2, workers=1),
    "bitpoker": partial(solve_bitpoker, BitRules(max_card=3, max_stake=12)),
}


def ctrl_c(*_):
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize("game", SOLVES)
def test_a_solve_that_is_stopped_goes_beside_the_file_that_is_there(tmp_path, game):
    (good := tmp_path / "good.npz").write_bytes(b"a finished strategy")
    for name in ("good.unfinished.npz", "good.unfinished-2.npz"):
        stopped = SOLVES[game](iterations=5, out=good, progress=ctrl_c)
        assert good.read_bytes() == b"a finished strategy"
        assert (stopped.interrupted, stopped.out) == (True, str(tmp_path / name))
        assert (tmp_path / name).read_bytes().startswith(b"PK")
    assert SOLVES[game](iterations=1, out=good).out == str(good)
    assert good.read_bytes().startswith(b"PK")
