import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from store_helpers import random_hands, stored

from feltwork import InputError, Store, players
from feltwork.store import lists, totals


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(lists, "PAGE_ROWS", 4)


def crowd(count, seed):
    """Hands among eleven players, in two units and at three times."""
    for n, one in enumerate(random_hands(count, seed, site=f"s{seed % 2}")):
        names = tuple(f"{'pPÉ%'[(n + k) % 11 % 4]}{(n + k) % 11}" for k in range(3))
        time = datetime(2020, 1, 1) + timedelta(hours=n % 3)
        yield replace(one, players=names, unit="ab"[n % 2], time=time)


def listed(db, **how):
    rows, after = [], None
    with Store(db, read_only=True) as store:
        while True:
            page = lists.player_page(store, after=after, **how)
            rows += [row.stats for row in page.rows]
            if not page.more:
                return rows
            after = page.rows[-1].number, page.rows[-1].stats.unit


def without_totals(db):
    with closing(sqlite3.connect(db)) as file:
        file.executescript("DROP TABLE totals; DROP TABLE totals_cover")


@pytest.fixture
def db(db):
    for seed in (1, 2, 3):
        with Store(db) as store:
            store.add(crowd(15, seed))
            assert store.has_totals()
    return db


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("order", totals.ORDERS)
def test_the_pages_hold_each_player_once_and_in_order(db, order, descending):
    rows = listed(db, order=order, descending=descending)
    assert sorted(rows, key=repr) == sorted(players(db=db).players, key=repr)
    keys = [
        row.name.casefold() if order == "name" else round(getattr(row, order), 6) for row in rows
    ]
    if order == "net":  # ranked only within a unit
        keys = [(row.unit, row.net) for row in rows]
    assert keys == sorted(keys, reverse=descending)


def test_a_search_ignores_case_and_has_no_wildcards(db):
    assert {row.name for row in listed(db, search="é")} == {"É2", "É6", "É10"}
    assert {row.name for row in listed(db, search="%")} == {"%3", "%7"}


@pytest.mark.parametrize("name", [None, "p0"])
def test_the_pages_hold_each_hand_once_and_the_latest_first(db, name):
    rows, page = [], None
    with Store(db, read_only=True) as store:
        player = name and lists.player_number(store, name, "s1")
        while page is None or page.more:
            page = lists.hand_page(store, player=player, after=page and page.rows[-1].number)
            rows += [row.hand for row in page.rows]
    assert rows == stored(db, player=name, site=name and "s1")[::-1]


def test_totals_that_are_missing_or_behind_are_made_again(db, monkeypatch):
    before, hands = listed(db), stored(db)
    without_totals(db)
    assert (listed(db), stored(db)) == (before, hands)
    with monkeypatch.context() as earlier, Store(db) as store:
        assert store.has_totals()
        earlier.setattr(totals, "ready", lambda _: False)
        store.add(crowd(5, 4))
    assert [row.hands for row in listed(db)] == [row.hands for row in players(db=db).players]
    with closing(sqlite3.connect(db)) as file:
        assert file.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_store_that_cannot_be_written_is_listed_all_the_same(db, monkeypatch):
    def refuse(_):
        raise InputError("read-only")

    before = listed(db, order="net")
    without_totals(db)
    monkeypatch.setattr(Store, "sum_up", refuse)
    assert listed(db, order="net") == before
