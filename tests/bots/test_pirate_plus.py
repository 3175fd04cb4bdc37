import pytest
from helpers import deal, play

from feltwork import PiratePlus, TournamentRules, ask, load_rules, spot
from feltwork.bots.pirate.all_in import gain_bb
from feltwork.bots.pirate.reads import Reads
from feltwork.bots.pirate.sizing_up import TextureWithReads
from feltwork.cards.holes import CLASS_NAMES, HOLE_CLASSES, HOLES
from feltwork.solvers.pushfold.table import nash_ranges

EXAMPLES = [HOLES[HOLE_CLASSES.tolist().index(index)] for index in range(len(CLASS_NAMES))]
BUTTON = "fold, fold"  # at five seats
LIMPED = "fold, fold, call, fold, check"


def having_seen(moves, seats, stack=20, hands=12):
    """A bot that has watched these moves again and again, with blinds of 1/2."""
    table = deal([stack] * seats)
    table.names = tuple(f"p{seat + 1}" for seat in range(seats))  # as `spot` names them
    play(table, *moves)
    while table.turn >= 0:
        play(table, "c")
    bot = PiratePlus()
    for _ in range(hands):
        bot.observe(table.record())
    return bot


def does(hole, actions="", board="", bot="pirate-plus", **where):
    where = {"game": "sng", "stacks": [1_000] * 5, **where}
    action = ask(bot, spot(hole, actions=actions, board=board, **where))
    return f"{action.label}: {action.kind}"


def played(actions, bot="pirate-plus", **where):
    """The classes that it does not fold."""
    answers = (does(hole, actions, bot=bot, **where) for hole in EXAMPLES)
    return {name for name, did in zip(CLASS_NAMES, answers, strict=True) if "fold" not in did[-4:]}


TEN_BIG_BLINDS = {"stacks": [3_200, 6_800], "level": 5}


def test_heads_up_it_follows_the_nash_table_but_not_when_deep():
    for actions, chances in zip(("", "all-in"), nash_ranges(10), strict=True):
        nash = {name for name, chance in zip(CLASS_NAMES, chances, strict=True) if chance >= 0.5}
        assert played(actions, **TEN_BIG_BLINDS) == nash
    assert does("AsAd", **TEN_BIG_BLINDS) == "nash: raise"
    assert does("AsAd", stacks=[5_000, 5_000]) == "value play: raise"


def test_heads_up_it_pushes_wider_against_one_who_folds_too_much():
    assert does("7c2d", bot=having_seen([20, "f"], 2), **TEN_BIG_BLINDS) == "nash: raise"
    assert does("7c2d", bot=having_seen([20, "c"], 2), **TEN_BIG_BLINDS) == "nash: fold"


def test_it_calls_a_player_who_is_always_all_in_more_widely():
    wild, tight = having_seen([20, "f"], 2), having_seen(["f"], 2)
    calls = [played("all-in", bot, **TEN_BIG_BLINDS) for bot in (tight, "pirate-plus", wild)]
    assert calls[0] < calls[1] < calls[2]


def test_on_the_bubble_it_calls_a_wild_player_as_widely_as_icm_allows():
    """With four equal stacks, ICM asks for 63.5% against any two cards, and chips for 47%."""
    wild, where = having_seen([20, "f", "f", "f"], 4), {"stacks": [2_500] * 4, "level": 4}
    shove = "all-in, fold, fold"
    assert does("AsJd", "fold", bot=wild, **where).endswith("raise")
    assert does("8s8d", shove, bot=wild, **where) == "push or fold: call"  # 69%
    assert does("As7d", shove, bot=wild, **where) == "push or fold: fold"  # 59%
    assert does("8s8d", shove, **where) == "push or fold: fold"  # a stranger
    one_prize = TournamentRules(prizes=(100,))
    assert does("Qs8d", shove, bot=wild, game=one_prize, **where) == "push or fold: call"  # 54%


def test_a_big_stack_pushes_wider_on_the_bubble_than_a_middling_one():
    big = played("fold", stacks=[1_600, 1_600, 400, 6_400], level=4)
    middling = played("fold", stacks=[6_400, 1_600, 400, 1_600], level=4)
    assert len(big) > len(middling) > 0


def test_in_chips_a_call_gains_its_share_of_the_pot_less_its_price():
    table = TextureWithReads(spot("KsKd", stacks=[1_000, 5_000], actions="all-in"), Reads())
    equity = table.equity_against(table.raisers[1])
    assert gain_bb(table) == pytest.approx((equity * 2_000 - 900) / 100)
    assert table.equity_against(1.0) == pytest.approx(0.824, abs=0.001)


def test_its_value_hands_follow_the_seat():
    assert does("KsJs", BUTTON + ", fold") == "value play: raise"
    assert does("KsJd", stacks=[1_000] * 10) == "limp: call"


def test_it_steals_only_from_those_who_fold():
    folders, callers = having_seen([6, *"ffff"], 5, 100), having_seen([6, *"cccc"], 5, 100)
    assert does("7c2d", BUTTON, bot=folders) == "blind steal: raise"
    assert does("7c2d", BUTTON, bot=callers) == "default: fold"
    flop = ("9c4d", f"{LIMPED}, check", "Ks7s2d")
    assert does(*flop, bot=folders) == "check steal: raise"
    assert does(*flop, bot=callers) == "default: call"
    own_raise = ("AcQd", "fold, raise 60, call, fold, fold", "Ks7s2d")
    assert does(*own_raise, bot=folders) == "continuation bet: raise"
    assert does(*own_raise, bot=callers) == "default: call"


def test_it_calls_only_a_cheap_raise_with_a_speculative_hole():
    assert does("6s5s", "raise 40") == "cheap call: call"
    assert does("6s5s", "raise 100") == does("9s4d", "raise 40") == "default: fold"


def test_it_bets_big_only_into_loose_players():
    folders, callers = having_seen([6, *"ffff"], 5, 100), having_seen([6, *"cccc"], 5, 100)
    assert does("7c7d", LIMPED, "Ks7h2d", bot=callers) == "big bet: raise"
    assert does("7c7d", LIMPED, "Ks7h2d", bot=folders) == "value play: call"


CHECKED_DOWN = "call, check, check, check, check, check, all-in"


@pytest.mark.parametrize(
    ("hole", "board", "stack", "actions", "kind"),
    [
        ("AdQc", "Ks9d7h", 2_000, "raise 1999, call, all-in", "call"),
        ("3d2c", "Ks9d7h", 2_000, "raise 1999, call, all-in", "call"),
        ("AdQc", "Ks9d7h", 2_000, "raise 1700, call, all-in", "call"),
        ("3d2c", "Ks9d7h", 2_000, "raise 1700, call, all-in", "fold"),
        ("2d3c", "QsJsTsAsKs", 2_000, CHECKED_DOWN, "call"),
        ("2d3c", "QsJhTdAcKs", 2_000, CHECKED_DOWN, "call"),
        ("2d3c", "QsJsTsAcKd", 2_000, CHECKED_DOWN, "fold"),
        ("QsTh", "", 100_000, "all-in", "fold"),
        ("As9h", "", 100_000, "all-in", "fold"),
        ("As9h", "", 10_000, "all-in", "fold"),
        ("AsAh", "", 100_000, "all-in", "call"),
        ("AsKh", "", 10_000, "all-in", "call"),
    ],
)
def test_it_knows_a_price_that_is_absurd_either_way(hole, board, stack, actions, kind):
    view = spot(hole, board=board, game=load_rules(stack=stack), actions=actions)
    assert ask("pirate-plus", view).kind == kind
