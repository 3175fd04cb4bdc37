"""What the tests of the store share."""

import random
from dataclasses import replace

from helpers import deal
from phh_helpers import phh, play_out

from feltwork import Store
from feltwork.cards.card import DECK
from feltwork.history.phh.reader import parse_phh

# Rake, a dead blind, and a name beyond ASCII.
STARS = """\
PokerStars Hand #7001:  Hold'em No Limit ($0.50/$1.00 USD) - 2020/03/04 10:20:30 ET
Table 'Felt' 6-max Seat #4 is the button
Seat 1: Zoë ($100 in chips)
Seat 2: Ben ($80.50 in chips)
Seat 3: Cy ($100 in chips)
Seat 4: Di ($100 in chips)
Zoë: posts small blind $0.50
Ben: posts big blind $1
Cy: posts small & big blinds $1.50
*** HOLE CARDS ***
Dealt to Zoë [As Kd]
Cy: checks
Di: folds
Zoë: raises $3 to $4
Ben: calls $3
Cy: folds
*** FLOP *** [2c 7d 9h]
Zoë: bets $5
Ben: folds
Uncalled bet ($5) returned to Zoë
Zoë collected $9.05 from pot
*** SUMMARY ***
Total pot $9.50 | Rake $0.45
Board [2c 7d 9h]
Seat 1: Zoë (small blind) collected ($9.05)
Seat 2: Ben (big blind) folded on the Flop
Seat 3: Cy folded before Flop
Seat 4: Di (button) folded before Flop (didn't bet)
"""


def hand(actions, /, **fields):
    return parse_phh(phh(actions, **fields))


def random_hands(count, seed=1, **about):
    rng = random.Random(seed)
    for number in range(count):
        cards = rng.sample(DECK, 11)
        played = play_out(deal([100, 60, 80], cards[5:], cards[:5]), rng)
        yield replace(played, **{"id": str(number), **about})


def stored(db, **which):
    with Store(db, read_only=True) as store:
        return list(store.hands(**which))
