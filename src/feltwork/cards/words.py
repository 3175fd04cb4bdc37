"""A hand in words, and the five cards that play."""

from collections import Counter
from itertools import combinations

from feltwork.cards.card import Cards, CardsLike, parse_cards
from feltwork.cards.ranking import Category, category, evaluate

_NAMES = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(enumerate(_NAMES.split(), start=2))
_ACE = 14
_WHEEL = [_ACE, 5, 4, 3, 2]

# `one` and `many` name each of the five cards in the singular and the plural.
_WORDING = {
    Category.HIGH_CARD: "high card, {one[0]}, {one[1]} kicker",
    Category.PAIR: "a pair of {many[0]}, {one[2]} kicker",
    Category.TWO_PAIR: "two pair, {many[0]} and {many[2]}, {one[4]} kicker",
    Category.THREE_OF_A_KIND: "three of a kind, {many[0]}, {one[3]} kicker",
    Category.STRAIGHT: "a straight, {one[0]} high",
    Category.FLUSH: "a flush, {one[0]} high",
    Category.FULL_HOUSE: "a full house, {many[0]} full of {many[3]}",
    Category.FOUR_OF_A_KIND: "four of a kind, {many[0]}, {one[4]} kicker",
    Category.STRAIGHT_FLUSH: "a straight flush, {one[0]} high",
}


def best_five(cards: CardsLike) -> Cards:
    """The five of 5 to 7 cards that play, in the order in which they are compared."""
    hand = parse_cards(cards)
    rank = evaluate(hand)
    five = next(f for f in combinations(sorted(hand, reverse=True), 5) if evaluate(f) == rank)
    held = Counter(card.rank for card in five)
    if list(held) == _WHEEL:
        return five[1:] + five[:1]
    return tuple(sorted(five, key=lambda card: -held[card.rank]))


def describe(cards: CardsLike) -> str:
    """5 to 7 cards as a dealer would call them: `two pair, kings and fours, ace kicker`."""
    five = best_five(cards)
    kind = category(evaluate(five))
    if kind is Category.STRAIGHT_FLUSH and five[0].rank == _ACE:
        return "a royal flush"
    one, many = rank_names(five)
    return _WORDING[kind].format(one=one, many=many)


def rank_names(cards: Cards) -> tuple[list[str], list[str]]:
    """Each card's rank in words: in the singular, and in the plural."""
    one = [RANK_NAMES[card.rank] for card in cards]
    return one, ["sixes" if name == "six" else f"{name}s" for name in one]
