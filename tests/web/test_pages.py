import io
import re
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from store_helpers import STARS, hand, random_hands, stored
from web_helpers import MARKUP, links, next_page, words

from feltwork import Store, compare, duel, import_hands, match, sng
from feltwork.store import lists
from feltwork.web.graph import SPAN, Series, graph
from feltwork.web.render import render
from feltwork.web.replay import moment, steps

QUICK = {"seed": 1, "workers": 1}


def every_step(played):
    told = steps(played)
    return [moment(played, events, n == len(told) - 1) for n, (events, _) in enumerate(told)]


def test_empty_pages_say_what_to_do_and_make_no_store(client, db):
    assert "--record" in words(client.get("/hands"))
    assert "--record" in words(client.get("/runs"))
    assert "feltwork import" in words(client.get("/players"))
    assert not db.exists()


@pytest.mark.parametrize(
    ("path", "status", "why"),
    [
        ("/hands/2", 404, "no hand 2"),
        ("/hands/1?step=99", 404, "steps 0 to"),
        ("/hands/1?move=99", 404, "has 7 moves"),
        ("/hands/x", 400, "It should be a valid integer."),
        (f"/hands?after={2**63}", 400, "Cannot read"),
        ("/hands?player=9", 404, "no player 9"),
        ("/runs/1", 404, "no run 1"),
        ("/players/0", 404, "no player 0"),
        ("/players?sort=hands;drop", 400, "There is no order"),
        ("/players?after=99", 400, "not in this store"),
        ("/pushfold?stack=nan", 400, "The stack"),
        ("/play/gone", 404, "has ended"),
        ("/static/%2e%2e/app.py", 404, "no such page"),
    ],
)
def test_a_bad_address_gets_a_page_that_says_why(client, path, status, why):
    client.post("/imports", content=STARS)
    page = client.get(path)
    assert (page.status_code, why in page.text) == (status, True), page.text


def test_an_upload_reads_zips_and_reports_what_it_skipped(client, db):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", STARS.encode("utf-16"))
    assert client.post("/imports?name=a.zip", content=packed.getvalue()).json()["imported"] == 1
    assert client.post("/imports", content=STARS).json()["duplicates"] == 1
    done = client.post("/imports?name=../cat.png", content=b"\x89PNG\0").json()
    assert [skip["file"] for skip in done["skipped"]] == ["../cat.png"]
    assert len(stored(db)) == 1


def test_an_upload_counts_the_files_that_it_passes_over_and_the_skips_that_it_does_not_list(client):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", STARS.replace("Hold'em", "Omaha") * 25)
        archive.writestr("notes.txt", "Fold more.")
    done = client.post("/imports?name=a.zip", content=packed.getvalue()).json()
    assert (done["skipped_count"], len(done["skipped"])) == (25, 20)
    assert (done["ignored_count"], done["ignored"]) == (1, ["a.zip/notes.txt"])


@pytest.mark.parametrize("path", ["/hands", "/players?sort=-net", "/players?sort=name&q=P"])
def test_next_page_leads_through_each_row_once(client, db, path, monkeypatch):
    monkeypatch.setattr(lists, "PAGE_ROWS", 2)
    with Store(db) as store:
        store.add(random_hands(3))
    rows = []
    while path:
        page = client.get(path)
        rows += links(page, r"/(?:hands|players)/\d+")
        path = next_page(page)
    assert len(rows) == len(set(rows)) == 3


def test_a_profile_sets_a_player_against_the_population_and_their_past(client, db):
    match(["raiser", "2xfolder"], game="limit", hands=180, db=db, **QUICK)
    (link,) = links(client.get("/players?q=RAIS"), r"/players/\d+")
    assert "Raises before the flop more often" in words(client.get(link))
    trend = words(client.get(f"{link}?trend=1"))
    assert "won over the last 180 hands" in trend
    assert "In the last 60 hands" in trend


def test_a_profile_reads_no_hand_until_its_trend_is_asked_for(client, db):
    with Store(db) as store:
        store.add(random_hands(3))
    with closing(sqlite3.connect(db)) as file, file:
        file.execute("UPDATE hands SET record = x'00'")
    assert links(client.get("/players/1"), r"\?trend=1")
    assert "fails its checksum" in client.get("/players/1?trend=1").text


def test_each_unit_has_a_graph_of_its_own_hands(client, db):
    with Store(db) as store:
        store.add([*random_hands(3, unit="USD"), *random_hands(2, unit="EUR")])
    graphed = re.findall(r"won over the last (\d+)", words(client.get("/players/1?trend=1")))
    assert graphed == ["3", "2"]


def test_each_kind_of_run_has_its_verdict_and_its_links_lead_somewhere(client, db):
    played = {"game": "limit", "hands": 240, "db": db, **QUICK}
    results = [
        match(["raiser", "2xcaller"], **played),
        compare("folder", "caller", against=["raiser"], **played),
        duel("dummy_bot", "dummy_bot", rounds=20, seed=1, db=db),
    ]
    for result in results:
        page = client.get(f"/runs/{result.run}")
        assert result.verdict in words(page)
        assert ("<polyline" in page.text) == (result in results[:2])
        assert all(client.get(link).is_success for link in links(page, '/hands[^"]+')[:2])
    sng(["shover", "caller"], games=2, db=db, **QUICK)
    assert "ROI %" in words(client.get("/runs/4"))
    assert len(links(client.get("/runs"), r"/runs/\d+")) == 4


@pytest.mark.parametrize(
    ("change", "status", "said"),
    [
        ("NULL", 200, "still going, or it was killed"),
        ("json_remove(result, '$.about', '$.run')", 200, "raiser"),  # as the first release left it
        ("json_remove(result, '$.players')", 400, "run 1 cannot be read"),
    ],
)
def test_an_unfinished_early_or_damaged_run_opens(client, db, change, status, said):
    match(["raiser", "caller"], game="limit", hands=4, db=db, **QUICK)
    with closing(sqlite3.connect(db)) as file, file:
        file.execute(f"UPDATE runs SET result = {change}")
    page = client.get("/runs/1")
    assert (page.status_code, said in page.text) == (status, True)


def test_the_ranges_do_not_peek_at_the_holes():
    actions = "p3 cbr 6, p1 f, p2 cbr 20, p3 f"
    one, other = (hand(actions, holes=holes) for holes in ("7c2d AsAh KsQh", "AsAh 7c2d 9s8s"))
    for ours, theirs in zip(every_step(one), every_step(other), strict=True):
        assert [held.cells for held in ours.holdings] == [held.cells for held in theirs.holdings]


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.lists(st.sampled_from(["", "a", MARKUP]), min_size=3, max_size=3))
def test_any_hand_replays_to_its_finishing_stacks(seed, names):
    played = replace(next(random_hands(1, seed)), players=tuple(names))
    moments = every_step(played)
    assert [seat.stack for seat in moments[-1].scene.seats] == list(
        map(str, played.finishing_stacks)
    )
    for now in (now for now in moments if len(now.holdings) > 1):
        assert sum(held.equity for held in now.holdings) == pytest.approx(1)


def test_real_hands_of_every_site_open(client, db, data):
    import_hands([data / "sites", data / "phh" / "live"], db=db)
    for number, played in list(enumerate(stored(db), 1))[::250]:
        assert every_step(played)[-1].awards
        assert client.get(f"/hands/{number}?step=1").is_success


@given(st.lists(st.floats(-1e9, 1e9).map(lambda x: round(x, 4)), min_size=1, max_size=30))
def test_a_graph_keeps_its_line_and_ticks_inside_the_picture(values):
    drawn = graph(range(1, len(values) + 1), [Series("a", values)])
    points = drawn.traces[0].line.replace(",", " ").split()
    assert all(0 <= float(each) <= SPAN for each in points)
    assert "0" in [label for _, label in drawn.y_ticks]
    assert all(0 <= at <= 100 for at, _ in drawn.x_ticks + drawn.y_ticks)


def test_control_characters_are_written_out():
    page = render("error", section="", missing=False, why="a\u202eb\ud800")
    assert "a\\u202eb\\ud800" in page
