"""Checks what a site paid out against what went into the pot, and works out the side pots."""

from collections.abc import Sequence

from feltwork._native import evaluate
from feltwork.cards.card import Cards
from feltwork.errors import InputError
from feltwork.games.hand import Pot
from feltwork.history.amounts import from_chips, in_words
from feltwork.history.rake import could_be_rake
from feltwork.history.sites.draft import Draft
from feltwork.history.sites.ledger import Ledger
from feltwork.history.sites.notation import TOURNAMENT_CHIPS


def readings(
    draft: Draft, ledger: Ledger, collected: list[int], cashed: int
) -> dict[bool, list[int]]:
    """What each seat won from the pot, in each reading under which the chips add up.

    `collected` has what the lines pay each seat, and `cashed` all cash-outs together. The key is
    whether that counts the uncalled bets which no line returned.
    """
    won = [chips + own for chips, own in zip(collected, ledger.won_back, strict=True)]
    ways = {False: won}
    if any(ledger.unstated):
        less = [chips - own for chips, own in zip(won, ledger.unstated, strict=True)]
        if min(less) >= 0:
            ways[True] = less
    return {key: way for key, way in ways.items() if _adds_up(draft, ledger, sum(way), cashed)}


def _adds_up(draft: Draft, ledger: Ledger, won: int, cashed: int) -> bool:
    pot = sum(ledger.paid) + draft.drop
    kept = pot - won
    if draft.rake is not None:
        # The house keeps what the cards would have won for a player who cashed out.
        fits = kept >= draft.rake and cashed <= pot if cashed else kept == draft.rake
    elif draft.unit == TOURNAMENT_CHIPS:
        fits = kept == 0
    else:
        fits = could_be_rake(kept, pot)
    if draft.pot is None or not fits:
        return fits
    # Writers state the pot with or without the uncalled bet, and before or after the rake.
    before_rake = (pot - sum(ledger.won_back), pot + sum(ledger.unstated), pot + ledger.returned)
    return draft.pot in before_rake or draft.pot + kept in before_rake


def imbalance(draft: Draft, ledger: Ledger, collected: list[int], decimals: int) -> InputError:
    """The error for a hand that has no reading, with the sums that disagree."""
    amounts = {
        "put in": sum(ledger.paid) + draft.drop,
        "stated pot": draft.pot,
        "paid out": sum(collected),
        "rake": draft.rake,
    }
    told = (
        f"{what} {in_words(from_chips(chips, decimals))}"
        for what, chips in amounts.items()
        if chips is not None
    )
    return InputError(f"The chips do not balance: {', '.join(told)}.")


def pots(
    ledger: Ledger, drop: int, claims: set[int], holes: Sequence[Cards], boards: Sequence[Cards]
) -> tuple[Pot, ...]:
    """The main pot and side pots before rake.

    `drop` is what the house added, and `claims` are the seats that can be winners.
    """
    paid = ledger.stakes()
    dead = drop + sum(ledger.paid) - sum(paid)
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
