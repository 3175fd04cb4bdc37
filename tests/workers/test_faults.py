import os

import pytest
from helpers import write_bot
from run_helpers import move_seconds, processes_with, wait_until

from feltwork import FeltworkError, InputError, match

# Each goes wrong when it is dealt a pair of aces, kings or queens.
MISTAKES = {
    "raises": ("return 1 / 0", "exception", "ZeroDivisionError"),
    "recurses": ("return self.act(view)", "exception", "RecursionError"),
    "reads input": ("input()", "exception", "EOFError"),
    "raises too little": ("return view.raise_to(1)", "illegal", "The legal choices: "),
    "returns nothing": ("return None", "illegal", "None is not an action"),
    "returns an array": ("return type(view.call())(np.arange(2))", "illegal", "not a kind of"),
    "meets a breakpoint": ("breakpoint()", "exception", "needs --debug"),
    "exits": ("sys.exit(3)", "exit", "SystemExit: 3"),
    "ends its process": ("os._exit(7)", "exit", "status 7"),
    "crashes": ("os.kill(os.getpid(), 9)", "exit", "signal 9"),
    "loops": ("while True: pass", "timeout", "while True"),
    "loops in C": ("sum(range(10**13))", "timeout", "process was killed"),
}


def faulty(folder, mistake):
    return write_bot(
        folder,
        f"""
        def act(self, view):
            if view.hole[0].rank == view.hole[1].rank > 11:
                {mistake}
            return view.call()
        """,
        top="import numpy as np",
    )


@pytest.mark.parametrize(("mistake", "kind", "words"), MISTAKES.values(), ids=MISTAKES)
def test_a_faulty_bot_is_disqualified_and_the_result_so_far_is_kept(tmp_path, mistake, kind, words):
    settings = {"hands": 2_000, "sitting": 20, "seed": 1, "timeout": move_seconds(kind)}
    result = match([faulty(tmp_path, mistake), "random"], **settings)
    (fault,) = result.faults
    assert (fault.player, fault.kind, result.disqualified) == ("mine", kind, "mine")
    assert words in fault.message
    assert "/feltwork/" not in fault.message
    assert 0 < result.hands < fault.hand <= result.hands + 2

    tame = match(
        [faulty(tmp_path, "pass"), "random"], **{**settings, "hands": result.hands, "timeout": 60}
    )
    assert [p.chips for p in tame.players] == [p.chips for p in result.players]


@pytest.mark.parametrize("mistake", ["return 1 / 0", "os._exit(7)", "time.sleep(600)"])
def test_with_on_fault_fold_a_fault_is_counted_and_played_as_a_fold(tmp_path, mistake):
    settings = {"hands": 240, "seed": 1, "on_fault": "fold"}
    timeout = move_seconds("timeout" if "sleep" in mistake else "other")
    result = match([faulty(tmp_path, mistake), "shover"], timeout=timeout, **settings)
    folding = match([faulty(tmp_path, "return view.fold()"), "shover"], **settings)
    assert (result.hands, result.disqualified) == (240, None)
    assert result.players[0].fault_count == len(result.faults) > 0
    assert result.players[0].chips == folding.players[0].chips


def test_a_bot_that_keeps_killing_its_process_is_benched_for_the_sitting(tmp_path):
    bot = write_bot(tmp_path, "def act(self, view): os._exit(1)")
    result = match([bot, "raiser"], hands=400, sitting=100, seed=1, on_fault="fold")
    assert (result.hands, result.players[0].fault_count) == (400, 6)


def test_faults_are_all_counted_but_only_a_thousand_are_listed(tmp_path):
    bot = write_bot(tmp_path, "def act(self, view): return None")
    result = match([bot, "raiser"], hands=1_200, seed=1, on_fault="fold")
    assert (result.players[0].fault_count, len(result.faults)) == (1_200, 1_000)


def test_a_bot_that_swallows_the_interruption_is_still_late(tmp_path):
    bot = faulty(tmp_path, "with contextlib.suppress(BaseException): time.sleep(60)")
    with open(bot, "a") as file:
        file.write("import contextlib\n")
    assert match([bot, "caller"], seed=1, timeout=0.3).faults[0].kind == "timeout"


@pytest.mark.parametrize("hook", ["on_event", "observe", "__init__"])
def test_hooks_are_watched_too(tmp_path, hook):
    bot = write_bot(tmp_path, f"def act(self, view): return view.call()\ndef {hook}(*_): 1 / 0")
    (fault,) = match([bot, "caller"], hands=20, seed=1).faults
    assert (fault.hand, fault.kind) == (1, "exception")
    assert hook in fault.message


def test_from_hand_comes_to_the_same_fault_without_the_play_before_it(tmp_path):
    bots, settings = [faulty(tmp_path, "1 / 0"), "random"], {"sitting": 3, "seed": 1}
    whole = match(bots, **settings)
    again = match(bots, **settings, from_hand=whole.faults[0].hand, debug=True)
    assert again.faults == whole.faults
    assert again.hands < 6 < whole.hands


def test_a_bot_that_hangs_as_it_loads_refuses_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr("feltwork.arena.hand_loop.LOAD_SECONDS", 0.3)
    bot = write_bot(tmp_path, "pass", top="while True: pass")
    with pytest.raises(InputError, match=r"Cannot load mine\. No answer within 0\.3 s"):
        match([bot, "caller"], timeout=0.1)


def test_a_worker_that_dies_between_moves_does_not_hang_the_run(monkeypatch):
    monkeypatch.setattr("feltwork.arena.sitting.Table", lambda *_: os._exit(1))
    with pytest.raises(FeltworkError, match="Workers keep ending"):
        match(["2xcaller"], hands=10)


def test_a_bots_children_end_with_the_run(tmp_path):
    mark = f"CHILD_OF={tmp_path}"
    child = f"subprocess.Popen(['sleep', '600'], env={{**os.environ, 'CHILD_OF': '{tmp_path}'}})"
    bot = faulty(tmp_path, f"import subprocess; {child}; os._exit(7)")
    assert match([bot, "caller"], seed=1, workers=1).faults[0].kind == "exit"
    wait_until(lambda: not processes_with(mark))


def test_a_bot_can_read_its_time_left(tmp_path):
    body = "def act(self, view): assert 0 < self.time_left().move < 61 < self.time_left().bank"
    bot = write_bot(tmp_path, f"{body}; return view.call()")
    assert match([bot, "caller"], hands=2, timeout=60, workers=1).faults == ()
