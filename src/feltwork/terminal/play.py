"""People and bots play one game at the terminal."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from feltwork.arena.plan import MOVE_SECONDS
from feltwork.checks import positive, whole
from feltwork.entrants.specs import BotSpec
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.games.hand import Hand
from feltwork.games.presets import Game, load_rules
from feltwork.games.tournament_rules import TournamentRules
from feltwork.live.bitpoker import BitGame
from feltwork.live.hand_log import HandLog
from feltwork.live.holdem import HoldemGame
from feltwork.live.roster import HUMAN, is_person, name_apart_from_bots, roster, with_memory
from feltwork.live.saved import SavedGame, claim, new_game_path, unfinished_games
from feltwork.live.standings import Standing, standings
from feltwork.machine import pick_seed
from feltwork.results import Reported
from feltwork.store.database import store_path
from feltwork.store.store import Store
from feltwork.terminal.screen import PACE_SECONDS, Screen
from feltwork.terminal.session import Session
from feltwork.workers.fault import Fault

DEFAULT_OPPONENT = "scout"
DEFAULT_BITPOKER_OPPONENT = "bit-scout"
DEFAULT_BITPOKER_ROUNDS = 20
MAX_HANDS = 10**9
MAX_PACE_SECONDS = 60

AnyGame: TypeAlias = Game | TournamentRules | BitRules
File: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class PlayResult(Reported):
    """How a game stood when it ended or was left.

    Attributes:
        players: from first place down.
        hands: how many are finished.
        over: whether the game is.
        seed: None while the game can go on, since it gives the cards away.
        state: the file to resume from, if there is one.
        faults: the bots' faults since the game was started or resumed.
    """

    _LISTED = "players"

    players: tuple[Standing, ...]
    hands: int
    over: bool
    seed: int | None
    state: Path | None
    faults: tuple[Fault, ...]


def play(
    players: Iterable[BotSpec] = (),
    *,
    game: AnyGame | None = None,
    hands: int | None = None,
    seed: int | None = None,
    resume: bool = False,
    state: File | None = None,
    save: File | None = None,
    record: bool = True,
    db: File | None = None,
    open: bool = False,
    explain: bool = False,
    pace: float = PACE_SECONDS,
    timeout: float | None = None,
    on_hand: Callable[[Hand], None] | None = None,
) -> PlayResult:
    """Play at the terminal until the game is over or someone leaves, and return the standings.

    Args:
        players: bots and people, such as `human,name=Ann`. By default, you against a built-in bot.
        game: a preset, a rules file, `sng`, `bitpoker`, or rules. By default no-limit.
        hands: end after so many.
        seed: deals the same cards again.
        resume: go on with the game played last, or that in `state`.
        state: the file in which the game is saved after each action.
        save: a .phhs file to which each hand is added.
        record: whether hold'em hands go into the store.
        db: the store's file.
        open: show every hole.
        explain: show the bots' reasons after each hand.
        pace: the pause after each move, in seconds.
        timeout: a bot's seconds for a move.
        on_hand: called with each finished hold'em hand, all holes included.
    """
    specs: list[BotSpec] = [players] if isinstance(players, str) else list(players)
    if pace and positive("pace", pace) > MAX_PACE_SECONDS:
        raise InputError(f"pace is at most {MAX_PACE_SECONDS} seconds.")
    path = None if state is None else Path(os.path.realpath(state))
    with ExitStack() as stack:
        if resume:
            if specs or (game, hands, seed) != (None, None, None):
                raise InputError("A resumed game keeps its players, rules, length and seed.")
            path = path or _latest_game()
            stack.enter_context(claim(path))
            saved = SavedGame.read(path)
        else:
            game = "nolimit" if game is None else game
            records = store_path(db) if record else None
            saved = _new_game(specs, game, hands, pick_seed(seed), records)
            if path and path.exists():
                raise InputError(f"{path} exists. Add --resume to go on with it, or name another.")
            if path or any(map(is_person, saved.players)):
                path = path or new_game_path()
                stack.enter_context(claim(path))
        live = saved.game
        store = _ready_store(db) if record and isinstance(live, HoldemGame) else None
        _record_hands(saved, save or saved.hands_file, store, on_hand)
        usual = live.rules.timeout if isinstance(live, BitGame) else MOVE_SECONDS
        session = Session(
            players=[with_memory(player, store) for player in saved.players],
            screen=Screen(pace),
            keep=lambda: saved.write(path) if path else None,
            open=open,
            explain=explain,
            timeout=usual if timeout is None else positive("timeout", timeout),
            faults=[],
        )
        with suppress(KeyboardInterrupt):
            session.run(live)
        if path and live.over:
            path.unlink(missing_ok=True)
    kept = path if path and path.exists() else None
    return PlayResult(
        players=standings(live),
        hands=live.hands,
        over=live.over,
        seed=None if kept else live.seed,
        state=kept,
        faults=tuple(session.faults),
    )


def _latest_game() -> Path:
    if games := unfinished_games():
        return games[0]
    raise InputError("There is no unfinished game to resume.")


def _new_game(
    specs: list[BotSpec], game: AnyGame, hands: int | None, seed: int, store: Path | None
) -> SavedGame:
    if isinstance(game, str):
        named: dict[str, AnyGame] = {"sng": TournamentRules(), "bitpoker": BitRules()}
        game = named.get(game.lower(), game)
    players = roster(specs or [HUMAN])
    if len(players) == 1:  # a person gets an opponent, and a bot gets a person
        opponent = DEFAULT_BITPOKER_OPPONENT if isinstance(game, BitRules) else DEFAULT_OPPONENT
        alone = specs or [HUMAN]
        players = roster([*alone, opponent] if is_person(players[0]) else [HUMAN, *alone])
    if store and not isinstance(game, BitRules):
        players = [
            replace(each, name=name_apart_from_bots(each.name, store)) if is_person(each) else each
            for each in players
        ]
    names = [player.name for player in players]
    limit = None if hands is None else whole("hands", hands, 1, MAX_HANDS)
    if isinstance(game, BitRules):
        return SavedGame(BitGame(game, names, seed, limit or DEFAULT_BITPOKER_ROUNDS), players)
    rules = game if isinstance(game, TournamentRules) else load_rules(game)
    return SavedGame(HoldemGame(rules, names, seed, limit), players)


def _ready_store(db: File | None) -> Path:
    with Store(db) as store:
        return store.path.absolute()


def _record_hands(
    saved: SavedGame, file: File | None, store: Path | None, on_hand: Callable[[Hand], None] | None
) -> None:
    if isinstance(saved.game, BitGame):
        if file:
            raise InputError("BitPoker has no hand histories to save.")
        return
    log = HandLog(file) if file else None
    saved.hands_file = str(log.path) if log else None

    def record(hand: Hand) -> None:
        if log:
            log.add(hand)
        if store:
            # Open only for the moment: SQLite's locks do not survive the fork of a bot's process.
            with Store(store) as records:
                records.add([hand])
        if on_hand:
            on_hand(hand)

    saved.game.on_hand = record
