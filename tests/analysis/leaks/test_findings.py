"""Noise is not called a leak."""

import random
from collections import Counter

from feltwork import Street
from feltwork.analysis.leaks.findings import find
from feltwork.analysis.leaks.groups import Group
from feltwork.analysis.leaks.sitting_stats import Entry, SittingStats
from feltwork.analysis.leaks.totals import ReviewTotals

WHOLE = Group(Street.RIVER, "fold", "bolder")


def findings(rng, means, expected=0.0, departures=10, sheets=10):
    """What is found in sheets of 100 hands, whose groups gain these means plus noise."""
    ledger = ReviewTotals()
    for _ in range(sheets):
        sheet = SittingStats(hands=100)
        for group, mean in means.items():
            words = {"betters": Counter(["call"]), "labels": Counter([""])}
            sheet.entries[group] = Entry(rng.gauss(mean, 1), departures, **words)
            sheet.made[group.whole], sheet.expected[group.whole] = departures, expected
        ledger.add(sheet)
    return find(ledger, lambda *_: None)


def found(*arguments, **settings):
    return findings(*arguments, **settings).leaks


def test_a_cost_that_falls_short_of_proof_is_only_named_as_a_suspect():
    means = {WHOLE._replace(action=str(n)): -9 for n in range(20)} | {WHOLE: 1}
    results = [findings(random.Random(seed), means) for seed in range(10)]
    assert any("folds too often on the river, for" in each.suspect for each in results)
    assert not any(each.suspect and each.leaks for each in results)


def test_many_groups_of_pure_noise_seldom_make_a_leak():
    # One at a time at 95%, two runs in five would find one.
    rng, groups = random.Random(1), [WHOLE._replace(when=str(n)) for n in range(20)]
    assert sum(bool(found(rng, dict.fromkeys(groups, 0))) for _ in range(100)) <= 5


def test_rare_moves_at_the_references_own_rate_are_no_habit():
    assert found(random.Random(1), {WHOLE: 9}, expected=1)
    assert not found(random.Random(1), {WHOLE: 9}, expected=9)


def test_a_few_departures_or_sittings_are_not_tested():
    assert not found(random.Random(1), {WHOLE: 90}, departures=2)
    assert not found(random.Random(1), {WHOLE: 90}, sheets=4)


def test_one_fault_is_one_leak_and_the_costliest_comes_first():
    narrow, other = WHOLE._replace(when="with strong hands"), Group(Street.TURN, "check", "bolder")
    first, second = found(random.Random(1), {other: 5, WHOLE: 6, narrow: 9})
    assert first.text.startswith("Folds too often on the river with strong hands: calling instead")
    assert (second.street, second.action) == ("turn", "check")
    assert first.low < 9 < first.high


def test_one_huge_gain_does_not_hide_a_steady_one():
    ledger = ReviewTotals()
    for gain, excess in [(4, 0), (6, 0)] * 5 + [(200, 190)]:
        entry = Entry(gain, 10, betters=Counter(["call"]), labels=Counter([""]), excess=excess)
        ledger.add(SittingStats(hands=100, entries={WHOLE: entry}, made=Counter({WHOLE: 10})))
    [leak] = find(ledger, lambda *_: None).leaks
    assert not ledger.costs[WHOLE].of(0).clear
    assert 3 < leak.low < 5 < leak.bb_per_100 == 250 / 11


def test_sittings_before_a_group_first_came_up_count_as_nothing():
    ledger = ReviewTotals()
    ledger.add(SittingStats(hands=300))
    ledger.add(SittingStats(hands=100, entries={WHOLE: Entry(8.0, 1)}))
    assert ledger.costs[WHOLE].of(0).mean == 2.0
