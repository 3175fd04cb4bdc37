"""The live table in Chromium. The page's clock stands still unless a test moves it."""

import pytest
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 664}
LONG_ENOUGH_MS = 2_000  # to read a decision
DOUBLE_CLICK_MS = 500  # the most that systems allow by default


def sit(page, bots, *moves):
    """Start a game, play `moves` past the page, and open it."""
    url = page.request.post("/play", data={"bots": bots}).json()["url"]
    for turn, move in enumerate(moves, 1):
        assert page.request.post(url, data={"turn": turn, "move": move}).ok
    page.set_viewport_size(PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(url)
    read(page)


def read(page):
    page.clock.run_for(LONG_ENOUGH_MS)
    page.locator("#controls:not([inert])").wait_for()


def turn(page):
    return int(page.locator("#controls").get_attribute("data-turn"))


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def wait_for_turn(page, number):
    """Without reduced motion, the pauses between the moves run on the page's clock."""
    while turn(page) < number:
        page.clock.run_for(20)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_second_press_never_lands_on_the_next_decision(page, motion):
    page.emulate_media(reduced_motion=motion)
    sit(page, ["caller"], "fold", "next")  # the big blind, who may check four times
    sent = []
    page.on("request", lambda request: sent.append(request.post_data_json))
    presses = {
        "touch": page.touchscreen.tap,
        "mouse": page.mouse.click,
        "key": lambda *_: page.keyboard.press("c"),
    }
    for device, press in presses.items():
        before, spot = turn(page), centre(page, "[data-move=check]")
        sent.clear()
        press(*spot)
        wait_for_turn(page, before + 1)
        press(*spot)
        page.clock.run_for(DOUBLE_CLICK_MS - 50)
        press(*spot)
        read(page)
        assert (sent, turn(page)) == ([{"turn": before, "move": "check"}], before + 1), device


def test_a_press_that_is_held_does_not_land_either(page):
    sit(page, ["caller"])
    page.keyboard.press("a")
    wait_for_turn(page, 2)
    x, y = centre(page, "[data-move=check]")
    screen = page.context.new_cdp_session(page)
    finger = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    screen.send("Input.dispatchTouchEvent", finger)
    read(page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.keyboard.press("b")
    page.keyboard.type("all")
    page.keyboard.down("Enter")
    wait_for_turn(page, 3)
    read(page)
    expect(page.locator("#next")).to_be_focused()
    expect(page.locator(".award")).to_contain_text("20,000")
    page.evaluate("addEventListener('click', () => (document.title = 'clicked'), true)")
    page.keyboard.down("Enter")  # as a held key repeats
    assert page.title() != "clicked"


def test_a_move_whose_reply_is_lost_is_shown_as_played(page):
    sit(page, ["caller"])

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/play/*", lose_the_reply, times=1)
    page.keyboard.press("a")
    expect(page.locator("#alert")).not_to_be_empty()
    assert page.locator("#alert").inner_text().startswith("The reply to your move was lost")
    assert page.locator(".board .card").count() == 3
    page.problems.remove("Failed to load resource: net::ERR_FAILED")


def test_a_full_table_can_be_read_on_a_phone_and_its_showdown_stays_in_sight(page):
    sit(page, ["caller"] * 7 + ["pirate-plus"] * 2)
    page.keyboard.press("b")
    page.keyboard.type("all")
    page.keyboard.press("Enter")
    wait_for_turn(page, 2)
    read(page)
    sizes = page.locator(".table :is(.name, .stack, .status, .pot, small, b)").evaluate_all(
        "parts => parts.map(part => parseFloat(getComputedStyle(part).fontSize))"
    )
    assert min(sizes) >= 12
    cut = "names => names.filter(n => n.scrollWidth > n.clientWidth).map(n => n.textContent)"
    assert page.locator(".plate .name").evaluate_all(cut) == []
    for part in (".table", "#next"):
        box = page.locator(part).bounding_box()
        assert 0 <= round(box["y"]) < box["y"] + box["height"] <= PHONE["height"], part


def test_the_lobby_offers_only_the_seats_that_a_game_has(page):
    page.goto("/play")
    page.locator("[data-bot=caller]").fill("1")
    assert page.locator("#seated").inner_text() == "3 seats"
    page.get_by_label("Game").select_option("holdem-high")
    assert page.locator("#seated").inner_text() == "Choose 1 opponent"
    assert page.get_by_role("button", name="Deal").is_disabled()
