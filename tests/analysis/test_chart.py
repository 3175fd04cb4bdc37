import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import IllegalActionError, InputError, Nash, chart, load_rules, spot
from feltwork.games.words.write import say_move


def played(found):
    return 1 - found.moves[0].share


def test_a_chart_is_the_policy_of_nash():
    line = "HJ raise 3bb, BTN call"
    found = chart("BB", actions=line)
    for name, hole in {"AA": "AsAh", "A5s": "Ad5d", "KJo": "KcJh", "72o": "7s2d"}.items():
        view = spot(hole, players=6, actions=line, position="BB")
        policy = {say_move(view, action): p for action, p in Nash().policy(view).items()}
        shown = {text: chance for text, chance in found.mix[name].items() if chance}
        assert shown == pytest.approx(policy, abs=1e-3)
    assert (found.pot, found.to_call) == (7.5, 2)
    assert found.line == ("UTG fold", "HJ raise to 3bb", "CO fold", "BTN call", "SB fold")


def test_later_seats_open_wider():
    shares = [played(chart(seat)) for seat in ("UTG", "CO", "BTN")]
    assert 0.1 < shares[0] < shares[1] < shares[2] < 0.6


def test_a_seat_that_has_acted_keeps_only_the_holes_that_did_so():
    opened = chart("UTG")
    usual = max(opened.moves[2:], key=lambda move: move.share)
    found = chart("UTG", actions="UTG raise, BTN raise")
    assert found.line[0] == f"UTG {usual.text}"
    opens = {name: mix[usual.text] for name, mix in opened.mix.items()}
    assert found.weights == pytest.approx(opens, abs=1e-3)
    assert not found.notes


def test_a_line_that_nash_never_takes_shows_every_hole_and_says_so():
    found = chart("UTG", actions="UTG limp, BTN raise")
    assert set(found.weights.values()) == {1}
    assert "never plays so as UTG" in found.notes[0]


@settings(max_examples=15, deadline=None)
@given(st.integers(2, 10), st.sampled_from(["nolimit", "potlimit", "limit"]), st.data())
def test_any_move_that_goes_on_leads_to_the_next_chart(players, game, data):
    line = []
    for _ in range(6):
        found = chart(actions=line, players=players, game=game)
        assert list(found.line) == line
        assert all(sum(mix.values()) == pytest.approx(1, abs=2e-3) for mix in found.mix.values())
        assert sum(move.share for move in found.moves) == pytest.approx(1, abs=2e-3)
        if not (onward := [move.text for move in found.moves if move.goes_on]):
            break
        line.append(f"{found.position} {data.draw(st.sampled_from(onward))}")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"position": "MP3"}, "no position 'MP3'"),
        ({"position": "BB"}, "over before it is the turn of BB"),
        ({"actions": "BTN raise, BB call"}, "before the flop is over"),
        ({"game": load_rules(stack=40), "players": 2}, "like 40bb"),
        ({"players": 11}, "players must be"),
        ({"file": "missing.npz"}, "missing.npz"),
        ({"file": 3}, "path of a blueprint"),
    ],
)
def test_bad_input_is_refused(arguments, words):
    with pytest.raises((InputError, IllegalActionError), match=words):
        chart(**arguments)


def test_the_command_draws_the_grid_and_gives_json(cli):
    lines = cli("chart", "btn", "--stack", "300bb").stdout.splitlines()
    assert lines[1].startswith("BTN, first in: 1bb to call, into 1.5bb")
    assert lines[16].split()[-2] == "f100"  # 32o
    assert lines[-1].startswith("Note: nash was not solved for stacks of 300 big blinds")
    assert len(json.loads(cli("chart", "--players", 2, "--json").stdout)["mix"]) == 169
