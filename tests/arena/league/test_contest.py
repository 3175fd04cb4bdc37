import json
import re
from dataclasses import replace

import pytest
from helpers import EXAMPLES, write_bot
from submission_helpers import CALLER, SCRIPT, write_files, write_zip

from feltwork import InputError, Limits, check, check_submissions, league, read_phh
from feltwork.arena.league.entries import entries
from feltwork.arena.league.kept import open_kept

QUICK = {"seed": 1, "workers": 1, "isolate": False}
CRASH = CALLER.replace("view.call()", "1 / 0")
READS = f"assert open('ranges.json').read() == 'AA'\nopen('scratch', 'w')\n{CALLER}"
TIMED = CALLER.replace(
    "return", "assert 0 < self.time_left().move <= 50 < self.time_left().bank < 99; return"
)


@pytest.fixture
def contest(tmp_path):
    folder, ran = tmp_path / "entries", f"open({str(tmp_path / 'ran')!r}, 'w')\n{CALLER}"
    write_files(folder / "ann", {"bot.py": TIMED, "train.py": ran, "test_bot.py": ran})
    write_zip(folder / "ben", {"ben/src/mine.py": READS, "ben/src/ranges.json": "AA"})
    build = 'build = "sh -c \'echo compiling; cp source made\'"\nrun = "./made"'
    write_files(folder / "cho", {"feltwork.toml": build, "source": SCRIPT})
    write_files(folder / "crash", {"bot.py": CRASH})
    write_zip(folder / "escapes", {"../bot.py": CALLER})
    failing = 'build = "sh -c \'echo no such header; exit 3\'"\nrun = "./made"'
    write_files(folder / "unbuilt", {"feltwork.toml": failing})
    return folder


def test_each_folder_or_zip_is_one_entrant_and_only_the_bad_ones_forfeit(contest, tmp_path):
    limits, before = Limits(time_bank=99), sorted(contest.rglob("*"))
    result = league(
        submissions=contest,
        hands=4,
        sitting=2,
        workers=1,
        timeout=50,
        isolate=limits,
        reports=tmp_path / "out",
    )
    forfeits = {player.name: player.forfeit for player in result.players}
    assert forfeits == dict.fromkeys(["ann", "ben", "cho"]) | {
        "crash": "exception",
        "escapes": "load",
        "unbuilt": "load",
    }
    assert result.players[1].file == f"{contest}/ben.zip/ben/src/mine.py"
    faults = {fault.player: fault.message for fault in result.faults}
    assert f'File "{contest}/crash/bot.py", line 3' in faults["crash"]
    assert "leaves its folder" in faults["escapes"]
    assert "status 3. Its last output:\nno such header" in faults["unbuilt"]
    assert (sorted(contest.rglob("*")), (tmp_path / "ran").exists()) == (before, False)
    assert (tmp_path / "out/cho/log.txt").read_text() == "compiling\n"
    assert (tmp_path / "out/unbuilt/log.txt").read_text() == "no such header\n"
    assert json.loads((tmp_path / "out/ann/report.json").read_text())["seconds_used"] > 0


def test_check_names_the_same_forfeits_and_an_endless_build(contest, tmp_path):
    write_files(contest / "endless", {"feltwork.toml": 'build = "sleep 999"\nrun = "x"'})
    for name in ("ann", "cho", "unbuilt"):  # they are slow, or need more time than this
        (contest / name).rename(tmp_path / name)
    result = check_submissions(contest, game="limit", workers=1, isolate=Limits(build_time=0.2))
    assert result.forfeits == ("crash", "endless", "escapes")
    assert "sleep 999, did not end within 0.2 s" in result.entrants[2].trials[0].fault.message


def test_check_can_keep_to_one_game_and_table(tmp_path):
    body = "def act(self, view): assert (len(view.names), view.setup.betting) == (3, 'limit')"
    bot = write_bot(tmp_path, f"{body}; return view.call()")
    assert check(bot, game="limit", players=3, workers=1).passed
    assert not check(bot, game="limit", workers=1).passed


def test_a_folder_of_one_entry_needs_no_run_bit_and_may_be_deeper(tmp_path):
    folders = [
        write_files(tmp_path / "eli", {"bot.sh": SCRIPT}),
        write_files(tmp_path / "ivy", {"submission/bot.py": CALLER}),
    ]
    players, unread = entries(folders)
    assert ([player.entry_file.name for player in players], unread) == (["bot.sh", "bot.py"], {})
    assert players[0].source.argv[0] == "/bin/sh"


def field(folder, size):
    for number in range(size):
        odds = f"self.rng.random() < {number / size}"
        body = f"def act(self, view): return view.raise_pot() if {odds} else view.fold()"
        write_bot(folder, body, f"bot{number:02}")
    return folder


def test_a_late_entry_plays_only_its_own_pairings_and_the_result_is_a_full_runs(tmp_path):
    folder, settings = field(tmp_path / "in", 20), {"hands": 2, **QUICK}
    assert league(folder, keep=tmp_path / "kept", **settings).played_pairings == 190
    write_bot(folder, "def act(self, view): return view.call()", "bot07late")
    result = league(folder, keep=tmp_path / "kept", **settings | {"seed": None})
    assert (result.played_pairings, result.pairings, result.seed) == (20, 210, 1)
    full = league(folder, **settings)
    assert replace(result, seconds=0, played_pairings=210) == replace(full, seconds=0)


def test_after_reports_a_changed_entry_gets_deals_that_none_has_shown(tmp_path):
    folder = field(tmp_path / "in", 3)
    settings = {"hands": 20, "sitting": 5, "keep": tmp_path / "kept", **QUICK}

    def deals(opponent, **more):
        result = league(folder, reports=tmp_path / "out", **settings | more)
        hands = read_phh(tmp_path / "out/bot00/hands.phhs")
        own = [
            hand.holes[hand.players.index("bot00")] for hand in hands if opponent in hand.players
        ]
        return result.played_pairings, list(result.fresh_deals), own

    shown = [deals("bot02")[2]]
    assert deals("bot01") == (0, [], shown[0])
    for _ in range(2):
        with (folder / "bot02.py").open("a") as file:
            file.write("# changed\n")
        played, late, holes = deals("bot02")
        assert (played, late, len(holes), holes in shown) == (2, ["bot02"], 20, False)
        shown.append(holes)
    assert deals("bot02", afresh=True) == (3, ["bot02"], shown[-1])


def test_a_kept_folder_that_cannot_be_used_refuses_the_league(tmp_path):
    with open_kept(tmp_path / "busy"), pytest.raises(InputError, match="another league"):
        league(["rock", "caller"], keep=tmp_path / "busy")
    with pytest.raises(InputError, match="not a database"):
        league(["rock", "caller"], keep=write_files(tmp_path / "bad", {"league.sqlite": "x" * 999}))
    folder = write_files(tmp_path / "in", {"a/bot.py": CALLER, "b/bot.py": CALLER})
    with pytest.raises(InputError, match="must be outside"):
        league(submissions=folder, reports=folder / "out")


SECRETIVE = """
    def act(self, view):
        name, roll = view.names[view.seat], self.rng.random()
        if roll < 0.02 and not view.tournament:
            raise ValueError(f"secret of {name}")
        action = view.fold() if roll < 0.2 else view.raise_pot() if roll > 0.85 else view.call()
        return action.because(f"secret of {name}", str(view.hole))
"""


@pytest.mark.parametrize(
    "game",
    [
        {"hands": 40, "on_fault": "fold"},
        {"hands": 36, "players": 3, "on_fault": "fold"},
        {"games": 2, "players": 3},
    ],
)
def test_a_report_holds_no_card_that_its_seat_did_not_see_in_that_hand(tmp_path, game):
    names, seed = ("ann", "ben", "cho", "dee"), 987_654_321
    bots = [write_bot(tmp_path, SECRETIVE, name) for name in names]
    files = {"reports": tmp_path / "out", "save": tmp_path / "all.phhs"}
    result = league(bots, **game, **files, **QUICK | {"seed": seed})
    played = list(read_phh(tmp_path / "all.phhs"))
    for name, player in zip(names, result.players, strict=True):
        folder, own = tmp_path / "out" / name, [hand for hand in played if name in hand.players]
        truths = {(h.players, h.id.split("-")[-1], h.holes[h.players.index(name)]): h for h in own}
        hands = list(read_phh(folder / "hands.phhs"))
        texts = re.split(r"(?m)^\[\d+\]$", (folder / "hands.phhs").read_text())[1:]
        assert len(hands) == len(own) > 20
        for hand, text in zip(hands, texts, strict=True):
            seat = hand.players.index(name)
            truth = truths[hand.players, hand.id.split("-")[-1], hand.holes[seat]]
            visible = (*truth.holes[seat], *truth.board, *sum(truth.shown, ()))
            assert set(re.findall("[2-9TJQKA][cdhs]", text)) == set(map(str, visible))
        everything = "".join(path.read_text() for path in folder.iterdir())
        assert set(re.findall(r"secret of (\w{3})", everything)) == {name}
        seeds = {str(seed), *(hand.id.split("-")[0] for hand in played)}
        assert not any(each in everything for each in seeds)
        if "hands" in game:
            assert sum(hand.nets[hand.players.index(name)] for hand in hands) == player.total


def test_a_bitpoker_report_has_the_other_card_only_after_a_showdown(tmp_path):
    result = league([EXAMPLES / "high_card.py", "dummy_bot"], rounds=60, reports=tmp_path, **QUICK)
    lines = (tmp_path / "high_card/rounds.jsonl").read_text().splitlines()
    rounds = list(map(json.loads, lines))
    assert (len(rounds), sum(each["score"] for each in rounds)) == (60, result.players[0].total)
    refused = [each for each in rounds if each["answers"][-1].get("agree") is False]
    assert {each["opponent_card"] for each in refused} == {None}
