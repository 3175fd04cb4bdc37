"""What going all-in before the flop gains over folding: in prizes by ICM, or in chips."""

from collections.abc import Sequence

from feltwork.bots.pirate.sizing_up import Rival, TextureWithReads
from feltwork.solvers.icm import icm

FREE_FLOP_SHARE = 0.8  # of a fair share of the pot: what checking the big blind is worth
Outcomes = list[tuple[float, list[float]]]  # each has its chance and every seat's chips


def gain_bb(table: TextureWithReads, edge: float = 0.0) -> float:
    """In big blinds; near the money, in big blinds' worth of the prizes at the average rate.

    `edge` is what the stack would go on to win, as a share of itself: busting loses that too.
    """
    rivals = table.rivals(table.stack)
    pushing, folding = _pushing(table, rivals), _folding(table, rivals)
    outcomes, me = pushing + [(-chance, chips) for chance, chips in folding], table.seat
    chips = sum([chance * stacks[me] for chance, stacks in outcomes])
    stack = table.view.setup.stacks[me]
    ruin = edge * sum([p * (stack - end[me]) ** 2 / stack for p, end in pushing if end[me] < stack])
    stage = table.view.tournament
    # Prizes only make a gamble worse, so one that loses chips is not worth the time to price.
    if stage and stage.players_left > 2 and len(stage.prizes) > 1 and chips > ruin:
        money = sum([chance * icm(stacks, stage.prizes)[me] for chance, stacks in outcomes])
        chips = money / sum(stage.prizes) * sum(table.view.setup.stacks)
    return (chips - ruin) / table.big_blind


def _pushing(table: TextureWithReads, rivals: Sequence[Rival]) -> Outcomes:
    """Those who are committed see the showdown, with at most one more caller."""
    committed = [rival for rival in rivals if rival.stays >= 1]
    outcomes, unanswered = [], 1.0
    for rival in rivals:
        if rival.stays < 1:
            outcomes += _showdown(table, [*committed, rival], unanswered * rival.stays)
            unanswered *= 1 - rival.stays
    return outcomes + _showdown(table, committed, unanswered)


def _showdown(table: TextureWithReads, callers: Sequence[Rival], chance: float) -> Outcomes:
    # The odds against each range add up, which is within a few points of the multiway equity.
    wins = 1 / (1 + sum([1 / table.equity_against(rival.share) - 1 for rival in callers]))
    seats = [rival.seat for rival in sorted(callers, key=lambda rival: rival.share)]
    outcomes = [(chance * wins, _settle(table, [table.seat, *seats]))]
    if seats:
        outcomes.append((chance * (1 - wins), _settle(table, [*seats, table.seat])))
    return outcomes


def _folding(table: TextureWithReads, rivals: Sequence[Rival]) -> Outcomes:
    """The largest bet takes the pot, unless two are already committed to a showdown."""
    bets = table.view.bets
    committed = [rival.seat for rival in rivals if rival.stays >= 1]
    if len(committed) > 1 and table.to_call:
        orders = [committed[at:] + committed[:at] for at in range(len(committed))]
        return [(1 / len(orders), _settle(table, order)) for order in orders]
    leader = max([rival.seat for rival in rivals], key=bets.__getitem__)
    kept = 0.0 if table.to_call else FREE_FLOP_SHARE / (len(rivals) + 1)
    outcomes = [(1 - kept, _settle(table, [leader]))]
    return [*outcomes, (kept, _settle(table, [table.seat]))] if kept else outcomes


def _settle(table: TextureWithReads, best_first: Sequence[int]) -> list[float]:
    """Every seat's chips if these seats are all-in, and their hands rank in this order."""
    began, stacks = table.view.setup.stacks, list[float](table.view.stacks)
    for seat in best_first:
        stacks[seat] = 0
    paid = [before - now for before, now in zip(began, stacks, strict=True)]
    for seat in best_first:
        stake = paid[seat]
        stacks[seat] = sum([chips if chips < stake else stake for chips in paid])
        paid = [chips - stake if chips > stake else 0 for chips in paid]
    return [stack + unmatched for stack, unmatched in zip(stacks, paid, strict=True)]
