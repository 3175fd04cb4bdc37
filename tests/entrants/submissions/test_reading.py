import stat
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from submission_helpers import CALLER, SCRIPT, write_files, write_zip

from feltwork import InputError
from feltwork.entrants.program import Program
from feltwork.entrants.specs import submitted
from feltwork.entrants.submissions import working_copy

BASE = "from feltwork import Bot as Base\nclass Careful(Base): pass"
HEIR = "from base import Careful\nclass Mine(Careful): pass"
PLAYER = "from pypokerengine.players import BasePokerPlayer\nclass Fish(BasePokerPlayer): pass"


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"a/b/c/mine.py": CALLER, "utils.py": "class Deck: pass"}, "a/b/c/mine.py"),
        ({"mine.py": CALLER, "old/mine.py": CALLER}, "mine.py"),
        ({"src/bot.py": CALLER, "sparring.py": CALLER}, "src/bot.py"),
        ({"player.py": CALLER, "other.py": CALLER}, "player.py"),
        ({"base.py": BASE, "smart.py": HEIR}, "smart.py"),
        ({"bot.py": "from mine import Mine", "mine.py": CALLER}, "bot.py"),
        ({"bot.py": "SIZE = 3", "mine.py": CALLER}, "mine.py"),
        ({"mine.py": CALLER, "test_it.py": CALLER, "train.py": CALLER, "x.sh": SCRIPT}, "mine.py"),
        ({"mine.py": CALLER, "v/pyvenv.cfg": "", "v/bot.py": CALLER, ".x/bot.py": ""}, "mine.py"),
        ({"bot.js": SCRIPT, "sparring.py": CALLER}, "bot.js"),
        ({"play.py": "#!/usr/bin/env python3", "build.sh": SCRIPT}, "play.py"),
        ({"fish.py": PLAYER}, "fish.py"),
        ({"x/feltwork.toml": 'entry = "y/b.py"', "x/y/b.py": CALLER, "bot.py": CALLER}, "x/y/b.py"),
        ({"x/commands.json": '{"run": ["x"]}', "x/skeleton/bot.py": ""}, "x/commands.json"),
    ],
)
@pytest.mark.parametrize("write", [write_files, write_zip])
def test_the_entry_follows_the_rule_in_a_folder_and_in_a_zip(tmp_path, files, entry, write):
    entrant = submitted(origin := write(tmp_path / "ann", files))
    assert (entrant.name, entrant.entry_file) == ("ann", origin / entry)
    assert isinstance(entrant.source, Program) == (entry in ("bot.js", "play.py"))


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"notes.txt": "", "train.py": CALLER}, "ann.zip: It has no entry file"),
        ({"one.py": CALLER, "two.py": CALLER}, "could be any of one.py, two.py"),
        ({"mine.py": "import feltwork\ndef (", "run.sh": SCRIPT}, "ann.zip/mine.py, line 2"),
        ({"../bot.py": CALLER}, "'../bot.py' leaves its folder"),
        ({"a\\..\\..\\bot.py": CALLER}, "leaves its folder"),
        ({"/bot.py": CALLER}, "leaves its folder"),
        ({"C:\\bot.py": CALLER}, "leaves its folder"),
        ({"a/" * 50 + "bot.py": CALLER}, "nested more than 40 deep"),
        ({"a": "", "a/bot.py": CALLER}, "Cannot copy"),
        ({"bot.py": CALLER, "data": "0" * (2 << 20)}, "holds 3 MB, and a submission may have 1"),
        ({f"{number}": "" for number in range(11)}, "more than 10 files"),
        ({"feltwork.toml": 'entry = "../../x.py"'}, "leaves its folder"),
        ({"feltwork.toml": 'entry = "x.py"'}, "no file 'x.py'"),
        ({"feltwork.toml": 'rnu = "x"'}, "Did you mean 'run'"),
        ({"feltwork.toml": "run = 3"}, "run must be a command"),
        ({"feltwork.toml": 'version = 2\nrun = "x"'}, "reads version 1, not 2"),
        ({"feltwork.toml": 'build = "make"'}, "either entry"),
        ({"commands.json": "[" * 65_000}, "nested too deeply"),
        ({"commands.json": '{"build": []}'}, 'needs a "run" command'),
    ],
)
def test_a_bad_submission_gives_its_reason(tmp_path, monkeypatch, files, why):
    monkeypatch.setattr(working_copy, "LIMIT_BYTES", 1 << 20)
    monkeypatch.setattr(working_copy, "LIMIT_FILES", 10)
    with pytest.raises(InputError, match=why):
        submitted(write_zip(tmp_path / "ann", files))


def test_a_link_may_not_leave_its_folder(tmp_path):
    folder = write_files(tmp_path / "ann", {"bot.py": CALLER, "data/x": ""})
    (folder / "near").symlink_to("data/x")
    assert submitted(folder).name == "ann"
    (folder / "far").symlink_to("../ben")
    with pytest.raises(InputError, match="'far' leaves its folder"):
        submitted(folder)
    (outside := tmp_path / "outside").mkdir()
    link = zipfile.ZipInfo("out")
    link.external_attr = stat.S_IFLNK << 16
    with pytest.raises(InputError):
        submitted(write_zip(tmp_path / "ben", {link: str(outside), "out/bot.py": CALLER}))
    assert list(outside.iterdir()) == []


def test_the_digest_covers_every_file_and_nothing_that_tools_leave(tmp_path):
    def digest(name, write, more):
        return submitted(write(tmp_path / name, {"bot.py": CALLER, **more})).submission.digest

    plain = digest("a", write_files, {"d/x": "1"})
    assert plain == digest("b", write_zip, {"d\\x": "1", "__MACOSX/y": "", "__pycache__/z": ""})
    changed = [digest("c", write_files, {"d/x": "2"}), digest("d", write_files, {"d/y": "1"})]
    assert plain not in changed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_from_windows_reads_like_any_other(tmp_path, encoding):
    text = 'build = "javac Bot.java"\r\nrun = ["java", "Bot"]\r\n'.encode(encoding)
    entrant = submitted(write_zip(tmp_path / "ann", {"feltwork.toml": text}))
    assert entrant.submission.build + entrant.source.words == ("javac", "Bot.java", "java", "Bot")


@settings(max_examples=40)
@given(st.data())
def test_a_damaged_zip_is_read_or_refused_in_words(tmp_path_factory, data):
    path = write_zip(tmp_path_factory.mktemp("zips") / "ann", {"bot.py": CALLER})
    damaged = bytearray(path.read_bytes())
    damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    path.write_bytes(damaged[: data.draw(st.sampled_from([None, None, 0, 60]))])
    try:
        outcome = str(submitted(path).entry_file)
    except InputError as error:
        outcome = str(error)
    assert "ann.zip" in outcome
