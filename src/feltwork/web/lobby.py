"""The games in progress, and the bots that a request may choose from."""

import secrets
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from multiprocessing.connection import Pipe
from pathlib import Path
from pkgutil import resolve_name

from feltwork.bots import BUILT_IN
from feltwork.checks import one_of
from feltwork.entrants.entrant import Entrant, check_table
from feltwork.entrants.specs import entrants
from feltwork.errors import InputError
from feltwork.games.bot import Bot
from feltwork.games.hand import SITE, Hand
from feltwork.games.presets import PRESETS
from feltwork.games.rules import Rules
from feltwork.games.setup import MAX_SEATS
from feltwork.games.tournament_rules import TournamentRules
from feltwork.live.roster import HUMAN, entrant_state, person_name, unused_name
from feltwork.machine import pick_seed
from feltwork.seeds import derive
from feltwork.web.dealer import Order
from feltwork.web.refusals import Missing, Stale
from feltwork.web.turn import HINT, Turn

MAX_GAMES = 8  # each has a process, and one more for each bot
PARTING_SECONDS = 2.0  # for a game to end its bots, before it is killed
GAMES: dict[str, Rules | TournamentRules] = {**PRESETS, "sng": TournamentRules()}
FIRST_OFFERED = "scout"  # unless the server was given bots of its own

_DEALER = "import sys; from feltwork.web.dealer import main; main(int(sys.argv[1]))"


class Game:
    """The server's end of a dealer. `number` counts the turns, so that a late move is known."""

    def __init__(self, order: Order) -> None:
        self.order, self.number = order, 0
        self._lock = threading.RLock()
        self._pipe, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _DEALER, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the server
            )
        try:
            self._ask(order)
        except BaseException:
            self.close()
            raise

    def now(self) -> tuple[int, Turn]:
        """Waits for any move that is under way."""
        with self._lock:
            return self.number, self.turn

    def move(self, number: int, text: str) -> tuple[int, Turn, str]:
        """The turn that follows, and the hint if one was asked for."""
        with self._lock:
            if number != self.number:
                raise Stale("The game has moved on since, so that move was not played.")
            text = " ".join(text.lower().split())
            answer = self._ask(text)
            return self.number, self.turn, str(answer) if text == HINT else ""

    def close(self) -> None:
        if self._lock.acquire(blocking=False):  # else a bot is thinking, and nobody will wait
            self._pipe.close()
            self._lock.release()
        try:
            self._process.wait(PARTING_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _ask(self, message: object) -> object:
        try:
            self._pipe.send(message)
            answer = self._pipe.recv()
        except (EOFError, OSError):
            raise Missing("This game has ended. Its finished hands are kept.") from None
        if isinstance(answer, InputError):
            raise answer
        if isinstance(answer, Turn):
            self.turn, self.number = answer, self.number + 1
        return answer


class Lobby:
    """A request picks a bot by its key in `bots`, and is never read as a file or as options."""

    def __init__(self, own_bots: Iterable[str], store: Path, seed: int | None) -> None:
        self.bots = {bot.name: bot for bot in entrants(own_bots)}
        self.summaries = dict.fromkeys(self.bots, "Named when the server was started.")
        for name, target in sorted(BUILT_IN.items(), key=lambda bot: bot[0] != FIRST_OFFERED):
            if name not in self.bots and issubclass(bot := resolve_name(target), Bot):
                self.bots[name] = Entrant(name, target)
                self.summaries[name] = (bot.__doc__ or "").partition("\n")[0].replace("`", "")
        self.games: dict[str, Game] = {}
        self._store, self._seed = store, None if seed is None else pick_seed(seed)
        self._started = 0
        self._starting = threading.Lock()

    def start(self, game: str, person: str, bots: Sequence[str]) -> Game:
        one_of("game", game, GAMES)
        if not 0 < len(bots) < MAX_SEATS:
            raise InputError(f"Choose 1 to {MAX_SEATS - 1} opponents, not {len(bots):,}.")
        names, seated = [person_name(person.strip())], []
        for bot in bots:
            one_of("bot", bot, self.bots)
            names.append(unused_name(bot, names))
            seated.append(entrant_state(replace(self.bots[bot], name=names[-1])))
        check_table([Entrant(names[0], HUMAN), *(self.bots[bot] for bot in bots)])
        with self._starting:
            self._make_room()
            seed = pick_seed(None) if self._seed is None else derive(self._seed, self._started)
            order = Order(
                id=secrets.token_hex(6),
                rules=GAMES[game],
                person=names[0],
                bots=seated,
                seed=seed,
                store=self._store,
            )
            self.games[order.id] = started = Game(order)
            self._started += 1
        return started

    def game(self, id: str) -> Game:
        if found := self.games.get(id):
            return found
        raise Missing("This game has ended. Its finished hands are kept.")

    def leave(self, id: str) -> None:
        if game := self.games.pop(id, None):
            game.close()

    def close(self) -> None:
        for id in list(self.games):
            self.leave(id)

    def game_of(self, hand: Hand) -> Order | None:
        """The game that a stored hand is from, while it is still on."""
        game = self.games.get(hand.id.partition("-")[0]) if hand.site == SITE else None
        if game and not game.turn.standings and game.order.person in hand.players:
            return game.order
        return None

    def veiled(self, hand: Hand) -> Hand:
        """A stored hand of a game that is still on shows only what the person saw of it."""
        game = self.game_of(hand)
        return hand.seen_by(hand.players.index(game.person)) if game else hand

    def _make_room(self) -> None:
        for id, game in list(self.games.items()):
            if game.turn.standings and len(self.games) >= MAX_GAMES:
                self.leave(id)
        if len(self.games) >= MAX_GAMES:
            raise InputError(f"{MAX_GAMES} games are in progress. Leave one of them first.")
