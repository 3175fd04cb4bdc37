import tomllib
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from helpers import CHARACTERS, call_down, deal, play, tables
from hypothesis import given, settings
from hypothesis import strategies as st
from phh_helpers import HAND, phh, play_out, pokerkit_stacks

from feltwork import Action, InputError, format_phh, read_phh
from feltwork.games.setup import UNLIMITED
from feltwork.games.table import Table
from feltwork.history.phh.writer import PhhsWriter

FOLDED = play(deal([100, 100]), "f").record()


@settings(max_examples=300)
@given(tables())
def test_a_played_hand_reads_back_equal(file, drawn):
    hand = replace(play_out(*drawn), site="here", id="7-1")
    assert file.hand(format_phh(hand)) == hand


@given(st.text(CHARACTERS), st.text(CHARACTERS, max_size=20))
def test_any_name_or_reason_stays_text(file, name, reason):
    dealt = deal([100, 100])
    table = Table(dealt.setup, (name, "']\n[2]\nvariant = 'PO'"), dealt.holes, dealt.board)
    table.apply(Action("fold").because(reason, name))
    hand = replace(table.record(), site=name, id=reason)
    assert file.hand(format_phh(hand)) == hand
    assert tomllib.loads(format_phh(hand))["players"] == list(hand.players)


def test_a_name_that_no_file_can_hold_loses_only_that_character(file):
    assert (
        file.hand(format_phh(replace(FOLDED, players=("a\udcffb", "c")))).players[0] == "a\ufffdb"
    )


@pytest.mark.parametrize(
    "text",
    [
        HAND,
        phh("p3 cbr 6"),
        phh("p3 cbr 4.25, p1 f, p2 f, p3 sm AsKs", (10, "inf", "9.99"), currency="'USD'"),
        phh("p3 f, p1 cc, p2 cc, d db ??????, p1 cc, p2 cc, d db ??, p1 f"),
        phh("p3 f, p4 cc, p1 f, p2 f", (100,) * 4, blinds_or_straddles=[1, 2, 0, -2]),
    ],
)
def test_a_hand_that_was_read_is_written_without_loss_or_extra_rules(file, text):
    hand = file.hand(text)
    assert file.hand(format_phh(hand)) == hand
    assert "_rules" not in format_phh(hand)


@pytest.mark.parametrize("zone", [None, UTC])
def test_the_time_is_kept(file, zone):
    hand = replace(FOLDED, time=datetime(2024, 2, 29, 23, 59, 1, tzinfo=zone))
    assert file.hand(format_phh(hand)) == hand


@pytest.mark.parametrize(
    ("stacks", "rules", "extra"),
    [
        ([100, 100], {"ante": 1, "big_blind_ante": 2}, {}),
        ([100, 100], {"betting": "potlimit"}, {"betting": "potlimit"}),
        ([UNLIMITED] * 2, {"betting": "limit"}, {"caps": [3, 4, 4, 4]}),
        ([100] * 3, {"straddle": 4}, {"bets": [4, 2, 2, 2]}),
        ([100, 1, 100], {}, {"bring_in": 2}),
        (
            [9, 9],
            {"show_all": True, "min_raise": "blind"},
            {"show_all": True, "min_raise": "blind"},
        ),
    ],
)
def test_rules_are_written_only_where_the_standard_fields_fall_short(file, stacks, rules, extra):
    hand = call_down(deal(stacks, **rules)).record()
    assert tomllib.loads(format_phh(hand)).get("_rules") == (
        {"version": 1, **extra} if extra else None
    )
    assert file.hand(format_phh(hand)) == hand


def test_a_hand_that_its_actions_cannot_tell_still_reads_back_equal(file):
    hand = replace(FOLDED, boards=((), ()))
    assert file.hand(format_phh(hand)) == hand


def test_hands_are_numbered_and_flushed_as_they_come(tmp_path):
    path = tmp_path / "hands.phhs"
    with PhhsWriter(path) as writer:
        writer.write([format_phh(FOLDED)] * 2)
        assert list(read_phh(path)) == [FOLDED] * 2
        writer.write([format_phh(FOLDED)])
    assert list(tomllib.loads(path.read_text())) == ["1", "2", "3"]


def test_nothing_is_touched_until_the_first_hand(tmp_path):
    old = tmp_path / "old.phhs"
    old.write_text("precious")
    with PhhsWriter(old) as writer, PhhsWriter(tmp_path / "new.phhs"):
        writer.write([])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize("name", ["bot.py", "one.phh", "none/hands.phhs", "folder.phhs", "\0.phhs"])
def test_a_path_that_cannot_take_hands_is_refused_at_once(tmp_path, name):
    (tmp_path / "folder.phhs").mkdir()
    with pytest.raises(InputError, match="Cannot save to"):
        PhhsWriter(tmp_path / name)


def test_a_hand_that_is_cut_off_below_its_actions_keeps_its_venue_and_number(file):
    hand = file.hand(phh("p3 f, p1 f", _site="'Felt'", _id="'31'", currency="'USD'"))
    text = format_phh(hand)
    assert 'venue = "Felt"\nhand = 31\n' in text
    assert file.hand(text.partition("finishing_stacks")[0]) == hand


@pytest.mark.parametrize("move", ["cc, p4 cbr 9, p1 f, p2 f, p3 f", "f, p4 cbr 9, p1 f, p2 f"])
def test_a_newcomer_s_post_is_written_without_a_negative_blind(file, move):
    hand = file.hand(phh(f"p3 {move}", (100,) * 4, blinds_or_straddles=[1, 2, -2, 0]))
    text = format_phh(hand)
    assert "blinds_or_straddles = [1, 2, 0, 0]" in text
    assert pokerkit_stacks(text) == hand.finishing_stacks == (99, 98, 98, 105)
    assert file.hand(text) == hand
