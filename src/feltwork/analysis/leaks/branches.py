"""Plays a bot's sitting, and each departure again with the reference's choice in its place."""

import random
from dataclasses import replace
from itertools import zip_longest
from statistics import fmean

import numpy as np

from feltwork.analysis.leaks.branch_value import BranchValuer
from feltwork.analysis.leaks.reference import Reference
from feltwork.analysis.leaks.sitting_stats import Deviation, SittingStats
from feltwork.analysis.leaks.totals import Reviewed
from feltwork.arena.hand_loop import FaultLog, HandLoop
from feltwork.arena.job import job_scope
from feltwork.arena.plan import Plan
from feltwork.arena.tally import Job
from feltwork.games.action import Action, action_of
from feltwork.games.deck import Deal, shuffled
from feltwork.games.event import Street
from feltwork.games.hand import SITE
from feltwork.games.table import Table
from feltwork.games.view import View
from feltwork.seeds import derive, reseed
from feltwork.workers.referee import Referee

# Lineups that play the branches. Each gets a deal once, so none has seen the cards before.
UNDERSTUDIES = 3
# On the turn, both branches are also played on other cards that fit the hand so far: its pots are
# large, and the river is still to come. The largest pots hold most of the noise, so get the most.
REDEALS_A_BIG_BLIND = 1.5  # of the pot
MOST_REDEALS = 80
REPEATED_SITTINGS = 30  # whose first hand is played twice, to see that the bots repeat it


class Trial:
    """The plan's first entrant is the one on trial. Every hand has fresh cards."""

    def __init__(self, plan: Plan, index: int, referee: Referee) -> None:
        self._plan, self._index, self._referee = plan, index, referee
        names = [entrant.name for entrant in plan.entrants]
        self.book, self.sheet = FaultLog(names, plan.on_fault == "fold"), SittingStats()
        # A branch may lead a bot where it never goes by itself. A fault there only voids it.
        self._branch_book = FaultLog(names, forgiving=True)
        self.book.hand = plan.schedule.first_hand(index)
        self._order, self._stacks = plan.seat_order(index), plan.rules.stacks(plan.seats)
        self._reference = Reference(derive(plan.seed, "reference", index))
        self._rng = random.Random(derive(plan.seed, "branches", index))
        self._lineups: list[HandLoop] = []
        self._branches: list[Table] = []  # of the hand in play, by lineup
        self._seeds = [derive(plan.seed, "bot", index, player) for player in range(plan.seats)]
        self._repeat: tuple[HandLoop, Table] | None = None  # who played the first hand again
        self.unrepeated = ""  # a bot that chose otherwise when it met a hand again

    def seat(self) -> None:
        plan = self._plan
        for book in (self.book, *[self._branch_book] * UNDERSTUDIES):
            self._lineups.append(self._new_lineup(book))
        self._appraiser = BranchValuer(plan.entrants[1:], derive(plan.seed, "luck", self._index))

    def play(self, number: int, deal: Deal) -> int:
        """Play one hand and its branches. Returns the chips that the bot won."""
        plan, shift = self._plan, number % self._plan.seats
        players = self._order[shift:] + self._order[:shift]
        setup = plan.rules.setup([self._stacks[player] for player in players])
        table = Table(setup, tuple(plan.entrants[player].name for player in players), *deal)
        seat, dice = players.index(0), derive(plan.seed, "dice", number)
        self.book.hand = number
        reseed(self._lineups[0].generators, dice)
        self._lineups[0].play(table, players, finish=False)
        if self._index < REPEATED_SITTINGS and not self.sheet.hands:
            self._play_again(table, players, dice)
        hand = replace(table.record(), site=SITE, id=f"{plan.seed}-{number}")

        found = list(self.sheet.review(hand, seat, self._reference))
        tried = self._rng.sample(found, min(len(found), UNDERSTUDIES))
        gains = []
        self._branches.clear()
        for lineup, departure in zip(self._lineups[1:], tried, strict=False):
            gains.append(self._gain(lineup, table, players, dice, departure))
        # Only now is anyone told the result, which a shared memory would pass on to the branches.
        if self._lineups[0].listens:
            self._lineups[0].finish(table.record(), players)
            for lineup, branch in zip_longest(self._lineups[1:], self._branches):
                lineup.finish(branch.record() if branch else hand, players, remembered=hand)
            if self._repeat:
                lineup, again = self._repeat
                lineup.finish(hand if self.sheet.hands else again.record(), players, hand)
        for departure, gain in zip(tried, gains, strict=True):
            self.sheet.charge(number, hand, departure, gain, len(found) / len(tried))
        return self.sheet.count(hand, seat)

    def _new_lineup(self, book: FaultLog) -> HandLoop:
        return HandLoop(self._plan.entrants, self._seeds, self._plan.timeout, self._referee, book)

    def _play_again(self, first: Table, players: list[int], dice: int) -> None:
        """New instances must repeat a sitting's first hand, unless one has another's memory."""
        entrants = self._plan.entrants
        if self.book.faults or all(entrant.built_in for entrant in entrants):
            return
        book = FaultLog([entrant.name for entrant in entrants], forgiving=True)
        lineup = self._new_lineup(book)
        again = Table(first.setup, first.names, first.holes, first.board)
        reseed(lineup.generators, dice)
        lineup.play(again, players, finish=False)
        self._repeat = lineup, again
        for one, other in zip(first.states[1:], again.states[1:], strict=False):
            if one.last != other.last:
                self.unrepeated = "" if book.faults else first.names[one.last.seat]
                return

    def _gain(
        self,
        lineup: HandLoop,
        table: Table,
        players: list[int],
        dice: int,
        departure: Deviation,
    ) -> float:
        view, book, appraiser = departure.view, self._branch_book, self._appraiser

        def branch(choice: Action, deal: Deal, later_dice: int | None = None) -> Table:
            """Follow the hand up to `choice`, and then the bots.

            They are asked all along, so that one which keeps notes within a hand has them.
            """
            played = Table(view.setup, view.names, *deal)
            script = [*map(action_of, view.history), choice]

            def scripted(action: Action) -> Action:
                step = played.state.steps
                if step == len(script) - 1 and later_dice is not None:
                    reseed(lineup.generators, later_dice)
                return script[step] if step < len(script) else action

            reseed(lineup.generators, dice)
            lineup.play(played, players, scripted, finish=False)
            return played

        faults = book.counts[:]
        pairs = [(table, branch(departure.better, (tuple(table.holes), table.board)))]
        self._branches.append(pairs[0][1])
        # A bot that hears of showdowns would come to know too much of this hand.
        for deal in appraiser.redeals(view, 0 if lineup.listens else _redeals(view)):
            later = self._rng.getrandbits(64)
            pairs.append(
                (branch(departure.played, deal, later), branch(departure.better, deal, later))
            )
        if book.benched or book.counts != faults:
            self.sheet.void += 1
            return 0.0
        return fmean(appraiser.gain(*pair, view.seat, view.street) for pair in pairs)


def _redeals(view: View) -> int:
    wanted = round(REDEALS_A_BIG_BLIND * view.pot / view.big_blind)
    return min(wanted, MOST_REDEALS) if view.street == Street.TURN else 0


def play_trial(plan: Plan, job: Job, referee: Referee) -> Reviewed:
    trial, nets, schedule = Trial(plan, job.index, referee), [], plan.schedule
    deals = shuffled(derive(plan.seed, "deck", job.index), schedule.length(job.index), plan.seats)
    with job_scope(referee, derive(plan.seed, "global", job.index), trial.book.note):
        trial.seat()
        for played, deal in enumerate(deals):
            referee.report_progress(played)
            nets.append(trial.play(schedule.first_hand(job.index) + played, deal))
    return Reviewed(
        index=job.index,
        nets=np.array(nets, dtype=np.int64).reshape(-1, 1),
        faults=trial.book.faults,
        fault_counts=trial.book.counts,
        disqualified=trial.book.disqualified,
        sheet=trial.sheet,
        unrepeated=trial.unrepeated,
    )
