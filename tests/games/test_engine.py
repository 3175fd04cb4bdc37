import contextlib

from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import _native

WILD = st.sampled_from([-(2**63), -1, 0, 10**15, 2**63 - 1, 2**70])
CHIPS = st.integers(1, 50) | st.integers(1, 50) | st.integers(1, 50) | WILD


@settings(max_examples=400)
@given(st.data())
def test_no_argument_breaks_the_native_betting(data):
    seats = data.draw(st.integers(0, 11))
    arguments = {
        "stacks": [50] * seats,
        "antes": [0] * seats,
        "blinds": [1] * seats,
        "bets": [2] * 4,
        "caps": [3] * 4,
        "first": [0] * 4,
    }
    spoilt = arguments[data.draw(st.sampled_from(sorted(arguments)))]
    spoilt[:1] = data.draw(st.lists(CHIPS, max_size=2))
    rules = {name: data.draw(st.integers(-1, 3)) for name in ("structure", "reopen")}
    try:
        state = _native.start_betting(
            **arguments, **rules, bring_in=data.draw(CHIPS), match_last_raise=True, live_antes=True
        )
    except (TypeError, ValueError):
        return
    for amount in data.draw(st.lists(CHIPS, max_size=12)):
        with contextlib.suppress(TypeError, ValueError):
            state.pot_raise(float(amount))
            state = state.raise_to(amount)
        with contextlib.suppress(ValueError):
            state = state.fold() if amount % 3 == 0 else state.call()
        assert sum(state.stacks) + state.pot == sum(arguments["stacks"])
        assert sum(chips for chips, _ in state.pots()) == state.pot
