import pytest
from helpers import CHARACTERS, tables
from hypothesis import given
from hypothesis import strategies as st

from feltwork import Action, InputError, spot
from feltwork.live.choices import Choices

FACING = Choices(spot("AsKd", actions="raise 300"))
HIGH = Choices(spot("AsKd", actions="raise 60", game="holdem-high"))
UNOPENED = Choices(spot("AsKd", board="2c7d9h", actions="call, check"))


def test_only_legal_choices_are_offered():
    assert [*FACING.offered().values()] == ["(f) fold", "(a) call 200", "(r) raise"]
    assert [*UNOPENED.offered().values()] == ["(c) check", "(b) bet"]
    shoved = Choices(spot("AsKd", actions="all-in"))
    assert [*shoved.offered().values()] == ["(f) fold", "(a) call 9,900 (all-in)"]
    assert shoved.read_choice("all") == Action("call")


def test_a_bare_number_goes_on_top_only_in_holdem_high_and_the_prompt_says_so():
    assert HIGH.limits() == "Chips to add on top of the call of 40: 20 to 940."
    assert HIGH.read_amount("500") == Action("raise", 560)
    assert FACING.limits() == "Total to raise to: 500 to 10,000."
    assert FACING.read_amount("500") == Action("raise", 500)


@pytest.mark.parametrize(
    ("text", "facing", "high"),
    [
        ("to 1,000", 1_000, 1_000),
        ("by 200", 500, 260),
        ("half", 600, 120),
        ("pot", 900, 180),
        ("all", 10_000, 1_000),
    ],
)
def test_amount_words_mean_the_same_in_every_game_and_at_both_prompts(text, facing, high):
    for choices, total in ((FACING, facing), (HIGH, high)):
        read = choices.read_amount(text), *map(choices.read_choice, (text, f"raise {text}"))
        assert set(read) == {Action("raise", total)}


def test_limit_needs_no_amount():
    choices = Choices(spot("AsKd", game="limit"))
    assert choices.offered()["raise"] == "(r) raise to 200"
    assert choices.read_choice("r") == choices.read_choice("pot") == Action("raise", 200)


@pytest.mark.parametrize(
    ("choices", "text", "message"),
    [
        (FACING, "c", "You cannot check: it is 200 to call. Type f to fold, a to call, r to raise"),
        (FACING, "500", "'500' is not a choice"),
        (FACING, "fold not", "is not a choice"),
        (FACING, "r 499", "499 is too little: you may make it 500 to 10,000"),
        (FACING, "r 1.500", "is not an amount"),
        (FACING, "r -600", "is not an amount"),
        (HIGH, "r 941", "941 is too much: you may add 20 to 940"),
        (UNOPENED, "f", "You cannot fold: nothing is owed. Type c to check, b to bet"),
    ],
)
def test_a_wrong_key_or_amount_says_what_is_allowed(choices, text, message):
    with pytest.raises(InputError, match=message):
        choices.read_choice(text)


WORDS = st.sampled_from(
    [
        "a",
        "b",
        "c",
        "f",
        "r",
        "to",
        "by",
        "half",
        "pot",
        "all",
        "0",
        "4",
        "8",
        "30",
        "1,000",
        "²",
    ]
) | st.text(CHARACTERS)


@given(tables(), st.lists(WORDS, min_size=1, max_size=3))
def test_any_text_is_refused_or_legal_and_folds_only_if_it_says_so(dealt, words):
    table, text = dealt[0], " ".join(words)
    if table.turn >= 0:
        try:
            action = Choices(table.view()).read_choice(text)
        except InputError:
            return
        if action:
            table.apply(action)
            assert action.kind != "fold" or text.strip() in ("f", "fold")
