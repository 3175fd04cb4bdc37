"""The three games that a league can be in, and how each is counted."""

from dataclasses import replace
from typing import NamedTuple, TypeAlias

from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.games.presets import Game, load_rules
from feltwork.games.rules import Rules
from feltwork.games.setup import MAX_SEATS
from feltwork.games.tournament_rules import TournamentRules
from feltwork.stats.verdict import BIG_BLINDS, POINTS

LeagueRules: TypeAlias = Rules | BitRules | TournamentRules
LeagueGame: TypeAlias = Game | BitRules | TournamentRules

BUY_IN_PARTS = 1_000_000


class Format(NamedTuple):
    game: str
    trial: str
    unit: str
    scale: float  # from a total a trial to the unit
    usual_trials: int  # for each pairing
    parts: int = 1  # winnings are counted as whole numbers, in so many parts of a total's unit


def league_rules(game: LeagueGame, seats: int = 2) -> LeagueRules:
    """The rules as a league plays them. Raises InputError if they do not fit so many `seats`."""
    whole("players", seats, 2, MAX_SEATS)
    if game == "bitpoker" or game == "sng":
        game = BitRules() if game == "bitpoker" else TournamentRules()
    if isinstance(game, TournamentRules):
        # Winnings are counted in buy-ins, so the money plays no part. Heads-up, only wins count.
        game = replace(game, buy_in=TournamentRules.buy_in, fee=TournamentRules.fee)
        game = replace(game, prizes=None) if seats == 2 else game
        game.payouts(seats)
        return game
    if isinstance(game, BitRules):
        if seats != 2:
            raise InputError(f"BitPoker is for two players, not {seats}.")
        return game
    rules = load_rules(game)
    if len(set(stacks := rules.stacks(seats))) > 1:
        raise InputError("In a league, all stacks must be the same.")
    # Forfeits can leave a larger table with fewer players.
    return replace(rules, stack=stacks[0]) if seats > 2 and rules.stack else rules


def described(rules: LeagueRules) -> str:
    """The game in words. A sit-and-go's money plays no part in a league, and is left out."""
    if isinstance(rules, TournamentRules):
        return f"sit-and-gos, {str(rules).partition(', buy-in')[0]}"
    return "BitPoker" if isinstance(rules, BitRules) else str(rules)


def format_of(rules: LeagueRules, seats: int = 2) -> Format:
    if isinstance(rules, BitRules):
        return Format("bitpoker", POINTS.trial, POINTS.rate, 1.0, 10_000)
    if isinstance(rules, TournamentRules) and seats > 2:
        return Format("sng", "game", "ROI %", 100 / BUY_IN_PARTS, 300, BUY_IN_PARTS)
    if isinstance(rules, TournamentRules):
        return Format("sng", "game", "net wins/100", 100.0, 300)
    return Format("holdem", BIG_BLINDS.trial, BIG_BLINDS.rate, 100 / rules.big_blind, 10_000)
