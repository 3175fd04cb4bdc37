import json
import os
import sys

from helpers import write_bot
from run_helpers import processes_with

MOVES = {
    "loops": "while True: pass",
    "crashes": "os.abort()",
    "eats": "self.food = [bytearray(1 << 26) for _ in range(99)]",
    "reads": "input()",
    "floods": "print('x' * 20_000)",
    "spawns": "import subprocess; subprocess.Popen(['sleep', '300'], start_new_session=True)",
}
PROGRAM = f"""#!{sys.executable} -S
import json, sys
for line in sys.stdin:
    answers = {{"hello": {{"protocol": 1, "game": "holdem"}}, "act": {{"action": "call"}}}}
    if answer := answers.get(json.loads(line)["type"]):
        print(json.dumps(answer), flush=True)
"""


def test_unruly_bots_get_the_right_forfeits_and_leave_no_process(tmp_path, cli):
    for name, move in MOVES.items():
        write_bot(
            tmp_path / "in", f"def act(self, view):\n    {move}\n    return view.call()", name
        )
    (tmp_path / "in" / "a program").write_text(PROGRAM)
    (tmp_path / "in" / "a program").chmod(0o755)
    flags = [
        "--hands=4",
        "--sitting=1",
        "--timeout=3",
        "--memory=100",
        "--log-size=8",
        "--logs=logs",
    ]
    env = {**os.environ, "LEAGUE": str(tmp_path)}
    done = cli(
        "league",
        "in",
        *flags,
        "--workers=1",
        "--json",
        status=1,
        fresh=True,
        env=env,
        input="call\n",
    )
    assert processes_with(f"LEAGUE={tmp_path}") == []
    result = json.loads(done.stdout)
    forfeits = {player["name"]: player["forfeit"] for player in result["players"]}
    expected = {"loops": "timeout", "crashes": "exit", "eats": "exit", "reads": "exception"}
    assert forfeits == {**expected, "floods": None, "spawns": None, "a program": None}
    assert (result["pairings"], result["trials"]) == (3, 4)
    assert 8_000 < (tmp_path / "logs" / "floods.log").stat().st_size < 9_000
    assert len(done.stderr) < 1_000
