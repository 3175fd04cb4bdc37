"""Plays one sitting of a match, in a worker."""

import contextlib
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from feltwork.arena.fault import Fault
from feltwork.arena.lineup import Disqualified, FaultBook, Lineup
from feltwork.arena.plan import Plan
from feltwork.arena.referee import Referee
from feltwork.arena.run import derive, global_generators
from feltwork.games.engine import opening
from feltwork.games.table import Table
from feltwork.history.phh_writer import format_phh

SITE = "feltwork"


@dataclass(frozen=True, kw_only=True)
class Sitting:
    """What a sitting came to. A deal that was cut short is left out, in all its rotations."""

    nets: NDArray[np.int64]  # chips, by hand and player
    faults: list[Fault]
    fault_counts: list[int]
    disqualified: bool
    saved: list[str]  # each hand as PHH, if the plan saves them


def play_sitting(plan: Plan, index: int, referee: Referee) -> Sitting:
    seats = plan.seats
    names = [entrant.name for entrant in plan.entrants]
    stacks, order = plan.rules.stacks(seats), plan.seat_order(index)
    arrangements = [order[shift:] + order[:shift] for shift in range(seats)]
    seatings = []
    for players in arrangements:
        setup = plan.rules.setup([stacks[player] for player in players])
        seatings.append((players, setup, tuple(names[p] for p in players), opening(setup)))
    book = FaultBook(names, forgiving=plan.on_fault == "fold")
    book.hand = first = plan.first_hand(index)
    finishes: list[tuple[int, ...]] = []
    saved: list[str] = []

    with contextlib.suppress(Disqualified), global_generators(derive(plan.seed, "global", index)):
        lineups = []
        for rotation in range(seats):
            seeds = [derive(plan.seed, "bot", index, rotation, p) for p in range(seats)]
            lineups.append(Lineup(plan.entrants, seeds, plan.timeout, referee, book))
        for number, (holes, board) in enumerate(plan.cards(index)):
            deal, rotation = divmod(number, seats)
            if not rotation and not referee.carry_on(number):
                break
            # At each rotation's table, the button moves one seat to the left each deal.
            players, setup, seated, start = seatings[(deal + rotation) % seats]
            book.hand = first + number
            table = Table(setup, seated, holes, board, start)
            lineups[rotation].play(table, players)
            finishes.append(table.finishing_stacks())
            if plan.save:
                hand = replace(table.record(), site=SITE, id=f"{plan.seed}-{book.hand}")
                saved.append(format_phh(hand))
        for foul in referee.unmet_fouls():
            book.note(foul)

    hands = len(finishes) - len(finishes) % seats
    by_seat = np.array(finishes[:hands], dtype=np.int64).reshape(hands, seats)
    shifts = sum(np.divmod(np.arange(hands), seats)) % seats
    seat_of = np.argsort(arrangements)[shifts]
    return Sitting(
        nets=np.take_along_axis(by_seat, seat_of, axis=1) - stacks,
        faults=book.faults,
        fault_counts=book.counts,
        disqualified=book.disqualified,
        saved=saved[:hands],
    )
