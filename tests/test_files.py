import os
import resource
import stat
from contextlib import contextmanager

import pytest

from feltwork import InputError, league, match, read_phh, write_html
from feltwork.files import GrowingFile, atomic_write, read_text

OLD = b"the old file"


@contextmanager
def disk_full_after(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def run(**options):
    return match(["random", "caller"], hands=20, seed=1, workers=1, estimator="plain", **options)


SAVES = {
    "report.html": lambda file: write_html(run(), file),
    "plot.svg": lambda file: run(plot=file),
    "hands.phhs": lambda file: run(save=file),
    "table.csv": lambda file: league(["caller", "raiser"], hands=20, seed=1, workers=1, csv=file),
}


@pytest.mark.parametrize("name", SAVES)
def test_a_full_disk_leaves_the_old_file_and_no_fragment(tmp_path, name):
    SAVES[name](file := tmp_path / name)
    good = file.read_bytes()
    with disk_full_after(len(good) - 50), pytest.raises(InputError, match=f"save to .*{name}"):
        SAVES[name](file)
    assert file.read_bytes() == good
    assert os.listdir(tmp_path) == [name]


def test_saved_hands_replace_an_old_file(tmp_path):
    (file := tmp_path / "hands.phhs").write_bytes(OLD)
    run(save=file)
    assert len(list(read_phh(file))) == 20


def test_ctrl_c_leaves_the_old_file(tmp_path):
    (file := tmp_path / "a").write_bytes(OLD)
    with pytest.raises(KeyboardInterrupt), atomic_write(file):
        raise KeyboardInterrupt
    assert (file.read_bytes(), os.listdir(tmp_path)) == (OLD, ["a"])


def test_a_link_and_the_permissions_are_kept(tmp_path):
    (file := tmp_path / ("long" * 63)).write_bytes(OLD)
    file.chmod(0o640)
    (link := tmp_path / "link").symlink_to(file)
    with atomic_write(link) as out:
        out.write(b"new")
    assert (link.is_symlink(), file.read_bytes()) == (True, b"new")
    assert stat.S_IMODE(file.stat().st_mode) == 0o640
    with atomic_write(file, private=True):
        pass
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with atomic_write(pipe) as out:
            out.write(b"new")
        assert (reader.read(), pipe.is_fifo()) == (b"new", True)


def test_a_new_file_grows_in_place_and_keeps_only_whole_writes(tmp_path):
    growing = GrowingFile(file := tmp_path / "a")
    growing.write("first\n")
    assert file.read_text() == "first\n"
    with disk_full_after(9), pytest.raises(InputError):
        growing.write("second\n")
    growing.close()
    assert file.read_text() == "first\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_small_text_file_reads_alike_however_it_was_saved(tmp_path, encoding):
    (file := tmp_path / "rules.toml").write_text("name = 'café au lait'", encoding=encoding)
    assert read_text(file, "rules file", 1024) == "name = 'café au lait'"


def test_a_text_file_is_refused_one_byte_past_its_limit(tmp_path):
    (file := tmp_path / "rules.toml").write_text("#" * 1024)
    assert len(read_text(file, "rules file", 1024)) == 1024
    file.write_text("#" * 1025)
    with pytest.raises(InputError, match="rules file may have 1 KB at most"):
        read_text(file, "rules file", 1024)
