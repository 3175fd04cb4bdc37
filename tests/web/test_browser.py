"""The pages in Chromium. The `page` fixture fails a test that logs to the console."""

import re

from playwright.sync_api import expect
from store_helpers import STARS, hand
from web_helpers import MARKUP

from feltwork import Store, league, match

PHONE = {"width": 360, "height": 700}


def press(page, key):
    """A key that makes a move. Returns once the next turn is ready."""
    turn = page.locator("#controls").get_attribute("data-turn")
    page.keyboard.press(key)
    page.locator(f"#controls:not([data-turn='{turn}'], [inert])").wait_for()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_hand_is_played_to_showdown_by_keyboard_and_survives_a_reload(page):
    page.goto("/")
    page.locator("[data-bot=scout]").fill("0")
    page.locator("[data-bot=caller]").fill("1")
    page.keyboard.press("Enter")
    page.wait_for_url("**/play/*")
    expect(page.locator(".table .back")).to_have_count(2)
    page.locator("#controls:not([inert])").wait_for()

    page.keyboard.press("c")
    expect(page.locator("#alert")).to_have_text("You cannot check now.")
    page.keyboard.press("?")
    expect(page.locator("#hint")).to_contain_text("Your equity is")
    page.get_by_role("button", name="Pot").click()
    expect(page.locator("#raise")).to_contain_text("Raise to 300")
    page.locator("#slider").press("End")
    expect(page.locator("#raise")).to_contain_text("Raise to 10,000")
    page.keyboard.press("b")
    page.keyboard.type("250")
    press(page, "Enter")
    expect(page.locator(".pot")).to_have_text("Pot 500")

    table = page.locator("#scene").inner_text()
    page.reload()
    page.locator("#controls:not([inert])").wait_for()
    assert page.locator("#scene").inner_text() == table
    for _ in ("flop", "turn", "river"):
        press(page, "c")
    expect(page.locator(".award")).to_contain_text(re.compile("(wins|split) 500 with"))
    expect(page.locator(".board .card")).to_have_count(5)
    press(page, "Enter")
    expect(page.locator("#title")).to_contain_text("hand 2")

    page.once("dialog", lambda dialog: dialog.accept())
    page.keyboard.press("q")
    page.wait_for_url("**/play")
    expect(page.get_by_text("In progress")).to_have_count(0)


def test_a_replay_steps_and_a_range_narrows_and_each_step_has_a_link(page, db):
    with Store(db) as store:
        store.add([hand("p3 cbr 6, p1 f, p2 cbr 20, p3 f", holes="7c2d AsAh KsQh")])
    page.goto("/hands")
    page.get_by_role("link", name="#1").click()
    page.wait_for_url("**/hands/1")
    expect(page.locator(".heat span")).to_have_count(3 * 169)
    expect(page.locator(".width")).to_have_text(["100%"] * 3)

    page.keyboard.press("ArrowRight")
    expect(page.locator("#now")).to_contain_text("raises to 6")
    assert int(page.locator(".moved .width").inner_text()[:-1]) < 60
    page.get_by_label("Forward").click()
    expect(page).to_have_url(re.compile(r"/hands/1\?step=2$"))
    page.reload()
    expect(page.locator(".equity b")).to_have_text(["88%", "12%"])
    page.keyboard.press("End")
    expect(page.locator("#now")).to_contain_text("wins 13: everyone else folded")
    page.set_viewport_size(PHONE)
    assert fits(page)


def test_an_imported_name_with_markup_stays_text(page, tmp_path):
    file = tmp_path / "<b>hands.txt"
    file.write_text(STARS.replace("Ben", MARKUP))
    page.goto("/players")
    expect(page.get_by_text("No players yet")).to_be_visible()
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("#uploads")).to_have_text("<b>hands.txt: 1 hand imported.")
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator(".trend .key")).to_have_text(MARKUP)
    page.set_viewport_size(PHONE)
    assert fits(page)
    page.goto("/hands/1")
    expect(page.locator(".plate", has_text=MARKUP)).to_have_count(1)
    expect(page.locator("main img")).to_have_count(0)


def test_a_league_opens_with_its_ranking_and_cross_table(page, db):
    bots = ["folder", "raiser", "caller"]
    result = league(bots, game="limit", hands=120, seed=1, workers=1, isolate=False, db=db)
    page.goto("/runs")
    page.get_by_role("link", name="league").click()
    expect(page.locator(".verdict")).to_have_text(result.verdict)
    expect(page.locator("#ranking tbody th")).to_have_text(list(result.ranking))
    expect(page.locator("#cross tbody tr", has_text="folder")).to_contain_text("\N{MINUS SIGN}75.0")
    page.set_viewport_size(PHONE)
    assert fits(page)
    expect(page.get_by_role("columnheader", name="Run-off")).to_be_in_viewport(ratio=1)


def test_the_slider_changes_the_charts_and_the_theme_is_kept(page, db):
    page.goto("/pushfold")
    expect(page.locator("h2").first).to_contain_text("58.3%")
    page.locator("[name=stack]").press("Home")
    expect(page.locator("h2").last).to_contain_text("100.0%")
    page.get_by_label("Switch between light and dark").click()
    match(["raiser", "folder"], game="limit", hands=40, seed=1, workers=1, db=db)
    page.goto("/runs/1")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.locator(".graph polyline").last).to_be_visible()


def test_the_charts_are_walked_by_clicks_and_by_a_typed_line(page):
    page.goto("/charts")
    page.get_by_role("link", name="BTN", exact=True).click()
    expect(page.locator("figure h2")).to_contain_text("BTN, first in")
    page.locator(".actions a", has_text="Raise").first.click()
    expect(page.locator("figure h2")).to_contain_text("SB, after BTN raises")
    page.get_by_label("Line").fill("utg raise 3bb")
    page.get_by_label("Line").press("Enter")
    expect(page.locator("figure h2")).to_have_text("HJ, after UTG raises to 3bb")
    page.get_by_label("Seats").select_option("2")
    expect(page.locator("figure h2")).to_have_text("BTN, first in")
    assert fits(page)
