"""How much of a pot can pass for rake, in a record that does not state it."""

MAX_RAKE_PERCENT = 12  # a larger share means that a payment is missing
RAKE_ROUNDING_CHIPS = 1


def could_be_rake(kept: int, pot: int) -> bool:
    """Whether a house could have `kept` so many chips of this `pot`."""
    return 0 <= kept <= pot * MAX_RAKE_PERCENT // 100 + RAKE_ROUNDING_CHIPS
