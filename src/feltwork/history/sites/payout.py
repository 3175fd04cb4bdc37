"""Checks what a site paid out against what went into the pot, and works out the side pots."""

from collections.abc import Sequence

from feltwork._native import evaluate
from feltwork.cards.card import Cards
from feltwork.errors import InputError
from feltwork.games.hand import Pot
from feltwork.history.amounts import from_chips, in_words
from feltwork.history.sites.draft import Draft
from feltwork.history.sites.ledger import Ledger
from feltwork.history.sites.notation import TOURNAMENT_CHIPS

# 888poker does not state its rake. A larger share than this means that a line is missing.
MAX_RAKE_PERCENT = 12
RAKE_ROUNDING_CHIPS = 1


def balance(draft: Draft, ledger: Ledger, won: list[int], cashed: int, decimals: int) -> list[int]:
    """What each seat won from the pot, or an InputError if the chips do not add up."""
    pot = sum(ledger.paid)
    if _adds_up(draft, pot, sum(won), cashed, 0):
        return won
    # Some records count an uncalled bet or blind as part of what its owner collects.
    less = [chips - own for chips, own in zip(won, ledger.unstated, strict=True)]
    if min(less) >= 0 and _adds_up(draft, pot, sum(less), cashed, sum(ledger.unstated)):
        return less
    amounts = {"put in": pot, "stated pot": draft.pot, "paid out": sum(won), "rake": draft.rake}
    told = (
        f"{what} {in_words(from_chips(chips, decimals))}"
        for what, chips in amounts.items()
        if chips is not None
    )
    raise InputError(f"The chips do not balance: {', '.join(told)}.")


def _adds_up(draft: Draft, pot: int, won: int, cashed: int, uncalled: int) -> bool:
    kept = pot - won
    if draft.pot is not None and draft.rake is not None:
        # The house keeps what the cards would have won for a player who cashed out.
        fits = kept >= draft.rake and cashed <= pot if cashed else kept == draft.rake
        return fits and draft.pot == pot + uncalled
    if draft.unit == TOURNAMENT_CHIPS:
        return kept == 0
    return 0 <= kept <= pot * MAX_RAKE_PERCENT // 100 + RAKE_ROUNDING_CHIPS


def pots(
    ledger: Ledger, claims: set[int], holes: Sequence[Cards], boards: Sequence[Cards]
) -> tuple[Pot, ...]:
    """The main pot and side pots before rake. `claims` are the seats that can be their winners."""
    paid = ledger.stakes()
    dead = sum(ledger.paid) - sum(paid)
    levels = sorted({paid[seat] for seat in ledger.live})
    found, placed = [], 0
    for level in levels:
        # Folded seats may have paid more than any that is still in.
        total = dead + sum(c if level == levels[-1] else min(c, level) for c in paid)
        seats = tuple(seat for seat in sorted(ledger.live) if paid[seat] >= level)
        winners = best_hands([seat for seat in seats if seat in claims], holes, boards)
        found.append(Pot(total - placed, seats, winners or (seats if len(seats) == 1 else ())))
        placed = total
    return tuple(found)


def best_hands(
    seats: Sequence[int], holes: Sequence[Cards], boards: Sequence[Cards]
) -> tuple[int, ...]:
    """Those of `seats` that win on any board; all of them, if their cards do not tell."""
    if len(seats) < 2 or not all(holes[seat] for seat in seats):
        return tuple(seats)
    winners: set[int] = set()
    for board in boards:
        ranks = {seat: evaluate(holes[seat] + board) for seat in seats}
        winners.update(seat for seat in seats if ranks[seat] == max(ranks.values()))
    return tuple(sorted(winners))
