import os
import sqlite3
from contextlib import closing

import pytest
from store_helpers import random_hands

from feltwork import InputError, Store


def test_a_reader_without_write_permission_reads_or_is_told_of_the_writer(db, monkeypatch):
    with Store(db) as owner:
        owner.add(random_hands(300))
    with monkeypatch.context() as patch:  # permissions do not bind root, so they are simulated
        patch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
        reader = Store(db, read_only=True)
    with reader:
        assert len(list(reader.hands())) == 300
        assert os.listdir(db.parent) == [db.name]
        hands = reader.hands()
        next(hands)
        with Store(db) as owner:
            owner.add(random_hands(300, seed=2))
        for read in (lambda: list(hands), lambda: reader.hand(600), reader.has_totals):
            with pytest.raises(InputError, match=r"Another program wrote .* is sound"):
                read()


def test_a_process_that_creates_a_store_waits_for_another_that_does(db, monkeypatch):
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")  # SQLite refuses a change of journal mode at once
        monkeypatch.setattr("time.sleep", lambda _: other.rollback())
        with Store(db) as store:
            assert store.add(random_hands(2)) == 2
