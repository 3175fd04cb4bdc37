import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import InputError
from feltwork.history.sites.notation import cents, currency


@given(
    st.integers(0, 10**12),
    st.sampled_from([",.", ".,", " ,", "\xa0,", "'.", " ."]),
    st.sampled_from(["${}", "{}$", "{} €", "£{}", "{}", "₹{}", "${} USD"]),
)
def test_an_amount_is_exact_however_it_is_written(amount, marks, form):
    text = f"{amount // 100:,}".replace(",", marks[0])
    if amount % 100:
        text += marks[1] + f"{amount % 100:02}".rstrip("0")
    assert cents(form.format(text)) == amount


@pytest.mark.parametrize("text", ["", "$", "-5", "0.005", "1,0000", "1e5", "1.2.3", "9" * 15, "٣"])
def test_what_is_no_amount_is_refused(text):
    with pytest.raises(InputError, match="amount"):
        cents(text)


def test_a_code_names_the_currency_before_a_symbol_does():
    found = map(currency, ["$1/$2 CAD", "$1/$2", "2 €", "R$2", "1,000/2,000"])
    assert list(found) == ["CAD", "USD", "EUR", "BRL", None]
    with pytest.raises(InputError, match="no currency"):
        currency("¤1/¤2")
