"""A BitPoker bot's whole strategy, as the flows that a best response needs."""

import numpy as np

from feltwork.analysis.probe.strategy_query import StrategyQuery
from feltwork.bots.bit_nash import BitNash
from feltwork.cards.weights import Floats, Places
from feltwork.games.bitpoker import BitRules
from feltwork.games.bot import defines
from feltwork.solvers.bitpoker.game import FOLLOWER, LEADER, ROLES, Flow, shape_of, stakes_of
from feltwork.solvers.bitpoker.strategy import Play, Strategy, chances

# A sampled strategy gets this much of a random one, so that a bet it missed has a sound answer.
BLUR_SHARE = 0.02


def extract_strategy(query: StrategyQuery, rules: BitRules) -> tuple[Flow, Flow]:
    (cards, size), stakes, bot = shape_of(rules), stakes_of(rules), query.bot
    own_play = ("introduce", "bet", "agree", "_play")
    if isinstance(bot, BitNash) and not any(defines(bot, BitNash, name) for name in own_play):
        strategy = bot.fitted(rules).strategy
        if strategy.first.bets.shape == (cards, size):
            return strategy.flows()
    first, second = np.zeros((3, cards, size)), np.zeros((3, len(ROLES), cards, size, size))
    for card in range(cards):
        _ask_card(query, card, stakes, first[:, card], second[:, :, card])
    if not query.exact:
        plays = (Play(chances(0 * part[0], stakes), 0 * part[0] + 0.5) for part in (first, second))
        for part, blur in zip((first, second), Strategy(stakes, *plays).flows(), strict=True):
            part += BLUR_SHARE * (np.array(blur) - part)
    return Flow(*first), Flow(*second)


def _ask_card(
    query: StrategyQuery, card: int, stakes: Floats, first: Floats, second: Floats
) -> None:
    """Fill in one card's bets, agreements and payments."""
    size = len(stakes)

    def answered(number: int, bets: Floats) -> tuple[Places, Floats]:
        """From chances by lowest and own bet: each spot with a higher bet, and its agreement."""
        spots = np.argwhere((bets > 0)[..., None] & (stakes[:, None] < stakes))
        if not len(spots):
            return spots.T, np.zeros(0)
        table, rows = query.answers(card, number, "agree", spots)
        return spots.T, table[rows, 1]

    first[0] = bets = query.answers(card, 1, "bet", np.zeros((1, 3), np.intp))[0][0]
    (_, own, higher), agrees = answered(1, bets[None])
    reach = np.diag(bets)  # by stake and first bet
    reach[higher, own] = bets[own] * agrees
    first[1] = np.bincount(higher, bets[own] * agrees, size)
    first[2] = np.bincount(higher, bets[own] * (1 - agrees) * stakes[own], size)

    # At the largest stake there is no second round, which comes to the same as both betting it.
    second[0, :, -1, -1] = first[:2, -1]
    stake, own = reach[:-1].nonzero()
    if not len(stake):
        return
    table, rows = query.answers(card, 2, "bet", np.stack([stake, own, stake], axis=1))
    role = np.where(own == stake, LEADER, FOLLOWER)
    np.add.at(second[0], (role, stake), reach[stake, own, None] * table[rows])
    (stake, own, higher), agrees = answered(2, second[0].sum(axis=0))
    for role_bets, role_agrees, role_pays in second.swapaxes(0, 1):
        mass, places = role_bets[stake, own], stake * size + higher
        role_agrees.flat = np.bincount(places, mass * agrees, size**2)
        role_pays.flat = np.bincount(places, mass * (1 - agrees) * stakes[own], size**2)
