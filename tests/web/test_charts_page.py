from html import unescape

from web_helpers import MARKUP, links, words


def test_a_move_leads_to_the_chart_of_the_next_player(client):
    page = client.get("/charts", params={"position": "BTN", "players": 9, "stack": 40})
    assert "BTN, first in" in words(page)
    assert page.text.count('id="cell-') == 169
    raises = links(page, r"/charts\?line=[^\"]*BTN\+raise[^\"]*")
    after = client.get(unescape(raises[0]))
    assert "SB, after BTN raises to" in words(after)
    assert 'value="40"' in after.text


def test_a_bad_line_is_refused_beside_the_form_and_stays_text(client):
    page = client.get("/charts", params={"line": MARKUP})
    assert page.status_code == 400
    assert "Action 1" in page.text
    assert 'name="line"' in page.text
    assert MARKUP not in page.text
    assert client.get("/charts", params={"stack": "nan"}).status_code == 400
