import re
import subprocess
import sys

import pytest
from web_helpers import MARKUP, links, words

from feltwork import Bot, InputError, leaks, write_html
from feltwork.analysis.leaks.reference import Reference
from feltwork.games.action import CALL

QUICK = ["--game", "limit", "--hands", "40", "--seed", "1", "--workers", "1"]
WITHOUT_FASTAPI = (
    "import sys; sys.modules.update(fastapi=None, starlette=None, uvicorn=None);"
    "from feltwork.cli.main import main; main()"
)


class Scared(Bot):
    def act(self, view):
        return (view.fold() if view.street == 3 else view.call()).because(MARKUP)


def without_fastapi(folder, *words):
    command = [sys.executable, "-c", WITHOUT_FASTAPI, *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("match raiser folder", "<polyline"),
        ("league raiser folder --no-isolate", 'id="cross"'),
        ("leaks folder --against raiser", "By position"),
    ],
)
def test_a_report_is_one_file_and_needs_no_fastapi(tmp_path, command, shown):
    done = without_fastapi(tmp_path, *command.split(), *QUICK, "--html", "r.html")
    assert done.returncode == 0, done.stderr
    report = (tmp_path / "r.html").read_text()
    assert shown in report
    assert re.findall(r"<script|src=|url\(|@import|href=\"(?!data:)", report) == []


def test_the_server_says_how_to_get_fastapi(tmp_path):
    done = without_fastapi(tmp_path, "web", "--no-browser")
    assert (done.returncode, "make web" in done.stderr) == (2, True)


def test_a_leak_links_to_its_hands_and_its_report_tells_them(client, db, tmp_path, monkeypatch):
    monkeypatch.setattr(Reference, "policy", lambda self, view: {CALL: 1.0})
    result = leaks(Scared, against=["raiser"], game="limit", hands=600, seed=1, debug=True, db=db)
    leak, page = result.leaks[0], client.get("/runs/1")
    assert leak.text in words(page)
    assert {words(page).count(note) for note in result.notes} == {1}
    hands = links(page, r"/hands/\d+\?move=\d+")
    for example, link in zip(leak.examples, hands[: len(leak.examples)], strict=True):
        assert link.startswith(f"/hands/{example.id}?")
        assert re.search(
            rf"Step \d+ of \d+ (BTN|BB) Scared folds {re.escape(MARKUP)}", words(client.get(link))
        )

    write_html(result, tmp_path / "r.html")
    report = (tmp_path / "r.html").read_text()
    assert "Scared folds  (&lt;img" in report
    assert MARKUP not in report + page.text


def test_a_report_that_cannot_be_saved_is_refused_before_play(cli, tmp_path):
    for file in ("mybot.py", "missing/r.html"):
        done = cli("match", "raiser", "folder", "--hands", 10**9, "--html", file, status=2)
        assert "Cannot save to" in done.stderr
    with pytest.raises(InputError, match="match, league or leaks"):
        write_html("a result", tmp_path / "r.html")
