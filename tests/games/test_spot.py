import pytest

from feltwork import IllegalActionError, InputError, spot


def test_actions_are_read_as_people_write_them():
    view = spot("as 10h", board="2c3c4c", actions="Raise to 1,200,c / X; All in")
    assert [(e.kind, e.to) for e in view.history] == [
        ("raise", 1200),
        ("call", 1200),
        ("check", 0),
        ("bet", 8800),
    ]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"actions": "call, riase 300"}, InputError, "Action 2.*Did you mean 'raise'"),
        ({"actions": "raise 150"}, IllegalActionError, "Action 1.*between 200 and 10000"),
        ({"actions": "check"}, IllegalActionError, "fold, call 50"),
        ({"actions": "fold"}, InputError, "nobody is left"),
        ({"actions": "fold, call"}, IllegalActionError, "Action 2.*over"),
        ({"actions": "call, check"}, InputError, "flop, which has 3 board cards, not 0"),
        ({"actions": "call, check", "board": "As2c3c"}, InputError, "As"),
    ],
)
def test_an_impossible_spot_names_its_fault(arguments, error, words):
    with pytest.raises(error, match=words):
        spot("AsKs", **arguments)


@pytest.mark.parametrize(
    ("players", "order"),
    [
        (2, "BTN BB"),
        (3, "BTN SB BB"),
        (5, "HJ CO BTN SB BB"),
        (6, "UTG HJ CO BTN SB BB"),
        (7, "UTG LJ HJ CO BTN SB BB"),
        (10, "UTG UTG+1 UTG+2 UTG+3 LJ HJ CO BTN SB BB"),
    ],
)
def test_positions_are_named_in_the_order_of_play(players, order):
    views = [spot("AsKs", players=players, actions=["call"] * limps) for limps in range(players)]
    assert [view.position for view in views] == order.split()
    assert views[0].names[0] == "p1"
    assert spot("AsKs", players=players, position="under the gun").seat == views[0].seat
