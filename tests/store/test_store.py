import hashlib
import json
import sqlite3
from contextlib import closing
from dataclasses import fields, replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from helpers import CHARACTERS, tables, write_bot
from hypothesis import given
from hypothesis import strategies as st
from phh_helpers import play_out
from store_helpers import hand, random_hands, stored

from feltwork import Event, Hand, InputError, Store, import_hands, match, players, read_phh
from feltwork.games.setup import Setup
from feltwork.store import database, tally
from feltwork.store.packing import pack, unpack

WALK = "p3 f, p1 f"


def sql(db, statement):
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@given(tables(), st.text(CHARACTERS), st.datetimes(timezones=st.sampled_from([None, UTC])))
def test_a_packed_hand_comes_back_equal(dealt, site, time):
    time = time.replace(fold=0)  # which means nothing without a zone
    played = replace(play_out(*dealt), site=site, time=time, rake=3, decimals=2, unit="EUR")
    assert repr(unpack(pack(played)[0])) == repr(played)


def test_the_format_of_version_1_never_changes():
    time = datetime(2020, 1, 2, tzinfo=ZoneInfo("Europe/Rome"))
    played = replace(hand("p3 cbr 6, p1 f, p2 f", holes="AsAh KsKh 7c2d"), time=time)
    record, fingerprint = pack(played)
    assert hashlib.sha256(record + fingerprint).hexdigest()[:16] == "6ec85e5a20a91371"
    assert unpack(record).time.tzinfo is time.tzinfo
    # A new field needs a place in the packed record, and in PHH's `_record`.
    assert (len(fields(Hand)), len(fields(Setup)), len(Event._fields)) == (14, 13, 10)


def test_hands_come_oldest_first_and_last_keeps_the_latest(db):
    start = datetime(2020, 1, 1)
    hands = [
        replace(one, time=start + timedelta(hours=n), site="ab"[n % 2])
        for n, one in enumerate(random_hands(9))
    ]
    with Store(db) as store:
        assert store.add(hands[4:] + hands[:4]) == 9
    assert stored(db) == stored(db, player="p0") == hands
    assert stored(db, last=3) == stored(db, player="p1", last=3) == hands[-3:]
    assert stored(db, site="b", last=2) == stored(db, player="p2", site="b", last=2) == hands[5::2]
    assert stored(db, player="p0' OR 1 --") == stored(db, site="c") == stored(db, last=0) == []


def test_duplicates_are_found_by_content_and_not_by_number(db):
    hands = list(random_hands(20, id="1"))
    with Store(db) as store:
        assert (store.add(hands), store.add(hands + hands)) == (20, 0)
        walks = [hand(WALK, holes=holes, hand=1) for holes in ("AsAh", "KsKh")]
        assert store.add(walks) == 2


def test_a_sites_hand_is_the_same_from_any_seat(db):
    (played,) = random_hands(1, site="Felt", time=datetime(2020, 1, 1))
    with Store(db) as store:
        assert store.add([played.seen_by(0), played.seen_by(1)]) == 1


def test_walks_with_nothing_to_tell_them_apart_all_count_once(db):
    with Store(db) as store:
        assert [store.add([hand(WALK)] * n) for n in (3, 3, 4)] == [3, 0, 1]


def test_a_failed_write_leaves_no_part_of_a_hand(db, monkeypatch):
    with Store(db) as store:
        with monkeypatch.context() as patch:
            patch.setattr(tally, "_ADD_COUNTS", "INSERT INTO nowhere VALUES (1)")
            with pytest.raises(InputError):
                store.add(random_hands(5))
        assert [sql(db, f"SELECT * FROM {t}") for t in ("hands", "seats", "players")] == [[]] * 3
        assert store.add(random_hands(5)) == 5


def test_only_finished_hands_are_kept(db):
    with Store(db) as store:
        for wrong in ([hand("p3 f")], ["text"], hand(WALK)):
            with pytest.raises(InputError, match="A store"):
                store.add(wrong)


def test_a_reader_does_not_wait_for_a_writer_but_a_writer_does(db, cli, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with Store(db) as store, closing(sqlite3.connect(db, isolation_level=None)) as writer:
        store.add(random_hands(5))
        writer.execute("BEGIN EXCLUSIVE")
        writer.execute("DELETE FROM counts")
        assert json.loads(cli("players", "--db", db, "--json").stdout)["players"][0]["hands"] == 5
        with pytest.raises(InputError, match="Another program is writing"):
            store.add(random_hands(6))


def test_reading_makes_no_file(db):
    assert stored(db.parent / "no" / "such.db") == []
    assert not list(db.parent.iterdir())
    with Store(db) as store:
        store.add(random_hands(2))
    with Store(db, read_only=True) as store, pytest.raises(InputError, match="only for reading"):
        store.add(random_hands(3))
    assert list(db.parent.iterdir()) == [db]


def test_the_path_is_the_argument_then_the_variable_then_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FELTWORK_DB", "named.db")
    assert [database.store_path(path).name for path in ("a.db", None)] == ["a.db", "named.db"]
    monkeypatch.delenv("FELTWORK_DB")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)
    with Store():
        assert (tmp_path / "feltwork" / "feltwork.db").exists()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda db: sql(db, "PRAGMA user_version = 3"), "Update feltwork"),
        (lambda db: sql(db, "PRAGMA application_id = 7"), "not a feltwork store"),
        (lambda db: db.write_text("my notes\n" * 100), "not a feltwork store"),
        (lambda db: db.write_text("x"), "not a feltwork store"),
        (lambda db: db.write_bytes(db.read_bytes()[:20_000]), "damaged"),
        (lambda db: db.write_bytes(db.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
def test_a_newer_foreign_or_damaged_file_is_refused_untouched(db, spoil, message):
    with Store(db) as store:
        store.add(random_hands(100))
    spoil(db)
    before = db.read_bytes()
    with pytest.raises(InputError, match=message):
        import_hands([], db=db)
    with pytest.raises(InputError, match=message):
        match(["rock", "caller"], hands=2, db=db)
    assert (db.read_bytes(), list(db.parent.iterdir())) == (before, [db])


def test_a_changed_byte_in_a_hand_is_noticed(db):
    with Store(db) as store:
        store.add(random_hands(1, id="needle"))
    db.write_bytes(db.read_bytes().replace(b"needle", b"noodle"))
    with pytest.raises(InputError, match="checksum"):
        stored(db)


def test_a_recorded_match_keeps_its_run_and_its_hands(db, tmp_path):
    bot = write_bot(tmp_path, "def act(self, view): return view.call().because('why not')")
    saved = tmp_path / "hands.phhs"
    result = match([bot, "raiser"], hands=20, seed=5, workers=1, save=saved, db=db)
    assert stored(db) == list(read_phh(saved))
    nets = {player.name: player.net for player in players(db=db).players}
    assert nets == {player.name: player.chips for player in result.players}
    ((seed, rules, bots, kept),) = sql(db, "SELECT seed, rules, bots, result FROM runs")
    assert (seed, json.loads(rules)["big_blind"], json.loads(kept)["hands"]) == ("5", 100, 20)
    digest = hashlib.sha256((tmp_path / "mine.py").read_bytes()).hexdigest()
    assert json.loads(bots)[0]["sha256"] == digest

    match([bot, "raiser"], hands=20, seed=5, workers=1, db=db)
    assert import_hands(saved, db=db).imported == 0
    assert sql(db, "SELECT run, count(*) FROM run_hands GROUP BY run") == [(1, 20), (2, 20)]


def test_a_match_records_only_when_asked(cli, tmp_path):
    match(["rock", "caller"], hands=4, workers=1)
    assert not (tmp_path / "feltwork.db").exists()
    cli("match", "rock", "caller", "--hands", 4, "--workers", 1, "--record")
    assert len(stored(tmp_path / "feltwork.db")) == 4


def test_a_hand_is_found_by_its_own_id(db):
    with Store(db) as store:
        store.add(random_hands(12, site="here"))
        assert all(store.hand(hand.id) == hand for hand in store.hands())
        store.add(random_hands(2, seed=2, site="there"))
        assert store.hand("1", site="there") == store.hand(14)
        with pytest.raises(InputError, match=r"Several hands .* such as 2 or 14"):
            store.hand("1")
        with pytest.raises(InputError, match="no hand with the id 'here'"):
            store.hand("here")
