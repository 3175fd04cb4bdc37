import re
import shlex

import pytest
from helpers import ROOT

from feltwork import ask, spot

PAGE = (ROOT / "docs" / "tutorial.md").read_text()
STEPS = {
    shlex.split(line)[0]: (shlex.split(line), shown)
    for line, shown in re.findall(r"^\$ feltwork (.*)\n((?:[^$`\n].*\n)*)", PAGE, re.MULTILINE)
}


@pytest.fixture(autouse=True)
def bots(cli, tmp_path):
    cli(*STEPS["new"][0])
    (fix,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    (tmp_path / "better.py").write_text(fix)


@pytest.mark.parametrize("step", ["match", "compare"])
def test_the_loss_and_the_proof_print_what_the_page_shows(cli, step):
    words, shown = STEPS[step]
    printed, (_, table, verdict) = cli(*words).stdout, shown.split("...\n")
    assert table in printed
    assert printed.endswith(verdict)


def test_the_fix_folds_where_the_leak_calls(cli, tmp_path):
    """Proving the leak takes half a minute, so a short run and its example stand in for that."""
    words, shown = STEPS["leaks"]
    assert "nash proposed something else" in cli(*words, "--hands", 12).stdout
    assert "BB with 2s3s, after BTN raises to 2.25bb, SB calls: chose call instead of fold" in shown
    view = spot("2s3s", players=6, actions="BTN raise 2.25bb, SB call")
    bots = (tmp_path / "mybot.py", "nash", tmp_path / "better.py")
    assert [ask(str(bot), view).kind for bot in bots] == ["call", "fold", "fold"]
