import json

from submission_helpers import PYTHON, write_files

from feltwork import Limits, match
from feltwork.arena.pooling import pools_of
from feltwork.entrants.specs import entrants

PLAYER = """
import socket, sys
link = socket.create_connection(("127.0.0.1", int(sys.argv[-1]))).makefile("rw")
for line in link:
    with open(sys.argv[1], "a") as heard:
        heard.write(line)
    last = line.split()[-1]
    if last == "Q":
        break
    link.write(eval(sys.argv[2]) + "\\n")
    link.flush()
"""
CALLS = "'C' if last[0] in 'HR' else 'K'"


def play(tmp_path, reply, **settings):
    run = [*PYTHON, "player.py", str(heard := tmp_path / "heard"), reply]
    files = {"commands.json": json.dumps({"build": [], "run": run}), "player.py": PLAYER}
    settings = {"game": "pokerbots", "hands": 2, "seed": 1, "workers": 1, **settings}
    result = match(
        [write_files(tmp_path / "team", files), "shover"], estimator="duplicate", **settings
    )
    return result, heard.read_text().splitlines() if heard.exists() else []


def test_a_folder_hears_what_its_own_engine_would_send(tmp_path):
    result, lines = play(tmp_path, CALLS, timeout=60, isolate=Limits(time_bank=99))
    assert (result.faults, result.players[0].name, lines[-2:]) == ((), "team", ["Q", "Q"])
    assert all(40 < float(line.split()[0][1:]) <= 99 for line in lines[:-2])
    shapes = [
        " ".join(c[0] + str(c.count(",") + 1) if c[0] in "HBO" else c for c in line.split()[1:])
        for line in lines[:-2]
    ]
    # After an all-in both check each street, the big blind first.
    small = ["P0 H2", "C R400", "C B3 K", "K B4 K", "K B5 K"]
    big = ["P1 H2 R400", "C B3", "K K B4", "K K B5"]
    ends = [shape for shape in shapes if "D" in shape]
    assert sorted(set(shapes) - set(ends)) == sorted(small + big)
    assert sorted(end.split(" D")[0] for end in ends) == ["K K O2", "K O2"]
    assert sorted(int(end.split(" D")[1]) for end in ends) == [-400, 400]


def test_an_illegal_reply_folds_and_a_crash_shows_its_traceback(tmp_path):
    result, lines = play(tmp_path, "'R1' if 'D' not in line else 1 / 0", timeout=60)
    assert [line.split()[1] for line in lines if " D" in line] == ["F"]
    (fault,) = result.faults
    assert (fault.kind, "ZeroDivisionError" in fault.message) == ("exit", True)
    assert f"{tmp_path}/team/player.py" in fault.message


def test_two_teams_with_one_command_are_not_copies_of_one_bot(tmp_path):
    files = {"commands.json": '{"run": ["python3", "player.py"]}'}
    ann, ben = (write_files(tmp_path / n, {**files, "player.py": n}) for n in ("ann", "ben"))
    assert pools_of(entrants([f"2x{ann}", ben])) == [("ann", (0, 1)), ("ben", (2,))]


def test_another_game_is_a_fault_that_names_the_preset(tmp_path):
    result, lines = play(tmp_path, CALLS, game="nolimit", timeout=60)
    assert "Use --game pokerbots" in result.faults[0].message
    assert set(lines) <= {"Q"}
