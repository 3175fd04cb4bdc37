import json

import pytest


def test_the_report_names_lines_and_says_that_it_is_a_lower_bound(cli):
    report = cli("probe", "folder", "--hands", 8, "--holes", 20, "--seed", 1).stdout
    assert "probe raises small" in report
    assert "wins +75.0 bb/100 from folder" in report
    assert "lower bound" in report


def test_json_has_the_figure_and_its_interval_for_an_isolated_bot_too(cli):
    flags = "--hands", 30, "--holes", 5, "--workers", 1, "--isolate", "--json"
    found = json.loads(cli("probe", "folder", *flags).stdout)
    assert [found[key] for key in ("bb_per_100", "low", "high")] == pytest.approx([75] * 3)


def test_a_bitpoker_bot_gets_the_exact_response(cli):
    report = cli("probe", "dummy_bot", "--min-stake", 200, "--rounds", 100, "--seed", 1).stdout
    assert "wins 0.00 points a round from dummy_bot, exactly" in report


@pytest.mark.parametrize("words", [("dummy_bot", "--bets-from", "turn"), ("rock", "--max-card", 3)])
def test_a_flag_of_the_other_game_is_refused(cli, words):
    result = cli("probe", *words, status=2)
    assert f"{words[1]} does not apply" in result.stderr


def test_solve_bitpoker_saves_a_strategy(cli, tmp_path):
    flags = "--max-stake", 14, "--out", tmp_path / "s.npz", "--json"
    found = json.loads(cli("solve", "bitpoker", *flags).stdout)
    assert (found["value"], found["out"]) == (0, str(tmp_path / "s.npz"))
    assert found["exploitability"] <= 0.014
    assert found["seconds"] > 0
