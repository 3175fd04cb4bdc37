"""PHH has no field for the rake. It shows only in finishing stacks that fall short."""

from dataclasses import replace
from typing import Any

from feltwork.games.hand import Hand
from feltwork.history.amounts import MAX_DECIMALS, decimals_of, is_unlimited, to_chips
from feltwork.history.phh.setup import MAX_AMOUNT_CHIPS, is_amount


def after_rake(hand: Hand, recorded: object) -> Hand:
    """`hand` with the `recorded` stacks, if they differ only in that its winners got less."""
    ours = hand.finishing_stacks
    if ours is None or not isinstance(recorded, list) or len(recorded) != len(ours):
        return hand
    if (not hand.decimals and recorded == list(ours)) or any(map(is_unlimited, ours)):
        return hand
    if not all(is_amount(stack) and 0 <= stack <= MAX_AMOUNT_CHIPS for stack in recorded):
        return hand
    decimals = max(hand.decimals, *map(decimals_of, recorded))
    if decimals > MAX_DECIMALS:
        return hand
    scale = 10 ** (decimals - hand.decimals)
    theirs = tuple(to_chips(stack, decimals) for stack in recorded)
    taken = [our * scale - their for our, their in zip(ours, theirs, strict=True)]
    won = {event.seat: event.amount * scale for event in hand.events if event.kind == "win"}
    if not any(taken) or not all(0 <= t <= won.get(seat, 0) for seat, t in enumerate(taken)):
        return hand
    if max(hand.setup.stacks) * scale > MAX_AMOUNT_CHIPS:
        return hand
    hand = _scaled(hand, scale, decimals)
    events = tuple(
        event._replace(amount=event.amount - taken[event.seat]) if event.kind == "win" else event
        for event in hand.events
    )
    return replace(hand, events=events, finishing_stacks=theirs, rake=sum(taken))


def _scaled(hand: Hand, scale: int, decimals: int) -> Hand:
    """A pot of whole dollars may be raked in cents."""
    setup = hand.setup
    amounts: dict[str, Any] = {
        key: tuple(chips * scale for chips in getattr(setup, key))
        for key in ("stacks", "antes", "blinds", "bets")
    }
    amounts.update(big_blind=setup.big_blind * scale, bring_in=setup.bring_in * scale)
    return replace(
        hand,
        setup=replace(setup, **amounts),
        events=tuple(e._replace(amount=e.amount * scale, to=e.to * scale) for e in hand.events),
        pots=tuple(replace(pot, amount=pot.amount * scale) for pot in hand.pots),
        decimals=decimals,
    )
