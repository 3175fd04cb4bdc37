from site_helpers import WINAMAX, nets, read

CASH, TOURNAMENT = read(WINAMAX)


def test_the_total_is_after_rake_and_counts_the_uncalled_bet():
    assert nets(CASH) == {"Zoé bis": -400, "gros": -100, "tard": -100, "Zoé": 550}
    assert (CASH.site, CASH.id, CASH.unit, CASH.rake) == ("Winamax", "5-1-501", "EUR", 50)


def test_a_tournament_gives_its_ante_first_and_a_loser_s_excess_as_a_side_pot():
    assert nets(TOURNAMENT) == {"gros": 300, "Zoé": -300}
    assert (TOURNAMENT.setup.big_blind, len(TOURNAMENT.pots)) == (40, 1)
