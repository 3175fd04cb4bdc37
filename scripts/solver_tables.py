"""Write the tables in src/feltwork/solvers again: all, or those named. It takes a few minutes."""

import sys

from feltwork.solvers import matchups
from feltwork.solvers.abstraction import clustering
from feltwork.solvers.pushfold import ranking_simulation, table
from feltwork.solvers.tables import save_table

TABLES = {
    "matchups": matchups.derive_table,  # the next two are made from it
    "pushfold": table.derive_table,
    "rankings": ranking_simulation.derive_table,
    "flop_buckets": clustering.derive_flop_buckets,
    "turn_centres": clustering.derive_turn_centres,
}

if unknown := set(sys.argv[1:]) - set(TABLES):
    sys.exit(f"No table {', '.join(sorted(unknown))}. Choose from: {', '.join(TABLES)}.")
for name, derive in TABLES.items():
    if name in sys.argv[1:] or not sys.argv[1:]:
        save_table(name, derive())
