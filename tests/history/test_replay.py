import re
import tomllib
from decimal import Decimal

import pytest
from phh_helpers import CHECK_DOWN, HAND, HAND_STACKS, phh, pokerkit_stacks

from feltwork import read_phh, replay, tell

RECORDED = re.compile(r"^finishing_stacks = \[(.*)\]", re.MULTILINE)


def test_the_pluribus_hands_reach_their_recorded_stacks_from_the_actions_alone(data, file):
    text = "".join(path.read_text() for path in sorted((data / "phh/pluribus").glob("*.phhs")))
    result = file.replay(RECORDED.sub("", text))
    assert (len(result.hands), result.skipped) == (8124, ())
    gaps = [
        max(abs(a - Decimal(b)) for a, b in zip(hand.finishing_stacks, row.split(","), strict=True))
        for hand, row in zip(result.hands, RECORDED.findall(text), strict=True)
    ]
    assert [gap for gap in gaps if gap] == [0.5] * 4  # the pots that the files split in half chips
    assert not any(hand.note for hand in file.replay(text).hands)


def test_the_live_hands_reach_their_recorded_stacks_from_the_actions_alone(data, file):
    texts = [path.read_text() for path in (data / "phh/live").glob("*.phh")]
    assert len(texts) == 19
    for text in texts:
        expected = tomllib.loads(text).get("finishing_stacks") or pokerkit_stacks(text)
        assert file.stacks(RECORDED.sub("", text)) == tuple(expected)


def test_other_variants_are_named_in_words(data):
    reasons = [skipped.reason for skipped in replay(data / "phh/other-variants").skipped]
    for reason, name in zip(reasons, ["pot-limit Omaha", "short-deck", "stud"], strict=True):
        assert name in reason


@pytest.mark.parametrize(
    ("recorded", "note"),
    [
        ("[108, 98.0, inf]", ""),
        ("[107, 98, 94]", "but the file records: Zoë 107."),
        ("[108, 98, 'x']", "but the file records: Cy no amount."),
        ("[108, 98]", "not one for each player, and were not used."),
    ],
)
def test_recorded_stacks_never_replace_ours(file, recorded, note):
    hand = file.replayed(f"{HAND}finishing_stacks = {recorded}")
    assert hand.finishing_stacks == HAND_STACKS
    assert hand.note.endswith(note)
    assert bool(hand.note) == bool(note)


def test_half_chips_are_no_disagreement(file):
    actions = "p3 cc, p1 f, p2 cc, " + CHECK_DOWN.replace("p2", "p3").replace("p1", "p2")
    hand = file.replayed(phh(actions, holes="???? AsKh AdKc", finishing_stacks=[99, 100.5, 100.5]))
    assert (hand.finishing_stacks, hand.note) == ((99, 101, 100), "")


def test_a_hand_is_told_with_who_won_what_and_with_which_cards(file):
    actions = "p3 cbr 100, p1 cc, p2 cc, p1 sm AsAh, p2 sm -, p3 sm, d db 2c7d9h, d db Js, d db 3c"
    fields = {"_reasons": "[[3, 'bluff', 'equity 0.2']]", "players": '["Al\\u001b\\n", "B", "C"]'}
    text = phh(actions, (20, 50, 100), "???? JdJh", hand=4, **fields)
    assert tell(file.hand(text)).splitlines() == [
        "No-limit hold'em, big blind 2, hand 4",
        r"  As Ah  Al\x1b\n (SB), stack 20",
        "  Jd Jh  B (BB), stack 50",
        "  ?? ??  C (BTN), stack 100",
        "Preflop",
        r"  SB  Al\x1b\n posts 1",
        "  BB  B posts 2",
        "  BTN C raises to 100 and is all-in  (bluff: equity 0.2)",
        r"  SB  Al\x1b\n calls 19 and is all-in",
        "  BB  B calls 48 and is all-in",
        "  BTN C takes back 50, uncalled",
        r"  SB  Al\x1b\n shows As Ah",
        "  BB  B shows Jd Jh",
        "  BTN C mucks",
        "Flop: 2c 7d 9h (pot 120)",
        "Turn: 2c 7d 9h Js (pot 120)",
        "River: 2c 7d 9h Js 3c (pot 120)",
        "  BB  B wins 120 with three of a kind, jacks, nine kicker",
        "Main pot: 60 to B",
        "Side pot 1: 60 to B",
        r"Stacks: Al\x1b\n 0 (-20), B 120 (+70), C 50 (-50)",
    ]


def test_the_telling_of_a_hand_that_stops_midway_says_so(file):
    (hand,) = read_phh(file.save(phh("p3 cbr 6.5")))
    assert tell(hand).endswith("raises to 6.50\nThe record stops here, with 9.50 in the pot.")
