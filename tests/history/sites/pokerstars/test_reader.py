import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from site_helpers import GGPOKER, STARS, check_chips, engine_accepts, nets, read, read_file

from feltwork import tell
from feltwork.cards.card import parse_cards

CASH, TWICE, CASHOUT, TOURNAMENT = (text + "\n\n" for text in STARS.split("\n\n\n"))


def one(text):
    [item] = read(text)
    return item


@pytest.mark.parametrize("text", [CASH, TWICE, CASHOUT, TOURNAMENT], ids=range(4))
def test_the_chips_add_up_and_the_engine_accepts_the_betting(text):
    check_chips(one(text))
    assert engine_accepts(one(text))


def test_those_dealt_in_sit_from_the_left_of_the_button_whatever_their_names_and_chat():
    hand = one(CASH)
    assert hand.players == ("a", "a: folds", "late (1)", "Зоя [x]")
    assert (hand.nets, hand.rake) == ((-50, -100, 983, -925), 92)
    assert (hand.site, hand.id, hand.unit, hand.decimals) == ("PokerStars", "101", "USD", 2)
    assert hand.time == datetime(2021, 3, 4, 1, 5, 6, tzinfo=UTC)


def test_a_hand_that_only_the_summary_reveals_was_dealt_but_not_shown():
    hand = one(CASH)
    assert hand.holes == tuple(map(parse_cards, ("7c2d", "", "KdQd", "Ah9h")))
    assert hand.shown == tuple(map(parse_cards, ("", "", "KdQd", "")))


def test_a_missed_small_blind_is_dead():
    assert one(CASH).setup.blinds == (50, 100, 100, 0)
    assert "late (1) posts 0.50 dead" in tell(one(CASH))
    alone = CASH.replace("small & big blinds $1.50", "small blind $0.50")
    alone = alone.replace("late (1): checks", "late (1): calls $1", 1)
    assert one(alone).nets == one(CASH).nets
    assert engine_accepts(one(alone))


def test_a_capped_hand_with_a_straddle_runs_twice():
    hand = one(TWICE)
    assert hand.boards == (parse_cards("8c7c2h3d4s"), parse_cards("8c7c2hKc5d"))
    assert (hand.setup.stacks, hand.setup.bring_in, hand.unit) == ((4000,) * 4, 400, "EUR")
    assert nets(hand) == {"small": -100, "big": -200, "gun": 50, "button": 50}
    assert "Turn, run again: Kc\nRiver, run again: 5d" in tell(hand)
    assert "Rake: 2.00" in tell(hand)


def test_a_cash_out_counts_in_the_net_and_against_the_house():
    hand = one(CASHOUT)
    assert (nets(hand), hand.rake) == ({"big": 4800, "small": 240}, -5040)
    assert "the house loses 50.40" in tell(hand)
    both = one(CASHOUT.replace("big collected $98 from pot", "big cashed out the hand for $44"))
    assert (nets(both), both.rake) == ({"big": -600, "small": 240}, 360)


def test_a_limit_tournament_with_a_dead_button_and_no_line_for_the_uncalled_bet():
    hand = one(TOURNAMENT)
    assert nets(hand) == {"big": -110, "gun": -10, "cutoff": 120}
    assert (hand.unit, hand.decimals) == ("tournament chips", 0)
    assert (hand.setup.bets, hand.setup.caps) == ((100, 100, 200, 200), (3, 4, 4, 4))
    assert hand.shown == ((), (), ())


def test_a_fold_out_of_turn_is_kept_where_it_stands():
    early = TWICE.replace("button: calls €4\nsmall: folds", "small: folds\nbutton: calls €4")
    assert one(early).nets == one(TWICE).nets
    assert not engine_accepts(one(early))


def test_bare_stakes_are_play_money():
    assert one(CASH.replace("$", "").replace(" USD", "")).unit == "play money"


@pytest.mark.parametrize(
    "title",
    [
        "PokerStars Home Game #101: {Club #5}  Hold'em No Limit ($0.50/$1.00 USD)",
        "PokerStars Hand #101:  8-Game (Hold'em No Limit, $0.50/$1.00 USD)",
        "PokerStars Game #101:  Hold'em No Limit ($0.50/$1.00)",
    ],
)
def test_other_first_lines_read_alike(title):
    assert one(title + CASH[CASH.index(" - 2021") :]) == one(CASH)


def test_the_summary_names_a_seat_that_the_list_spells_differently():
    assert one(CASH.replace("Seat 4: Зоя [x] ($", "Seat 4: ??? [x] ($")) == one(CASH)
    assert one(CASH.replace("Seat 6: a (small", "Seat 6: newcomer (small")) == one(CASH)


def test_holes_that_clash_are_dropped_and_the_chips_are_kept():
    hand = one(CASH.replace("[7c 2d]", "[7c 2s]"))
    assert (hand.nets, set(hand.holes + hand.shown)) == (one(CASH).nets, {()})


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("Hold'em", "Omaha", 1, "This hand is 'Omaha'"),
        ("Hold'em", "6+ Hold'em", 1, "6+ Hold'em"),
        ("*** HOLE CARDS ***", "Hand cancelled", 1, "cancelled"),
        ("2021/03/03", "2021/13/03", 1, "date"),
        ("Rake $0.92", "Rake $0.91", 1, "do not balance: put in 20.50, stated pot 20.50"),
        ("calls $3\n", "calls $3.5.1\n", 20, "'$3.5.1' is not an amount"),
        ("calls $3\n", "calls $3.01\n", 20, "does not fit"),
        ("calls $3\n", "calls $2.99\n", 22, "acts after"),
        ("$40.25", "$9", 24, "more than their stack"),
        ("late (1): calls $3", "ghost: calls $3", 20, "'ghost' has no seat"),
        ("[Ks 9d 4h] [2s]", "[Ks 9d 5h] [2s]", 25, "do not go on from the board"),
        ("late (1) collected", "a collected", 1, "out of this hand is paid"),
    ],
)
def test_a_broken_hand_is_skipped_with_its_line_and_reason(old, new, line, reason):
    skipped, *rest = read(STARS.replace(old, new, 1))
    assert (skipped.file, skipped.line) == ("file", line)
    assert reason in skipped.reason
    assert rest == read(STARS)[1:]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Total pot $20.50", "Total pot: $20.50"),
        ("Total pot $20.50", "Total pot $19.58"),
        (" | Rake $0.92", ""),
        ("Hold'em No Limit", "No Limit Texas Hold'em"),
        ("Hold'em No Limit", "HOLD'EM NO LIMIT"),
        ("PokerStars Hand", "POKERSTARS GAME"),
        (" in chips", " in Chips"),
        (" in chips", ""),
        ("raises $3 to", "raises to"),
        ("raises $3 to $4", "raises $3"),
        (": calls", ": Calls"),
        (": calls", " calls"),
        ("*** SUMMARY", "*** Summary"),
        ("*** SUMMARY ***", "***SUMMARY***"),
        ("20:05:06", "20:5:6"),
        ("20:05:06", "8:05:06 PM"),
        ("#101: ", "# 101 -"),
        ("Hold'em No Limit", "NLH"),
        ("Hold'em No Limit ($0.50/$1.00 USD)", "$0.50/$1.00 No Limit Hold'em"),
        ("($0.50/$1.00 USD)", "$0.50/$1.00 usd"),
        (": checks", ": check"),
        (": calls", ": call"),
        ("posts big blind", "posts BB"),
        ("[Ks 9d 4h] [2s]", "[2s] (Pot: $20.50)"),
        ("Rake $0.92", "Rake $0.90 | Splash Fee $0.02"),
        ("*** HOLE CARDS ***", "*** HOLE CARDS ***\nDealt to a: folds [XX XX]"),
        ("late (1) collected $19.58 from pot\n", ""),
    ],
)
def test_the_wordings_of_converters_read_alike(old, new):
    assert old in CASH
    assert one(CASH.replace(old, new)) == one(CASH)


def test_another_room_keeps_its_name():
    hand = one(CASH.replace("PokerStars Hand", "Run It Once Poker Hand"))
    assert (hand.site, hand.nets) == ("Run It Once Poker", one(CASH).nets)


@pytest.mark.parametrize(
    ("room", "site"),
    [("Poker Stars", "PokerStars"), ("GG POKER", "GGPoker"), ("PartyPoker", "partypoker")],
)
def test_a_known_site_has_one_name_in_any_spelling(room, site):
    assert one(CASH.replace("PokerStars Hand", f"{room} Hand")).site == site


@pytest.mark.parametrize(
    "time",
    ["2025/08/01 13:00:00 GMT+3", "2025.08.01 05:00:00 UTC-5", "2025-08-01T15:30:00+05:30"],
)
def test_a_zone_may_be_an_offset(time):
    text = re.sub(r" - 2021.*", f" - {time}", CASH, count=1)
    assert one(text).time == datetime(2025, 8, 1, 10, tzinfo=UTC)


def test_a_hand_may_end_with_its_total():
    assert one(CASH[: CASH.index("Rake $0.92") + 10]).nets == one(CASH).nets


def test_a_walk_may_return_the_whole_blind():
    seats = CASH[: CASH.index("late (1): posts")]
    play = "*** HOLE CARDS ***\na: folds\nUncalled bet ($1) returned to a: folds\n"
    ending = "a: folds collected $0.50 from pot\n*** SUMMARY ***\nTotal pot $0.50 | Rake $0"
    assert nets(one(seats + play + ending)) == {"a": -50, "a: folds": 50}


def test_a_line_that_is_not_understood_is_blamed_for_what_follows():
    skipped = one(CASH.replace("late (1): calls $3\n", "late (1): matches $3\n"))
    assert skipped.line == 20
    assert skipped.reason == "This line is not understood: 'late (1): matches $3'."


def test_ggpoker_s_drop_jackpot_fee_and_cash_out_all_count():
    hand = read(GGPOKER)[0]
    assert nets(hand) == {"Hero": 875, "9f8e7d6": -10, "a1b2c3d4": -1000}
    assert (hand.site, hand.id, hand.rake) == ("GGPoker", "RC301", 30 + 15 + 190 - 100)
    assert "The house adds 1.00 to the pot" in tell(hand)


def test_insurance_counts_in_the_net_or_its_hand_is_skipped():
    offer = "get an all-in insurance (premium ($0/$1/$0) for ($0/$16/$0) - (Mandatory/Main/Sub))"
    text, risk = GGPOKER.replace("Chooses to EV Cashout", offer), "Pays Cashout Risk ($1.9)"
    assert nets(read(text.replace(risk, "pay premium of all-in insurance ($1)"))[0])["Hero"] == 965
    skipped = read(text.replace(risk, "is paid by the insurance ($16)"))[0]
    assert (skipped.line, "insurance is not understood" in skipped.reason) == (22, True)


def test_a_name_is_not_taken_for_a_cash_out():
    text = CASH.replace("*** FLOP", "cash out joins the table at seat #3\n*** FLOP")
    assert one(text) == one(CASH)


def test_a_tournament_s_title_may_name_another_game():
    text = GGPOKER.split("\n\n\n")[2]
    for title in ("Step to Omaha Pot Limit", "Hold'em Limit Satellite"):
        assert one(text.replace("Hold'em Special", title)) == one(text)
    short = text.replace("$5 Hold'em", "Hold'em No Limit Step ShortDeck")
    assert "'ShortDeck'" in one(short).reason


def test_a_tournament_needs_no_number_sign():
    assert read(GGPOKER.replace("Tournament #77,", "Tournament '77'")) == read(GGPOKER)


def test_a_ggpoker_board_may_be_run_three_times():
    hand = read(GGPOKER)[1]
    assert hand.boards == tuple(parse_cards("8h7h2c" + run) for run in ("3d4s", "Kh5d", "Ac6d"))
    assert nets(hand) == {"Hero": 800, "5a5b5c5d": -1100}


def test_a_ggpoker_tournament_has_its_ante_in_its_level():
    hand = read(GGPOKER)[2]
    assert (hand.unit, hand.setup.big_blind) == ("tournament chips", 1000)
    assert nets(hand) == {"Hero": 1250, "33cc44dd": -1125, "11aa22bb": -125}


def test_hero_s_net_on_ggpoker_equals_a_count_of_hero_s_own_lines(data):
    gains = ("collected", "Receives", "Uncalled")
    for path in sorted(data.glob("sites/ggpoker/layorx*")):
        net = street = 0
        for line in path.read_text("utf-8").splitlines():
            street = (
                0 if re.match(r"Poker Hand|\*\*\* (FIRST )?(FLOP|TURN|RIVER)", line) else street
            )
            amounts = re.findall(r"\$([\d.]+)", line)
            if amounts and (line.startswith("Hero") or line.endswith("to Hero")):
                chips = int(Decimal(amounts[-1]) * 100) - (street if "raises" in line else 0)
                net += chips if any(word in line for word in gains) else -chips
                street += chips
        assert sum(nets(hand)["Hero"] for hand in read_file(path)) == net
