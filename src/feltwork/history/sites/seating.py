"""Who was dealt into a site's hand, what they had to post, and the rules that they played by."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import lt
from typing import NamedTuple, get_args

from feltwork.errors import InputError
from feltwork.games.event import STREETS, Event, Street
from feltwork.games.rules import LIMIT_CAP_BETS
from feltwork.games.setup import MAX_SEATS, NO_CAP, Setup
from feltwork.history.sites.draft import Draft, LineError, Post
from feltwork.text import count, quote

POSTS = frozenset(get_args(Post))


class Seating(NamedTuple):
    """How a hand starts."""

    names: tuple[str, ...]
    setup: Setup  # its antes include the dead blinds
    posts: list[Event]


def seat_players(draft: Draft) -> Seating:
    """The players, rules and forced bets of a `draft`. Raises InputError if they do not fit."""
    names = _dealt_in(draft)
    antes, dead, blinds = ([0] * len(names) for _ in range(3))
    last_blind, has_big_blind, straddle = -1, False, 0
    for line, verb, name, amount, _ in draft.entries:
        if verb not in POSTS:
            continue
        seat = names.index(name)
        if verb == "ante":
            antes[seat] += amount
        elif verb == "dead" or (verb == "small blind" and last_blind >= 0):
            dead[seat] += amount  # a second small blind makes up for one that was missed
        elif verb == "straddle" and straddle and seat == last_blind:
            blinds[seat] = straddle = amount  # GGPoker gives each doubling as the new total
        else:
            blinds[seat] += amount
            if verb == "straddle":
                last_blind, straddle = seat, blinds[seat]
            elif not (has_big_blind or dead[seat]):  # a newcomer's post moves no turn
                last_blind, has_big_blind = seat, verb == "big blind"
        if antes[seat] + dead[seat] + blinds[seat] > draft.seats[name][1]:
            raise LineError(f"{quote(name)} posts more than their stack.", line)

    bet = _big_blind(draft) or max(antes)
    unbet = tuple(map(sum, zip(antes, dead, strict=True)))
    stacks = tuple(draft.seats[name][1] for name in names)
    if draft.cap:  # chips beyond the cap are not in play
        stacks = tuple(min(s, draft.cap + chips) for s, chips in zip(stacks, unbet, strict=True))
    if not (bet and all(stacks)):
        raise InputError("The big blind or a stack of this hand is zero.")
    limit, bring_in = draft.betting == "limit", max(bet, straddle, draft.bring_in)
    if not any(blinds) and all(map(lt, unbet, stacks)) and not _opens_with_a_call(draft):
        bring_in = 0  # antes alone: there is no bet to call
    live_antes = draft.live_antes
    if live_antes is None:
        live_antes = all(a in (max(unbet), stack) for a, stack in zip(unbet, stacks, strict=True))
    setup = Setup(
        betting=draft.betting,
        stacks=stacks,
        antes=unbet,
        blinds=tuple(blinds),
        big_blind=bet,
        bring_in=bring_in,
        bets=(bet, bet, 2 * bet, 2 * bet) if limit else (bring_in or bet, bet, bet, bet),
        caps=(NO_CAP,) * len(STREETS),
        first_to_act=((last_blind + 1) % len(names), 0, 0, 0),
        reopen="half" if limit else "full",
        live_antes=live_antes,
    )
    return Seating(names, setup, _posts(setup, names, antes, dead))


def _opens_with_a_call(draft: Draft) -> bool:
    moves = (e.verb for e in draft.entries if e.verb in ("check", "call", "add", "raise to"))
    return next(moves, None) == "call"


def _dealt_in(draft: Draft) -> tuple[str, ...]:
    """Those whom any line involves, from the button's left. The button may be an empty seat."""
    button = draft.button
    if button is None:
        raise InputError("This hand does not say where the button is.")
    names = {entry.player for entry in draft.entries} - {""}
    if not 2 <= len(names) <= MAX_SEATS:
        raise InputError(f"This hand has {count(len(names), 'player')}, not 2 to {MAX_SEATS}.")
    return tuple(
        sorted(names, key=lambda name: (draft.seats[name][0] <= button, draft.seats[name]))
    )


def _big_blind(draft: Draft) -> int:
    """As posted, if in full: when a level ends, the header may already give the next one's."""
    for _, verb, name, amount, _ in draft.entries:
        if verb == "big blind" and amount:
            posted = sum(e.amount for e in draft.entries if e.player == name and e.verb in POSTS)
            return amount if posted < draft.seats[name][1] else draft.big_blind
    return draft.big_blind


def _posts(setup: Setup, names: Sequence[str], antes: list[int], dead: list[int]) -> list[Event]:
    """In the order in which the engine tells them, whatever the site's."""
    events, start, stacks = [], Street.PREFLOP, setup.stacks
    for seat, ante in enumerate(antes):
        if ante:
            events.append(Event("ante", start, seat, names[seat], ante, 0, ante == stacks[seat]))
    for seat, chips in enumerate(dead):
        if chips:
            all_in = setup.antes[seat] == stacks[seat]
            events.append(Event("dead", start, seat, names[seat], chips, 0, all_in))
    for seat in (1, 0) if len(names) == 2 else range(len(names)):
        if blind := setup.blinds[seat]:
            all_in = blind + setup.antes[seat] == stacks[seat]
            events.append(Event("blind", start, seat, names[seat], blind, blind, all_in))
    return events


def with_limits(setup: Setup, betting: Sequence[Event]) -> Setup:
    """A limit game's bets and caps: the usual ones, unless the betting shows otherwise."""
    if setup.betting != "limit":
        return setup
    small, big = setup.bets[1:3]
    for event in betting:
        if event.kind == "bet" and not event.all_in:  # 0.12 and 0.25, say
            small, big = (event.to, big) if event.street == Street.FLOP else (small, event.to)
    blind_bets = 2 if setup.bring_in > setup.big_blind else 1
    caps = (LIMIT_CAP_BETS - blind_bets, *[LIMIT_CAP_BETS] * 3)
    raises = Counter(event.street for event in betting if event.kind in ("bet", "raise"))
    if any(raises[street] > caps[street] for street in STREETS):  # sites lift the cap heads-up
        caps = setup.caps
    return replace(setup, bets=(small, small, big, big), caps=caps)
