import pytest

from feltwork import match
from feltwork.arena.pooling import sides_of
from feltwork.entrants.specs import entrants

QUICK = {"game": "limit", "hands": 1_200, "seed": 1, "workers": 1}


@pytest.mark.parametrize(
    ("bots", "sides"),
    [
        ("3xrock honest", {"honest": (3,), "3 x rock": (0, 1, 2)}),
        (
            "rock honest rock 2xcaller",
            {"honest": (1,), "a field of 2 x rock and 2 x caller": (0, 2, 3, 4)},
        ),
        ("2xrock honest caller", {"2 x rock": (0, 1), "honest": (2,), "caller": (3,)}),
        ("2xrock", {"rock": (0,), "rock#2": (1,)}),
        ("scout scout,learn=false", {"scout": (0,), "scout,learn=false": (1,)}),
    ],
)
def test_a_verdict_compares_bots_and_not_their_copies(bots, sides):
    assert sides_of(entrants(bots.split())) == sides


def test_a_pool_is_the_mean_of_its_copies():
    result = match(["honest", "5xrandom"], **QUICK)
    (alone, pool), (first, *copies) = result.pooled, result.players
    assert (alone.low, alone.chips, alone.copies) == (first.low, first.chips, ("honest",))
    assert pool.copies == tuple(copy.name for copy in copies)
    assert pool.bb_per_100 == pytest.approx(sum(copy.bb_per_100 for copy in copies) / 5)
    # What one wins the five lose, so their interval is a fifth of its own, turned round.
    assert (pool.low, pool.high) == pytest.approx((-first.high / 5, -first.low / 5))
    assert pool.chips == -first.chips
    assert result.verdict.startswith(f"honest beats 5 x random by {first.bb_per_100:,.1f} bb/100")


def test_a_loser_among_copies_is_told_so_and_the_run_can_stop():
    result = match(["folder", "5xrandom"], until="decided", sitting=5, **QUICK)
    assert result.decided
    assert result.hands < QUICK["hands"]
    loss = -result.players[0].bb_per_100
    assert result.verdict.startswith(f"folder loses to 5 x random by {loss:,.1f} bb/100")


def test_the_report_has_one_row_for_the_copies(cli, tmp_path):
    done = cli("match", "rock", "3xcaller", "--hands", 200, "--seed", 1, "--html", "out.html")
    assert "3 x caller  " in done.stdout
    assert "caller#2" not in done.stdout
    assert ">3 x caller</th>" in (tmp_path / "out.html").read_text()
