import gzip
import json
import subprocess
import sys
import time
import zipfile
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from phh_helpers import HAND, phh, phhs
from store_helpers import STARS, random_hands, stored

import feltwork
from feltwork import Hand, InputError, Store, export_hands, format_phh, import_hands, read_phh
from feltwork.history import sources
from feltwork.history.phh.writer import format_played
from feltwork.history.sites import read_site
from feltwork.store.store import BATCH_HANDS, packed

(RAKED,) = read_site(STARS.split("\n"), "")


def save(folder, name, text):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def archive(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w") as file:
        for name, text in files.items():
            file.writestr(zipfile.ZipInfo(name), text, method)
    return path


def reason(path, db):
    result = import_hands(path, db=db)
    (skipped,) = result.skipped
    assert result.imported == 0
    return skipped.reason


def player(name, db):
    (found,) = feltwork.players(name, db=db).players
    return found


def test_formats_are_told_by_content_in_folders_and_archives(db, tmp_path):
    save(tmp_path, "a/stars.phh", STARS)
    save(tmp_path, "a/notes.txt", "Remember to fold.")
    archive(tmp_path / "a/pack.bin", {"deep/hand.txt": HAND, "__MACOSX/._hand.txt": "\0"})
    seen = []
    result = import_hands(tmp_path, db=db, progress=lambda *report: seen.append(report))
    assert (result.imported, result.skipped) == (2, ())
    assert result.ignored == (str(tmp_path / "a/notes.txt"),)
    assert seen[0][0] <= seen[0][1] == sum(f.stat().st_size for f in (tmp_path / "a").iterdir())
    again = import_hands(tmp_path, db=db)  # which now holds the store too
    assert (again.imported, again.duplicates, again.ignored) == (0, 2, result.ignored)


@pytest.mark.parametrize("text", [HAND, STARS], ids=["phh", "stars"])
def test_a_hand_is_the_same_however_its_file_was_saved(db, tmp_path, text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
        for number, end in enumerate(("\n", "\r\n", "\r")):
            save(tmp_path, f"a/{encoding}-{number}", text.replace("\n", end).encode(encoding))
    archive(tmp_path / "a/wide.zip", {"hand": text.encode("utf-16")})
    result = import_hands(tmp_path / "a", db=db)
    assert (result.imported, result.duplicates, result.skipped) == (1, 15, ())


def test_a_bad_hand_is_skipped_with_its_place_and_the_rest_are_kept(db, tmp_path, cli):
    archive(tmp_path / "a.zip", {"x.phhs": phhs(phh("p1 f"), HAND, phh("p3 f"))})
    result = json.loads(cli("import", "a.zip", "--db", db, "--json", status=1).stdout)
    assert (result["imported"], result["duplicates"]) == (1, 0)
    places = [(skipped["file"], skipped["line"]) for skipped in result["skipped"]]
    assert places == [("a.zip/x.phhs", 7), ("a.zip/x.phhs", 26)]
    done = cli("import", "a.zip", "--db", db, status=1)
    assert "1 duplicate, 2 skipped" in done.stdout
    assert "a.zip/x.phhs:26: The record stops" in done.stderr


def test_a_missing_path_is_refused_before_a_store_is_made(db, tmp_path):
    with pytest.raises(InputError, match="no file or folder"):
        import_hands([save(tmp_path, "a.phh", HAND), tmp_path / "missing"], db=db)
    assert not db.exists()


def test_what_cannot_be_read_is_named(db, tmp_path):
    zipped = archive(tmp_path / "a.zip", {"a": HAND}, zipfile.ZIP_STORED).read_bytes()
    cases = {
        "not PHH, an ACPC log": "Dear diary",
        "empty": "",
        "gzip": gzip.compress(HAND.encode()),
        "cut off": zipped[:-30],
        "part of the archive is damaged": zipped.replace(b"Ben", b"Bob"),
        "inside an archive": archive(tmp_path / "b.zip", {"a.zip": zipped}).read_bytes(),
        "deflate": archive(tmp_path / "b.zip", {"a": HAND}, zipfile.ZIP_BZIP2).read_bytes(),
        "no hand history": archive(tmp_path / "b.zip", {"a": "notes"}).read_bytes(),
        "500 times": archive(tmp_path / "b.zip", {"a": "\n" * 11_000_000}).read_bytes(),
    }
    for words, content in cases.items():
        assert words in reason(save(tmp_path, "file", content), db)


@pytest.mark.parametrize("limit", ["ARCHIVE_LIMIT_FILES", "ARCHIVE_LIMIT_BYTES"])
def test_an_archive_past_a_limit_is_skipped_whole(db, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(sources, limit, 1)
    assert "An archive may" in reason(archive(tmp_path / "a.zip", {"a": HAND, "b": STARS}), db)


def test_an_overlong_line_costs_only_its_own_hand(db, tmp_path):
    text = STARS.replace("Di: folds", "x" * 9_000_000) + STARS
    result = import_hands(save(tmp_path, "a", text), db=db)
    assert stored(db)[0] == RAKED
    assert "a line of over 4,000 characters" in result.skipped[0].reason


@pytest.mark.parametrize(
    ("stacks", "nets"),
    [
        ("[107, 98, 94]", [7, -2, -6]),
        ("[107.25, 98, 94]", [Decimal("7.25"), -2, -6]),
        ("[108, 90, 94]", [8, -2, -6]),  # a loser pays no rake, so the file is wrong
    ],
)
def test_finishing_stacks_that_fall_short_for_the_winner_are_rake(db, tmp_path, stacks, nets):
    import_hands(save(tmp_path, "a.phh", f"{HAND}finishing_stacks = {stacks}\n"), db=db)
    assert [player(name, db).net for name in ("Zoë", "Ben", "Cy")] == nets
    (hand,) = stored(db)
    assert sum(hand.nets) == -hand.rake


def test_export_then_import_gives_equal_hands(db, tmp_path, cli):
    hands = [RAKED, *random_hands(30, site='a "b"\n')]
    with Store(db) as store:
        store.add(hands)
    assert "31 hands" in cli("export", "out.phhs", "--db", db).stdout
    assert (tmp_path / "out.phhs").read_text().count("_record") == 1
    import_hands(tmp_path / "out.phhs", db=tmp_path / "new.db")
    assert stored(tmp_path / "new.db") == hands
    assert export_hands(tmp_path / "out.phhs", db=db, player="p1", last=2).exported == 2
    assert list(read_phh(tmp_path / "out.phhs")) == hands[-2:]


def test_the_standard_fields_alone_give_a_sites_hand_before_rake(tmp_path):
    (replayed,) = feltwork.replay(save(tmp_path, "a.phh", format_phh(RAKED))).hands
    assert [100 * net for net in replayed.nets] == [RAKED.nets[0] + RAKED.rake, *RAKED.nets[1:]]


def test_a_failed_export_leaves_the_old_file(db, tmp_path):
    out = save(tmp_path, "out/old.phhs", "old")
    with Store(db) as store:
        store.add([*random_hands(1_100), *random_hands(1, id="needle")])
    with pytest.raises(InputError, match="Did you mean 'p1'"):
        export_hands(out, db=db, player="P1")
    db.write_bytes(db.read_bytes().replace(b"needle", b"noodle"))
    with pytest.raises(InputError, match="damaged"):
        export_hands(out, db=db)
    assert [file.read_text() for file in out.parent.iterdir()] == ["old"]


def test_a_newer_or_cut_off_record_is_skipped(db, tmp_path):
    text = format_phh(RAKED)
    newer = text.replace("_record = {version = 1", "_record = {version = 2")
    assert "Update feltwork" in reason(save(tmp_path, "a.phh", newer), db)
    assert "cut off" in reason(save(tmp_path, "a.phh", text.partition("_events")[0]), db)
    assert "balance" in reason(save(tmp_path, "a.phh", text.replace("rake = 45", "rake = 4")), db)


@given(st.data())
def test_a_mutated_or_cut_file_gives_only_hands_and_skips(tmp_path_factory, data):
    folder = tmp_path_factory.getbasetemp()
    text = data.draw(st.sampled_from([format_phh(RAKED), HAND, STARS])).encode()
    if data.draw(st.booleans()):
        text = archive(folder / "mutated", {"a": text}).read_bytes()
    at = data.draw(st.integers(0, len(text)))
    junk = data.draw(st.binary(max_size=2) | st.sampled_from([b"-", b"9" * 30, b"[]", b'"', b"0"]))
    rest = text[at + data.draw(st.sampled_from([0, 1, 2, 10**6])) :]
    files = sources.Sources(save(folder, "mutated", text[:at] + junk + rest))
    items = [item for file in files for item in file]
    assert items
    for hand, _, _ in packed(item for item in items if isinstance(item, Hand)):
        assert sum(hand.nets) == -hand.rake


def test_a_killed_import_leaves_a_sound_store_and_the_next_completes_it(db, tmp_path):
    total = BATCH_HANDS * 3 // 2
    (first,) = random_hands(1)
    texts = [format_played(replace(first, id=str(number))) for number in range(total)]
    call = [sys.executable, "-m", "feltwork", "import", "/dev/stdin", "--db", db]
    with subprocess.Popen(call, stdin=subprocess.PIPE) as process:
        process.stdin.write(
            phhs(*texts[: BATCH_HANDS * 5 // 4]).encode()
        )  # and the rest never comes
        process.stdin.flush()
        deadline = time.monotonic() + 60
        while not stored(db, last=1) and time.monotonic() < deadline:
            time.sleep(0.05)
        process.kill()
    assert len(stored(db)) == player("p0", db).hands == BATCH_HANDS
    result = import_hands(save(tmp_path, "all.phhs", phhs(*texts)), db=db)
    assert (result.imported, result.duplicates) == (total - BATCH_HANDS, BATCH_HANDS)
    assert (player("p0", db).hands, player("p0", db).net) == (total, total * first.nets[0])


def test_real_histories_balance_and_survive_export(db, tmp_path, data):
    result = import_hands([data / "sites", data / "acpc", data / "phh" / "live"], db=db)
    hands = stored(db)
    assert len(hands) == result.imported > 100
    assert all(sum(hand.nets) == -hand.rake for hand in hands)
    export_hands(tmp_path / "out.phhs", db=db)
    assert list(read_phh(tmp_path / "out.phhs")) == hands
    assert import_hands(tmp_path / "out.phhs", db=db).duplicates == len(hands)


def test_another_code_page_is_read_by_name(db, tmp_path, cli):
    save(tmp_path, "a.txt", STARS.replace("Zoë", "Зоя").encode("cp1251"))
    cli("import", "a.txt", "--encoding", "cp1251", "--db", db)
    assert stored(db)[0].players[0] == "Зоя"
    with pytest.raises(InputError, match="no encoding 'zip'"):
        import_hands(tmp_path / "a.txt", db=db, encoding="zip")


def test_a_log_with_unequal_stacks_is_partial_until_its_game_is_given(db, tmp_path, cli):
    rules = "nolimit;numPlayers 2;numRounds 4;stack 700 2000;blind 100 50;firstPlayer 2 1 1 1;"
    rules += "numSuits 4;numRanks 13;numHoleCards 2;numBoardCards 0 3 1 1"
    save(tmp_path, "a.game", rules.replace(";", "\n"))
    log = "STATE:0:f:AsAd|7c2d:50|-50:a|b\n"
    log += "STATE:1:r2000c///:AsAd|7c2d/Ks9h4h/3c/Jd:700|-700:a|b\n"
    save(tmp_path, "a.log", log)
    assert "totals are partial" in cli("import", "a.log", "--db", db, status=1).stderr
    assert not cli("import", "a.log", "--game", "a.game", "--db", db).stderr
    assert (player("a", db).hands, player("a", db).net) == (2, 750)
