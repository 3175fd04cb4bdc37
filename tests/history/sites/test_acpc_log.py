from collections import Counter
from decimal import Decimal

import pytest
from site_helpers import LOG, check_chips, engine_accepts, hands, read, read_file

from feltwork.history.amounts import from_chips
from feltwork.history.sites import read_site
from feltwork.history.sites.acpc_log import LOOK_AHEAD_HANDS
from feltwork.history.sites.acpc_notation import Move, parse_betting, parse_deal

LIMIT = "STATE:0:rc/crc/rc/rrc:2c7d|AcAd/3c8d9h/Js/4d:-36|36:one|two\n"


def test_blinds_and_stacks_come_from_the_hands():
    found = read(LOG)
    assert [hand.id for hand in found] == [f"trial/7/{number}" for number in range(5)]
    assert (found[0].setup.blinds, found[0].setup.stacks) == ((1, 2, 0), (400,) * 3)
    for hand in found:
        check_chips(hand)
        assert engine_accepts(hand)


def test_a_raise_is_a_total_for_the_whole_hand():
    bets = [(event.street, event.to) for event in read(LOG)[1].events if event.kind == "bet"]
    assert bets == [(1, 4), (2, 14)]


def test_a_pot_splits_in_halves_exactly_and_in_thirds_to_the_hundredth():
    halves = read(LOG)[3]
    assert (halves.nets, halves.decimals) == ((-100, 50, 50), 2)
    deal = "2c3d|4h5s|4d5c|4c5d/AcAdKh/Ks/Qd"
    [thirds] = read(f"STATE:0:ccfc/ccc/ccc/ccc:{deal}:-5|1.666667|1.666667|1.666667:a|b|c|d")
    assert thirds.nets == (-500, 168, 166, 166)


def test_limit_stakes_come_from_what_a_showdown_costs():
    [hand] = read(LIMIT)
    assert (hand.setup.blinds, hand.setup.bets) == ((4, 2), (4, 4, 8, 8))


def test_a_short_all_in_on_the_river_tells_the_stack():
    [hand] = read("STATE:0:cc/cc/cc/r9000r10000c:2c7d|AcAd/3c8d9h/Js/4d:-10000|10000:one|two\n")
    assert hand.setup.stacks == (10_000, 10_000)


def test_joined_logs_keep_their_own_rules():
    assert read(LOG + LIMIT + LIMIT.replace("36", "90") + LOG) == [
        *read(LOG),
        *read(LIMIT),
        *read(LIMIT.replace("36", "90")),
        *read(LOG),
    ]


def test_a_long_log_streams():
    lines = (LIMIT.replace(":0:", f":{number}:") for number in range(10 * LOOK_AHEAD_HANDS))
    assert next(read_site(lines, "file")).id == "0"
    assert len(list(lines)) > 8 * LOOK_AHEAD_HANDS


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("22|-20|-2", "-20|22|-2", "do not follow"),
        ("r6cf", "r3cf", "blinds of 1/2 and stacks of 400"),
        ("r6cf", "x6cf", "not ACPC betting"),
        ("cr20c/cc", "cr20c/c", "not finished"),
        ("KcKd|QcQd", "KcKd|KcQd", "Kc is dealt twice"),
        ("KcKd|QcQd|2h7s/3c8d9h/Js/4d", "Kc|Qc|Ac", "Kuhn"),
        ("-2:two|three|one", "-2:two|three|on", "cut off"),
    ],
)
def test_a_broken_line_costs_no_other(old, new, reason):
    found, whole = read(LOG.replace(old, new, 1)), read(LOG)
    skipped = found.pop(1)
    assert (skipped.line, found) == (4, whole[:1] + whole[2:])
    assert reason in skipped.reason


def test_the_strings_of_a_hand_in_play_can_be_read():
    assert parse_betting("cr300c/") == [[Move("c"), Move("r", 300), Move("c")], []]
    holes, board = parse_deal("|AsKd/2c3c4c")
    assert ([len(hole) for hole in holes], len(board)) == ([0, 2], 3)


def test_real_logs_give_their_score_and_the_rules_of_their_game_file(data):
    logs = sorted((data / "acpc" / "recorded").glob("*.log"))
    assert len(logs) == 4
    for log in logs:
        found, totals = hands(read_file(log)), Counter()
        assert len(found) == 200
        for hand in found:
            for name, net in zip(hand.players, hand.nets, strict=True):
                totals[name] += from_chips(net, hand.decimals)
        _, scores, names = log.read_text().split()[-1].split(":")
        assert [totals[name] for name in names.split("|")] == list(map(Decimal, scores.split("|")))
        game = (data / "acpc" / f"{log.stem}.game").read_text()
        setup = found[0].setup
        assert f"blind = {' '.join(map(str, setup.blinds))}\n" in game
        assert f"\n{setup.betting}\n" in game
        assert setup.betting == "limit" or f"stack = {setup.stacks[0]} " in game
