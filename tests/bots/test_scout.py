from dataclasses import replace

import pytest
from helpers import deal

from feltwork import (
    BitBot,
    BitRules,
    InputError,
    Store,
    ask,
    check,
    duel,
    match,
    probe_bitpoker,
    read_phh,
    spot,
)
from feltwork.bots.scout import Scout
from feltwork.models.learned.learned import Learned

SHOVED = spot("Kc9d", actions="all-in")  # by p2


@pytest.fixture(scope="module")
def shoves(tmp_path_factory):
    """Hands in which p2 goes all-in whenever it may."""
    path = tmp_path_factory.mktemp("scout") / "shoves.phhs"
    match(["caller", "shover"], hands=120, seed=1, estimator="plain", save=path)
    path.write_text(path.read_text().replace("shover", "p2").replace("caller", "p1"))
    return list(read_phh(path))


def test_it_calls_a_shover_widely_once_it_has_watched_and_says_why(shoves):
    learner, fixed = Scout(), Scout(learn=False)
    for hand in shoves:
        learner.observe(hand)
        fixed.observe(hand)
    action = ask(learner, SHOVED)
    assert (action.kind, action.label) == ("call", "raises too often")
    assert "p2 raises" in action.detail
    assert ask(fixed, SHOVED).kind == "fold"


def test_it_remembers_players_from_a_store_only_when_given_one(shoves, tmp_path, monkeypatch):
    with Store(tmp_path / "hands.db") as store:
        store.add(shoves)
    monkeypatch.setenv("FELTWORK_DB", str(tmp_path / "hands.db"))
    assert ask(f"scout,db={tmp_path / 'hands.db'}", SHOVED).kind == "call"
    assert ask("scout", SHOVED).kind == "fold"
    with pytest.raises(InputError, match="There is no store"):
        ask("scout,db=nowhere.db", SHOVED)
    with pytest.raises(InputError, match="Give it a copy"):
        match([f"scout,db={tmp_path / 'hands.db'}", "rock"], record=True)


@pytest.mark.parametrize(("rival", "leaves"), [("nash,resolve=false", False), ("caller", True)])
def test_heads_up_it_leaves_the_equilibrium_only_on_evidence(rival, leaves, tmp_path):
    path, settings = tmp_path / "hands.phhs", {"game": "limit", "estimator": "plain", "seed": 1}
    match(["scout,rollouts=50", rival], hands=60, sitting=60, save=path, workers=1, **settings)
    labels = [
        {event.label for event in hand.events if event.player.startswith("scout") and event.label}
        for hand in read_phh(path)
    ]
    assert labels[0] | labels[1] == {"equilibrium"}
    assert ("equilibrium" in set().union(*labels[20:])) != leaves


def test_heads_up_with_learning_off_it_is_nash():
    settings = {"game": "limit", "hands": 40, "sitting": 20, "seed": 1, "workers": 1}
    fixed, nash = (match([bot, "caller"], **settings) for bot in ("scout,learn=false", "nash"))
    assert fixed.players[0].chips == nash.players[0].chips


def test_a_match_with_it_repeats():
    bots = ["scout,rollouts=50", "random", "rock"]
    one, two = (match(bots, hands=90, sitting=15, seed=1, workers=workers) for workers in (1, 2))
    assert one.faults == ()
    assert replace(one, seconds=0) == replace(two, seconds=0)


class Timid(BitBot):
    """Agrees only with the top card."""

    def bet(self, view):
        return view.min_stake

    def agree(self, view):
        return view.card == view.rules.max_card


class Stubborn(Timid):
    def agree(self, view):
        return True


def test_bit_scout_bluffs_the_timid_and_value_bets_the_stubborn():
    assert duel("bit-scout", Timid, rounds=1_000, seed=1).low > 0
    assert duel("bit-scout", Stubborn, rounds=400, seed=1).low > 25


def test_bit_scout_plays_any_rules_even_if_they_change():
    assert check("bit-scout", seed=1).passed
    result = duel(
        "bit-scout",
        "dummy_bot",
        rounds=100,
        seed=1,
        rules=lambda n: BitRules(
            min_card=-n % 3, max_card=2 + n % 9, min_stake=n % 4, max_stake=3 + n
        ),
    )
    assert result.faults == ()


def test_its_work_on_a_raising_war_grows_with_the_moves_and_is_bounded(monkeypatch):
    reads = []
    predict = Learned.predict
    monkeypatch.setattr(Learned, "predict", lambda *args: reads.append(1) or predict(*args))

    def work(moves):
        table = deal([10**6] * 2, "AsKs 7d2c", "2d3h8sJcQd")
        while table.turn >= 0:
            view = table.view()
            table.apply(view.raise_to(view.min_raise) if table.state.steps < moves else view.call())
        reads.clear()
        Scout().observe(table.record())
        return len(reads)

    assert work(150) < 5 * 150
    assert work(3_000) <= 1_000


class Readable(BitBot):
    """Its bet tells its card, and one point over its limit makes it give up."""

    def bet(self, view):
        return max((23, 58, 97, 131, 164)[view.card], view.min_stake)

    def agree(self, view):
        return view.stake <= (41, 77, 118, 152, 181)[view.card]


def test_bit_scout_wins_most_of_what_a_fixed_player_gives_up():
    best = probe_bitpoker(Readable, rounds=10, seed=1).points_per_round
    assert duel("bit-scout", Readable, rounds=300, seed=1, debug=True).scores[0] / 300 > 0.7 * best
