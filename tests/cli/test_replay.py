import json

from phh_helpers import HAND, HAND_STACKS, phh, phhs


def save(folder, *hands):
    (folder / "hands.phhs").write_text(phhs(*hands), encoding="utf-8")
    return "hands.phhs"


def test_the_report_gives_each_hand_a_line_and_keeps_names_as_text(cli, tmp_path):
    midway = phh("p3 cbr 6", players='["\\u001b[2J", "a\\nb", "[red]"]')
    assert cli("replay", save(tmp_path, HAND, midway)).stdout.splitlines() == [
        "hands.phhs:1: Zoë 108, Ben 98, Cy 94",
        r"hands.phhs:18: \x1b[2J 99, a\nb 98, [red] 94",
        "  Note: The record stops before the pot is won. These are the stacks as they stand.",
        "Replayed 2 hands, 1 with a note.",
    ]


def test_show_tells_each_hand_and_a_skip_goes_to_standard_error(cli, tmp_path):
    done = cli("replay", "--show", save(tmp_path, phh("p1 f"), HAND), status=1)
    assert "Flop: Kd 9s 4h (pot 14)\n  SB  Zoë bets 10\n" in done.stdout
    assert done.stdout.endswith("Replayed 1 hand; skipped 1.\n")
    assert done.stderr.startswith("Skipped hands.phhs:7: Action 1, 'p1 f': It is not the turn")


def test_json_is_one_object_with_exact_amounts_and_the_skips(cli, tmp_path):
    money = phh("p2 f", ("inf", "10.07"), blinds_or_straddles="[0.1, 0.2]")
    save(tmp_path, phh("", variant="'FR'"), money, *[HAND] * 120)
    report = json.loads(cli("replay", ".", "--json", status=1).stdout)
    first, *rest = report["hands"]
    assert (first["finishing_stacks"], first["nets"]) == ([None, 9.97], [0.1, -0.1])
    assert [hand["finishing_stacks"] for hand in rest] == [list(HAND_STACKS)] * 120
    assert rest[0]["players"] == ["Zoë", "Ben", "Cy"]
    (skipped,) = report["skipped"]
    assert (skipped["file"], skipped["line"]) == ("./hands.phhs", 2)
    assert "razz" in skipped["reason"]


def test_a_missing_file_is_refused_with_nothing_printed(cli, tmp_path):
    done = cli("replay", save(tmp_path, HAND), "none.phh", "--json", status=2)
    assert (done.stdout, done.stderr) == ("", "Error: There is no file or folder none.phh.\n")


def test_a_saved_match_replays_to_the_chips_that_it_reported(cli):
    match = cli(
        "match", "random", "rock", "--hands", 200, "--save", "m.phhs", "--seed", 1, "--json"
    )
    hands = json.loads(cli("replay", "m.phhs", "--json").stdout)["hands"]
    assert not any(hand["note"] for hand in hands)
    for player in json.loads(match.stdout)["players"]:
        nets = [hand["nets"][hand["players"].index(player["name"])] for hand in hands]
        assert (len(nets), sum(nets)) == (200, player["chips"])
