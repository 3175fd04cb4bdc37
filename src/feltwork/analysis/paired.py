"""Plays one sitting twice over, with two versions of a bot, and finds where they part."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from feltwork.arena.croupier import Croupier, RulesByRound, deal
from feltwork.arena.hand_loop import describe_spot
from feltwork.arena.job import job_scope
from feltwork.arena.plan import Plan
from feltwork.arena.schedule import Schedule
from feltwork.arena.sitting import Rotations, deals_for
from feltwork.arena.tally import Job, Sitting
from feltwork.entrants.entrant import Entrant
from feltwork.games.event import DECISIONS, Event
from feltwork.games.hand import Hand
from feltwork.games.table import Table
from feltwork.seeds import derive, reseed, seed_global_generators
from feltwork.stats.aivat.stated import difference
from feltwork.stats.showings import showing_gaps
from feltwork.workers.codec import portable
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee

MOST_DIFFERENCES = 5
GAP_TESTS = ("both versions", "old", "new")  # whose showings of a deal are compared


@dataclass(frozen=True, kw_only=True)
class Difference:
    """The first choice of a hand in which the versions differed."""

    hand: int
    spot: str
    old: str
    new: str
    gain: int  # the new version's chips or points in that hand, less the old one's


@dataclass(frozen=True, kw_only=True)
class Pair(Sitting):
    """Its one player is the new version less the old one."""

    totals: tuple[int, int]  # old, new
    differing: int
    differences: list[Difference]
    examples: list[tuple[Hand, Hand]] = field(default_factory=list)  # old and new, for each
    gaps: NDArray[np.float64] | None = None  # `showing_gaps` in each of GAP_TESTS, side by side
    first: NDArray[np.int64] | None = None  # by deal: the difference, from its first showing alone


portable(Pair, Difference)


def play_holdem_pair(plan: Plan, old: Entrant, job: Job, referee: Referee) -> Pair:
    """The plan's first entrant is the new version."""
    sides = [
        Rotations(plan, job, (bot, *plan.entrants[1:]), referee) for bot in (old, plan.entrants[0])
    ]
    first_hand, name = plan.schedule.first_hand(job.index), plan.entrants[0].name
    differing, differences, examples = 0, list[Difference](), []
    with job_scope(referee, 0, sides[1].fault_log.note):
        for side in sides:
            seed_global_generators(derive(plan.seed, "global", job.index))
            side.seat()
        for number, cards in enumerate(deals_for(sides, plan, job)):
            referee.report_progress(number * len(cards))
            bot_seed = derive(plan.seed, "dice", job.index, number)
            order = sides[::-1] if _new_first(job, number, plan.seats) else sides
            by_side = {side: side.play(cards, bot_seed) for side in order}
            played = [by_side[side] for side in sides]
            for side, tables in zip(sides, played, strict=True):
                side.finish(tables, bot_seed)
            for side, tables in zip(sides, played, strict=True):
                side.keep(tables)
            for hand, both in enumerate(
                zip(*played, strict=True), first_hand + number * len(cards)
            ):
                if step := _parting(name, *both):
                    differing += 1
                    if len(differences) < MOST_DIFFERENCES:
                        differences.append(_difference(hand, step, *both))
                        one, other = (replace(t.record(), id=f"{plan.seed}-{hand}") for t in both)
                        examples.append((one, other))

    before, after = (side.outcome() for side in sides)
    shape = (-1, plan.seats, plan.seats)
    gaps, first = _showings(job, before.nets.reshape(shape), after.nets.reshape(shape), plan.seats)
    return Pair(
        index=job.index,
        gaps=gaps,
        first=first,
        nets=(after.nets - before.nets)[:, :1],
        luck=after.luck and before.luck and after.luck.minus(before.luck),
        stated=difference(after.stated, before.stated),
        decisions=before.decisions + after.decisions,
        equities=before.equities + after.equities,
        faults=before.faults + after.faults,
        disqualified=before.disqualified or after.disqualified,
        totals=(int(before.nets[:, 0].sum()), int(after.nets[:, 0].sum())),
        differing=differing,
        differences=differences,
        examples=examples,
    )


def _new_first(job: Job, deal: int, turn: int) -> bool:
    """The versions take turns to see a deal first, each for a `turn` of the seats or opponents."""
    return (job.index + deal // turn) % 2 == 1


def _showings(
    job: Job, old: NDArray[np.int64], new: NDArray[np.int64], turn: int
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """A Pair's `gaps` and `first`, from each version's winnings by deal, showing and player."""
    deals = min(len(old), len(new))
    old, new = old[:deals], new[:deals]
    new_first = np.array([_new_first(job, deal, turn) for deal in range(deals)], bool)
    both = np.where(new_first[:, None, None], np.hstack([new, old]), np.hstack([old, new]))
    gaps = np.dstack([showing_gaps(nets) for nets in (both, old, new)])
    # Each version has half of the first showings, so each counts twice.
    return gaps, (np.where(new_first, 2, -2) * both[:, 0, 0])[:, None]


def _parting(name: str, old: Table, new: Table) -> int:
    """The step at which the two hands part, if that was by a choice of `name`; else 0."""
    for step, (one, other) in enumerate(zip(old.states, new.states, strict=False)):
        if one.last != other.last:
            return step if new.names[new.states[step - 1].turn] == name else 0
    return 0


def _difference(hand: int, step: int, old: Table, new: Table) -> Difference:
    rewound = Table(new.setup, new.names, new.holes, new.board)
    rewound.resume(new.states[:step], {})
    seat = rewound.turn
    choices = [[e for e in t.events() if e.kind in DECISIONS][step - 1] for t in (old, new)]
    return Difference(
        hand=hand,
        spot=describe_spot(rewound.view()),
        old=_choice(choices[0]),
        new=_choice(choices[1]),
        gain=new.finishing_stacks()[seat] - old.finishing_stacks()[seat],
    )


def _choice(event: Event) -> str:
    move = f"{event.kind} {event.to}" if event.kind in ("bet", "raise") else event.kind
    return f"{move} ({event.label})" if event.label else move


def play_bitpoker_pair(
    players: Sequence[Entrant],
    rules: RulesByRound,
    schedule: Schedule,
    seed: int,
    job: Job,
    referee: Referee,
) -> Pair:
    """`players` are old, new, and the opponents, who each get a duel and play a round in turn."""
    seeds = [derive(seed, "bot", job.index, player) for player in range(2)]
    duels = [
        [Croupier((bot, rival), seeds, referee) for bot in players[:2]] for rival in players[2:]
    ]
    deck, first = random.Random(derive(seed, "deck", job.index)), schedule.first_hand(job.index)
    scores: list[tuple[int, int]] = []
    faults, differing, differences = [], 0, list[Difference]()
    everyone = [croupier for pair in duels for croupier in pair]
    try:
        with job_scope(referee, 0):
            for croupier in everyone:
                seed_global_generators(derive(seed, "global", job.index))
                croupier.seat()
            for number in range(schedule.length(job.index) * len(duels)):
                referee.report_progress(number)
                old, new = duels[number % len(duels)]
                dealt = deal(number // len(duels) + 1, rules, deck)
                for croupier in (new, old) if _new_first(job, number, len(duels)) else (old, new):
                    reseed(croupier.generators, derive(seed, "dice", job.index, number))
                    croupier.play(*dealt)
                scores.append((old.scores[-1], new.scores[-1]))
                if found := _bit_difference(first + number, old, new):
                    differing += 1
                    differences = [*differences, found][:MOST_DIFFERENCES]
            for croupier in everyone:
                croupier.finish()
    except Foul as foul:
        faults.append(croupier.fault(foul, first + len(scores)))
    both = np.array(scores, dtype=np.int64).reshape(-1, 2)
    with_rival = np.dstack([both, -both])
    gaps, first_scores = _showings(job, with_rival[:, :1], with_rival[:, 1:], len(duels))
    return Pair(
        index=job.index,
        gaps=gaps,
        first=first_scores,
        nets=np.diff(both),
        faults=faults,
        disqualified=bool(faults),
        totals=(int(both[:, 0].sum()), int(both[:, 1].sum())),
        differing=differing,
        differences=differences,
    )


def _bit_difference(number: int, old: Croupier, new: Croupier) -> Difference | None:
    for (player, question, view, one), (*_, other) in zip(old.answers, new.answers, strict=False):
        if one != other:
            if player:
                return None
            facing = f", facing {view.stake}" if question == "agree" else ""
            words = [
                f"bet {answer}" if question == "bet" else "agree" if answer else "decline"
                for answer in (one, other)
            ]
            return Difference(
                hand=number,
                spot=f"holding {view.card} in betting round {view.betting_round}{facing}",
                old=words[0],
                new=words[1],
                gain=new.scores[-1] - old.scores[-1],
            )
    return None
