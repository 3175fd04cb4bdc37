import pytest

from feltwork import InputError, Limits, TournamentRules, match, solve_game


@pytest.mark.parametrize("digits", [400, 5_000])
@pytest.mark.parametrize(
    "call",
    [
        lambda huge: match(["caller", "raiser"], timeout=huge),
        lambda huge: match(["caller", "raiser"], until=huge),
        lambda huge: Limits(time_bank=huge),
        lambda huge: TournamentRules(buy_in=huge),
        lambda huge: solve_game("kuhn", target=huge),
    ],
)
def test_a_huge_integer_is_refused_like_any_other_bad_number(call, digits):
    with pytest.raises(InputError, match=r"must be .* above 0"):
        call(10**digits)
