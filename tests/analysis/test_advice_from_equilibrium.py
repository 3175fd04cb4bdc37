import json

import pytest

from feltwork import InputError, Nash, Store, advise, match, spot
from feltwork.analysis.advice.equilibrium import play_at
from feltwork.analysis.hint import hint
from feltwork.web.replay import step_of

RIVER = {"board": "Qd7s2d3c9h", "actions": "raise 200, call, x, x, x, x, bet 400"}


def quick(view=None, **options):
    return advise(view, rollouts=2_000, seed=1, **options)


@pytest.mark.parametrize(
    ("hole", "actions", "players", "right"),
    [
        ("AsAh", "", 6, "raise"),
        ("Js4s", "", 6, "fold"),
        ("7s2h", "raise 300, fold, fold, fold, fold", 6, "fold"),
        ("Ks9h", "raise 300", 6, "fold"),
        ("AsJh", "raise 250, fold, fold, raise 800, fold, fold, raise 2200", 6, "fold"),
        ("7s2h", "", 2, "fold"),
    ],
)
def test_it_plays_plain_spots_as_a_good_player_does(hole, actions, players, right):
    view = spot(hole, actions=actions, players=players)
    advice = quick(view)
    assert (advice.action, advice.move.action, advice.source) == (right, right, "blueprint")
    assert [m.chance for m in advice.mix if m.chance] == pytest.approx(
        list(Nash().policy(view).values()), abs=1e-6
    )
    assert [c.ev for c in advice.choices] == sorted((c.ev for c in advice.choices), reverse=True)
    assert all(choice.error > 0 for choice in advice.choices if choice.action != "fold")


def test_a_check_with_a_straight_is_worth_more_than_nothing():
    actions = "fold, raise 225, fold, call, fold, call" + 7 * ", check"
    assert quick(spot("Jh6h", board="7c9cQdKhTh", actions=actions, players=6)).ev["call"] > 0


def test_against_a_typed_range_a_call_is_worth_what_the_pot_odds_say():
    advice = quick(spot("AsQs", **RIVER), ranges={"BB": "77,22,65s"})
    assert advice.ranges["p1"]["6h5h"] == pytest.approx(1 / 10)
    assert advice.ev["call"] == pytest.approx(0.4 * 800 - 0.6 * 400, abs=0.1)
    assert (advice.source, advice.rollouts, advice.solution) == ("river solution", 0, advice.mix)


def test_a_turn_is_solved_and_on_request_a_flop():
    setting = {"actions": "raise 200, call, all-in", "stacks": [600, 600]}
    flop = spot("KsKh", board="Qd7c2d", **setting)
    solved, rolled = (quick(flop, ranges="AdAc", exact=exact) for exact in (True, False))
    assert (solved.source, rolled.source) == ("flop solution", "rollouts")
    assert solved.action == rolled.action == "fold"
    assert solved.ev["call"] == pytest.approx(rolled.ev["call"], abs=4 * rolled.choices[1].error)
    line = "raise 200, call, check, check, bet 130"
    turn = quick(spot("QsQh", board="Qd7c2d3s", actions=line, stacks=[500, 500]))
    assert (turn.source, turn.solution) == ("turn solution", ())
    assert turn.ev["call"] > 450


def test_a_bet_that_the_solve_makes_too_is_answered_from_that_solve():
    line = "BTN raise 2.5bb, BB call, x, x, x, x, bet 370"
    view = spot("9c8c", board=RIVER["board"], actions=line, players=6)
    resolver = play_at(view, {}).resolver
    assert resolver.solved.node > 0
    assert resolver.entry is None
    subgame = resolver.solved.subgame
    bets = [subgame.tree.sizes[child] for child in subgame.children(0)]
    assert bets == [0, 370, 1_100]  # in place of three quarters of the pot
    assert subgame.exploitability() < 0.002 * 550


def test_the_report_names_unread_ranges_and_explains_an_ev_outside_the_mix(cli):
    flags = ["--players", 6, "--hole", "AsAh", "--rollouts", 5_000, "--seed", 1]
    report = cli("advise", *flags).stdout
    assert "Any two cards: SB, BB, HJ, CO, BTN." in report
    assert "A  K  Q" not in report
    assert "only while no one expects that call" in report


def test_a_model_gets_its_best_play_beside_the_equilibrium(cli):
    view = spot("7s2h")
    advice = quick(view, model="loose")
    assert (advice.action, advice.mix) == (advice.choices[0].action, ())
    assert advice.equilibrium == quick(view)
    flags = ["--hole", "7s2h", "--rollouts", 200, "--model", "loose", "--range", "BB=TT+"]
    assert "At equilibrium" in cli("advise", *flags).stdout
    assert len(json.loads(cli("advise", *flags, "--json").stdout)["ranges"]["p1"]) == 30


def test_a_stored_hand_and_a_stored_player_can_be_asked_about(tmp_path):
    db = tmp_path / "store.db"
    match(["caller", "raiser"], game="limit", hands=20, seed=1, workers=1, record=True, db=db)
    with Store(db) as store:
        hand = store.hand(1)
    moves = [event for event in hand.events if event.kind in ("check", "call", "bet", "raise")]
    advice = quick(hand=1, step=step_of(hand, 4), db=db)
    assert (advice.player, len(advice.board)) == (moves[3].player, len("2c3c4c"))
    with pytest.raises(InputError, match="nearest is at step 1"):
        quick(hand=1, step=0, db=db)

    bluff = spot("4s3h", board="AdKc9h8sQd", actions="call" + 6 * ", check", game="limit")
    learned = quick(bluff, against="caller", db=db)
    assert learned.ev["raise"] < learned.ev["call"]  # he never folds
    with pytest.raises(InputError, match="Did you mean"):
        quick(bluff, against="calle", db=db)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"ranges": "AsKs"}, "leave nothing of the range of BB"),
        ({"ranges": {"BTN": "AA"}}, "not an opponent"),
        ({"exact": True}, "needs a flop"),
        ({"hand": 1, "step": 1}, "either a spot"),
        ({"model": "loose", "against": "Ann"}, "not both"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        advise(spot("AsQs"), **options)


def test_a_hint_has_the_move_the_mix_and_the_source():
    assert hint(spot("7s2h")).startswith("Hint: fold. The blueprint plays: fold 100%.")
