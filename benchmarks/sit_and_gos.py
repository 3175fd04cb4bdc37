"""How well and how fast the pirates play sit-and-gos. It takes about 40 minutes of one core."""

import math
from collections.abc import Iterator
from functools import partial

from benchmarks import peers
from benchmarks.measure import Row, race
from feltwork import Bot, TournamentRules, sng
from feltwork.arena.sng import SngPlayer
from feltwork.cards.holes import class_index
from feltwork.solvers.pushfold.table import nash_ranges

GAMES = 20_000
SEED = 1
MIXED_FIELD = "3xrock 3xhonest caller random raiser"
# The last two of ten, when `pirate` starts to push every hand.
ENDGAME = TournamentRules(stack=5_000, small_blind=160, big_blind=320, max_big_blind=1_280, fee=0)


class NashTable(Bot):
    """Heads-up, goes all-in or folds by the table. It takes any raise for a push."""

    def act(self, view):
        push, call = nash_ranges(min(view.setup.stacks) / view.big_blind)
        if self.rng.random() >= (call if view.raises else push)[class_index(*view.hole)]:
            return view.fold()
        return view.raise_to(view.max_raise) if view.can_raise else view.call()


def play(bot, *field, rules=None) -> SngPlayer:
    result = sng([bot, *field], games=GAMES, seed=SEED, rules=rules)
    assert not result.faults, result.faults[0]
    return result.players[0]


def roi(player: SngPlayer) -> str:
    return f"ROI {player.roi:+.1%} ({player.low:+.1%} to {player.high:+.1%})"


def wins(player: SngPlayer) -> tuple[float, float]:
    """The share of games won, and its 95% margin."""
    share = player.places[0] / GAMES
    return share, 1.96 * math.sqrt(share * (1 - share) / GAMES)


def won(player: SngPlayer) -> str:
    return "wins {:.1%} (± {:.1%})".format(*wins(player))


def mixed_field() -> Iterator[Row]:
    old = play("pirate", *MIXED_FIELD.split())
    yield Row(f"pirate against {MIXED_FIELD}", roi(old), "70%", old.low >= 0.7)
    paid = old.places[:3]
    shares = "/".join(f"{100 * times / sum(paid):.0f}" for times in paid)
    yield Row(f"its places once in the money ({old.in_the_money:.1%} of games)", shares)
    new = play("pirate-plus", *MIXED_FIELD.split())
    yield Row("pirate-plus in that field", roi(new))
    # The runs share their deals, so taking them as independent only widens the interval.
    lead, margin = new.roi - old.roi, math.hypot(new.high - new.roi, old.high - old.roi)
    measured = f"{100 * lead:+.1f} points (± {100 * margin:.1f})"
    yield Row("its lead over pirate", measured, "5 points", lead - margin >= 0.05)


def pirates() -> Iterator[Row]:
    new = play("pirate-plus", "9xpirate")
    yield Row("pirate-plus against 9xpirate", roi(new), "15%", new.low >= 0.15)


def shovers() -> Iterator[Row]:
    old, new = play("pirate", "shover"), play("pirate-plus", "shover")
    yield Row("pirate against shover", won(old))
    more = sum(wins(old)) < wins(new)[0] - wins(new)[1]
    yield Row("pirate-plus against shover", won(new), "more than pirate", more)
    for bot in ("pirate", "pirate-plus"):
        yield Row(f"{bot} against 3xshover 6xrock", roi(play(bot, "3xshover", "6xrock")))


def endgames() -> Iterator[Row]:
    for against, opponent in (("a timid player (rock)", "rock"), ("the Nash table", NashTable)):
        for name, bot in (("always pushing", "shover"), ("the Nash table", NashTable)):
            player = play(bot, opponent, rules=ENDGAME)
            yield Row(f"heads-up from 160/320, {name} against {against}", won(player))


def speed() -> Iterator[Row]:
    def ten_pirates() -> int:
        return sng(["10xpirate"], games=300, seed=SEED, workers=1).hands

    theirs = partial(peers.py_poker_engine, 6, 200)
    yield race("hands, ten pirate against six that call", ten_pirates, theirs, "PyPokerEngine", 20)


def run() -> Iterator[Row]:
    for part in (speed, mixed_field, pirates, shovers, endgames):
        yield from part()
