import re
from html.parser import HTMLParser

import pandas as pd
import pytest

import feltwork
from feltwork import Range, RangeTracker, spot
from feltwork.cli.reports import _REPORTS
from feltwork.models.choice import pick_model
from feltwork.models.tracker import Tracker
from feltwork.results import Reported

QUICK = {"hands": 40, "seed": 1, "workers": 1}


def without_times(text):
    return re.sub(r"[\d.]+ s\b", "", text).strip()


def test_every_public_result_is_reported():
    public = [getattr(feltwork, name) for name in feltwork.__all__]
    results = [
        c for c in public if isinstance(c, type) and c.__name__.endswith(("Result", "Solution"))
    ]
    assert len(results) > 20
    assert [c.__name__ for c in results if not issubclass(c, Reported)] == []
    assert [c.__name__ for c in results if c.__name__ not in _REPORTS] == []


def test_a_match_prints_as_its_command_does_and_gives_a_row_for_each_player(cli):
    result = feltwork.match(["honest", "rock"], **QUICK)
    printed = cli("match", "honest", "rock", "--hands", "40", "--seed", "1").stdout
    assert without_times(str(result)) == without_times(printed)
    table = pd.DataFrame(result.rows()).set_index("name")
    assert table.loc["rock", "bb_per_100"] == result.players[1].bb_per_100


def stored(folder):
    feltwork.match(["honest", "rock"], db=folder / "db", save=folder / "a.phhs", **QUICK)
    return folder / "db"


@pytest.mark.parametrize(
    ("make", "words", "column"),
    [
        (
            lambda _: feltwork.compare("rock", "honest", against=["caller"], **QUICK),
            "raw bb",
            "low",
        ),
        (lambda _: feltwork.duel("dummy_bot", "dummy_bot", rounds=9, seed=1), "9 rounds", "scores"),
        (lambda _: feltwork.sng(["shover", "caller"], games=2, seed=1, workers=1), "ROI", "roi"),
        (lambda _: feltwork.league(["rock", "caller"], isolate=False, **QUICK), "pairing", "rank"),
        (lambda _: feltwork.advise(spot("AsKd"), rollouts=20, seed=1), "holds AsKd", "ev"),
        (lambda _: feltwork.equity(["AsKd", "QhQc"], board="2c3c4d"), "Exact", "equity"),
        (lambda _: feltwork.solve_game("kuhn"), "chips a hand", "value"),
        (lambda _: feltwork.solve_pushfold(5), "small blind pushes", "push"),
        (lambda at: feltwork.players(db=stored(at)), "(everyone)", "net"),
        (lambda at: feltwork.players("rock", db=stored(at)), "all hands", "net"),
        (lambda at: feltwork.runs(db=stored(at)), "1 of 1 run", "summary"),
        (lambda at: feltwork.replay(stored(at).parent / "a.phhs"), "Replayed 40", "line"),
        (lambda at: feltwork.export_hands(at / "b.phhs", db=stored(at)), "Wrote 40", "file"),
    ],
)
def test_each_result_prints_shows_and_gives_rows(make, words, column, tmp_path, capsys):
    result = make(tmp_path)
    assert words in str(result)
    table = pd.DataFrame(result.rows())
    assert column in table
    assert result._repr_html_().count("<tr>") == len(table) + 1
    assert not capsys.readouterr().out


def test_a_bots_name_stays_text_in_a_table():
    def bot(view):
        return view.call()

    bot.__name__ = "a<script>b"
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(feltwork.match([bot, "rock"], **QUICK)._repr_html_())
    assert set(tags) == {"table", "tr", "th", "td", "p"}


def test_ranges_join_meet_and_subtract_and_show_as_a_grid():
    assert Range("QQ+") | "JJ, KK:0.5" == Range("JJ+")
    assert Range("QQ+") & Range("JJ, KK:0.5") == Range("KK:0.5")
    assert Range("QQ+, AKs:0.25") - "KK:0.5, AKs, 22" == Range("QQ, KK:0.5, AA")
    assert len(Range("AA") - "AA") == 0
    grid = Range("AA, AsKs")._repr_html_()
    assert grid.count("<td") == 169
    assert all(text in grid for text in ("AA: 100%", "AKs: 25%", "AKo: 0%", "7 combos"))


def test_the_tracker_narrows_a_raisers_range_and_knows_the_blockers():
    view = spot("AsKd", actions="raise 300, call", players=3)
    ranges = RangeTracker().ranges(view)
    assert ranges.keys() == set(view.opponents)
    raiser = ranges[2]
    assert "AsAh" not in raiser
    assert (raiser & "QhQd").weights.sum() > (raiser & "7h2d").weights.sum()
    [posterior] = Tracker(pick_model()).ranges(view, [2])
    assert raiser.weights == pytest.approx(posterior / posterior.max())
    assert RangeTracker("uniform").ranges(view)[2].weights.sum() == pytest.approx(1225)
