"""Why one hand beats another, in words."""

from feltwork.cards.card import Cards, CardsLike
from feltwork.cards.ranking import Category, category, evaluate
from feltwork.cards.words import best_five, describe, rank_names

# For each category: how many of the five cards make the hand, and its name without kickers.
_MADE = {
    Category.HIGH_CARD: (1, "{one[0]} high"),
    Category.PAIR: (2, "a pair of {many[0]}"),
    Category.TWO_PAIR: (4, "{many[0]} and {many[2]}"),
    Category.THREE_OF_A_KIND: (3, "three {many[0]}"),
    Category.FOUR_OF_A_KIND: (4, "four {many[0]}"),
}
_BY_TOP_CARD = {
    Category.STRAIGHT: "a straight",
    Category.FLUSH: "a flush",
    Category.STRAIGHT_FLUSH: "a straight flush",
}


def why_better(winner: CardsLike, loser: CardsLike) -> str:
    """`both have kings and fours; the ace kicker beats the queen`. The first must be better."""
    best, other = best_five(winner), best_five(loser)
    kind = category(evaluate(best))
    if kind != category(evaluate(other)):
        name = _name(best)
        comma = "," if "," in name else ""
        return f"{name}{comma} beats {_name(other)}"

    at = next(at for at in range(5) if best[at].rank != other[at].rank)
    (ones, manys), (other_ones, other_manys) = rank_names(best), rank_names(other)
    high, low = ones[at], other_ones[at]
    if kind in _BY_TOP_CARD and at == 0:
        return f"both have {_BY_TOP_CARD[kind]}; {high} high beats {low} high"
    if kind is Category.FLUSH:
        return f"both have a flush with {'-'.join(ones[:at])}; the {high} beats the {low}"
    if kind is Category.FULL_HOUSE:
        if at == 0:
            return f"both have a full house; three {manys[0]} beat three {other_manys[0]}"
        return f"both have {manys[0]} full; the {manys[at]} beat the {other_manys[at]}"

    size = _MADE[kind][0]
    if at < size:
        verb = "beats" if kind <= Category.PAIR else "beat"
        return f"{_made(best)} {verb} {_made(other)}"
    shared = f", then {'-'.join(ones[size:at])}" if at > size else ""
    return f"both have {_made(best)}{shared}; the {high} kicker beats the {low}"


def _made(five: Cards) -> str:
    ones, manys = rank_names(five)
    return _MADE[category(evaluate(five))][1].format(one=ones, many=manys)


def _name(five: Cards) -> str:
    """Between hands of different kinds, kickers do not count."""
    if category(evaluate(five)) is Category.HIGH_CARD:
        return _made(five)
    words = describe(five)
    return words.rpartition(", ")[0] if words.endswith("kicker") else words
