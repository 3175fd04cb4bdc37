"""One sitting's notes on a player: what its hands won, and what its deviations cost."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from feltwork.analysis.leaks.groups import Group, circumstances, in_words
from feltwork.analysis.leaks.reference import Reference, proposal
from feltwork.arena.hand_loop import describe_spot
from feltwork.cards.holes import CLASS_NAMES, class_index
from feltwork.games.action import FOLD, Action, action_of
from feltwork.games.event import DECISIONS, Event
from feltwork.games.hand import Hand
from feltwork.games.setup import position_names
from feltwork.games.view import View, holding
from feltwork.games.words.write import say_move, say_spot, verb
from feltwork.models.decisions import decisions
from feltwork.stats.counts import positions

MOST_LABELS = 50  # different ones; a label with a number in it would have no end of them
CAP_BB = 10
HEADS_UP = "heads-up "
NO_DECISION = "no decision"


class Deviation(NamedTuple):
    """A decision for which the reference proposes something else."""

    view: View
    played: Action
    better: Action
    group: Group
    label: str
    rarity: float  # one less the reference's chance of the kind of move that was played


class Case(NamedTuple):
    """A deviation that may become an example. The clearest, and then the costliest, is best."""

    merit: tuple[bool, float, float]
    number: int
    hand: Hand
    spot: str
    played: str
    better: str
    gain: float
    text: str = ""


@dataclass
class Entry:
    """The deviations of one group."""

    gain: float = 0.0  # big blinds
    count: int = 0
    modelled: int = 0
    betters: Counter[str] = field(default_factory=Counter)
    labels: Counter[str] = field(default_factory=Counter)
    cases: list[Case] = field(default_factory=list)
    excess: float = 0.0  # the part of `gain` that is over `CAP_BB` a decision


@dataclass
class SittingStats:
    hands: int = 0
    decisions: int = 0
    unfollowed: int = 0  # hands that the engine cannot follow
    void: int = 0  # branches in which a bot faulted
    references: set[str] = field(default_factory=set)
    # By the way of slicing and the slice's name: hands, and the big blinds that they won.
    slices: dict[tuple[str, str], tuple[int, float]] = field(default_factory=dict)
    entries: dict[Group, Entry] = field(default_factory=dict)
    # By whole group: the player's deviations, and those that the reference itself would make.
    made: Counter[Group] = field(default_factory=Counter)
    expected: dict[Group, float] = field(default_factory=dict)
    _labels: set[str] = field(default_factory=set)

    def count(self, hand: Hand, seat: int, holes_known: bool = True) -> int:
        """Add a finished hand's winnings. Returns them, in chips."""
        own = [event for event in hand.events if event.seat == seat and event.kind in DECISIONS]
        net = hand.nets[seat] if hand.nets else 0
        keys = [
            ("position", positions(hand)[seat]),
            ("seat", HEADS_UP * (len(hand.players) == 2) + position_names(hand.setup)[seat]),
            ("street", own[-1].street.name.lower() if own else NO_DECISION),
            ("line", _line(own)),
            *(("label", label) for label in dict.fromkeys(map(self._label, own)) if label),
        ]
        if holes_known and len(hand.holes[seat]) == 2:
            keys.append(("starting_hand", CLASS_NAMES[class_index(*hand.holes[seat])]))
        for key in keys:
            hands, won = self.slices.get(key, (0, 0.0))
            self.slices[key] = hands + 1, won + net / hand.setup.big_blind
        self.hands += 1
        return net

    def review(self, hand: Hand, seat: int, reference: Reference) -> Iterator[Deviation]:
        """Put each of the seat's decisions to the reference, up to one where it would have folded.

        What is lost after that is the cost of not folding, and would else be counted twice.
        """
        made = decisions(hand)
        self.unfollowed += made is None
        self.references.add(reference.NAME)
        for situation, event in made or ():
            free_fold = event.kind == "fold" and not situation.to_call
            if event.seat != seat or event.label == "fault" or free_fold:
                continue
            view, played = holding(situation, hand.holes[seat]), action_of(event)
            policy = reference.policy(view)
            self.decisions += 1
            for action, chance in policy.items():
                if chance and (found := proposal(view, policy, action)):
                    group = Group(view.street, verb(view, action), found[1])
                    self.expected[group] = self.expected.get(group, 0) + chance
            if found := proposal(view, policy, played):
                group = Group(view.street, verb(view, played), found[1])
                self.made[group] += 1
                rarity = 1 - sum(p for action, p in policy.items() if action.kind == played.kind)
                yield Deviation(view, played, found[0], group, self._label(event), rarity)
                if found[0] == FOLD:
                    return

    def charge(
        self,
        number: int,
        hand: Hand,
        deviation: Deviation,
        chips: float,
        weight: float = 1.0,
        modelled: bool = False,
    ) -> None:
        """Note what the better choice gained. It stands for `weight` deviations."""
        view, played, better, whole, label, rarity = deviation
        gain = chips / view.big_blind
        words = describe_spot(view), in_words(view, played), in_words(view, better)
        text = f"{say_spot(view)}: {instead(say_move(view, played), say_move(view, better))}"
        case = Case((gain > 0, round(rarity, 1), gain), number, hand, *words, gain, text)
        for when in ("", *circumstances(view, positions(hand)[view.seat], label)):
            entry = self.entries.setdefault(whole._replace(when=when), Entry())
            entry.gain += weight * gain
            entry.excess += weight * max(gain - CAP_BB, 0)
            entry.count += 1
            entry.modelled += modelled
            entry.betters[verb(view, better)] += 1
            entry.labels[label] += 1
            if not entry.cases or case.merit > entry.cases[0].merit:
                entry.cases = [case]

    def _label(self, event: Event) -> str:
        if event.label and len(self._labels) < MOST_LABELS:
            self._labels.add(event.label)
        return event.label if event.label in self._labels else ""


def _line(own: list[Event]) -> str:
    """`raise / bet / check-fold`. A street's moves between the first and the last are left out."""
    streets = ([event.kind for event in moves] for _, moves in groupby(own, lambda e: e.street))
    return " / ".join("-".join(kinds[:1] + kinds[1:][-1:]) for kinds in streets) or NO_DECISION


def instead(played: str, better: str) -> str:
    return f"chose {played} instead of {better}"
