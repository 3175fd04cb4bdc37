"""What PHH's fields say about stacks, blinds and betting rules, and what `_rules` adds."""

from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any, get_args

from feltwork.games.event import STREETS
from feltwork.games.setup import (
    MAX_SEATS,
    NO_CAP,
    UNLIMITED,
    MinRaise,
    Reopen,
    Setup,
    Structure,
    after_the_blinds,
)
from feltwork.history.amounts import MAX_DECIMALS, Amount, decimals_of, from_chips, to_chips
from feltwork.history.phh.toml import FieldError, Fields
from feltwork.text import count, quote

RULES_VERSION = 1
LIMIT_CAP_RAISES = 4  # a street, beyond the blinds, as pokerkit reads `FT`
MAX_CAP_RAISES = 1_000_000
MAX_AMOUNT_CHIPS = 10**14

BET_FIELDS = {"NT": ("min_bet",), "FT": ("small_bet", "big_bet")}
OTHER_VARIANTS = {
    "NS": "no-limit short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "limit Omaha high-low",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud high-low",
    "FR": "razz",
    "N2L1D": "no-limit deuce-to-seven single draw",
    "F2L3D": "limit deuce-to-seven triple draw",
    "FB": "badugi",
}
CHOICES: dict[str, tuple[object, ...]] = {
    "betting": get_args(Structure),
    "min_raise": get_args(MinRaise),
    "reopen": get_args(Reopen),
    "show_all": (True, False),
}
_RULES = (*CHOICES, "big_blind", "bring_in", "bets", "caps", "first_to_act")


@lru_cache(maxsize=256)
def standard_setup(
    stacks: tuple[int, ...],
    antes: tuple[int, ...],
    blinds: tuple[int, ...],
    bets: tuple[int, ...],
    trim_antes: bool,
) -> Setup:
    """What the standard fields mean, given as a file orders them. Two `bets` make it limit."""
    limit = len(bets) == 2
    big_blind = blinds[1] if blinds[1] > 0 else max(*blinds, 0) or bets[0]
    if len(stacks) == 2:
        antes, blinds = antes[::-1], blinds[::-1]
    # A negative blind is a post: it is live, but does not move the first turn.
    first_to_act = after_the_blinds(tuple(max(blind, 0) for blind in blinds))
    blinds = tuple(map(abs, blinds))
    posted = (min(b, max(s - a, 0)) for b, s, a in zip(blinds, stacks, antes, strict=True))
    return Setup(
        betting="limit" if limit else "nolimit",
        stacks=stacks,
        antes=antes,
        blinds=blinds,
        big_blind=big_blind,
        bring_in=max(posted),
        bets=(bets[0], bets[0], bets[-1], bets[-1]),
        caps=(LIMIT_CAP_RAISES if limit else NO_CAP,) * len(STREETS),
        first_to_act=first_to_act,
        reopen="half" if limit else "full",
        live_antes=trim_antes,
    )


def extra_rules(setup: Setup, standard: Setup, decimals: int) -> Fields:
    """The `_rules` that turn `standard` into `setup`; empty if there is no need of any."""
    written = {
        "big_blind": from_chips(setup.big_blind, decimals),
        "bring_in": from_chips(setup.bring_in, decimals),
        "bets": [from_chips(bet, decimals) for bet in setup.bets],
        "first_to_act": [seat + 1 for seat in setup.first_to_act],
    }
    rules = {
        key: written.get(key, getattr(setup, key))
        for key in _RULES
        if getattr(setup, key) != getattr(standard, key)
    }
    return {"version": RULES_VERSION, **rules} if rules else {}


def check_variant(fields: Fields) -> None:
    """Raise FieldError unless the hand is Texas hold'em."""
    variant = required(fields, "variant")
    if not isinstance(variant, str) or variant not in BET_FIELDS:
        known = OTHER_VARIANTS.get(variant) if isinstance(variant, str) else None
        what = f"This hand is {known}" if known else f"There is no variant {quote(variant)}"
        raise FieldError(f"{what}; only Texas hold'em ('NT' or 'FT') is read.", "variant")


def required(fields: Fields, key: str) -> Any:
    """The value of the field `key`. Raises FieldError if it is missing."""
    if key not in fields:
        raise FieldError(f"The field {key} is missing.")
    return fields[key]


def read_setup(fields: Fields, decimals: int) -> tuple[Setup, int]:
    """The setup, and the decimal places of its amounts: at least the `decimals` given."""
    stacks = required(fields, "starting_stacks")
    if not isinstance(stacks, list) or not 2 <= len(stacks) <= MAX_SEATS:
        raise FieldError(f"starting_stacks must list 2 to {MAX_SEATS} stacks.", "starting_stacks")
    antes = by_seat(fields, "antes", len(stacks))
    blinds = by_seat(fields, "blinds_or_straddles", len(stacks))
    bet_keys = BET_FIELDS[fields["variant"]]
    bets = [required(fields, key) for key in bet_keys]
    trim_antes = fields.get("ante_trimming_status", False)
    if not isinstance(trim_antes, bool):
        raise FieldError("ante_trimming_status must be true or false.", "ante_trimming_status")

    amounts = stacks + antes + blinds + bets
    whole_chips = not decimals and set(map(type, amounts)) == {int}
    if not (
        whole_chips
        and min(amounts) >= 0
        and max(amounts) <= MAX_AMOUNT_CHIPS
        and 0 not in stacks + bets
    ):
        places = (decimals_of(amount) for amount in amounts if isinstance(amount, Decimal))
        decimals = min(max([decimals, *places]), MAX_DECIMALS)
        stacks = [_stack(stack, decimals) for stack in stacks]
        antes = [chips(ante, decimals, "antes") for ante in antes]
        blinds = [chips(b, decimals, "blinds_or_straddles", -MAX_AMOUNT_CHIPS) for b in blinds]
        bets = [chips(fields[key], decimals, key, least=1) for key in bet_keys]
    setup = standard_setup(tuple(stacks), tuple(antes), tuple(blinds), tuple(bets), trim_antes)
    if "_rules" in fields:
        setup = replace(setup, **_read_rules(fields["_rules"], len(stacks), decimals))
    elif trim_antes and any(antes):
        setup = _before_trimming(setup)
    return setup, decimals


def _before_trimming(setup: Setup) -> Setup:
    """In pokerkit, an ante that nobody matches goes back too late to help pay a blind."""
    _, trimmed = setup.posted()
    _, whole = replace(setup, live_antes=False).posted()
    if trimmed == whole:
        return setup
    blinds = zip(setup.blinds, trimmed, whole, strict=True)
    return replace(setup, blinds=tuple(short if short < full else b for b, full, short in blinds))


def by_seat(fields: Fields, key: str, seats: int) -> list[Any]:
    """One value for all seats, or a list that may leave out zeros at its end."""
    values = required(fields, key)
    if not isinstance(values, list):
        return [values] * seats
    if len(values) == seats:
        return values
    if any(values[seats:]):
        raise FieldError(f"{key} has {count(len(values), 'value')} for {seats} players.", key)
    return (values + [0] * seats)[:seats]


def _stack(amount: object, decimals: int) -> int:
    if isinstance(amount, Decimal) and amount == Decimal("inf"):
        return UNLIMITED
    return chips(amount, decimals, "starting_stacks", least=1)


def is_amount(value: object) -> bool:
    """Whether a field's `value` is a finite number."""
    return type(value) is int or (isinstance(value, Decimal) and value.is_finite())


def chips(value: Any, decimals: int, key: str, least: int = 0) -> int:
    """An amount of the field `key` as whole chips, from `least` of them up."""
    if not is_amount(value):
        shown = value if isinstance(value, Decimal) else quote(value)
        raise FieldError(f"{key} holds {shown}, which is not an amount.", key)
    amount: Amount = value
    if decimals_of(amount) > decimals:
        raise FieldError(f"{key} holds an amount with over {decimals} decimal places.", key)
    low, high = from_chips(least, decimals), from_chips(MAX_AMOUNT_CHIPS, decimals)
    if not low <= amount <= high:
        size = "small" if amount < low else "large"
        raise FieldError(f"{key} holds {quote(str(amount))}, which is too {size}.", key)
    return to_chips(amount, decimals)


def _read_rules(rules: object, seats: int, decimals: int) -> Fields:
    version = rules.get("version") if isinstance(rules, dict) else None
    if not isinstance(rules, dict) or type(version) is not int or version < 1:
        raise FieldError("_rules must be a table with a version.", "_rules")
    if version > RULES_VERSION:
        raise FieldError(
            f"_rules has version {quote(version)}, and this release reads up to {RULES_VERSION}. "
            "Update feltwork to read this hand.",
            "_rules",
        )
    return {
        key: _read_rule(key, value, seats, decimals)
        for key, value in rules.items()
        if key != "version"
    }


def _read_rule(key: str, value: Any, seats: int, decimals: int) -> object:
    if key not in _RULES:
        raise FieldError(f"_rules has no rule {quote(key)}.", "_rules")
    if key in CHOICES:
        if value in CHOICES[key] and isinstance(value, str | bool):
            return value
    elif key in ("big_blind", "bring_in"):
        return chips(value, decimals, "_rules", least=int(key == "big_blind"))
    elif isinstance(value, list) and len(value) == len(STREETS):
        if key == "bets":
            return tuple(chips(bet, decimals, "_rules", least=1) for bet in value)
        low, high = (NO_CAP, MAX_CAP_RAISES) if key == "caps" else (1, seats)
        if all(type(number) is int and low <= number <= high for number in value):
            return tuple(value if key == "caps" else (player - 1 for player in value))
    raise FieldError(f"In _rules, {key} cannot be {quote(value)}.", "_rules")
