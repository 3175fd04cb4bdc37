"""Bots that are programs: `cmd:`."""

import json
import shutil
import sys
from shlex import quote

import pytest
from helpers import EXAMPLES, write_bot

from feltwork import InputError, Limits, duel, match
from feltwork.arena.saving.repeat import bot_word
from feltwork.entrants.specs import entrants, one_entrant
from feltwork.live.roster import entrant_state, restore_entrant

PAIRS_IN_PYTHON = """
    def act(self, view):
        ranks = [str(card)[0] for card in view.hole + view.board]
        paired = any(ranks.count(rank) > 1 for rank in ranks[:2])
        if paired and view.can_raise and view.to_call <= view.pot / 4:
            return view.raise_to(view.min_raise)
        return view.call() if paired or view.to_call <= view.pot / 3 else view.fold()
"""
HELLO = """read -r line; echo '{"protocol":1}'\n"""
QUICK = {"hands": 2, "seed": 1, "workers": 1, "timeout": 30}


def script(folder, text):
    path = folder / "my bot.sh"
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return f"cmd:{quote(str(path))}"


def answering(**answers):
    cases = [f"""*'"type":"{kind}"'*) {command};;""" for kind, command in answers.items()]
    return f"""{HELLO}while read -r line; do case "$line" in {" ".join(cases)} esac; done"""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_example_plays_as_the_same_rules_do_in_python(tmp_path):
    bots = (
        f"cmd:node {quote(str(EXAMPLES / 'pairs.js'))}",
        write_bot(tmp_path, PAIRS_IN_PYTHON, "pairs"),
    )
    js, python = (match([b, "random"], **QUICK | {"hands": 200, "sitting": 100}) for b in bots)
    assert (js.faults, js.hands, js.players) == ((), 200, python.players)


def test_a_script_saved_on_windows_runs(tmp_path):
    code = f"""#!{sys.executable} -u
import sys
for line in sys.stdin:
    if '"id"' in line:
        print('{{"protocol":1,"action":"call"}}')
"""
    (path := tmp_path / "windows").write_text(code, newline="\r\n")
    path.chmod(0o755)
    result = match([f"cmd:{quote(str(path))}", "caller"], **QUICK)
    assert (result.faults, result.hands) == ((), 2)


def test_a_program_plays_bitpoker(tmp_path):
    bot = script(
        tmp_path, answering(bet="""echo '{"bet":200}'""", agree="""echo '{"agree":true}'""")
    )
    twin = write_bot(
        tmp_path, "def bet(s, v): return 200\ndef agree(s, v): return True", base="BitBot"
    )
    ours, python = (duel(b, "dummy_bot", rounds=1, seed=1) for b in (bot, twin))
    assert (ours.names[0], ours.faults, ours.scores) == ("my bot", (), python.scores)


@pytest.mark.parametrize(
    ("command", "kind", "words"),
    [
        ("echo thinking", "illegal", "'thinking', which is not a JSON object"),
        ("""echo '{"action":"raise","to":1}'""", "illegal", "too small"),
        ("cat /dev/zero", "illegal", "a line of over 1,048,576 bytes"),
        ("echo no luck >&2; exit 5", "exit", "status 5. Its last output:\nno luck"),
        ("""echo '{"error":"stuck"}'""", "exception", "stuck"),
        ("exec >&-; sleep 100", "exit", "closed its input or output"),
        ("printf unfinished; sleep 100", "timeout", "flush its output"),
    ],
)
def test_a_program_that_fails_gets_a_clear_fault(tmp_path, command, kind, words):
    options = QUICK | {"timeout": 0.2 if kind == "timeout" else 30}
    (fault,) = match([script(tmp_path, answering(act=command)), "caller"], **options).faults
    assert (fault.player, fault.kind) == ("my bot", kind)
    assert words in fault.message


def test_a_program_is_held_to_the_memory_limit(tmp_path):
    bot = script(tmp_path, answering(act="(head -c 99000000 /dev/zero; sleep 100) | tail"))
    (fault,) = match([bot, "caller"], isolate=Limits(memory=32), **QUICK).faults
    assert (fault.kind, fault.message) == ("exit", "It went over its memory limit of 32 MB.")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("echo broken >&2; exit 1", "Cannot load my bot. Its process ended with status 1"),
        ("""read -r _; echo '{"protocol":2}'""", 'must have "protocol":1'),
        ("""read -r _; echo '{"protocol":1,"game":"bitpoker"}'""", "plays BitPoker, not hold'em"),
    ],
)
def test_a_program_that_cannot_play_refuses_the_run(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        match([script(tmp_path, text), "caller"], **QUICK)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("cmd:", "Write a program"),
        ("cmd:./nowhere", "There is no program"),
        ("cmd:sh 'x", "No closing quotation"),
        (f"cmd:{quote(__file__)}", "chmod"),
    ],
)
def test_a_bad_command_is_refused_before_play(spec, words):
    with pytest.raises(InputError, match=words):
        entrants([spec])


def test_no_shell_reads_the_command(tmp_path):
    seen = tmp_path / "seen"
    text = f"""printf '%s|' "$@" > {quote(str(seen))}\n{answering(act="exit")}"""
    match([f"{script(tmp_path, text)} '$HOME a' ;ls *,x=1", "caller"], **QUICK)
    assert seen.read_text() == "$HOME a|;ls|*,x=1|"


def test_a_program_is_found_again_from_a_record_or_a_saved_game(tmp_path):
    bot = one_entrant(f"{script(tmp_path, '')} --fast")
    assert one_entrant(bot_word(bot)) == bot
    assert restore_entrant(json.loads(json.dumps(entrant_state(bot)))) == bot
    assert [e.name for e in entrants([f"2x{bot_word(bot)}"])] == ["my bot", "my bot#2"]
