# The public names. `__init__.py` reads this list, and imports each when it is first used.
from .card import Card as Card
from .card import parse_cards as parse_cards
from .holes import HOLES as HOLES
from .range_equity import Equity as Equity
from .range_equity import equity as equity
from .ranges import Range as Range
from .ranking import Category as Category
from .ranking import category as category
from .ranking import evaluate as evaluate
from .ranking import evaluate_many as evaluate_many
from .versus_random import equity_vs_random as equity_vs_random
from .words import best_five as best_five
from .words import describe as describe
