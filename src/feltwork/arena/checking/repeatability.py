"""Whether a bot's play follows from the seed alone, as duplicate deals and `compare` assume."""

from functools import partial

from feltwork.arena.duel import play_duel
from feltwork.arena.plan import MOVE_SECONDS, Plan
from feltwork.arena.schedule import Schedule
from feltwork.arena.sitting import play_sitting
from feltwork.arena.tally import Job
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.specs import entrants
from feltwork.games.bitpoker import BitRules
from feltwork.games.rules import Rules
from feltwork.games.tournament_rules import TournamentRules
from feltwork.workers.pool import Pool
from feltwork.workers.referee import Referee

LENGTH = 200  # in hands or rounds, against each opponent
OPPONENTS = ("caller", "random")  # one for showdowns to learn from, and one that bets

UNSEEDED = (
    "Its play does not repeat from a seed: {where} went otherwise in a new process. Either it "
    "draws from something other than self.rng, such as the clock or an unseeded generator, or it "
    "remembers deals in a file."
)
SHARED = (
    "It remembers deals from one instance to the next: {where} went otherwise when new instances "
    "played it again in the same process. Keep what it learns on self, not in a module or a class."
)


def why_unrepeatable(
    bot: Entrant, rules: Rules | BitRules | TournamentRules, seed: int, seats: int = 2
) -> str | None:
    """Play the same deals twice in one process and once in another. None if all three agree."""
    bitpoker = isinstance(rules, BitRules)
    if isinstance(rules, TournamentRules):
        return None  # its bot may count on `view.tournament`, which a match lacks
    work = partial(_winnings, bot, rules, seats, seed)
    runs: list[list[int] | None] = []
    for times in (2, 1):
        with Pool(work, 1) as pool:
            runs += pool.results(range(times))
        if pool.interrupted:
            raise KeyboardInterrupt
    first, same_process, new_process = runs
    for again, problem in ((new_process, UNSEEDED), (same_process, SHARED)):
        if first is not None and again is not None and first != again:
            number = next(n for n, net in enumerate(first) if net != again[n]) % LENGTH + 1
            return problem.format(where=f"{'round' if bitpoker else 'hand'} {number}")
    return None


def _winnings(
    bot: Entrant, rules: Rules | BitRules, seats: int, seed: int, _: int, referee: Referee
) -> list[int] | None:
    """The bot's, in each hand or round. None after a fault, which the trials are there to find."""
    if isinstance(rules, BitRules):
        players = entrants(["dummy_bot"], seated=[bot])
        scores, fault = play_duel(players, rules, LENGTH, seed, referee)
        return None if fault else scores
    nets: list[int] = []
    schedule = Schedule.of(LENGTH, seats, LENGTH, None, 1)
    for opponent in OPPONENTS:
        seated = tuple(entrants([opponent] * (seats - 1), seated=[bot]))
        plan = Plan(seated, rules, seed, schedule, "plain", MOVE_SECONDS)
        sitting = play_sitting(plan, Job(0, with_luck=False), referee)
        if sitting.faults:
            return None
        nets += sitting.nets[:LENGTH, 0].tolist()
    return nets
