import numpy as np
import pytest

from feltwork import InputError, Rules, load_rules, spot

FILE = 'version = 1\ngame = "limit"  # é\nbig_blind = 10\nstack = "unlimited"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_rules_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "mine.toml"
    path.write_bytes(FILE.replace("\n", newline).encode(encoding))
    assert str(load_rules(path)) == "limit hold'em 5/10, stacks unlimited"


def test_stacks_are_100_big_blinds_unless_given():
    assert load_rules(big_blind=2).stacks(2) == (200, 200)
    assert load_rules("holdem-high", big_blind=50).stacks(2) == (1000, 1000)


def test_numpy_numbers_set_rules_as_pythons_do():
    plain = repr(load_rules(big_blind=10, stack=(500, 700)))
    for stack in (np.array([500, 700]), [np.int64(500), 700]):
        assert repr(load_rules(big_blind=np.int64(10), stack=stack)) == plain


def test_a_file_names_its_game_in_any_case_and_its_version_as_a_number(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('game = "LIMIT"')
    assert load_rules(path) == load_rules("limit")
    path.write_text('version = "1"')
    with pytest.raises(InputError, match="without quotes"):
        load_rules(path)


def test_holdem_high_has_one_blind_and_two_seats():
    view = spot("AsKs", game="holdem-high")
    assert (view.seat, view.bets, view.stacks, view.min_raise) == (1, (20, 0), (980, 1000), 40)
    with pytest.raises(InputError, match="seats 2 players, not 3"):
        spot("AsKs", game="holdem-high", players=3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("big_blnd = 10", "Did you mean 'big_blind'"),
        ("big_blind = 2.5", "big_blind must be a whole number"),
        ("big_blind = true", "big_blind must be a whole number"),
        ("betting = 'nolimt'", "Did you mean 'nolimit'"),
        ("game = ['limit']", "There is no game"),
        ("stack = [100, 'x']", "stack must be"),
        ("stack = inf", "limit only"),
        ("small_bet = 10", "limit only"),
        ("version = 2", "reads version 1"),
        ("\n\nante = = 1", "line 3"),
        pytest.param("ante = " + "[" * 20_000, "nested", id="deep"),
        pytest.param("#" * 70_000, "64 KB", id="large"),
    ],
)
def test_a_bad_rules_file_is_refused_with_its_name_and_the_cause(tmp_path, text, words):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=f"mine.toml.*{words}"):
        load_rules(path)


def test_a_misspelt_game_gets_the_nearest_one():
    with pytest.raises(InputError, match="Did you mean 'nolimit'"):
        load_rules("no-limit")


def test_a_stack_for_each_player_must_fit_the_table():
    with pytest.raises(InputError, match="2 stacks given for 3 players"):
        Rules(stack=(100, 200)).stacks(3)


@pytest.mark.parametrize("saved", [b"", b"\xef\xbb\xbf", b"\r\n  \r\n", b"# to do\n"])
def test_a_rules_file_with_no_rules_is_refused(tmp_path, saved):
    (file := tmp_path / "rules.toml").write_bytes(saved)
    with pytest.raises(InputError, match=r"rules\.toml: It holds no rules"):
        load_rules(file)
