"""Write the tables in src/feltwork/solvers again: all, or those named. It takes a few minutes."""

import sys

from feltwork.solvers import matchups, nash_table, ranking_simulation
from feltwork.solvers.tables import save_table

# The others are made from the first.
TABLES = {"matchups": matchups, "pushfold": nash_table, "rankings": ranking_simulation}

if unknown := set(sys.argv[1:]) - set(TABLES):
    sys.exit(f"No table {', '.join(sorted(unknown))}. Choose from: {', '.join(TABLES)}.")
for name, module in TABLES.items():
    if name in sys.argv[1:] or not sys.argv[1:]:
        save_table(name, module.derive_table())
