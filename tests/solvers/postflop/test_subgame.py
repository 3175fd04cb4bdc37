"""The solver against a best response in plain Python, and against itself on other paths."""

import csv
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Range, Rules, solve_postflop
from feltwork._native import PostflopTables, use_avx2
from feltwork.cards import evaluate
from feltwork.cards.card import DECK, parse_cards
from feltwork.cards.holes import HOLES, hole_index
from feltwork.games.engine import opening
from feltwork.solvers.cfr.tree import build_tree
from feltwork.solvers.postflop.betting import ALL_IN, SizedGame, Sizes
from feltwork.solvers.postflop.plan import SolvePlan
from feltwork.solvers.postflop.solution import parts_of
from feltwork.solvers.postflop.spot import Spot, history_of
from feltwork.solvers.postflop.subgame import Subgame

FIRST, SECOND = "AA:0.5,KQs,76s", "QQ,AKs:0.7,98s"


def spot_of(board, first=FIRST, second=SECOND, **more):
    cards, ranges = parse_cards(board), (Range(first).weights, Range(second).weights)
    settings = {"bets": "0.75", "raises": "allin", **more}
    return Spot(board=cards, ranges=ranges, history=history_of(Rules(), cards, 10, 20), **settings)


def plain_winnings(solution, hero, best):
    """What `hero` wins in chips, one pair of holes at a time. It uses the engine and the mixes."""
    spot, subgame = parts_of(solution)
    start, strategy = spot.root, cache(subgame.strategy)
    rank = cache(lambda cards: evaluate(cards))

    def payoff(state, board, own, other):
        missing = [] if len(state.live) == 1 or len(board) == 5 else DECK
        rivers = [(*board, card) for card in missing if card not in board + own + other]
        if rivers:
            return sum(payoff(state, river, own, other) for river in rivers) / len(rivers)
        if len(state.live) == 1:
            share = float(hero in state.live)
        else:
            share = (1 + np.sign(rank(board + own) - rank(board + other))) / 2
        rake = min(spot.rake * state.pot, (spot.rake_cap or np.inf) * 100)
        put_in = start.stacks[hero] - state.stacks[hero] + start.pot / 2
        return share * (state.pot - rake) - put_in

    def walk(node, state, board, own, others):
        if state.turn < 0:
            return sum(w * payoff(state, board, own, other) for other, w in others.items())
        if len(board) < state.street + 2:
            return sum(
                walk(node, state, (*board, card), own, left)
                for card in DECK
                if card not in board + own
                if (left := {other: w / 44 for other, w in others.items() if card not in other})
            )
        mix, values = strategy(node, board[len(spot.board) :]), []
        for chances, child in zip(mix, subgame.children(node), strict=True):
            move = int(subgame.tree.sizes[child])
            after = state.raise_to(move) if move > 0 else state.fold() if move else state.call()
            reach = others
            if state.turn != hero:
                reach = {other: w * chances[hole_index(*other)] for other, w in others.items()}
            values.append(walk(child, after, board, own, reach))
        if state.turn != hero:
            return sum(values)
        return max(values) if best else np.dot(values, mix[:, hole_index(*own)])

    held = [
        {
            hole: w
            for hole, w in zip(HOLES, weights, strict=True)
            if w and not {*hole} & {*spot.board}
        }
        for weights in spot.ranges
    ]
    won = dealt = 0
    for own, weight in held[hero].items():
        others = {other: w for other, w in held[1 - hero].items() if not {*other} & {*own}}
        won += weight * walk(0, start, spot.board, own, others)
        dealt += weight * sum(others.values())
    return won / dealt


@pytest.mark.parametrize("rake", [{}, {"rake": 0.1, "rake_cap": 2}])
def test_a_plain_best_response_confirms_the_exploitability_of_a_turn(rake):
    spot = spot_of("Kh9h6h2c", "AsAd:0.5,AhQh,8s7s,8d7d", "KsKd,AhKc:0.7,Qs9s,Qd9d", **rake)
    solution = SolvePlan(spot).solve(iterations=12)
    assert len(parts_of(solution)[1].symmetries) == 2
    values = [plain_winnings(solution, hero, best=False) / spot.root.pot for hero in (0, 1)]
    bests = [plain_winnings(solution, hero, best=True) / spot.root.pot for hero in (0, 1)]
    assert solution.exploitability > 0.01
    assert solution.value == pytest.approx(values[0], abs=1e-6)
    assert solution.exploitability == pytest.approx((sum(bests) - sum(values)) / 2, abs=1e-6)
    assert (sum(values) < -0.1) == bool(rake)


@pytest.mark.parametrize("board", ["Kh9h6h", "As6s6d", "KsKd2h", "Kh9h6h2h", "KsKd2s2d"])
def test_isomorphism_changes_no_value(board):
    """Rounding can tip regret matching either way, so the same strategies are valued both ways."""
    spot = spot_of(board, cap=1, bets="none first.flop=1 first.turn=1 second.river=1")
    plans = [SolvePlan(spot, isomorphism=wanted) for wanted in (True, False)]
    assert plans[0].bytes < 0.8 * plans[1].bytes
    merged, whole = parts_of(plans[0].solve(iterations=5))[1], plans[1].allocate()
    unseen = [card for card in DECK if card not in spot.board]
    runouts = [[()], [(a,) for a in unseen], [(a, b) for a in unseen for b in unseen if a != b]]
    for node in [node for node, row in enumerate(merged.tree.nodes) if row[0] == 1]:
        for dealt in runouts[merged.tree.nodes[node, 1]]:
            whole.lock(node, merged.strategy(node, dealt).clip(0, 1), dealt)
    np.testing.assert_allclose(whole.evs(0, 0, best=True), merged.evs(0, 0, best=True), atol=0.01)


@pytest.mark.parametrize("board", ["Kh9h6h2h", "Kh9h6h2c"])
def test_a_solve_comes_to_the_same_value_with_isomorphism_and_without(board):
    plans = [SolvePlan(spot_of(board), isomorphism=wanted) for wanted in (True, False)]
    merged, whole = (plan.solve(target=1e-4).value for plan in plans)
    assert merged == pytest.approx(whole, abs=1e-4)


@pytest.mark.parametrize("compact", [False, True])
def test_no_result_depends_on_the_workers_or_the_vector_instructions(compact):
    def solve(threads):
        plan = SolvePlan(spot_of("Kh9h6h"), threads=threads, compact=compact)
        solution = plan.solve(iterations=4)
        deep = solution.node("check, check, 2c, bet 7.5, call, 3d").holes()
        return solution.value, solution.exploitability, deep

    expected = solve(1)
    assert solve(3) == expected
    try:
        use_avx2(False)
        assert solve(1) == expected
    finally:
        use_avx2(True)


def test_compact_tables_reach_the_same_value_in_less_memory():
    spot = spot_of("Kh9h6h2c", "15%", "20%")
    wide, compact = (
        SolvePlan(spot, compact=wanted).solve(target=0.001) for wanted in (False, True)
    )
    assert compact.value == pytest.approx(wide.value, abs=0.001)
    assert compact.bytes < 0.7 * wide.bytes


def test_the_estimate_of_memory_covers_the_tables():
    plan = SolvePlan(spot_of("As6s6d", "10%", "15%", bets="0.5/1"))
    tables = plan.allocate().tables.chance_count * 8
    assert tables < plan.bytes < 1.25 * tables


@settings(max_examples=25)
@given(st.permutations(DECK), st.randoms(use_true_random=False))
def test_equities_on_a_river_are_those_of_the_pairs_of_holes(deck, rng):
    board = tuple(deck[:5])
    pool = [(a, b) for a in deck[5:14] for b in deck[5:14] if a > b]
    ranges = [{hole: rng.uniform(0.1, 1) for hole in rng.sample(pool, 20)} for _ in range(2)]
    weights = [np.array([held.get(hole, 0) for hole in HOLES]) for held in ranges]
    spot = Spot(board=board, ranges=weights, history=history_of(Rules(), board, 10, 10))
    equities = SolvePlan(spot).allocate().equities(0, weights[1])
    for own in ranges[0]:
        met = {other: w for other, w in ranges[1].items() if not {*own} & {*other}}
        signs = [np.sign(evaluate(board + own) - evaluate(board + other)) for other in met]
        expected = np.average((1 + np.array(signs)) / 2, weights=list(met.values()))
        assert equities[hole_index(*own)] == pytest.approx(expected, abs=1e-5)


def test_a_solve_starts_midway_through_a_street_with_dead_money_and_uneven_stacks():
    state = opening(Rules().setup([5_000, 1_100, 9_000]))
    while state.street < 3:
        state = state.call()
    state = state.raise_to(200).call().raise_to(600).fold()  # seat 1 owes 400, and has 800
    sizes = Sizes(raises=[ALL_IN])
    game = SizedGame(state, (1, 2), [(sizes, sizes)], extra={(): [1_000]})
    ranges = [Range("AhAd").weights, Range("QQ").weights]
    subgame = Subgame(build_tree(game, game.start), parse_cards("Ks9d7h4c2s"), ranges)
    subgame.iterate(200)
    fold, call, _ = subgame.evs(0, 0)[:, hole_index(*parse_cards("AhAd"))]
    assert call - fold == pytest.approx(state.pot)


@pytest.mark.parametrize("name", ["river-narrow", "river-full", "turn-flush"])
def test_the_value_is_that_of_another_solver(data, name):
    with (data / "postflop" / "spots.tsv").open() as file:
        [row] = [row for row in csv.DictReader(file, delimiter="\t") if row["name"] == name]
    numbers = {key: float(row[key]) for key in ("pot", "stack", "target")}
    given = {key: row[key] for key in ("board", "first", "second", "bets", "raises")}
    solution = solve_postflop(**given, **numbers, workers=1)
    assert solution.exploitability <= numbers["target"]
    assert solution.value == pytest.approx(float(row["value"]), abs=numbers["target"])


def test_the_native_solver_refuses_what_would_take_it_out_of_bounds():
    subgame = SolvePlan(spot_of("Kh9h6h2c")).allocate()
    nodes, weights = subgame.tree.nodes, subgame.ranges.astype(np.float32)

    def make(nodes=nodes, board=subgame.board, symmetries=((0, 1, 2, 3),)):
        payoffs = np.zeros((len(nodes), 3), np.float32)
        return PostflopTables(nodes, payoffs, board, weights, symmetries, False, 1)

    looped = nodes.copy()
    looped[1, 2] = 1
    for call, words in [
        (lambda: make(nodes=looped), "not sound"),
        (lambda: make(nodes=nodes[:-1]), "not sound"),
        (lambda: make(board=(1, 2, 2, 3)), "no such card"),
        (lambda: make(symmetries=[(0, 1, 2, 3), (2, 1, 0, 3)]), "board changes"),
        (lambda: make(symmetries=[(0, 1, 2, 7)]), "no such symmetry"),
        (lambda: subgame.strategy(0, [0]), "no such card"),
        (lambda: subgame.strategy(0, [1]), "no such node"),
        (lambda: subgame.lock(0, np.zeros((5, len(HOLES)))), "each move"),
        (lambda: subgame.tables.read(np.zeros(3, np.uint16)), "lengths differ"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
