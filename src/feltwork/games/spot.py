"""A chosen spot, to see what a bot does there."""

from collections.abc import Sequence

from feltwork.cards.card import CardsLike, parse_cards
from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.games.event import BOARD_CARDS, STREETS
from feltwork.games.presets import Game, load_rules
from feltwork.games.rules import MAX_CHIPS, Rules
from feltwork.games.setup import MAX_SEATS, Stage
from feltwork.games.tournament_rules import TournamentRules
from feltwork.games.view import View, rebuild
from feltwork.games.words.read import read_line
from feltwork.text import count, quote


def spot(
    hole: CardsLike,
    *,
    board: CardsLike = "",
    actions: str | Sequence[str] = "",
    players: int | None = None,
    game: Game | TournamentRules = "nolimit",
    stacks: Sequence[int] | None = None,
    level: int | None = None,
    entrants: int | None = None,
    position: str | None = None,
) -> View:
    """The view of whoever is to act in a chosen spot, to try a bot there with `ask`.

    Args:
        hole, board: That player's cards and those on the table, like "AsKd".
        actions: The moves so far, like "raise 300, call, check" or "UTG raise 2.5bb, BB call,
            check, bet 33%". They start after the blinds, and run on from street to street. Those
            who are passed over by naming a position fold, or check if that is free.
        players: How many are dealt in; by default two, or one for each of `stacks`.
        game: A preset, a rules file or `Rules`; for a tournament "sng" or `TournamentRules`.
        stacks: The starting chips by seat, from the button's left; by default the game's.
        level, entrants: In a tournament, the level of the blinds, and how many players began.
        position: Who is to act, like "BTN"; by default whoever comes after `actions`.
    """
    own, table = parse_cards(hole), parse_cards(board)
    if len(own) != 2:
        raise InputError(f"A hole has 2 cards, not {len(own)}.")
    parse_cards(own + table)
    chips = None if stacks is None else checked_stacks(stacks)
    seats = (
        (len(chips) if chips else 2) if players is None else whole("players", players, 2, MAX_SEATS)
    )
    if chips and len(chips) != seats:
        raise InputError(f"{count(len(chips), 'stack')} given for {seats} players.")
    rules, usual, stage = _conditions(game, seats, level, entrants)
    setup = rules.setup(chips or usual)

    played, state = read_line(actions, setup, position)
    if state.turn < 0:
        raise InputError("The betting is over after these actions: nobody is left to act.")
    if len(table) != BOARD_CARDS[state.street]:
        raise InputError(
            f"These actions stop at the {STREETS[state.street].name.lower()}, which has "
            f"{count(BOARD_CARDS[state.street], 'board card')}, not {len(table)}."
        )
    names = tuple(f"p{seat + 1}" for seat in range(seats))
    return rebuild(setup, names, own, table, played, stage)


def checked_stacks(stacks: object) -> tuple[int, ...]:
    if not isinstance(stacks, list | tuple) or not 2 <= len(stacks) <= MAX_SEATS:
        raise InputError(f"stacks is a list of 2 to {MAX_SEATS} numbers, not {quote(stacks)}.")
    return tuple(whole("A stack", stack, 1, MAX_CHIPS) for stack in stacks)


def _conditions(
    game: Game | TournamentRules, seats: int, level: int | None, entrants: int | None
) -> tuple[Rules, tuple[int, ...], Stage | None]:
    """The hand's rules, its stacks unless others are chosen, and the tournament's stage."""
    if isinstance(game, str) and game.lower() == "sng":
        game = TournamentRules()
    if not isinstance(game, TournamentRules):
        if level is not None or entrants is not None:
            raise InputError("level and entrants are for a tournament: add game='sng'.")
        rules = load_rules(game)
        return rules, rules.stacks(seats), None
    level = 1 if level is None else whole("level", level, 1, len(game.levels))
    entrants = MAX_SEATS if entrants is None else whole("entrants", entrants, seats, MAX_SEATS)
    even = (game.stack * entrants // seats,) * seats
    return game.levels[level - 1], even, game.stage(level, seats, entrants)
