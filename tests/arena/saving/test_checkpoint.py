import json
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import write_bot
from run_helpers import arm, outcome, seated, tripwire_bot, wait_until

from feltwork import (
    InputError,
    Interrupted,
    Limits,
    Pirate,
    compare,
    league,
    leaks,
    match,
    probe,
    runs,
    sng,
)
from feltwork.arena.saving import checkpoint, fingerprint
from feltwork.bots import BUILT_IN, REVISIONS
from feltwork.entrants.specs import entrants
from feltwork.stats.aivat import luck_model

CTRL_C = "os.kill(os.getppid(), 2); time.sleep(60)"
SHORT = {"hands": 200, "sitting": 10, "workers": 1, "estimator": "duplicate"}


@pytest.fixture
def bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return [tripwire_bot(tmp_path), "random"]


def stop(tmp_path, run, bots, instance=9, **settings):
    arm(tmp_path, instance, CTRL_C)
    with pytest.raises(Interrupted) as stopped:
        run(bots, **{"state": True, **settings})
    seated(tmp_path)
    return stopped.value.result


@pytest.mark.parametrize(
    ("run", "settings"),
    [
        (match, {"hands": 240, "sitting": 10}),
        (sng, {"games": 24}),
        (league, {"hands": 240, "sitting": 10, "isolate": False}),
    ],
    ids=["match", "sng", "league"],
)
def test_after_kill_9_a_run_ends_as_an_unbroken_one_would(tmp_path, bots, cli, run, settings):
    whole = run(bots, seed=5, workers=1, save="whole.phhs", db="whole.db", **settings)
    in_all, wire = seated(tmp_path), arm(tmp_path, 15, "time.sleep(60)")
    flags = [f"--no-{k}" if v is False else f"--{k}={v}" for k, v in settings.items()]
    command = [run.__name__, *bots, *flags, "--workers=1", "--save=cut.phhs", "--db=cut.db"]
    with subprocess.Popen([sys.executable, "-m", "feltwork", *command, "--seed=5"]) as process:
        wait_until(lambda: not wire.exists())
        process.kill()
    seated(tmp_path)

    assert outcome(cli(*command, "--resume", "--json").stdout) == outcome(whole)
    assert 0 < seated(tmp_path) <= in_all - 12
    assert (tmp_path / "cut.phhs").read_text() == (tmp_path / "whole.phhs").read_text()
    ((ours,), (theirs,)) = (runs(db=db).runs for db in ("cut.db", "whole.db"))
    for key in ("stored_hands", "examples", "curve", "command_line"):
        assert getattr(ours, key) == getattr(theirs, key)
    assert list(checkpoint.runs_folder().iterdir()) == []


@pytest.mark.parametrize(
    ("run", "instance"),
    [
        (lambda bots, **more: compare("caller", bots[0], against=bots[1:], db="my.db", **more), 7),
        (lambda bots, **more: leaks(bots[0], against=bots[1:], game="limit", **more), 14),
        (lambda bots, **more: probe(bots[0], holes=5, **more), 7),
    ],
    ids=["compare", "leaks", "probe"],
)
def test_an_analysis_resumes_and_plays_no_saved_sitting_again(tmp_path, bots, run, instance):
    settings = {"hands": 60, "sitting": 5, "workers": 1, "seed": 1}
    so_far = stop(tmp_path, run, bots, instance, **settings)
    resumed, played = run(bots, resume=True, **settings), seated(tmp_path)
    whole = run(bots, **settings)
    assert 0 < so_far.hands < resumed.hands
    assert played * whole.hands == seated(tmp_path) * (whole.hands - so_far.hands)
    assert outcome(resumed) | {"run": None} == outcome(whole) | {"run": None}


def test_until_and_the_plot_come_out_the_same_after_two_stops(tmp_path, bots):
    settings = {"until": 900.0, "sitting": 20, "workers": 1, "game": "limit"}
    first = stop(tmp_path, match, bots, 5, **settings)
    second = stop(tmp_path, match, bots, 7, resume=True, **settings)
    resumed = match(bots, resume=True, plot="resumed.png", **settings)
    assert first.hands < second.hands < resumed.hands < 10_000
    assert outcome(resumed) == outcome(match(bots, seed=first.seed, plot="whole.png", **settings))
    assert (tmp_path / "resumed.png").read_bytes() == (tmp_path / "whole.png").read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-1],
        lambda data: data[: len(data) // 2],
        lambda data: data[: data.index(b"\n") + 4],
        lambda data: data + bytes(100),
        lambda data: data + b"\xff" * 100,
        lambda data: data[:-40] + bytes([data[-40] ^ 1]) + data[-39:],
    ],
)
def test_sittings_in_a_damaged_tail_are_played_again(tmp_path, bots, damage):
    state = tmp_path / "my.run"
    stop(tmp_path, match, bots, state=state, seed=1, **SHORT)
    state.write_bytes(damage(state.read_bytes()))
    stop(tmp_path, match, bots, 7, state=state, resume=True, **SHORT)
    resumed = match(bots, state=state, resume=True, **SHORT)
    assert seated(tmp_path) <= 14
    assert outcome(resumed) == outcome(match(bots, seed=1, **SHORT))


def test_luck_takes_little_room_once_its_weights_are_final(tmp_path, bots, monkeypatch):
    settings, sizes = {"hands": 2_000, "sitting": 100, "workers": 1, "seed": 1}, []
    for name, rows in (("learning", 10**6), ("final", 100)):
        monkeypatch.setattr(luck_model, "MOST_LEARNING_ROWS", rows)
        stop(tmp_path, match, bots, 17, state=name, **settings)
        sizes.append((tmp_path / name).stat().st_size)
    assert sizes[1] < sizes[0] / 4
    resumed = match(bots, state="final", resume=True, **settings)
    monkeypatch.setattr(luck_model.LuckModel, "condensed", lambda _, luck: luck)
    assert outcome(resumed) == outcome(match(bots, **settings))


def test_a_forfeit_outlasts_a_stop(tmp_path, bots):
    bots = [*bots, "rock", write_bot(tmp_path, "def act(self, view): 1 / 0", "broken")]
    settings = {"hands": 200, "sitting": 10, "workers": 1, "seed": 1, "isolate": False}
    partial = stop(tmp_path, league, bots, 16, **settings)
    assert (partial.forfeits, partial.trials) == (("broken",), 60)
    assert partial.players == league(bots, **settings | {"hands": 60}).players
    assert outcome(league(bots, resume=True, **settings)) == outcome(league(bots, **settings))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"hands": 400}, "hands was 200, and is now 400"),
        ({"seed": 2}, "seed was 1, and is now 2"),
        ({"game": "limit"}, "betting was 'nolimit'"),
        ({"estimator": "plain"}, "estimator was"),
        ({"isolate": Limits(memory=99)}, "isolate was False"),
        ({"save": "late.phhs"}, "keeping the hands"),
        ({"bots": ["random", "mine.py"]}, "in the order mine, random"),
        ({"bots": ["mine.py", "rock"]}, "random played in it; rock did not"),
    ],
)
def test_other_settings_are_refused_and_the_saved_run_stays(tmp_path, bots, change, why):
    stop(tmp_path, match, bots, 3, seed=1, **SHORT)
    with pytest.raises(InputError, match=why):
        match(**{"bots": bots, "resume": True, **SHORT, **change})
    assert match(bots, resume=True, **SHORT | {"workers": 2}).seed == 1


@pytest.mark.parametrize("file", ["other.py", "kit/deep.py"])
def test_a_change_in_a_bot_or_in_a_module_of_its_own_is_refused(tmp_path, bots, file):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "deep.py").write_text("")
    bots[1] = write_bot(
        tmp_path, "def act(self, v): return v.call()", "other", top="import kit.deep"
    )
    stop(tmp_path, sng, bots, 3, games=9, workers=1)
    with (tmp_path / file).open("a") as source:
        source.write("# better now\n")
    with pytest.raises(InputError, match=rf"the bot other has changed \({file}\)"):
        sng(bots, games=9, resume=True)


def test_a_run_of_the_first_release_resumes_unless_its_bots_play_differently(
    tmp_path, bots, monkeypatch
):
    state = tmp_path / "my.run"
    stop(tmp_path, match, bots, state=state, seed=1, **SHORT)
    line, _, sittings = state.read_bytes().partition(b"\n")
    head = json.loads(line)
    del head["revisions"]
    head["code"]["random"]["command"] = BUILT_IN["random"]
    state.write_bytes(json.dumps(head).encode() + b"\n" + sittings)
    monkeypatch.setattr(fingerprint, "version", lambda _: "9.0")
    monkeypatch.setitem(REVISIONS, "rock", 2)
    with monkeypatch.context() as later:
        later.setitem(REVISIONS, "random", 2)
        with pytest.raises(InputError, match="play of random had revision 1, and now has 2"):
            match(bots, state=state, resume=True, **SHORT)
    assert outcome(match(bots, state=state, resume=True, **SHORT)) == outcome(
        match(bots, seed=1, **SHORT)
    )


def test_a_bot_that_builds_on_a_built_in_one_has_its_revision(tmp_path):
    file = write_bot(tmp_path, "pass", base="Nash")
    players = entrants([file, type("Mine", (Pirate,), {}), "rock"])
    assert list(fingerprint.fingerprint("match", players, {})["revisions"]) == [
        "nash",
        "pirate",
        "rock",
    ]


def test_no_file_is_overwritten_or_misread(tmp_path, bots):
    state = tmp_path / "my.run"
    with pytest.raises(InputError, match="no unfinished match"):
        match(bots, resume=True)
    stop(tmp_path, match, bots, 3, state=state, **SHORT)
    saved = state.read_bytes()
    with pytest.raises(InputError, match="is there already"):
        match(bots, state=state, **SHORT)
    assert state.read_bytes() == saved
    head = json.loads(saved.partition(b"\n")[0])
    for text, why in (
        (json.dumps(head | {"version": 2}), "has version 2"),
        (json.dumps(head | {"settings": 3}), "damaged"),
        (json.dumps(head | {"seed": None}), "damaged"),
        ("[" * 100_000, "not a saved run"),
    ):
        state.write_text(f"{text}\n")
        with pytest.raises(InputError, match=why):
            match(bots, state=state, resume=True, **SHORT)
        assert state.read_text() == f"{text}\n"


def test_a_run_that_is_being_played_cannot_be_resumed(tmp_path, bots):
    wire = arm(tmp_path, 1, "time.sleep(60)")
    with subprocess.Popen([sys.executable, "-m", "feltwork", "match", *bots, "--workers=1"]) as run:
        try:
            wait_until(lambda: not wire.exists())
            with pytest.raises(InputError, match="still being played"):
                match(bots, resume=True)
        finally:
            run.kill()


def test_a_fresh_start_does_not_cost_the_longer_run_and_only_old_ones_go(
    tmp_path, bots, monkeypatch
):
    monkeypatch.setattr(checkpoint, "KEPT_RUNS", 2)
    seeds = [stop(tmp_path, match, bots, n, **SHORT).seed for n in (17, 3, 13, 5)]
    assert match(bots, resume=True, **SHORT).seed == seeds[2]


def test_a_state_folder_that_cannot_be_written_stops_no_run(tmp_path, bots, monkeypatch, caplog):
    monkeypatch.setenv("XDG_STATE_HOME", bots[0])
    assert match(bots, state=True, **SHORT).hands == 200
    assert "is not saved" in caplog.text


def test_a_full_disk_stops_no_run_and_keeps_no_file(cli):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    done = cli(
        "match", "caller", "rock", "--hands=4", "--workers=1", fresh=True, preexec_fn=fill_the_disk
    )
    assert done.stderr.count("is not saved") == 1
    assert list(checkpoint.runs_folder().iterdir()) == []


@pytest.mark.parametrize("raises", [True, False])
def test_a_user_without_a_home_can_play(tmp_path, bots, monkeypatch, caplog, raises):
    def homeless(*_, **__):
        if raises:
            raise RuntimeError("could not determine the home directory")
        return Path("~/.local/state/feltwork")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checkpoint, "user_state_path", homeless)
    assert match(bots, state=True, **SHORT).hands == 200
    assert "no home folder" in caplog.text
    assert not (tmp_path / "~").exists()
    with pytest.raises(InputError, match="no home folder"):
        match(bots, resume=True, **SHORT)


def test_stopped_matches_do_not_push_out_a_stopped_league(tmp_path, bots, monkeypatch):
    settings = {"hands": 40, "sitting": 5, "workers": 1, "isolate": False}
    seed = stop(tmp_path, league, bots, 5, **settings).seed
    monkeypatch.setattr(checkpoint, "KEPT_RUNS", 0)
    stop(tmp_path, match, bots, 3, **SHORT)
    assert league(bots, resume=True, **settings).seed == seed


def test_two_like_runs_at_once_each_have_a_file_of_their_own(bots):
    players = entrants(bots)
    first, second = (checkpoint.Checkpoint("match", players, 1, {}, True, False) for _ in "ab")
    with first:
        with second:
            assert len(list(checkpoint.runs_folder().iterdir())) == 2
        assert len(list(checkpoint.runs_folder().iterdir())) == 1
    assert list(checkpoint.runs_folder().iterdir()) == []


def test_a_worker_that_is_killed_during_a_call_is_not_the_bots_fault(tmp_path, bots):
    whole, wire = match(bots, seed=1, **SHORT), arm(tmp_path, 5, "os.kill(os.getpid(), 9)")
    assert outcome(match(bots, seed=1, **SHORT)) == outcome(whole)
    assert not wire.exists()
