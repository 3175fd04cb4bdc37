from site_helpers import WINAMAX, nets, read

CASH, TOURNAMENT = read(WINAMAX)


def test_the_total_is_after_rake_and_counts_the_uncalled_bet():
    assert nets(CASH) == {"Zoé bis": -400, "gros": -100, "tard": -100, "Zoé": 550}
    assert (CASH.site, CASH.id, CASH.unit, CASH.rake) == ("Winamax", "5-1-501", "EUR", 50)


def test_a_tournament_gives_its_ante_first_and_a_loser_s_excess_as_a_side_pot():
    assert nets(TOURNAMENT) == {"gros": 300, "Zoé": -300}
    assert (TOURNAMENT.setup.big_blind, len(TOURNAMENT.pots)) == (40, 1)


def test_a_hold_up_is_added_to_the_pot():
    text = WINAMAX.replace("*** ANTE", "Hold-up to Pot: total 10€\n*** ANTE", 1)
    hand = read(text.replace("15.50", "25.50"))[0]
    assert (nets(hand)["Zoé"], hand.rake) == (1550, 50 - 1000)
