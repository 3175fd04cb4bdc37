import pickle
import re

import numpy as np
import pytest
from helpers import CHARACTERS
from hypothesis import given
from hypothesis import strategies as st

from feltwork.cards import HOLES, Range, parse_cards
from feltwork.errors import InputError


@pytest.mark.parametrize(
    ("text", "holes"),
    [("AA", 6), ("AKs", 4), ("AKo", 12), ("AK", 16), ("AsKd", 1), ("random", 1_326), ("0%", 0)],
)
def test_a_range_has_the_holes_of_its_classes(text, holes):
    assert len(Range(text)) == len(list(Range(text))) == holes


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("QQ+", "QQ, KK, AA"),
        ("KTs+", "KTs, KJs, KQs"),
        ("AQ+", "AQs, AQo, AKs, AKo"),
        ("T9s+", "T9s"),
        ("A5s-A2s", "A2s, A3s, A4s, A5s"),
        ("22 \N{EN DASH} 44", "22, 33, 44"),
        ("44-22", "22, 33, 44"),
        ("J9o-86o", "J9o, T8o, 97o, 86o"),
        (" qq +;aks\r\nKA,", "QQ+, AK"),
        ("A10s, 1010, 10h9h", "ATs, TT, Th9h"),
        ("A♠\ufe0fK♦, q♥ q♣", "AsKd, QhQc"),
        ("Kd As", "AsKd"),
        ("ANY", "100%"),
        ("15 %", "77+, A7s+, K9s+, QTs+, JTs, ATo+, KTo+, QJo"),
        ("0.01%", "AA"),
        ("5%-15%", "15%, 5%:0"),
        ("AKo : 10%", "AKo:0.10"),
        ("JJ+, KK:0", "JJ, QQ, AA"),
    ],
)
def test_a_range_reads_as_players_mean_it(typed, meant):
    assert Range(typed) == Range(meant)
    assert hash(Range(typed)) == hash(Range(meant))


def test_the_last_weight_given_to_a_hole_counts():
    weights = dict(zip(HOLES, Range("AK, AKo:0.5, AsKd:.25").weights, strict=True))
    assert [weights[parse_cards(h)] for h in ("AsKs", "AsKh", "AsKd", "AsQs")] == [1, 0.5, 0.25, 0]


@given(st.integers(1, 100))
def test_a_percentage_is_met_to_the_nearest_class(percent):
    top = Range(f"{percent}%")
    assert abs(len(top) - 13.26 * percent) <= 6
    assert set(Range(f"{percent - 1}%")) <= set(top)


@given(st.dictionaries(st.integers(0, 1_325), st.floats(0, 1)))
def test_any_weights_print_as_text_that_reads_back(chosen):
    weights = np.zeros(1_326)
    weights[list(chosen)] = list(chosen.values())
    assert Range(str(Range(weights))) == Range(weights)


def test_a_range_knows_its_holes_and_cannot_be_changed():
    suited = Range("AKs")
    assert "KhAh" in suited
    assert "KhAd" not in suited
    assert Range(parse_cards("KhAh")) == Range("AhKh")
    for each in (suited, pickle.loads(pickle.dumps(Range(suited.weights)))):
        assert each == suited
        with pytest.raises(ValueError, match="read-only"):
            each.weights[0] = 1


@pytest.mark.parametrize(
    ("given_", "message"),
    [
        ("QQ+, AKx", "Cannot read 'AKx' in the range 'QQ+, AKx'. Did you mean 'AK'?"),
        ("AKss", "Did you mean 'AKs'?"),
        ("AxKs", "Did you mean 'As'?"),
        ("AAs", "Did you mean 'AA'?"),
        ("QQ++", "Did you mean 'QQ+'?"),
        ("randon", "Did you mean 'random'?"),
        ("A5s-K2s", "Did you mean 'A5s-A2s'?"),
        ("A5s-A2o", "Did you mean 'A5s-A2s'?"),
        ("A5s-A2ss", "Did you mean 'A5s-A2s'?"),
        ("AsKx", "Did you mean 'Ks'?"),
        ("AsAs", "As comes twice"),
        ("As", "one card"),
        ("15", "Did you mean '15%'?"),
        ("150%", "at most 100%"),
        ("AK:2", "A weight is 0 to 1"),
        ("AK:nan", "A weight is 0 to 1"),
        ("AK:-1", "A weight is 0 to 1"),
        ("\x1b[2J", "'\\x1b[2J'"),
        (" , ", "empty"),
        ("AK" * 100, "commas"),
        pytest.param("AK," * 40_000, "at most 100,000 characters", id="long"),
        (None, "not a range"),
        (np.ones(169), "not a range"),
        (np.full(1_326, np.nan), "The weight of 2d2c is nan"),
    ],
)
def test_a_mistake_in_a_range_is_named_with_the_nearest_valid_piece(given_, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Range(given_)


@given(st.text("AKT1025sohc+-:%., ()", max_size=12) | st.text(CHARACTERS, max_size=8))
def test_any_text_is_read_or_refused(text):
    try:
        weights = Range(text).weights
    except InputError:
        return
    assert 0 <= weights.min() <= weights.max() <= 1


def test_weights_in_brackets_are_percentages():
    written = Range("[50]AQo,KJs[/50],TT, [12.5]22+[/12.5][100]AA[/100]")
    assert np.array_equal(written.weights, Range("AQo:0.5, KJs:0.5, 22+:0.125, AA").weights)


@pytest.mark.parametrize(
    "text", ["[50]AQo", "AQo[/50]", "[50]AQo[/60]", "[150]AA[/150]", "[5][/5]"]
)
def test_weights_in_brackets_must_pair_up_around_hands(text):
    with pytest.raises(InputError, match=r"brackets|closing|empty"):
        Range(text)
