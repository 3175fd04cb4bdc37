import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import FeltworkError, equity
from feltwork.cards.holes import CLASS_NAMES
from feltwork.cards.preflop import preflop_table
from feltwork.solvers import tables
from feltwork.solvers.matchups import BOARDS, class_equities, class_weights

classes = st.integers(0, 168)


@given(classes, classes)
def test_the_shipped_equities_and_weights_are_exact(a, b):
    result = equity([CLASS_NAMES[a], CLASS_NAMES[b]], workers=1)
    assert class_equities()[a, b] == pytest.approx(result.equities[0], abs=1e-12)
    assert class_weights()[a, b] * 1326 * 1225 == pytest.approx(result.trials / BOARDS)


def test_each_row_averages_to_the_equity_against_a_random_hand():
    weights = class_weights()
    averages = (weights * class_equities()).sum(axis=1) / weights.sum(axis=1)
    assert averages == pytest.approx([row[0] for row in preflop_table()], abs=0.002)
    assert weights.sum() == pytest.approx(1)


def test_shared_arrays_cannot_be_changed():
    for array in (class_equities(), class_weights(), tables.load_table("matchups")):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_a_table_of_another_version_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "FOLDER", tmp_path)
    tables.save_table("other", np.arange(3))
    monkeypatch.setattr("feltwork.solvers.strategy_file.VERSION", 2)
    with pytest.raises(FeltworkError, match="is version 1; this release reads 2"):
        tables.load_table("other")
