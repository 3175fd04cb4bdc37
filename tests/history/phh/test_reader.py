import tomllib
import tracemalloc
from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from phh_helpers import HAND, HAND_STACKS, phh, phhs

from feltwork import Hand, InputError, Skipped, format_phh, read_phh, replay
from feltwork.history import text_files
from feltwork.history.phh.files import HAND_LIMIT_CHARS, HandText
from feltwork.history.phh.toml import FieldError, parse_fields

LINES = HAND.count("\n")


def read(file, text):
    result = file.replay(text)
    assert not result.skipped
    return [(hand.line, hand.players[0], hand.finishing_stacks) for hand in result.hands]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_any_encoding_and_line_ending_reads_alike(file, encoding, newline):
    raw = phhs(HAND, HAND).replace("\n", newline).encode(encoding)
    assert read(file, raw) == [(1, "Zoë", HAND_STACKS), (LINES + 3, "Zoë", HAND_STACKS)]


@pytest.mark.parametrize("first", [HAND, HAND.strip(), phhs(HAND), phhs(HAND).strip()])
@pytest.mark.parametrize("second", [HAND, phhs(HAND), "# a comment\n" + HAND])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_two_files_may_be_joined(file, first, second, encoding):
    hands = read(file, first.encode() + second.encode(encoding))
    assert [hand[1:] for hand in hands] == [("Zoë", HAND_STACKS)] * 2


@pytest.mark.parametrize("size", [1, 7, 100])
def test_where_a_block_of_the_file_ends_makes_no_difference(file, monkeypatch, size):
    text = phhs(HAND, HAND).strip() + phhs(HAND)
    whole = read(file, text)
    monkeypatch.setattr(text_files, "BLOCK_CHARS", size)
    assert read(file, text) == whole
    assert len(whole) == 3


def test_comments_empty_actions_and_unknown_fields_are_passed_over(file):
    hand = phh(", # p1 f, p3 f # too weak, p1 f#, p2 sm", mood="{a = 1}", _reasons="[3, [1]]")
    assert file.stacks(f'  ["first hand"] # one\n{hand}["first hand"._x]\ny = 1') == (99, 101, 100)
    assert file.stacks(f"{hand}[_notes]\ny = 1") == (99, 101, 100)


def test_antes_and_blinds_may_be_given_in_short(file):
    assert file.stacks(phh("p3 f, p1 f", antes=1, blinds_or_straddles=[1, 2])) == (98, 103, 99)


def test_the_record_says_where_and_when_the_hand_was_played(file):
    when = {"year": 2009, "month": 7, "day": 1, "time": "12:30:05"}
    hand = file.hand(phh("", venue="'Club'", hand=7, currency="'EUR'", **when))
    assert (hand.site, hand.id, hand.unit) == ("Club", "7", "EUR")
    assert (hand.time, hand.players) == (datetime(2009, 7, 1, 12, 30, 5), ("p1", "p2", "p3"))
    assert file.hand(phh("", **when | {"month": 13})).time is None


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("'NT'", "'PO'", 1, "This hand is pot-limit Omaha"),
        ("'NT'", "'XX'", 1, "no variant 'XX'"),
        ("min_bet = 2", "", 0, "min_bet is missing"),
        ("min_bet = 2", "min_bet = 0", 4, "too small"),
        ("min_bet = 2", "min_bet = true", 4, "not an amount"),
        ("min_bet = 2", "min_bet = nan", 4, "not an amount"),
        ("min_bet = 2", "min_bet = 1e400", 4, "too large"),
        ("min_bet = 2", "min_bet = 1e-9", 4, "over 8 decimal places"),
        ("min_bet = 2", "min_bet = 1e99999999999999999999", 0, "too long"),
        ("min_bet = 2", "min_bet = " + "9" * 5000, 0, "too long"),
        ("min_bet = 2", "min_bet = 0x" + "f" * 5000, 4, "too long"),
        ("min_bet = 2", "min_bet = = 2", 4, "not valid TOML"),
        ("min_bet = 2", "min_bet = 2\nmin_bet = 2", 5, "not valid TOML"),
        ("min_bet = 2", 'min_bet = """', LINES, "not valid TOML"),
        ("min_bet = 2", "min_bet = " + "[" * 5000, 0, "nested too deeply"),
        ("min_bet = 2", "a." * 50_000 + "a = 1", 4, "nested too deeply"),
        ("min_bet = 2", "_x = '" + "x" * 2 * HAND_LIMIT_CHARS + "'", 0, "characters at most"),
        ("[0, 0, 0]", "[0, -1, 0]", 2, "too small"),
        ("[0, 0, 0]", "[0, 0, 0, 1]", 2, "4 values for 3 players"),
        ("[100, 100, 100]", "[100]", 5, "2 to 10 stacks"),
        ("[100, 100, 100]", "[100, 0, 100]", 5, "too small"),
        ("[100, 100, 100]", "[100, '100', 100]", 5, "not an amount"),
        ("'p2 f'", "2", 6, "list of strings"),
        ("'p2 f'", "'p2 fold'", 12, "Action 6, 'p2 fold': This is no hold'em action"),
        ("'p2 f'", "'p0 f'", 12, "not a player"),
        ("7c2d", "7c2x", 9, "2x"),
        ("cbr 6", "cbr six", 10, "not an amount"),
        ("cbr 10", "cbr 1", 13, "too small"),
        (", 'Cy'", "", 15, "3 names"),
        ("min_bet", "_rules = {version = 2}\nmin_bet", 4, "version 2, and this release reads up"),
        ("min_bet", "_rules = 'house'\nmin_bet", 4, "a table with a version"),
        ("min_bet", "_rules = {version = 1, wild = 2}\nmin_bet", 4, "no rule 'wild'"),
        ("min_bet", "_rules = {version = 1, caps = [1]}\nmin_bet", 4, "caps cannot be [1]"),
        ("min_bet", "_rules = {version = 1, reopen = 'half'}\nmin_bet", 0, "limit only"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_broken_hand_is_skipped_at_its_line_and_the_rest_are_read(file, old, new, line, reason):
    broken = HAND.replace(old, new)
    result = file.replay(phhs(HAND, broken, HAND))
    header = LINES + 3
    assert [hand.line for hand in result.hands] == [1, header + broken.count("\n") + 2]
    (skipped,) = result.skipped
    assert reason in skipped.reason
    assert (skipped.file, skipped.line) == (str(file.path), header + line)


@pytest.mark.parametrize("text", ["", "# nothing\n\n"])
def test_a_file_without_hands_is_reported(file, text):
    assert file.skip(text).reason == "This file holds no hands."


def test_a_folder_stands_for_its_files_in_the_order_of_their_numbers(tmp_path):
    (tmp_path / "more").mkdir()
    for name in ("10.phh", "9.PHHS", "more/1.phh", "notes.txt", "._9.phh"):
        (tmp_path / name).write_bytes(HAND.encode())
    files = [str(tmp_path / name) for name in ("9.PHHS", "10.phh", "more/1.phh")]
    assert [hand.file for hand in replay(tmp_path).hands] == files


def test_a_wrong_path_is_refused_before_anything_is_read(file, tmp_path):
    for wrong, message in ((tmp_path / "no.phh", "no file"), (tmp_path, "no .phh"), (3, "not 3")):
        with pytest.raises(InputError, match=message):
            read_phh([file.save(HAND), wrong])


def test_memory_does_not_grow_with_the_file(file):
    def peak(hands):
        path = file.save(phhs(*[phh("p3 f, p1 f", _note=repr("x" * 2000))] * hands))
        tracemalloc.start()
        try:
            assert sum(isinstance(hand, Hand) for hand in read_phh(path)) == hands
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1200) - peak(200) < 200_000  # bytes, for 2 MB more of hands


PIECES = [*"[]{},'\"\\#=.-+_ \t\x7f\x01:eE019a", "null", "true", "inf", "NaN", "Infinity", "'a'"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.booleans())
def test_the_quick_parser_agrees_with_tomllib(value, in_array):
    line = f"key = [{value}]" if in_array else f"key = {value}".strip()
    text = HandText(1, [line], False, False)
    try:
        expected = tomllib.loads(line, parse_float=Decimal)
    except tomllib.TOMLDecodeError:
        with pytest.raises(FieldError):
            parse_fields(text)
    else:
        assert repr(parse_fields(text)) == repr(expected)


def check_reads_cleanly(file, text):
    items = list(read_phh(file.save(text)))
    told = replay(file.path, show=True)
    assert told.skipped == tuple(item for item in items if isinstance(item, Skipped))
    for hand in items:
        if isinstance(hand, Hand):
            assert sum(hand.nets or ()) == 0
            assert file.hand(format_phh(hand)).nets == hand.nets
        else:
            assert hand.line >= 1
            assert 0 < len(hand.reason) < 300
    return items


def test_a_file_cut_anywhere_loses_only_its_last_hand(file):
    whole, raw = file.hand(HAND), phhs(HAND, HAND).encode()
    for end in range(len(raw) // 2, len(raw)):
        items = check_reads_cleanly(file, raw[:end])
        assert items[0] == whole
        assert len(items) <= 2


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, len(HAND)), st.integers(0, 3), st.binary(max_size=3))))
def test_damaged_bytes_cost_no_other_hand(file, edits):
    raw = bytearray(HAND.encode())
    for at, length, new in edits:
        raw[at : at + length] = new
    good = phhs(HAND).encode()
    items = check_reads_cleanly(file, good + b"[2]\n" + raw + b"\n" + good)
    assert items[0] == items[-1] == file.hand(HAND)


VALUES = "0 -1 3 1.5 1e30 1e-30 inf -inf nan true 'x' '../x' {} 2020-01-01 10:00:00 [] [[]]"
KEYS = "variant antes blinds_or_straddles min_bet starting_stacks actions players hand year time"
KEYS += " finishing_stacks ante_trimming_status _rules _reasons time_zone currency _rules.bets"
KEYS += " _rules.caps _rules.first_to_act _rules.show_all _rules.betting _rules.bring_in"


@settings(max_examples=500)
@given(st.sampled_from(KEYS.split()), st.sampled_from(VALUES.split()), st.sampled_from([0, 3, 4]))
def test_any_value_in_any_field_is_read_or_skipped_cleanly(file, key, value, times):
    fields = {"year": 2020, "month": 1, "day": 1, "_rules.version": 1 if "." in key else None}
    fields[key] = f"[{', '.join([value] * times)}]" if times else value
    assert len(check_reads_cleanly(file, phh("p3 f, p1 f", **fields))) == 1


MOVES = ["f", "cc", "cc", "cc", "cbr 4", "cbr 6.5", "cbr 9", "sm", "sm -", "sm ????", "sm KdKc"]
ACTIONS = [f"p{player} {move}" for player in (1, 2) for move in MOVES]
ACTIONS += ["d db 2c7d9h", "d db Js", "d db 3c", "d db ??", "d dh p1 AsAh", "d dh p2 Kd??"]


@given(st.lists(st.sampled_from(ACTIONS), max_size=40))
def test_any_actions_are_read_or_skipped_cleanly(file, actions):
    legal = []
    for action in actions:
        (item,) = check_reads_cleanly(file, phh(", ".join([*legal, action]), (9, 20)))
        legal += [action] * isinstance(item, Hand)


def test_punctuation_in_place_of_a_card_is_skipped(file):
    assert "is not one card" in file.skip(HAND.replace("AsAh", "AsAh-")).reason
