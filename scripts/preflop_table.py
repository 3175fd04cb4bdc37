"""Write src/feltwork/cards/preflop.txt again. The result is the same on every machine."""

from feltwork.cards.preflop import write_table

write_table()
