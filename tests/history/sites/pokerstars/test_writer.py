import random
import warnings
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from helpers import deal, tables
from hypothesis import given
from phh_helpers import play_out
from pokerkit import HandHistory
from site_helpers import GGPOKER, PARTYPOKER, POKER888, STARS, WINAMAX, read

from feltwork import InputError, Store, import_hands
from feltwork.cards.card import DECK
from feltwork.history.sites.pokerstars.writer import format_pokerstars

NOW = datetime(2026, 1, 2, 17, 0, tzinfo=UTC)


def read_back(hand, hero=None):
    [found] = read(format_pokerstars(hand, NOW, hero))
    return found


@pytest.mark.parametrize("hand", read("\n\n".join([STARS, POKER888, GGPOKER, PARTYPOKER, WINAMAX])))
def test_a_site_s_hand_reads_back_equal(hand):
    assert read_back(hand) == hand


@given(tables())
def test_a_played_hand_reads_back_with_its_cards_and_stacks(dealt):
    hand = play_out(*dealt)
    for found in (read_back(hand), read_back(hand, hero="p1")):
        for field in ("players", "holes", "boards", "nets", "unit", "time"):
            assert getattr(found, field) == getattr(hand, field)


def test_only_the_hero_is_dealt_cards_if_one_is_named():
    hand = play_out(deal([100] * 3), random.Random(1))
    assert format_pokerstars(hand, NOW).count("Dealt to") == 3
    assert format_pokerstars(hand, NOW, "p1").count("Dealt to") == 1
    assert "2026/01/02 12:00:00 ET" in format_pokerstars(hand, NOW)


def test_a_name_stays_one_name():
    hand = play_out(deal([100] * 3), random.Random(1))
    found = read_back(replace(hand, players=("", "", "a\n*** SUMMARY ***")))
    assert found.players == ("anonymous p1", "anonymous p2", "a\\n*** SUMMARY ***")
    with pytest.raises(InputError, match="fractions of a cent"):
        format_pokerstars(replace(hand, decimals=3), NOW)


def test_pokerkit_reads_an_export_to_our_stacks_and_so_do_we(tmp_path, cli):
    rng, hands = random.Random(1), []
    for number in range(60):
        seats, cards = rng.randint(2, 6), rng.sample(DECK, 17)
        table = deal(
            [rng.randint(20, 200) for _ in range(seats)], cards[5:][: 2 * seats], cards[:5]
        )
        hands.append(replace(play_out(table, rng), id=str(number)))
    with Store(tmp_path / "a.db") as store:
        store.add(hands)
    cli("export", "out.txt", "--format", "pokerstars", "--db", "a.db")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        theirs = list(HandHistory.from_pokerstars((tmp_path / "out.txt").read_text()))
        stacks = [tuple(list(history)[-1].stacks) for history in theirs]
    assert stacks == [hand.finishing_stacks for hand in hands]
    assert import_hands(tmp_path / "out.txt", db=tmp_path / "a.db").duplicates == len(hands)
