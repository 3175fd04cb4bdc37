import sqlite3
from contextlib import closing
from dataclasses import replace
from decimal import Decimal

import pytest
from phh_helpers import phh
from site_helpers import GGPOKER
from store_helpers import hand, random_hands, stored

from feltwork import InputError, Store, import_hands, players
from feltwork.stats.counts import COUNTED
from feltwork.store import database, lists, store

BLUFF = "p3 cbr 50, p1 f, p2 cc, d db Qs7h3d, p2 cc, p3 cbr 40, p2 f"
ABOUT = {"venue": "'Room'", "hand": 1, "year": 2024, "month": 3, "day": 4}


def version_1(db, hands):
    """A store with the tables of the first release."""
    with Store(db) as new:
        new.add(hands)
    with closing(sqlite3.connect(db)) as file:
        for column in COUNTED[COUNTED.index("limp_chances") :]:
            file.execute(f"ALTER TABLE counts DROP COLUMN {column}")
        file.executescript("DROP TABLE revisable; PRAGMA user_version = 1")


def test_an_old_store_keeps_its_hands_and_gains_the_new_counts(db, tmp_path):
    hands = list(random_hands(40))
    version_1(db, hands)
    with Store(tmp_path / "new.db") as new:
        new.add(hands)
    assert stored(db) == hands
    assert players(db=db) == players(db=tmp_path / "new.db")
    assert stored(db) == hands


def test_an_old_store_that_cannot_be_written_is_counted_in_a_copy(db, monkeypatch):
    def refuse(_):
        raise InputError("read-only")

    version_1(db, random_hands(10))
    before = db.read_bytes()
    monkeypatch.setattr(store, "open_to_write", refuse)
    assert players("p2", db=db).players[0].samples["steal"] == 10
    assert db.read_bytes() == before


def test_a_damaged_old_store_is_left_as_it_is(db):
    version_1(db, random_hands(3, site="needle"))
    with closing(sqlite3.connect(db)) as file, file:
        file.execute("UPDATE hands SET record = x'00' WHERE id = 2")
    with pytest.raises(InputError, match="damaged"):
        Store(db)
    with closing(database.open_to_read(db)) as file:
        assert file.execute("PRAGMA user_version").fetchone() == (1,)


def test_a_hand_that_was_misread_is_put_right_by_importing_it_again(db, tmp_path):
    version_1(db, [hand(BLUFF, **ABOUT), hand("p3 f, p1 f")])
    extra = {"winnings": "[0, 0, 98.5]", "currency_symbol": "'$'", "time_zone_abbreviation": "'ET'"}
    (tmp_path / "a.phh").write_text(phh(BLUFF, **ABOUT, **extra))
    first, second = (import_hands(tmp_path / "a.phh", db=db) for _ in range(2))
    assert (first.imported, first.corrected, second.duplicates) == (0, 1, 1)
    (winner,) = players("p3", db=db, site="Room").players
    assert (winner.unit, winner.hands, winner.net) == ("USD", 1, Decimal("48.50"))
    with Store(db, read_only=True) as opened:
        assert opened.hand(1).rake == 250
        listed = [row.stats for row in lists.player_page(opened).rows]
    assert sorted(listed, key=repr) == sorted(players(db=db).players, key=repr)


def test_players_without_names_are_never_pooled(db):
    nameless = [replace(one, players=("", "", "c")) for one in random_hands(2)]
    version_1(db, nameless)
    found = players(db=db).players
    assert [player.hands for player in found] == [2, 1, 1, 1, 1]
    assert players(found[1].name, db=db).players[0].net == nameless[0].nets[0]


def test_a_site_s_aliases_count_only_among_everyone(db, tmp_path):
    (tmp_path / "a.txt").write_text(GGPOKER)
    import_hands(tmp_path / "a.txt", db=db)
    result = players(db=db)
    assert {player.name for player in result.players} == {"Hero"}
    assert [group.hands for group in result.population] == [5, 3]
