import csv
import json
from dataclasses import replace
from decimal import Decimal

import pytest
from store_helpers import hand, random_hands

from feltwork import InputError, Store, import_hands, players

FOLDS, STEALS = "p3 f, p1 f", "p3 cbr 6, p1 f, p2 f"


def add(db, actions, times, names="['Al', 'Bo', 'Cy']", start=0, **fields):
    one = hand(actions, players=names, **fields)
    with Store(db) as store:
        store.add(replace(one, id=str(start + number)) for number in range(times))


def test_the_pluribus_hands_give_the_published_counts(db, data):
    folder = data / "phh" / "pluribus"
    result = import_hands(folder, db=db)
    assert (result.imported, result.skipped) == (8_124, ())
    found = {player.name: player for player in players(db=db).players}
    rows = list(csv.DictReader((folder / "EXPECTED.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == len(found)
    for row in rows:
        player = found[row["player"]]
        counts = [round(rate * player.hands) for rate in (1, player.vpip, player.pfr)]
        assert counts == [int(row[key]) for key in ("hands", "vpip_hands", "pfr_hands")]
        assert abs(player.net - float(row["net_chips"])) <= 1


def test_sites_and_units_are_never_added_together(db):
    add(db, STEALS, 3, currency="'USD'")
    add(db, "p3 cbr 6.25, p1 cbr 20, p2 f, p3 f", 1, currency="'USD'")
    add(db, STEALS, 2)
    add(db, STEALS, 1, venue="'Felt'")
    result = players("Cy", db=db)
    assert [(p.site, p.unit, p.hands, p.net) for p in result.players] == [
        ("", "USD", 4, Decimal("2.75")),
        ("", "chips", 2, 6),
        ("Felt", "chips", 1, 3),
    ]
    assert [(group.hands, group.net) for group in result.population] == [(12, 0), (6, 0), (3, 0)]
    assert (result.players[1].bb_per_100, list(result.players[1].positions)) == (150, ["button"])
    assert len(players(db=db, site="Felt").players) == 3


def test_a_player_is_set_against_the_others_in_the_same_position(db):
    add(db, STEALS, 60)
    add(db, FOLDS, 60, names="['Al', 'Bo', 'Di']")
    (cy,), (di,), (bo,) = (players(name, db=db).players for name in ("Cy", "Di", "Bo"))
    assert (cy.style, di.style) == ("loose and aggressive", "tight and passive")
    gaps = [(d.stat, d.value, d.expected) for d in cy.departures]
    assert gaps == [("vpip", 1, 0), ("pfr", 1, 0), ("steal", 1, 0)]
    assert bo.departures == ()


def test_a_change_of_style_shows_in_recent_play(db, cli):
    add(db, FOLDS, 200)
    add(db, STEALS, 100, start=200)
    (cy,) = json.loads(cli("players", "Cy", "--db", db, "--json").stdout)["players"]
    assert [(cy[k]["hands"], cy[k]["vpip"]) for k in ("earlier", "recent")] == [(200, 0), (100, 1)]
    told = cli("players", "Cy", "--db", db).stdout
    assert "enters the pot more often: 100% of 100 chances, against 0% earlier" in told


def test_steady_play_shows_no_change(db):
    with Store(db) as store:
        store.add(random_hands(600))
    found = [players(f"p{seat}", db=db).players[0] for seat in range(3)]
    assert [(player.recent.hands, player.changes) for player in found] == [(200, ())] * 3


def test_a_name_stays_text(db, cli):
    add(db, STEALS, 1, names="""["\\u001b[2J", "'; DROP TABLE hands; --", "%"]""")
    assert "\\x1b[2J" in cli("players", "--db", db).stdout
    assert [player.name for player in players("%", db=db).players] == ["%"]


def test_an_unknown_name_site_or_store_is_refused(db):
    assert players().players == ()
    with pytest.raises(InputError, match="There is no store"):
        players(db=db)
    add(db, STEALS, 1, venue="'Felt'")
    with pytest.raises(InputError, match="Did you mean 'Cy'"):
        players("cy", db=db)
    with pytest.raises(InputError, match="Did you mean 'Felt'"):
        players(db=db, site="felt")
