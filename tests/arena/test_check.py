import pytest
from helpers import EXAMPLES, write_bot

from feltwork import check, new_bot


@pytest.mark.parametrize("game", ["holdem", "bitpoker"])
def test_each_starter_passes(tmp_path, game):
    result = check(new_bot(tmp_path / "starter.py", game=game), seed=1)
    assert (result.game, result.passed) == (game, True)


def test_the_tight_aggressive_example_passes():
    assert check(EXAMPLES / "tight_aggressive.py", seed=1).passed


def test_a_raise_that_ignores_the_stack_is_caught(tmp_path):
    body = "def act(self, v): return v.raise_to(v.min_raise + 1) if v.can_raise else v.call()"
    failed = {t.trial.title for t in check(write_bot(tmp_path, body), seed=1).trials if t.fault}
    assert "short stacks" in failed
    assert "heads-up, to the river" not in failed


def test_a_bet_that_assumes_the_usual_stakes_is_caught(tmp_path):
    body = "def bet(self, view): return 200\ndef agree(self, view): return True"
    result = check(write_bot(tmp_path, body, base="BitBot"), seed=1)
    assert [bool(t.fault) for t in result.trials] == [False] * 3 + [True] * 3


def test_a_bot_that_fails_once_it_has_a_memory_is_caught_in_every_trial(tmp_path):
    body = """
        seen = 0
        def observe(self, hand): self.seen += 1
        def act(self, view): return view.call() if self.seen < 5 else 1 / 0
    """
    assert all(trial.fault for trial in check(write_bot(tmp_path, body), seed=1).trials)
