"""Plays one sitting of a hold'em match, in a worker."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from feltwork.arena.batch_loop import BATCH_DEALS, BatchLoop, Dealt, can_batch
from feltwork.arena.hand_loop import FaultLog, HandLoop
from feltwork.arena.job import job_scope
from feltwork.arena.plan import Plan
from feltwork.arena.policy_audit import PolicyAudit, asked_bots
from feltwork.arena.tally import Job, Sitting
from feltwork.entrants.entrant import Entrant
from feltwork.games import view
from feltwork.games.deck import Deal
from feltwork.games.engine import opening
from feltwork.games.hand import SITE
from feltwork.games.table import Table
from feltwork.history.phh.writer import format_played
from feltwork.seeds import derive, reseed, seed_global_generators
from feltwork.stats.aivat.luck import LuckMeter
from feltwork.workers.referee import Referee


class Rotations:
    """A table of fresh bots for each rotation of the seats. They all play each deal in turn."""

    def __init__(self, plan: Plan, job: Job, entrants: Sequence[Entrant], referee: Referee) -> None:
        """`entrants` stand in for those of the plan, and are seated under their names."""
        self._plan, self._index, self._entrants, self._referee = plan, job.index, entrants, referee
        seats, order = plan.seats, plan.seat_order(job.index)
        self._stacks = plan.rules.stacks(seats)
        self._arrangements = [order[shift:] + order[:shift] for shift in range(seats)]
        self._seatings = []
        for players in self._arrangements:
            setup = plan.rules.setup([self._stacks[player] for player in players])
            names = tuple(plan.entrants[player].name for player in players)
            self._seatings.append((players, setup, names, opening(setup)))
        self.fault_log = FaultLog([entrant.name for entrant in entrants], plan.on_fault == "fold")
        self.fault_log.hand = self._first_hand = plan.schedule.first_hand(job.index)
        self._loops: list[HandLoop] = []
        self._batch_loops: list[BatchLoop] = []  # in their place, if hands can be played in batches
        self._ahead: deque[tuple[Table, ...]] = deque()  # by deal, until `play` gives them out
        self._finishes: list[int] = []  # the finishing stacks, hand by hand and seat by seat
        self._saved: list[str] = []
        self._deals = self._decisions = self._equities = 0
        length, seed = plan.schedule.length(job.index), derive(plan.seed, "luck", job.index)
        self._meter = LuckMeter(seats, length, seed) if job.with_luck else None
        self._job = job
        self._results_wait = plan.results_wait and plan.estimator != "plain"
        self._audit: PolicyAudit | None = None

    def seat(self) -> None:
        """Start the bots of each rotation."""
        plan, players = self._plan, range(self._plan.seats)
        seeds = [[derive(plan.seed, "bot", self._index, r, p) for p in players] for r in players]
        for own in seeds:
            self._loops.append(
                HandLoop(self._entrants, own, plan.timeout, self._referee, self.fault_log)
            )
        if self._job.with_policies and (bots := asked_bots(self._entrants, self._loops[0].bots)):
            self._audit = PolicyAudit(plan, self._job, self._entrants, bots, self.fault_log)
            self._audit.seat(seeds, self._referee)
        if can_batch(self._entrants, self._loops[0]):
            seed = derive(plan.seed, "dice", self._index)
            self._batch_loops = [
                BatchLoop(loop, seed, self._referee, self.fault_log) for loop in self._loops
            ]

    @property
    def batched(self) -> bool:
        """Whether the bots that are seated take their hands in batches."""
        return bool(self._batch_loops)

    def play_ahead(self, deals: Sequence[Sequence[Deal]]) -> None:
        """If the bots can take hands in batches, play the next deals now, rotation by rotation."""
        seats, asked, by_rotation = self._plan.seats, view.equities_asked, []
        for rotation, loop in enumerate(self._batch_loops):
            tables, seatings = [], []
            for deal, cards in enumerate(deals, self._deals + rotation):
                players, setup, names, start = self._seatings[deal % seats]
                tables.append(Table(setup, names, *cards[rotation], start))
                seatings.append(players)
            first = self._first_hand + self._deals * seats + rotation
            loop.play(Dealt(tables, seatings, range(first, first + len(deals) * seats, seats)))
            by_rotation.append(tables)
        self._ahead += zip(*by_rotation, strict=True)
        self._equities += view.equities_asked - asked

    def play(self, cards: Sequence[Deal], bot_seed: int | None = None) -> list[Table]:
        """Play a hand at each table. Pass the tables on to `finish`, and then to `keep`."""
        if self._ahead:
            return list(self._ahead.popleft())
        seats, asked = len(cards), view.equities_asked
        first_hand = self._first_hand + self._deals * seats
        tables: list[Table] = []
        for holes, board in cards:
            rotation = len(tables)
            # At each table, the button moves one seat to the left each deal.
            players, setup, names, start = self._seatings[(self._deals + rotation) % seats]
            self.fault_log.hand = first_hand + rotation
            if bot_seed is not None:
                reseed(self._loops[rotation].generators, derive(bot_seed, rotation))
            table = Table(setup, names, holes, board, start)
            self._loops[rotation].play(table, players, finish=not self._results_wait)
            tables.append(table)
        self._equities += view.equities_asked - asked
        return tables

    def finish(self, tables: list[Table], bot_seed: int | None = None) -> None:
        """Tell the bots how the deal's hands ended, if that has waited, and audit policies."""
        first_hand = self._first_hand + self._deals * len(tables)
        if self._results_wait and self._loops[0].listens:
            asked = view.equities_asked
            for rotation, players in enumerate(self._seated()):
                self.fault_log.hand = first_hand + rotation
                if bot_seed is not None:
                    seed_global_generators(derive(bot_seed, rotation, "finish"))
                self._loops[rotation].finish(tables[rotation].record(), players)
            self._equities += view.equities_asked - asked
        if self._audit:
            self._audit.ask(tables, self._seated(), first_hand)

    def keep(self, tables: list[Table]) -> None:
        """Count the deal that `play` has just returned."""
        if self._meter:
            self._meter.add(tables, self._seated())
            self._decisions += sum([table.state.steps for table in tables])
        if self._audit:
            self._audit.keep(tables, self._seated())
        if self._plan.save:
            for number, table in enumerate(tables, self._first_hand + self._deals * len(tables)):
                hand = replace(table.record(), site=SITE, id=f"{self._plan.seed}-{number}")
                self._saved.append(format_played(hand))
        if self._plan.on_hand:
            for number, table in enumerate(tables, self._first_hand + self._deals * len(tables)):
                self._plan.on_hand(table.record(), str(number))
        for table in tables:
            self._finishes += table.finishing_stacks()
        self._deals += 1

    def _seated(self) -> list[list[int]]:
        """Who sits where at each table, for the deal in play."""
        shift = self._deals % len(self._arrangements)
        return self._arrangements[shift:] + self._arrangements[:shift]

    def outcome(self) -> Sitting:
        """What the deals that were kept came to."""
        seats = self._plan.seats
        hands = self._deals * seats
        by_seat = np.fromiter(self._finishes, np.int64, hands * seats).reshape(hands, seats)
        deal, rotation = np.divmod(np.arange(hands), seats)
        seat_of = np.argsort(self._arrangements)[(deal + rotation) % seats]
        return Sitting(
            index=self._index,
            nets=np.take_along_axis(by_seat, seat_of, axis=1) - self._stacks,
            luck=self._meter.luck() if self._meter and hands else None,
            stated=self._audit.outcome() if self._audit and hands else None,
            decisions=self._decisions,
            equities=self._equities,
            faults=self.fault_log.faults,
            fault_counts=self.fault_log.counts,
            disqualified=self.fault_log.disqualified,
            saved=self._saved,
        )


def deals_for(sides: Sequence[Rotations], plan: Plan, job: Job) -> Iterator[tuple[Deal, ...]]:
    """The cards of a sitting, deal by deal. Sides that can play ahead have done so."""
    cards = plan.cards(job.index)
    if not any(side.batched for side in sides):
        yield from cards
    while deals := list(islice(cards, BATCH_DEALS)):
        for side in sides:
            side.play_ahead(deals)
        yield from deals


def play_sitting(plan: Plan, job: Job, referee: Referee) -> Sitting:
    rotations = Rotations(plan, job, plan.entrants, referee)
    with job_scope(referee, derive(plan.seed, "global", job.index), rotations.fault_log.note):
        rotations.seat()
        for deal, cards in enumerate(deals_for([rotations], plan, job)):
            referee.report_progress(deal * len(cards))
            rotations.finish(tables := rotations.play(cards))
            rotations.keep(tables)
    return rotations.outcome()
