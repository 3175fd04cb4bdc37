"""What `finishing_stacks` and `winnings` add to the actions: rake, odd chips, unseen winners."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from feltwork.games.event import Event
from feltwork.games.hand import Hand
from feltwork.games.setup import MAX_SEATS, UNLIMITED
from feltwork.history.amounts import MAX_DECIMALS, decimals_of, is_unlimited, to_chips
from feltwork.history.phh.setup import MAX_AMOUNT_CHIPS, is_amount
from feltwork.history.phh.toml import Fields
from feltwork.history.playback import Playback
from feltwork.history.rake import could_be_rake

MAX_ODD_CHIPS = MAX_SEATS  # by which two ways of splitting pots can differ for one winner


class _Amounts(NamedTuple):
    """A field with an amount for each seat, in chips of `decimals` places."""

    chips: list[int]
    decimals: int


class Outcomes:
    """Settles the hands of one file as it records them.

    `winnings` should be what a player collects, but some files add the uncalled bet. A hand that
    adds up either way is read like the last one from its venue that did not.
    """

    def __init__(self) -> None:
        self._counts_uncalled: dict[str, bool] = {}

    def settle(self, playback: Playback, fields: Fields, about: Fields) -> Hand:
        """The hand that `playback` played, with the result that its `fields` record.

        `about` has the fields of `Hand` that say where and when. A recorded result that the
        actions cannot explain is ignored.
        """
        hand = playback.record(**about)
        if hand.finishing_stacks is not None:
            return self._as_recorded(hand, fields) or hand
        if playback.state.turn < 0:  # the cards do not tell who won
            for ranks in _possible_ranks(playback, fields):
                if found := self._as_recorded(playback.record(ranks, **about), fields):
                    return found
        return hand

    def _as_recorded(self, hand: Hand, fields: Fields) -> Hand | None:
        ours = hand.finishing_stacks or ()
        if not hand.decimals and fields.get("finishing_stacks") == list(ours):
            return hand
        stacks = _amounts(fields.get("finishing_stacks"), len(ours), hand.decimals)
        if stacks and not any(map(is_unlimited, ours)) and (found := _by_stacks(hand, stacks)):
            return found
        winnings = _amounts(fields.get("winnings"), len(ours), hand.decimals)
        return self._by_winnings(hand, winnings) if winnings else None

    def _by_winnings(self, hand: Hand, winnings: _Amounts) -> Hand | None:
        if not (scaled := _scaled(hand, winnings.decimals)):
            return None
        ours, returned = _totals(scaled, "win"), _totals(scaled, "return")
        less = [chips - own for chips, own in zip(winnings.chips, returned, strict=True)]
        readings = {
            counted: won
            for counted, won in ((False, winnings.chips), (True, less))
            if could_be_rake(sum(ours) - sum(won), sum(ours)) and _fits(scaled, ours, won)
        }
        if not readings:
            return None
        # A walk proves nothing: files that leave out an uncalled bet may still count the blind.
        if len(readings) == 1 and any(event.kind in ("bet", "raise") for event in hand.events):
            self._counts_uncalled[hand.site] = True in readings
        counted = self._counts_uncalled.get(hand.site, "party" in hand.site.lower())
        return _paid(scaled, readings.get(counted) or readings[not counted])


def _amounts(values: object, seats: int, decimals: int) -> _Amounts | None:
    if not isinstance(values, list) or len(values) != seats:
        return None
    if not all(is_amount(value) and 0 <= value <= MAX_AMOUNT_CHIPS for value in values):
        return None
    amounts = [_without_float_error(value) for value in values]
    decimals = max(decimals, *map(decimals_of, amounts))
    return _Amounts([to_chips(amount, decimals) for amount in amounts], decimals)


def _without_float_error(amount: int | Decimal) -> int | Decimal:
    """24.7 for 24.700000000000003."""
    if decimals_of(amount) <= MAX_DECIMALS:
        return amount
    return Decimal(f"{amount:.{MAX_DECIMALS}f}".rstrip("0"))


def _by_stacks(hand: Hand, stacks: _Amounts) -> Hand | None:
    if not (scaled := _scaled(hand, stacks.decimals)):
        return None
    ours = _totals(scaled, "win")
    gaps = zip(stacks.chips, scaled.finishing_stacks or (), strict=True)
    won = [chips + theirs - our for chips, (theirs, our) in zip(ours, gaps, strict=True)]
    if won == ours:
        return hand
    if sum(won) == sum(ours) and scaled is not hand:
        return hand if _is_rounding(won, ours, 10 ** (scaled.decimals - hand.decimals)) else None
    return _paid(scaled, won) if sum(won) <= sum(ours) and _fits(scaled, ours, won) else None


def _is_rounding(won: list[int], ours: list[int], chip: int) -> bool:
    """Whether a file shares odd chips in fractions, where we give them whole."""
    return all(abs(a - b) < MAX_ODD_CHIPS * chip for a, b in zip(won, ours, strict=True))


def _fits(hand: Hand, ours: list[int], won: list[int]) -> bool:
    """Whether nobody `won` more than the cards give them, but for the odd chips of a split pot."""
    sharing = {seat for pot in hand.pots if len(pot.winners) > 1 for seat in pot.winners}
    return all(
        0 <= chips <= our + (MAX_ODD_CHIPS if seat in sharing else 0)
        for seat, (our, chips) in enumerate(zip(ours, won, strict=True))
    )


def _possible_ranks(playback: Playback, fields: Fields) -> list[list[int]]:
    """Those whom the record pays either tie, or each beat all who put in more than they did."""
    state, start = playback.state, playback.setup.stacks
    paid = set()
    if stacks := _amounts(fields.get("finishing_stacks"), len(start), playback.decimals):
        scale = 10 ** (stacks.decimals - playback.decimals)
        paid = {seat for seat in state.live if stacks.chips[seat] > state.stacks[seat] * scale}
    winners = [paid]
    if winnings := _amounts(fields.get("winnings"), len(start), playback.decimals):
        paid = {seat for seat in state.live if winnings.chips[seat]}
        # The deepest stack may have been paid nothing but its uncalled bet.
        winners += [paid, paid - {max(state.live, key=start.__getitem__)}]
    depths = sorted({before - now for before, now in zip(start, state.stacks, strict=True)})
    found = []
    for seats in filter(None, winners):
        tied, shortest_best = [0] * len(start), [0] * len(start)
        for seat in seats:
            tied[seat] = 1
            shortest_best[seat] = len(depths) - depths.index(start[seat] - state.stacks[seat])
        found += [tied, shortest_best]
    return found


def _totals(hand: Hand, kind: str) -> list[int]:
    totals = [0] * len(hand.players)
    for event in hand.events:
        if event.kind == kind:
            totals[event.seat] += event.amount
    return totals


def _paid(hand: Hand, won: Sequence[int]) -> Hand:
    """`hand` with each winner paid what they `won`. The rest of the pot is the rake."""
    taken = [our - chips for our, chips in zip(_totals(hand, "win"), won, strict=True)]
    stacks = zip(hand.finishing_stacks or (), taken, strict=True)
    events: tuple[Event, ...] = tuple(
        event._replace(amount=won[event.seat]) if event.kind == "win" else event
        for event in hand.events
    )
    finishing = tuple(stack - less for stack, less in stacks)
    return replace(hand, events=events, finishing_stacks=finishing, rake=sum(taken))


def _scaled(hand: Hand, decimals: int) -> Hand | None:
    """A pot of whole dollars may be raked in cents. None if its amounts would be too large."""
    scale, setup = 10 ** (decimals - hand.decimals), hand.setup
    if scale == 1:
        return hand
    known = [stack for stack in setup.stacks if stack != UNLIMITED]
    if max(*known, sum(pot.amount for pot in hand.pots), 0) * scale > MAX_AMOUNT_CHIPS:
        return None
    amounts: dict[str, Any] = {
        key: tuple(c if c == UNLIMITED else c * scale for c in getattr(setup, key))
        for key in ("stacks", "antes", "blinds", "bets")
    }
    amounts.update(big_blind=setup.big_blind * scale, bring_in=setup.bring_in * scale)
    nets = zip(amounts["stacks"], hand.nets or (), strict=True)
    return replace(
        hand,
        setup=replace(setup, **amounts),
        events=tuple(e._replace(amount=e.amount * scale, to=e.to * scale) for e in hand.events),
        pots=tuple(replace(pot, amount=pot.amount * scale) for pot in hand.pots),
        finishing_stacks=tuple(stack + net * scale for stack, net in nets),
        decimals=decimals,
    )
