from functools import partial

import pytest

from feltwork import IllegalActionError, InputError, Moves, Pirate, RuleBot, ask, spot


def never(table):
    return None


def always_call(table):
    return table.view.call().because("cheap")


def min_raise(table):
    return table.view.raise_to(table.view.min_raise)


def bot_with(**streets):
    return type("Mine", (RuleBot,), streets)


def test_the_first_move_that_applies_wins_and_gives_its_name():
    action = ask(bot_with(preflop=[never, always_call, min_raise]), spot("7c2d"))
    assert (action.kind, action.label, action.detail) == ("call", "always call", "cheap")
    assert ask(bot_with(preflop=[partial(min_raise)]), spot("7c2d")).label == "min raise"


def test_with_no_move_for_the_street_it_folds_or_checks():
    bot = bot_with(preflop=[never], flop=[min_raise])
    assert [ask(bot, spot("AsAd", actions=a)).kind for a in ("", "call")] == ["fold", "call"]
    assert ask(bot, spot("AsAd", actions="call, check", board="2c3c4c")).kind == "raise"


def test_moves_are_added_dropped_reordered_and_swapped_without_touching_the_original():
    moves = Moves([never, always_call])
    assert moves.put(min_raise) == (never, always_call, min_raise)
    assert moves.put(min_raise, before="always call") == (never, min_raise, always_call)
    assert moves.put("always call", before="never") == (always_call, never)
    assert moves.without("always_call") == (never,)
    assert moves.swap("never", min_raise) == (min_raise, always_call)
    assert moves.names == ("never", "always call")


def test_mistakes_name_the_move():
    with pytest.raises(InputError, match="Did you mean 'probe bet'"):
        Pirate.flop.without("prob bet")
    with pytest.raises(InputError, match="list of functions"):
        Moves(["limp"])
    with pytest.raises(IllegalActionError, match="'<lambda>' must return an action or None"):
        ask(bot_with(preflop=[lambda table: False]), spot("AsAd"))
