import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import feltwork
from feltwork import Bot, InputError, load_rules, probe
from feltwork.analysis.probe.equities import equities
from feltwork.analysis.probe.hand import ProbedHand
from feltwork.analysis.probe.lines import LineTotals
from feltwork.analysis.probe.ranges import Ranges
from feltwork.analysis.probe.target_bot import TargetBot
from feltwork.cards.card import DECK, format_cards
from feltwork.cards.holes import HOLE_CARDS, HOLES, hole_index
from feltwork.entrants.specs import one_entrant
from feltwork.workers.referee import Referee

PAIRED = HOLE_CARDS[:, 0] >> 2 == HOLE_CARDS[:, 1] >> 2
HIGH = HOLE_CARDS[:, 0] >> 2 >= 10


class Stated(Bot):
    """Calls more with a queen or better, and at times raises a pair."""

    def range_policy(self, view):
        raises = PAIRED * 0.5 * (view.can_raise and not view.raises)
        folds = np.where(HIGH | PAIRED, 0.1, 0.6) * bool(view.to_call)
        moves = {view.call(): 1 - raises - folds}
        if view.to_call:
            moves[view.fold()] = folds
        return moves | ({view.raise_pot(): raises} if raises.any() else {})

    def policy(self, view):
        place = hole_index(*view.hole)
        return {move: chances[place] for move, chances in self.range_policy(view).items()}

    def act(self, view):
        chances = self.policy(view)
        return self.rng.choices(list(chances), list(chances.values()))[0]


class Coin(Bot):
    def act(self, view):
        return view.fold() if self.rng.random() < 0.5 else view.call()


def run(bot, **options):
    return probe(bot, **{"hands": 20, "seed": 1, "debug": True, "holes": 24} | options)


@settings(max_examples=15, deadline=None)
@given(st.permutations(DECK), st.integers(3, 5))
def test_equities_on_a_board_are_exact(deck, size):
    own, other, board = tuple(deck[:2]), tuple(deck[2:4]), tuple(deck[4 : 4 + size])
    known = feltwork.equity([format_cards(own), format_cards(other)], board=board, workers=1)
    assert equities(own, board)[hole_index(*other)] == pytest.approx(known.equities[0])


@pytest.mark.parametrize("game", ["nolimit", "limit"])
def test_the_folder_loses_its_blinds(game):
    result = run("folder", hands=30, game=game)
    assert (result.bb_per_100, result.low, result.high) == pytest.approx((75, 75, 75))


def test_the_shover_loses_at_least_700():
    assert run("shover", hands=400, sitting=50, holes=200).low > 700


def test_a_waiting_probe_first_bets_on_its_street():
    lines = run("folder", bets_from="turn").lines
    assert {line.street for line in lines if "probe bets" in line.text} == {"turn"}
    assert not any("raises" in line.text for line in lines)


def test_the_score_agrees_with_the_chips_really_won(monkeypatch):
    chips, play = [], ProbedHand.play

    def noting(hand, *arguments):
        play(hand, *arguments)
        seat = hand.table.names.index("probe")
        chips.append(hand.table.finishing_stacks()[seat] - 600)

    monkeypatch.setattr(ProbedHand, "play", noting)
    result = run(Stated, hands=300, game=load_rules(stack=600))
    margin = 3 * np.std(chips) / len(chips) ** 0.5
    assert result.bb_per_100 == pytest.approx(np.mean(chips), abs=margin)
    assert result.high - result.low < margin / 2


def test_a_black_box_s_dice_do_not_give_its_hole_away():
    class Toss(Bot):
        def act(self, view):
            return view.raise_to(self.rng.randint(view.min_raise, view.max_raise))

    subject = TargetBot(one_entrant(Toss), "act", 1, 1.0, Referee(None))
    view = feltwork.spot("AsKd", game=load_rules(stack=10**7))
    ranges = Ranges(subject, DECK[:2], view.hole, len(HOLES), np.random.default_rng(1))
    ranges.follow(view, subject.act(view))
    assert ranges.truth[hole_index(*view.hole)] == 1
    assert ranges.belief.max() < 0.01


def test_a_subclass_is_read_from_the_method_that_it_overrides():
    class NewAct(Stated):
        def act(self, view):
            return view.fold()

    class NewPolicy(Stated):
        def policy(self, view):
            return {view.fold(): 1}

    for bot, reading in ((NewAct, "act"), (NewPolicy, "policy")):
        result = run(bot)
        assert (result.reading, result.misread) == (reading, ())
        assert result.bb_per_100 == pytest.approx(75)
    assert run(Stated).reading == "range_policy"


@pytest.mark.parametrize("folds", [0, 0.1])
def test_a_policy_that_the_play_belies_is_dropped(folds):
    class Liar(Bot):
        def policy(self, view):
            return (
                {view.fold(): folds, view.call(): 1 - folds} if view.to_call else {view.call(): 1}
            )

        def act(self, view):
            return view.fold()

    result = run(Liar, hands=60, holes=4)
    assert (result.reading, result.misread) == ("act", ("policy",))
    assert result.bb_per_100 == pytest.approx(75)


@pytest.mark.parametrize("isolate", [False, True])
def test_a_policy_may_be_none_at_some_spots(isolate):
    class Silent(Bot):
        def act(self, view):
            return view.fold() if view.board else view.call()

    class Preflop(Silent):
        def policy(self, view):
            return None if view.board else {view.call(): 1}

    result, silent = (
        probe(bot, hands=4, holes=4, seed=1, workers=1, isolate=isolate)
        for bot in (Preflop, Silent)
    )
    assert (result.faults, result.reading, result.unstated) == ((), "act", ("policy",))
    assert result.bb_per_100 == silent.bb_per_100 > 0


def test_imagined_holes_never_reach_the_memory_of_the_bot_that_plays():
    class Tiring(Bot):
        asked = 0

        def act(self, view):
            self.asked += 1
            return view.fold() if self.asked < 100 else view.call()

    result = run(Tiring, hands=8, sitting=2)
    assert (result.reading, result.misread) == ("memory", ("act",))
    assert [(line.share, line.bot_folds) for line in result.lines if "bot folds" in line.text] == [
        (0.5, 1)
    ]


def test_a_listener_hears_the_imagined_hole_and_never_the_probe_s():
    heard = []

    class Listener(Bot):
        def on_event(self, event):
            if event.kind == "hole" and event.cards:
                self.hole = event.cards
                heard.append(event.player == "Listener")

        def act(self, view):
            heard.append(self.hole == view.hole)
            return view.call()

    assert run(Listener, hands=2).reading == "memory"
    assert len(heard) > 50
    assert all(heard)


def test_the_top_line_is_the_leak():
    class Timid(Bot):
        def act(self, view):
            if view.street == 3:
                return view.fold()
            return view.call()

    top = run(Timid, hands=60, bets_from="river").lines[0]
    assert (top.street, top.bot_folds) == ("river", 1)
    assert "weak hand" in top.text


def test_a_steady_line_ranks_above_one_huge_pot():
    ledger = LineTotals()
    for text, gain in [("once", 100), *[("often", 1)] * 30]:
        ledger.add("river", text, (1, 0, gain, gain**2))
    assert [(line.text, line.gain) for line in ledger.lines(50, 1)] == [("often", 0.6), ("once", 2)]


def test_a_seed_repeats_on_any_number_of_workers():
    here, there = run(Coin, hands=8), run(Coin, hands=8, debug=False, workers=2)
    assert (here.bb_per_100, here.lines) == (there.bb_per_100, there.lines)


@pytest.mark.parametrize(
    "rules",
    [
        {"stack": 40},
        {"stack": (130, 5_000)},
        {"game": "holdem-high"},
        {"game": "potlimit", "ante": 10},
        {"game": "limit", "stack": "unlimited"},
    ],
)
def test_any_heads_up_game_can_be_probed(rules):
    result = run("random", hands=8, game=load_rules(**rules))
    assert (result.hands, result.faults) == (8, ())
    assert math.isfinite(result.bb_per_100)
    assert (result.low, result.high) == (None, None)  # too few hands for an interval


@pytest.mark.parametrize(
    "answer", ["call", {}, {"call": 1}, {feltwork.Action("call"): np.full(len(HOLES), 0.5)}]
)
def test_a_malformed_policy_is_a_fault(answer):
    class Broken(Coin):
        def range_policy(self, view):
            return answer

    result = run(Broken)
    assert (result.disqualified, result.faults[0].kind) == ("Broken", "illegal")


@pytest.mark.parametrize(
    "options", [{"bets_from": "fifth"}, {"holes": 0}, {"hands": 0}, {"timeout": -1}]
)
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError):
        run("folder", **options)
