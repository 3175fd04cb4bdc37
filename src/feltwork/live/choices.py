"""What a person may type at a hold'em table, and what it means."""

import re

from feltwork.errors import InputError
from feltwork.games.action import Action
from feltwork.games.view import View
from feltwork.text import quote

_KEYS = {"c": "check", "b": "bet", "f": "fold", "a": "call", "r": "raise"}
_SHARES = {"half": 0.5, "half pot": 0.5, "pot": 1.0}
_ALL = ("all", "all in", "all-in", "allin")
_NUMBER = re.compile(r"[0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5}")
_AMOUNT = re.compile(r"(to|by)? ?(.*)")


def read_number(text: str) -> int | None:
    return int(text.replace(",", "")) if _NUMBER.fullmatch(text) else None


class Choices:
    """The legal choices of one view. Its readers raise InputError, with what is allowed."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.verb = "raise" if view.to_call else "bet"
        self._level = view.bets[view.seat] + view.to_call  # the total that a call comes to
        self._everything = view.bets[view.seat] + view.stacks[view.seat]
        # Under Hold'em High's house rules, a bare number is what goes on top of the call.
        self._on_top = view.setup.min_raise == "blind"
        self._one_size = view.setup.betting == "limit"

    def offered(self) -> dict[str, str]:
        """Each legal word, and how the menu shows it."""
        view = self.view
        words = {"check": "(c) check"}
        if view.to_call:
            all_in = " (all-in)" if self._level == self._everything else ""
            words = {"fold": "(f) fold", "call": f"(a) call {view.to_call:,}{all_in}"}
        if view.can_raise:
            to = " to" if self._level else ""
            size = f"{to} {view.min_raise:,}" if self._one_size else ""
            words[self.verb] = f"({self.verb[0]}) {self.verb}{size}"
        return words

    def limits(self) -> str:
        """What a number at the `Bet >` prompt means, and its range."""
        if self._on_top:
            return f"Chips to add{self._above()}: {self._range(self._level)}."
        return f"Total to {'raise to' if self._level else 'bet'}: {self._range(0)}."

    def read_choice(self, text: str) -> Action | None:
        """The action, or None for a bet or raise whose amount is still to be asked."""
        view, offered = self.view, self.offered()
        first, _, rest = text.partition(" ")
        word = _KEYS.get(first, first)
        if word == self.verb and word in offered:
            if rest:
                return self.read_amount(rest)
            return view.raise_to(view.min_raise) if self._one_size else None
        if word in offered and (not rest or (word, read_number(rest)) == ("call", view.to_call)):
            return view.fold() if word == "fold" else view.call()
        if view.can_raise and (text in (*_SHARES, *_ALL) or first in ("to", "by")):
            return self.read_amount(text)
        if text in _ALL and self._level == self._everything:
            return view.call()

        problem = f"{quote(text)} is not a choice"
        if word in _KEYS.values() and word not in offered:
            why = f"it is {view.to_call:,} to call" if view.to_call else "nothing is owed"
            problem = f"You cannot {word}" if word == self.verb else f"You cannot {word}: {why}"
        keys = [f"{key} to {word}" for word in offered for key in _KEYS if _KEYS[key] == word]
        raise InputError(f"{problem}. Type {', '.join(keys)}.")

    def read_amount(self, text: str) -> Action:
        view = self.view
        if text in _SHARES:
            return view.raise_pot(_SHARES[text])
        if text in _ALL:
            return view.raise_to(view.max_raise)
        parts = _AMOUNT.fullmatch(text)
        number = read_number(parts[2]) if parts else None
        on_top = parts[1] == "by" if parts and parts[1] else self._on_top
        base = self._level if on_top else 0
        if parts and not parts[2]:
            problem = "Type an amount"
        elif number is None:
            problem = f"{quote(text)} is not an amount"
        elif view.min_raise <= base + number <= view.max_raise:
            return view.raise_to(base + number)
        else:
            problem = f"{number:,} is too {'little' if base + number < view.min_raise else 'much'}"
        meaning = f"add {self._range(base)}" if on_top else f"make it {self._range(0)} in all"
        raise InputError(f"{problem}: you may {meaning}.")

    def _above(self) -> str:
        if self.view.to_call:
            return f" on top of the call of {self.view.to_call:,}"
        return f" on top of your {self._level:,}" if self._level else ""

    def _range(self, base: int) -> str:
        low, high = self.view.min_raise - base, self.view.max_raise - base
        return f"{low:,}" if low == high else f"{low:,} to {high:,}"
