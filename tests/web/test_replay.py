from decimal import Decimal

import pytest
from site_helpers import GGPOKER, POKER888, hands, read, read_file
from web_helpers import cards_in, words

from feltwork import Store
from feltwork.web.replay import moment, steps, table_at


def chips(text, hand):
    return int(Decimal(text.replace(",", "")).scaleb(hand.decimals))


def check_every_step(hand):
    *earlier, (end, _) = steps(hand)
    drop = sum(event.amount for event in hand.events if event.kind == "drop")
    for events, _ in earlier:
        scene, _ = table_at(hand, events, last=False)
        pot = chips(scene.pot.amount, hand)
        assert sum(chips(seat.stack, hand) for seat in scene.seats) + pot == (
            sum(hand.setup.stacks) + drop
        )
        parts = [*scene.side_pots, scene.uncalled or "0"]
        assert not scene.side_pots or sum(chips(part, hand) for part in parts) == pot
    scene, won = table_at(hand, end, last=True)
    assert (scene.board, *scene.reruns) == hand.boards
    assert tuple(chips(seat.stack, hand) for seat in scene.seats) == hand.finishing_stacks
    assert [chips(pot, hand) for pot in scene.side_pots or [scene.pot.amount]] == [
        pot.amount for pot in hand.pots
    ]
    for event in hand.events:
        assert event.kind != "win" or any(event.player in award.headline for award in won)


@pytest.mark.parametrize("hand", read(f"{GGPOKER}\n{POKER888}"))
def test_the_chips_balance_at_each_step(hand):
    check_every_step(hand)


def test_the_chips_balance_at_each_step_of_every_real_hand(data):
    files = sorted(data.glob("sites/*/*-*.txt"))
    found = [hand for path in files for hand in hands(read_file(path))]
    assert len(found) > 2_400
    for hand in found:
        check_every_step(hand)


def pages(client, db, hand):
    with Store(db) as store:
        store.add([hand])
    return [client.get(f"/hands/1?step={step}") for step in (0, len(steps(hand)) - 1)]


def test_each_board_is_drawn_and_has_its_own_winner(client, db):
    hand = read(GGPOKER)[1]
    _, result = pages(client, db, hand)
    table = result.text.partition('id="steps"')[0]
    assert cards_in(table) >= {str(card) for board in hand.boards for card in board}
    for told in ("First board: 5a5b5c5d wins 1/3", "Third board: Hero", "Hero collects 38.00"):
        assert told in words(result)
    assert "Rake: 3.00" in words(result)
    before, end = (moment(hand, events, False) for events, _ in steps(hand)[-2:])
    for now in (before, end):
        assert [held.equity for held in now.holdings] == pytest.approx([1 / 3, 2 / 3])


def test_the_deal_tells_the_antes(client, db):
    deal, _ = pages(client, db, read(GGPOKER)[2])
    assert "Everyone antes 125. Hero posts 500." in words(deal)


def test_an_uncalled_bet_is_no_side_pot_and_is_seen_to_go_back():
    hand = read(GGPOKER)[1]
    assert not any(table_at(hand, events, False)[0].side_pots for events, _ in steps(hand))
    assert "takes back 20.00, uncalled" in [line.words for _, line in steps(hand)]


def test_a_player_who_mucks_does_so_after_the_river_and_has_no_equity():
    hand = read(POKER888)[0]
    *_, (_, river), (events, muck), _ = steps(hand)
    assert (river.who, muck.words) == ("River", "mucks")
    assert moment(hand, events, False).holdings[-1].equity == 0


def test_an_all_in_over_an_all_in_keeps_its_ranges():
    deeper = POKER888.replace("small ( $50", "small ( $60")
    hand = read(deeper.replace("small calls [$48]", "small raises [$58]"))[1]
    assert all(held.cells for held in moment(hand, len(hand.events), True).holdings)
