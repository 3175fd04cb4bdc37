from helpers import call_down, deal, play

from feltwork.history.awards import awards


def told(hand):
    return [str(award) for award in awards(hand)]


def test_a_win_names_the_amount_the_five_cards_and_the_kicker():
    hand = call_down(deal([100, 100], "AhKd QhKh", "Ks4d4c9s2h", show_all=True)).record()
    assert told(hand) == [
        "p0 wins 4 with Ks Kd 4d 4c Ah: both have kings and fours; the ace kicker beats the queen."
    ]


def test_a_split_says_whether_the_board_plays():
    hand = call_down(deal([100, 100], "2s3d 4s5d", "AcAhKsKdQc")).record()
    assert told(hand) == ["p0 and p1 split 4 with Ah Ac Ks Kd Qc: the board plays: split pot."]
    hand = call_down(deal([100] * 3, "Ts3d Th2d Td4c", "AcJhKs7dQc")).record()
    assert told(hand) == [
        "p0, p1 and p2 split 6 with Ac Ks Qc Jh Ts: all have a straight, ace high: split pot."
    ]


def test_each_side_pot_is_explained_against_its_own_best_loser():
    table = deal([20, 50, 100, 100], "AsAh KsKh KdKc QsQh", "2c7d9hJs3c")
    assert told(call_down(play(table, 100)).record()) == [
        "p0 wins the main pot (80) with As Ah Js 9h 7d: a pair of aces beats a pair of kings.",
        "p1 and p2 split side pot 1 (90) with Ks Kh Js 9h 7d: "
        "both have a pair of kings, jack kicker: split pot.",
        "p2 wins side pot 2 (100) with Kd Kc Js 9h 7d: a pair of kings beats a pair of queens.",
    ]


def test_a_pot_without_a_showdown_shows_no_cards():
    assert told(play(deal([100, 100]), "f").record()) == ["p0 wins 2: p1 folded."]
    assert told(play(deal([100] * 3), "f", "f").record()) == ["p1 wins 2: everyone else folded."]
    table = play(deal([100, 100, 2], "3s4h 5s6h AsAh", "2c7d9hJsKc"), "c", "c", "c", 10, "c")
    assert told(play(table, 10, "f").record())[1] == (
        "p0 wins side pot 1 (20): everyone else in this pot folded."
    )


def test_a_mucked_hand_is_told_only_to_the_seat_that_held_it():
    hand = call_down(deal([100, 100], "AsAh QsQh", "2c7d9hJs3c")).record()
    assert awards(hand.seen_by(0))[0].reason == "a pair of aces, jack kicker; p1 mucked"
    assert awards(hand.seen_by(1))[0].reason == "a pair of aces beats a pair of queens"
