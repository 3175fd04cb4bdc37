"""The Solver page, through its routes and in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from web_helpers import MARKUP, links, words

from feltwork import match
from feltwork.web import solves

RIVER = {"board": "Ks9d7h4c2s", "first": "AhAd,6h5h", "second": "QQ", "stack": 10, "bets": "1"}


def start(client, **form):
    response = client.post("/solver", json=form)
    assert response.status_code == 201, response.text
    return response.json()["url"]


def ended(client, url):
    client.app.state.solves.get(url.split("?")[0].split("/")[-1])._thread.join()
    return url


@pytest.fixture
def endless(monkeypatch):
    """A form whose solve ends only when it is cancelled."""
    monkeypatch.setattr("feltwork.web.solver_form.TARGET_BOUNDS_PERCENT", (0, 100))
    return {"board": "Ks9d7h4c", "first": "20%", "second": "20%", "target": 1e-12}


def test_running_solves_are_limited_and_leave_the_other_pages_open(client, endless):
    urls = [start(client, **endless) for _ in range(solves.MAX_RUNNING)]
    refused = client.post("/solver", json=RIVER)
    assert (refused.status_code, "2 solves may run" in refused.text) == (429, True)
    assert "Cancel" in words(client.get(urls[0]))
    assert "Push or fold" in words(client.get("/pushfold"))
    client.post(f"{urls[0]}/cancel")
    assert "Stopped early" in words(client.get(ended(client, urls[0])))
    start(client, **RIVER)


def test_only_the_latest_solves_are_kept(client):
    urls = [ended(client, start(client, **RIVER)) for _ in range(solves.MAX_KEPT + 1)]
    assert [client.get(url).status_code for url in urls[:2]] == [404, 200]


def test_the_estimate_gives_the_memory_or_what_is_wrong(client):
    def estimate(**form):
        return client.post("/solver/estimate", json=RIVER | form).json()

    assert estimate(first="random") == {"solvable": True, "words": "Needs about 0.1 MB of memory."}
    assert "shares a card" in estimate(first="QsQh", second="QsQd")["words"]
    assert "Cannot read 'ranges" in estimate(first="ranges/first.txt")["words"]
    assert not estimate(target=0)["solvable"]


def test_a_lock_is_added_and_removed_and_a_bad_line_is_refused_as_text(client):
    url = ended(client, start(client, **RIVER))
    change = {"line": "bet 10", "percentages": {"call": 80}, "holes": "QQ"}
    locked = ended(client, client.post(f"{url}/locks", json=change).json()["url"])
    assert "Call 80.0%" in words(client.get(locked))
    freed = client.post(f"{locked.split('?')[0]}/locks", json={"remove": 0}).json()["url"]
    assert "Locks" not in words(client.get(ended(client, freed)))
    assert "The betting is over" in words(client.get(url, params={"line": "bet 10, fold"}))
    refused = client.get(url, params={"line": MARKUP})
    assert (refused.status_code, MARKUP in refused.text) == (400, False)


def test_a_heads_up_step_of_a_replay_leads_to_its_street(client, db):
    match(["caller", "caller"], hands=2, seed=1, workers=1, db=db)
    assert not links(client.get("/hands/1?move=1"), r"/solver\?[^\"]*")
    [link] = links(client.get("/hands/1?move=6"), r"/solver\?[^\"]*")
    form = client.get(link).text
    assert re.search(r'name="board" value="\w{8}"', form)
    assert re.search(r'name="pot"[^>]*value="2"', form)
    assert re.search(r'name="stack"[^>]*value="99"', form)
    assert client.get("/solver?hand=1&step=0").status_code == 400


def test_a_turn_is_painted_solved_walked_to_a_river_and_locked(page):
    page.goto("/solver")
    page.get_by_role("button", name="Take the ranges").click()
    expect(page.locator("[name=pot]")).to_have_value("5")
    page.locator("[name=first]").fill("AA, 65s")
    page.locator("[name=second]").fill("QQ")
    expect(page.locator("[data-player=second] output")).to_have_text("0.5% of holes")
    second = page.locator("[data-player=second]")
    second.locator("[data-class=AKs]").drag_to(second.locator("[data-class=AQs]"))
    expect(page.locator("[name=second]")).to_have_value("AKs, AQs, QQ")
    page.get_by_role("button", name="jack of clubs").click()
    page.get_by_role("button", name="9 of clubs").click()
    expect(page.locator("[name=board]")).to_have_value("Ks7h2d9c")
    page.locator("[name=bets]").fill("1")
    expect(page.locator("#estimate")).to_contain_text("MB of memory")
    page.get_by_role("button", name="Solve", exact=True).click()

    page.get_by_role("link", name="Bet 5").click()
    page.get_by_role("link", name="Call").click()
    page.get_by_role("link", name="3 of spades").click()
    expect(page.locator("#step-3")).to_have_attribute("aria-current", "step")
    page.locator("#cell-65s").click()
    expect(page.locator("#suits thead")).to_contain_text("65s")
    expect(page.locator("#suits tbody tr")).to_have_count(4)
    expect(page.locator("#action-2")).not_to_contain_text(" 0.0%")

    page.locator("[data-action='bet 15']").fill("0")
    page.get_by_role("button", name="Lock and solve again").click()
    expect(page.locator("#locks")).to_contain_text("bet 5, call, 3s: bet 15=0%")
    expect(page.locator("#action-1")).to_have_text("Check 100.0%")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
