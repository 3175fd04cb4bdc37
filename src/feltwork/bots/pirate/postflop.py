"""`pirate`'s moves from the flop on."""

from enum import IntEnum

from feltwork.bots.pirate import chips
from feltwork.cards.texture import Made
from feltwork.games.action import Action
from feltwork.games.event import Street
from feltwork.games.texture import Texture

GOOD_KICKER_RANK = 10
ONE_CARD_SHORT_CARDS = 4  # on the board: any one card completes the flush or the straight
GOOD_FLUSH_HIGHER_CARDS = 2
FAIR_CALL_POT_ODDS = 0.26  # a bet of half the pot
FAIR_CALL_STACK_SHARE = 0.15
PRICED_IN_POT_ODDS = 0.1

SEMI_BLUFF_OUTS = 8
IMPLIED_ODDS_FACTOR = 1.3  # a draw that comes in wins later bets too
BLUFF_OPPONENTS = 2
PROBE_POT_SHARE = 1 / 3


class Grade(IntEnum):
    """How strong a made hand is on its board."""

    WEAK = 0
    FAIR = 1  # worth a showdown, at a small price
    GOOD = 2
    GREAT = 3


def grade(table: Texture) -> Grade:
    """The made hand, marked down for what the board makes possible."""
    made = table.made
    if made <= Made.WEAK_PAIR:
        return Grade.WEAK
    if made >= Made.FULL_HOUSE:
        return Grade.GREAT
    four_flush = table.board_suited >= ONE_CARD_SHORT_CARDS
    if made is Made.FLUSH:
        if four_flush and table.higher_flush_cards > GOOD_FLUSH_HIGHER_CARDS:
            return Grade.FAIR
        beatable = table.paired_board or (four_flush and table.higher_flush_cards)
        return Grade.GOOD if beatable else Grade.GREAT
    four_straight = table.board_connected >= ONE_CARD_SHORT_CARDS
    if four_flush or (four_straight and made < Made.STRAIGHT):
        return Grade.FAIR if made >= Made.TOP_PAIR else Grade.WEAK
    if made >= Made.TWO_PAIR:
        return Grade.GOOD if table.flush_scare or four_straight else Grade.GREAT
    if made is Made.OVERPAIR or (made is Made.TOP_PAIR and table.kicker >= GOOD_KICKER_RANK):
        return Grade.GOOD
    return Grade.FAIR


def is_scary(table: Texture) -> bool:
    """Whether the board allows a flush, a straight or a full house."""
    return table.flush_scare or table.straight_scare or table.paired_board


def chase_draws(table: Texture) -> Action | None:
    """Call with a draw when the pot pays for it, and bet a strong one as a semi-bluff."""
    outs = table.outs
    if not outs or grade(table) >= Grade.GOOD or table.board_suited >= ONE_CARD_SHORT_CARDS:
        return None
    if not table.to_call:
        semi_bluff = outs >= SEMI_BLUFF_OUTS and table.opponents <= BLUFF_OPPONENTS
        return chips.bluff_bet(table) if semi_bluff else None
    view = table.view
    unseen = 50 - len(view.board)
    chance = outs / unseen
    if table.effective_stack > view.bets[table.seat] + table.to_call:
        chance *= IMPLIED_ODDS_FACTOR
    elif table.street is Street.FLOP:  # all-in, so the call buys both cards
        chance += (1 - chance) * outs / (unseen - 1)
    return view.call() if chance >= table.pot_odds else None


def _may_bluff(table: Texture) -> bool:
    return not table.to_call and table.opponents <= BLUFF_OPPONENTS and grade(table) < Grade.GOOD


def check_steal(table: Texture) -> Action | None:
    """Everyone has checked round to it."""
    return chips.bluff_bet(table) if _may_bluff(table) and not table.to_act else None


def continuation_bet(table: Texture) -> Action | None:
    """It raised before the flop, and nobody has bet since."""
    return chips.bluff_bet(table) if _may_bluff(table) and table.is_aggressor else None


def probe_bet(table: Texture) -> Action | None:
    """A small bet with a middling hand, to learn where it stands."""
    if table.to_call or grade(table) is not Grade.FAIR:
        return None
    return chips.bluff_bet(table, PROBE_POT_SHARE)


def value_play(table: Texture) -> Action | None:
    """Bet good hands, check-raise great ones, and hold back on scary boards."""
    hand, view = grade(table), table.view
    if hand is Grade.GREAT:
        trap = not table.to_call and table.street is Street.FLOP and table.to_act
        return view.call().because("to check-raise") if trap else chips.bet(table)
    if hand is Grade.GOOD:
        if table.to_call and (table.raises > 1 or is_scary(table)):
            return view.call()
        return chips.bet(table)
    if not table.to_call or table.made is Made.NOTHING:
        return None
    small = table.to_call <= FAIR_CALL_STACK_SHARE * table.stack
    price = FAIR_CALL_POT_ODDS if hand is Grade.FAIR and small else PRICED_IN_POT_ODDS
    return view.call() if table.pot_odds <= price else None
