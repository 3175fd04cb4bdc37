import json

import pytest


def test_the_report_gives_each_range_its_share(cli):
    lines = cli("equity", "aks", "QQ").stdout.splitlines()
    assert lines[1].split()[:2] == ["aks", "46.05%"]
    assert lines[-1].startswith("Exact, over 41,095,296 showdowns")


def test_json_has_the_fixed_keys(cli):
    result = json.loads(cli("equity", "A♠K♠", "QhQd", "--board", "Qs 10s 2d 3c", "--json").stdout)
    assert result["equities"] == pytest.approx([10 / 44, 34 / 44])
    assert (result["exact"], result["trials"]) == (True, 44)
    assert result["seconds"] > 0


def test_trials_force_sampling_and_the_seed_repeats_it(cli):
    command = "equity", "AA", "KK", "--trials", 300_000, "--seed", 4
    result = json.loads(cli(*command, "--json").stdout)
    assert (result["exact"], result["trials"], result["seed"]) == (False, 300_000, 4)
    report = cli(*command, "--workers", 1).stdout
    assert f"{result['equities'][0]:.2%}" in report
    assert "seed 4" in report


def test_a_misspelt_range_is_refused_with_the_nearest_one(cli):
    done = cli("equity", "QQ+, AKss", "JJ", "--json", status=2)
    assert "Did you mean 'AKs'?" in done.stderr
    assert "Traceback" not in done.stderr
    assert not done.stdout
