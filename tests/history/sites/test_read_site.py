import csv
import random

import pytest
from helpers import deal, play
from hypothesis import given, settings
from hypothesis import strategies as st
from site_helpers import (
    GGPOKER,
    LOG,
    PARTYPOKER,
    POKER888,
    STARS,
    WINAMAX,
    as_888poker,
    as_pokerstars,
    check_chips,
    engine_accepts,
    hands,
    read,
    read_file,
    skips,
)

from feltwork import tell
from feltwork.history.sites import recognise
from feltwork.history.sites.hand_text import HAND_LIMIT_CHARS, LINE_LIMIT_CHARS
from feltwork.text import sniff_encoding

TEXTS = {"pokerstars": STARS, "888poker": POKER888, "acpc": LOG}
TEXTS |= {"ggpoker": GGPOKER, "partypoker": PARTYPOKER, "winamax": WINAMAX}
each_text = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)


@pytest.mark.parametrize("write", [as_pokerstars, as_888poker])
@given(st.lists(st.integers(4, 3_000), min_size=2, max_size=10), st.integers(0, 3), st.randoms())
def test_a_hand_of_the_engine_reads_back_from_a_site_s_words(write, stacks, ante, rng):
    table = deal(stacks, small_blind=10, big_blind=20, ante=ante)
    while table.turn >= 0:
        state = table.state
        moves = ["c", "c"] + ["f"] * bool(state.to_call)
        moves += [state.min_raise, state.max_raise] * state.can_raise
        play(table, rng.choice(moves))
    played = table.record()
    [hand] = read(write(played))
    for field in ("players", "events", "holes", "shown", "boards", "pots", "finishing_stacks"):
        assert getattr(hand, field) == getattr(played, field)
    assert engine_accepts(hand)


@each_text
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", " \r\n") + "\x1a",
        lambda text: text.replace("\n\n\n", "\n").strip(),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: "From: support\nSubject: your hands\n\n" + text + "\nGood luck!\n",
        lambda text: text.replace("\n\n\n", "\n\n*********** # 2 **************\n"),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(text, saved):
    assert recognise(saved(text)[:1000])
    assert read(saved(text)) == read(text)


@pytest.mark.parametrize("joint", ["\n", "", "\ufeff"])
def test_files_of_any_sites_may_be_joined(joint):
    texts = [STARS, POKER888, LOG, STARS, LOG, LOG, POKER888, POKER888]
    texts += [GGPOKER, GGPOKER, PARTYPOKER, PARTYPOKER, WINAMAX, WINAMAX]
    found = read(joint.join(text.strip() for text in texts))
    assert found == [hand for text in texts for hand in read(text)]


@pytest.mark.parametrize(
    ("first", "name"),
    [
        ("Full Tilt Poker Game #1: Table Felt - $1/$2 - No Limit Hold'em", "Full Tilt"),
        ("Winamax Poker - Tournament summary : Soir(9)", "summary"),
        ("Mano de PokerStars n.º 123456789012: Hold'em - 2020/01/01 0:00:00", "not in English"),
        ("Table 'Felt' 6-max Seat #1 is the button", "lacks a first line"),
    ],
)
def test_another_site_is_named(first, name):
    other = first + "\n*** SUMMARY ***\n"
    assert recognise(other)
    found = read(POKER888 + other + STARS)
    [skipped] = skips(found)
    assert (skipped.line, name in skipped.reason) == (POKER888.count("\n") + 1, True)
    assert hands(found) == read(POKER888 + STARS)


@pytest.mark.parametrize(
    "text",
    ["", "a,b\n1,2\n", f"# {STARS.splitlines()[0]}\nvariant = 'NT'", "MATCHSTATE:0:0::AsKd|"],
)
def test_other_text_is_no_history(text):
    assert not recognise(text)
    assert [item.reason for item in read(text)] == ["This file holds no hands."]


@pytest.mark.parametrize(
    ("padding", "limit"),
    [("x" * 10**6 + "\n", LINE_LIMIT_CHARS), (("x" * 99 + "\n") * 2_000, HAND_LIMIT_CHARS)],
    ids=["line", "hand"],
)
def test_a_hand_past_a_limit_is_skipped_alone(padding, limit):
    skipped, *rest = read(STARS.replace("*** FLOP", padding + "*** FLOP", 1))
    assert f"over {limit:,} characters" in skipped.reason
    assert rest == read(STARS)[1:]


@each_text
def test_a_file_cut_anywhere_gives_only_whole_hands_and_one_skip(text):
    whole = read(text)
    for end in range(0, len(text), 1 if text is LOG else 7):
        found = read(text[:end])
        assert len(skips(found)) <= 1
        assert [hand.nets for hand in hands(found)] == [h.nets for h in whole[: len(hands(found))]]


def mutated(text, rng):
    for _ in range(rng.randint(1, 3)):
        lines = text.split("\n")
        at, other = rng.randrange(len(lines)), rng.choice(lines)
        line, spot = lines[at], rng.randint(0, len(lines[at]))
        mark = rng.choice("0123456789" * 3 + "$,.:|/[]()#* \x00\x1bAcr²٣")
        lines[at : at + 1] = rng.choice(
            [
                [],
                [line, other],
                [other],
                [line[:spot]],
                [line[:spot] + mark + line[spot:]],
                [line[:spot] + mark + line[spot + 1 :]],
            ]
        )
        text = "\n".join(lines)
    return text


def check_clean(text):
    for item in read(text):
        if hands([item]):
            check_chips(item)
            assert tell(item).replace("\n", "").isprintable()
        else:
            assert 1 <= item.line <= text.count("\n") + 1
            assert item.reason.isprintable()
            assert len(item.reason) < 250


@each_text
@settings(max_examples=80)
@given(seed=st.integers(0, 10**9))
def test_a_mutated_file_gives_only_sound_hands_and_clean_skips(text, seed):
    check_clean(mutated(text, random.Random(seed)))


@pytest.fixture(scope="module")
def real(data):
    """Each file's row in the index, with what reading it gives."""
    with (data / "sites" / "INDEX.tsv").open() as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    return [(row, read_file(data / "sites" / row["file"])) for row in rows]


def test_every_sound_real_hand_is_read_and_every_other_is_named(real):
    names = {"fulltilt": "Full Tilt"}
    faults = {}
    for row, found in real:
        assert len(found) == int(row["hands"]), row["file"]
        name = names.get(row["site"], "Omaha" if "Omaha" in row["quirks"] else None)
        if name and "DAMAGED" not in row["quirks"]:
            assert all(name in item.reason for item in found)
        elif not name and skips(found):
            [skipped] = skips(found)
            faults[row["file"]] = skipped.reason.split(":")[0]
        for hand in hands(found):
            check_chips(hand)
    assert faults == {
        "888/hhsmithy-ValidHand-InValidHand.txt": "This hand is cut off before its end.",
        "888/pokerregion-tournament-78669773.txt": (
            "Several players have no name, so their moves cannot be told apart."
        ),
        "partypoker/hhsmithy-Limits-Limit6.txt": "This hand is cut off before its end.",
        "partypoker/hhsmithy-ValidHand-InValidHand.txt": "This hand is cut off before its end.",
        "winamax/hhsmithy-ValidHand-InValidHand.txt": (
            "This hand lacks a first line that names its site."
        ),
        "pokerstars/hhsmithy-Limits-AnteTable.txt": "The chips do not balance",
        "pokerstars/hhsmithy-ValidHand-InValidHand.txt": "This hand is cut off before its end.",
    }


def test_so_is_every_hand_of_the_files_that_the_index_leaves_out(data, real):
    listed = {data / "sites" / row["file"] for row, _ in real}
    others = sorted(set(data.glob("sites/*/*-*.txt")) - listed)
    faults = []
    for path in others:
        found = read_file(path)
        assert found, path.name
        faults += [(path.name, s.reason) for s in skips(found) if "Omaha" not in s.reason]
        for hand in hands(found):
            check_chips(hand)
    miscounted = "put in 14.30, stated pot 13.30, paid out 11.88, rake 1.42"
    assert faults == [("italytoast-MultiplePosts.txt", f"The chips do not balance: {miscounted}.")]


def test_the_engine_accepts_all_real_hands_but_those_with_a_raise_that_nobody_could_call(real):
    refused = [hand.id for _, found in real for hand in hands(found) if not engine_accepts(hand)]
    assert refused == ["778807374", "616554036"]


def test_real_files_read_alike_without_blank_lines_and_in_utf_16(data, tmp_path):
    for path in sorted(data.glob("sites/[gpw][gai]*/[hi]*.txt"))[::3]:
        with path.open(encoding=sniff_encoding(path.read_bytes())) as file:
            text = "\r".join(line.strip() for line in file if line.strip())
        (tmp_path / "saved").write_bytes(text.encode("utf-16"))
        assert hands(read_file(tmp_path / "saved")) == hands(read_file(path))


def test_mutated_real_files_give_only_sound_hands_and_clean_skips(data):
    rng = random.Random(1)
    for path in sorted(data.glob("sites/[8p][8o]*/hh*.txt")):
        text = "\n".join(path.read_text("utf-8", "replace").split("\n")[:120])
        for _ in range(5):
            check_clean(mutated(text, rng))
