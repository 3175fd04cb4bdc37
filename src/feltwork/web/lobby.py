"""The games in progress, and the bots that a request may choose from."""

import secrets
import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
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
from feltwork.live.holdem import HoldemGame
from feltwork.live.roster import (
    HUMAN,
    entrant_state,
    name_apart_from_bots,
    person_name,
    unused_name,
)
from feltwork.live.saved import SavedGame
from feltwork.live.wording import title
from feltwork.machine import pick_seed
from feltwork.seeds import derive
from feltwork.web.dealer import Order, games_folder
from feltwork.web.game import ENDED, Game
from feltwork.web.refusals import Missing

MAX_GAMES = 8  # each has a process, and one more for each bot
GAMES: dict[str, Rules | TournamentRules] = {
    **{name: rules for name, rules in PRESETS.items() if name != "pokerbots"},  # a bots' game
    "sng": TournamentRules(),
}
FIRST_OFFERED = "scout"  # unless the server was given bots of its own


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
        self.unreadable: list[str] = []  # what is wrong with each such saved game
        self._find_saved_games()

    def start(self, game: str, person: str, bots: Sequence[str]) -> Game:
        """Deal a new game of the kind `game`, a key of GAMES, to `person` and these `bots`."""
        one_of("game", game, GAMES)
        most = most_bots(game)
        if not 0 < len(bots) <= most:
            raise InputError(f"Choose {opponents(most)}, not {len(bots):,}.")
        names = [name_apart_from_bots(person_name(person.strip()), self._store, self.bots)]
        seated = []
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
            (started := Game(order)).now()
            self.games[order.id] = started
            self._started += 1
        return started

    def game(self, id: str) -> Game:
        """A game that can be played. One that was saved by an earlier server is started again."""
        if not (found := self.games.get(id)):
            raise Missing(ENDED)
        if not found.running:
            if why := self.hindrance(found):
                raise InputError(why)
            with self._starting:
                self._make_room()
                found.now()
        return found

    def hindrance(self, game: Game) -> str:
        """Why a saved game cannot go on here, if so. Its file may name only bots on offer."""
        offered = [entrant_state(replace(bot, name="")) for bot in self.bots.values()]
        absent = [bot["name"] for bot in game.order.bots if {**bot, "name": ""} not in offered]
        return f"To go on, start the server with the bot {absent[0]} again." if absent else ""

    def leave(self, id: str) -> None:
        """End a game for good. If its bots are not here to finish the hand, that hand is void."""
        if game := self.games.get(id):
            if self.hindrance(game):
                game.order.file.unlink(missing_ok=True)
            else:
                game.leave()
            self.games.pop(id, None)

    def close(self) -> None:
        """End every process. The games stay saved."""
        for game in list(self.games.values()):
            game.close()

    def game_of(self, hand: Hand) -> Order | None:
        """The game that a stored hand is from, while it is still on."""
        game = self.games.get(hand.id.partition("-")[0]) if hand.site == SITE else None
        if game and not game.over and game.order.person in hand.players:
            return game.order
        return None

    def veiled(self, hand: Hand) -> Hand:
        """A stored hand of a game that is still on shows only what the person saw of it."""
        game = self.game_of(hand)
        return hand.seen_by(hand.players.index(game.person)) if game else hand

    def _make_room(self) -> None:
        running = [game for game in list(self.games.values()) if game.running]
        if len(running) < MAX_GAMES:
            return
        if not (finished := [game for game in running if game.over]):
            raise InputError(f"{MAX_GAMES} games are in progress. Leave one of them first.")
        self.leave(finished[0].order.id)

    def _find_saved_games(self) -> None:
        for file in sorted(games_folder(self._store).glob("*.json")):
            try:
                saved = SavedGame.read(file)
            except InputError as error:
                self.unreadable.append(str(error))
                continue
            if isinstance(game := saved.game, HoldemGame) and saved.page:
                order = Order(
                    id=file.stem,
                    rules=game.rules,
                    person=game.names[0],
                    bots=[entrant_state(bot) for bot in saved.players[1:]],
                    seed=game.seed,
                    store=self._store,
                )
                self.games[order.id] = Game(order, title(game), saved.page["hand"] == game.hands)


def most_bots(game: str) -> int:
    """How many opponents a game of GAMES has room for."""
    rules = GAMES[game]
    return (rules.max_seats if isinstance(rules, Rules) else MAX_SEATS) - 1


def opponents(most: int) -> str:
    """`1 opponent`, `1 to 9 opponents`."""
    return "1 opponent" if most == 1 else f"1 to {most} opponents"
