import re

import pytest
from fastapi.testclient import TestClient
from helpers import EXAMPLES
from store_helpers import stored
from web_helpers import MARKUP, TALKER, cards_in, words

from feltwork import TournamentRules, format_phh, match
from feltwork.history.phh.reader import parse_phh
from feltwork.web import lobby
from feltwork.web.app import create_app


class Table:
    """A game, and every page that it sent."""

    def __init__(self, client, bots, **wish):
        started = client.post("/play", json={"bots": bots, **wish})
        assert started.status_code == 201, started.text
        self.client, self.url = client, started.json()["url"]
        self.pages = [client.get(self.url).text]

    @property
    def turn(self):
        return int(re.search(r'data-turn="(\d+)"', self.pages[-1])[1])

    def send(self, move, turn=None):
        turn = self.turn if turn is None else turn
        answer = self.client.post(self.url, json={"turn": turn, "move": move})
        if answer.is_success:
            self.pages.append(answer.text)
        return answer

    def call_down(self):
        while move := re.search(r'data-move="(call|check)"', self.pages[-1]):
            assert self.send(move[1]).is_success


@pytest.fixture
def serve(db, tmp_path):
    """A server that was started with a bot of this source."""

    def client(source):
        (tmp_path / "mine.py").write_text(source)
        app = create_app(db, [str(tmp_path / "mine.py")], seed=1)
        return TestClient(app, base_url="http://localhost")

    return client


def test_no_hidden_card_or_reason_is_sent_until_the_game_is_left(serve, db):
    with serve(TALKER) as client:
        table = Table(client, ["mine", *["folder"] * 4, *["caller"] * 4], name="Ann")
        table.call_down()
        (hand,) = stored(db)
        seen = hand.seen_by(hand.players.index("Ann"))
        known = {str(card) for cards in (hand.board, *seen.holes) for card in cards}
        dealt = {str(card) for cards in (hand.board, *hand.holes) for card in cards}
        steps = len(re.findall(r'id="step-', client.get("/hands/1").text))
        replays = [client.get(f"/hands/1?step={step}").text for step in (0, steps - 1)]
        sent = "".join([*table.pages, *replays, client.get("/hands").text])
        assert cards_in(sent) == known < dealt
        assert cards_in(table.pages[0]) == set(map(str, hand.holes[hand.players.index("Ann")]))
        assert "I hold" not in sent
        assert f'href="{table.url}"' in replays[0]

        client.delete(table.url)
        replay = client.get("/hands/1")
        assert cards_in(replay.text) == dealt
        assert f"{MARKUP}: I hold" in words(replay)
        assert MARKUP not in replay.text
        assert "has ended" in table.send("next").json()["error"]


def test_a_stale_or_illegal_move_is_explained_and_changes_nothing(client):
    table = Table(client, ["caller"])
    for move, why in [
        ("check", "You cannot check: it is 50 to call"),
        ("raise to 150", "150 is too little: you may make it 200 to 10,000"),
        ("raise to 1e9", "is not an amount"),
        ("raise", "Total to raise to: 200 to 10,000"),
        ("next", "is not a choice"),
    ]:
        answer = table.send(move)
        assert (answer.status_code, why in answer.json()["error"]) == (400, True), answer.text
    assert client.post(table.url, json={"turn": "1", "move": "call"}).status_code == 400
    assert client.get(table.url).text == table.pages[0]

    first = table.turn
    assert table.send("call").is_success
    now = client.get(table.url).text
    assert table.send("check", turn=first).status_code == 409
    assert client.get(table.url).text == now


def test_the_big_blind_is_offered_a_raise_and_the_flop_a_bet(client):
    table = Table(client, ["caller"])
    table.send("fold")
    assert "Check C Raise to 200 R" in words(table.send("next"))
    assert "Check C Bet 100 B" in words(table.send("check"))


def test_each_game_is_listed_in_words(client):
    assert "No-limit Pot-limit Limit Hold'em High Sit-and-go" in words(client.get("/play"))


def test_a_game_ends_when_a_player_has_every_chip(client):
    table = Table(client, ["caller"], game="sng")
    while "The game is over" not in table.pages[-1]:
        assert table.send("next" if 'id="next"' in table.pages[-1] else "all").is_success
    assert table.send("next").json() == {"error": "The game is over."}
    assert "In progress" not in words(client.get("/play"))


def test_a_failing_bot_folds_and_its_message_stays_at_the_server(serve):
    source = TALKER.replace("return view", 'raise ValueError(f"secret {view.hole}") # ')
    with serve(source) as client:
        table = Table(client, ["mine"])
        page = table.send("raise to 300")
        assert "mine failed" in words(page)
        assert "human wins 200" in words(page)
        assert "secret" not in page.text


@pytest.mark.parametrize(
    "wish",
    [
        {"bots": [str(EXAMPLES / "starter.py")]},
        {"bots": ["cmd:true"]},
        {"bots": ["feltwork.bots.baselines:Caller"]},
        {"bots": ["scout,db=other.db"]},
        {"bots": ["local"]},
        {"bots": ["dummy_bot"]},
        {"bots": ["caller"], "game": "rules.toml"},
        {"bots": ["caller"], "seed": 1},
        {"bots": ["caller"], "name": "x" * 21},
        {"bots": ["caller"] * 10},
        {"bots": []},
    ],
)
def test_a_request_chooses_only_from_what_is_offered(client, wish, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot" / "local.py").write_text(TALKER)
    (tmp_path / "rules.toml").write_text("version = 1\n")
    assert client.post("/play", json=wish).status_code == 400
    assert not client.app.state.lobby.games


def test_the_games_in_progress_are_listed_and_limited(client, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_GAMES", 1)
    table = Table(client, ["folder"], game="limit")
    assert table.url in client.get("/play").text
    assert "Leave one" in client.post("/play", json={"bots": ["folder"]}).json()["error"]


def restarted(db, *bots):
    return TestClient(create_app(db, bots, seed=2), base_url="http://127.0.0.1")


def net(hand, name="human"):
    return hand.nets[hand.players.index(name)]


@pytest.mark.parametrize(("moves", "lost"), [((), 50), (["raise to 900"], 900)])
def test_leaving_in_mid_hand_is_a_fold_even_when_a_check_is_free(client, db, moves, lost):
    table = Table(client, ["caller"])
    for move in moves:
        table.send(move)
    client.delete(table.url)
    (hand,) = stored(db)
    assert net(hand) == -lost
    assert [event.player for event in hand.events if event.kind == "fold"] == ["human"]
    assert parse_phh(format_phh(hand)).nets == hand.nets
    assert client.get("/hands/1").is_success


def test_the_others_finish_a_hand_that_is_left_and_leaving_after_one_costs_nothing(client, db):
    client.delete(Table(client, ["caller", "caller"]).url)
    table = Table(client, ["caller"])
    table.send("fold")
    client.delete(table.url)
    left, finished = stored(db)
    assert (len(left.board), net(finished)) == (5, -50)


def test_a_game_survives_a_restart_and_still_hides_its_cards(db):
    with restarted(db) as client:
        table = Table(client, ["caller"])
        for move in ("fold", "next", "bet to 700"):
            table.send(move)
        before, replay = client.get(table.url).text, client.get("/hands/1").text
    with restarted(db) as table.client:
        assert table.url in table.client.get("/play").text
        assert table.client.get("/hands/1").text == replay
        assert table.client.get(table.url).text == before
        table.call_down()
        assert abs(net(stored(db)[1])) == 700
    with restarted(db) as table.client:
        assert table.send("next").status_code == 409  # the next hand was dealt at the restart
        assert "hand 3" in words(table.client.get(table.url))
        table.client.delete(table.url)
    with restarted(db) as client:
        assert client.get(table.url).status_code == 404


def test_a_saved_game_runs_only_bots_that_the_server_offers(serve, db):
    with serve(TALKER) as client:
        table = Table(client, ["mine"])
    (db.parent / f"{db.name}-games" / "cut.json").write_text("{")
    with restarted(db) as client:
        assert "cut.json is damaged" in words(client.get("/play"))
        assert "start the server with the bot mine" in client.get(table.url).text
    with serve(TALKER) as client:
        client.delete(table.url)
    assert net(*stored(db)) == -50


def test_a_move_that_is_sent_again_is_not_said_to_be_unplayed(client):
    table = Table(client, ["caller"])
    turn = table.turn
    table.send("call")
    assert table.send("call", turn).json() == {"error": "That move was already played."}
    assert "already played 'call'" in table.send("fold", turn).json()["error"]


def test_an_empty_amount_is_asked_for(client):
    answer = Table(client, ["caller"]).send("raise to ")
    assert answer.json() == {"error": "Type an amount: you may make it 200 to 10,000 in all."}


def test_the_lobby_remembers_a_name_and_keeps_it_out_of_a_bots_record(client, db, tmp_path):
    (tmp_path / "mine.py").write_text(TALKER)
    match([tmp_path / "mine.py", "caller"], hands=2, seed=1, workers=1, db=db)
    for name in ("rock", "mine", "Zoë; A"):
        Table(client, ["folder"], name=name).send("fold")
        assert f'name="person" value="{name}"' in client.get("/play").text
    people = {name for hand in stored(db, player="folder") for name in hand.players} - {"folder"}
    assert people == {"rock (human)", "mine (human)", "Zoë; A"}


def test_busting_in_a_paid_place_shows_the_prize_and_ranks_nobody_who_is_still_in(
    client, monkeypatch
):
    rules = TournamentRules(buy_in=10, prizes=(50, 30, 20))
    monkeypatch.setitem(lobby.GAMES, "sng", rules)
    table = Table(client, ["caller", "folder"], game="sng")
    while "The game is over" not in table.pages[-1]:
        assert table.send("next" if 'id="next"' in table.pages[-1] else "all").is_success
    page = words(client.get(table.url))
    assert "place 3 of 3, a prize of 6.00" in page
    assert "still in caller" in page
    assert "still in folder" in page
