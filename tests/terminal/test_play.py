"""Games through a pipe: plain text, saving and resuming, and faulty bots."""

import io
import json
import sys

import pytest
from helpers import deal, write_bot

from feltwork import BitRules, InputError, Store, load_rules, play, read_phh, replay
from feltwork.terminal.person import Person
from feltwork.terminal.screen import Screen

CALL_DOWN = "a\nc\n"  # whichever is not legal is refused


@pytest.fixture
def typed(monkeypatch, capfd):
    """Play with this text as the input. Returns the result, and what was shown."""

    def run(text, *players, **options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return play(players, **options), capfd.readouterr().out

    return run


def test_with_no_argument_a_pipe_plays_a_bot_in_plain_text_and_ends_cleanly(cli):
    done = cli("play", "--seed", 918273645, input="c\nc\nf\n")
    assert done.stdout.count("You cannot check") == 2
    assert "human folded" in done.stdout
    assert "To go on: feltwork play --resume" in done.stdout
    assert done.stdout.isascii()
    assert "\x1b" not in done.stdout
    assert "918273645" not in done.stdout
    assert done.stderr == ""


def test_bad_input_neither_folds_nor_costs_chips(typed):
    junk = ["", "x", "c", "\x1b[2J", "r", "0", "1e9", "9" * 5_000, "f", "?", "", "h", "CALL\r"]
    hands = []
    _, shown = typed("\n".join(junk) + "\nCheck" * 3, "caller", hands=1, on_hand=hands.append)
    mine = [e.kind for e in hands[0].events if e.player == "human"]
    assert mine[:6] == ["blind", "hole", "call", "check", "check", "check"]
    assert "Hint: " in shown
    assert "\x1b" not in shown


def test_a_script_that_never_fits_is_given_up_on(typed):
    result, shown = typed("y\n" * 10_000, "caller")
    assert shown.count("is not a choice") == 99
    assert result.state.exists()


def test_leaving_after_every_line_changes_nothing_in_the_game_or_the_saved_hands(typed, home):
    lines, whole, pieces = CALL_DOWN * 14, [], []
    game = {"game": "holdem-high", "hands": 3, "seed": 5}
    expected, _ = typed(lines, "random", on_hand=whole.append, **game)
    result, _ = typed("", "random", save="hands.phhs", **game)
    for line in lines.splitlines():
        if not result.over:
            assert result.seed is None
            result, _ = typed(f"{line}\nq\n", resume=True, on_hand=pieces.append)
    assert result == expected
    assert result.over
    assert [h.events for h in pieces] == [h.events for h in whole]
    assert [h.events for h in read_phh("hands.phhs")] == [h.events for h in whole]
    assert not replay("hands.phhs").skipped
    assert list(home.iterdir()) == []


def test_a_hand_that_was_saved_just_before_the_game_died_is_not_saved_twice(typed):
    def die(hand):
        raise KeyboardInterrupt

    typed("f\n", "caller", save="hands.phhs", on_hand=die)
    result, _ = typed("", resume=True)
    assert result.hands == len(list(read_phh("hands.phhs"))) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_adds_to_the_hands_that_a_file_holds(typed, tmp_path, encoding):
    file = tmp_path / "hands.phhs"
    typed("", "2xcaller", hands=2, save=file)
    file.write_text(file.read_text().strip(), encoding=encoding)
    typed("", "2xcaller", hands=2, save=file)
    assert len({hand.id for hand in read_phh(file)}) == 4
    assert "\n[4]\n" in file.read_text(encoding=encoding)


def test_a_new_game_leaves_an_unfinished_one_alone(typed):
    first, _ = typed("f\n", "caller")
    kept = first.state.read_bytes()
    second, _ = typed("", "rock")
    with pytest.raises(InputError, match="Add --resume"):
        typed("", "rock", state=first.state)
    assert first.state.read_bytes() == kept
    assert typed("", resume=True)[0] == second
    assert typed("", resume=True, state=first.state)[0] == first


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:100], "not whole JSON"),
        (lambda text: "[" * 100_000, "not whole JSON"),
        (lambda text: "[]", "no version"),
        (lambda text: text.replace("9950", "9960"), "has changed"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer feltwork"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_untouched(typed, spoil, message):
    file = typed("f\n", "caller")[0].state
    file.write_text(spoilt := spoil(file.read_text()))
    with pytest.raises(InputError, match=message):
        typed("", resume=True)
    assert file.read_text() == spoilt


def test_a_game_resumes_from_another_folder_and_however_its_file_was_saved(
    typed, tmp_path, monkeypatch
):
    write_bot(tmp_path, "def act(self, view): return view.call()")
    first, _ = typed("f\n", "mine.py")
    text = json.dumps(json.loads(first.state.read_text()), indent=2)
    first.state.write_text(text, encoding="utf-16", newline="\r\n")
    monkeypatch.chdir(tmp_path / "data")
    assert typed("", resume=True)[0] == first


@pytest.mark.parametrize(
    ("line", "kind", "faults"),
    [
        ("return 1 / 0", "exception", 5),
        ("return view.raise_to(1)", "illegal", 5),
        ("time.sleep(60)", "timeout", 3),
        ("os._exit(3)", "exit", 3),
    ],
)
def test_a_faulty_bot_folds_and_the_game_goes_on(typed, tmp_path, line, kind, faults):
    bot = write_bot(tmp_path, f"def act(self, view): {line}")
    timeout = 0.1 if kind == "timeout" else None
    result, shown = typed("all\n" * 3, "human", bot, hands=5, timeout=timeout)
    assert [fault.kind for fault in result.faults] == [kind] * faults
    assert (result.over, result.players[0].net) == (True, 3 * 100 + 2 * 50)
    assert "mine failed in act" in shown


def test_a_bot_that_cannot_start_is_refused_before_anything_is_saved(typed, tmp_path, home):
    bot = write_bot(tmp_path, "def __init__(self): 1 / 0\ndef act(self, view): pass")
    with pytest.raises(InputError, match=r"Cannot start mine\. ZeroDivisionError"):
        typed("", bot)
    assert list(home.iterdir()) == []


def test_a_bots_cards_and_reasons_are_shown_only_when_asked_for(typed, tmp_path):
    bot = write_bot(tmp_path, "def act(self, view): return view.fold().because('a hunch')")
    hands = []

    def shown(**options):
        return typed("all\n", bot, hands=1, seed=1, on_hand=hands.append, **options)[1]

    plain, opened, explained = shown(), shown(open=True), shown(explain=True)
    hole = " ".join(map(str, hands[0].holes[0]))
    assert hole not in plain
    assert "hunch" not in plain + opened
    assert opened.index(hole) < opened.index("human >")
    assert explained.index("human wins") < explained.index(f"({hole}) folds: a hunch")


def test_bots_alone_are_shown_hand_by_hand_and_do_not_run_for_ever(typed, home):
    result, shown = typed("", "2xfolder")
    assert result.hands == shown.count("folder#2 is dealt") == 100
    assert not home.exists()


def test_a_sit_and_go_goes_on_to_its_winner_and_prizes(typed):
    result, shown = typed("all\na\n" * 50, "human", "4xshover", game="sng", seed=1)
    assert (result.players[0].stack, result.players[0].prize) == (5_000, 12.5)
    assert "Sit-and-go, level 1, blinds 10/20" in shown


def test_unlimited_stacks_are_not_shown_as_numbers(typed):
    result, shown = typed("?\nf\nb\nf\n", "raiser", game=load_rules("limit", stack="unlimited"))
    assert [(player.stack, player.net) for player in result.players] == [(None, 150), (None, -150)]
    assert "Stacks: human unlimited" in shown


def test_bitpoker_is_played_and_resumed_in_mid_round(typed, tmp_path):
    body = "def bet(self, view): return 150\ndef agree(self, view): return False"
    bot, rules = write_bot(tmp_path, body, base="BitBot"), BitRules(min_card=2, max_card=2)
    _, shown = typed("9\n?\n40\n", bot, game=rules, hands=3)
    assert "bet a total of 10 to 200" in shown
    result, shown = typed("x\nf\n" + "all\n" + "half\na\nby 0\n", resume=True)
    for line in ("lose 40: you folded", "win 150: the other player folded", "both hold 2"):
        assert line in shown
    assert (result.over, result.players[0].name, result.players[0].net) == (True, "human", 110)


def test_a_person_needs_nothing_but_views_and_events(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"r\npot\n")))
    table, person = deal([100, 80], "2c3d AsKd"), Person(Screen())
    for event in table.events():
        person.on_event(event.seen_by(1))
    assert person.act(table.view()).amount == 6
    assert "> (D) p1      As Kd      79       1  to act" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--resume", "no unfinished game"),
        ("--game bitpokr", "Did you mean 'bitpoker'"),
        ("--resume --blinds 1/2", "keeps its players"),
        ("3xhuman --game holdem-high", "seats 2 players, not 3"),
        ("--game sng --cap 3", "--cap does not go with --game sng"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(cli, arguments, message):
    assert message in cli("play", *arguments.split(), input="", status=2).stderr


def test_hands_are_recorded_and_scout_remembers_a_person_from_game_to_game(typed, tmp_path):
    db = tmp_path / "mine.db"
    typed("all\n" * 40, "human,name=Ann", "folder", hands=40, seed=1, db=db)
    with Store(db, read_only=True) as store:
        assert len(list(store.hands(player="Ann"))) == 40

    def reasons(**options):
        hands = []
        typed(
            "all\n" * 2, "human,name=Ann", hands=1, seed=1, db=db, on_hand=hands.append, **options
        )
        return " ".join(event.detail for event in hands[0].events)

    assert "Ann raises" not in reasons(record=False)
    assert "Ann raises" in reasons()


def test_a_person_with_a_bots_name_stays_out_of_its_record(typed, tmp_path):
    typed("f\n", "human,name=rock", "caller", hands=1, seed=1, db=tmp_path / "a.db")
    with Store(tmp_path / "a.db") as store:
        assert set(store.hand(1).players) == {"rock (human)", "caller"}
