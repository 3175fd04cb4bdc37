import doctest
import re
import shlex

import pytest
import typer
from helpers import ROOT

from feltwork.cli.main import app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
WITH_EXAMPLES = [page for page in PAGES if ">>>" in page.read_text()]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_in_the_docs_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text().replace("```", "")  # a closing fence is not expected output
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "docs"}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_the_readme_shows_the_starter_bot_and_links_every_page():
    readme = PAGES[0].read_text()
    assert (ROOT / "examples" / "starter.py").read_text() in readme
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []


def anchors_in(page):
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_between_pages_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), f"{path}#{anchor}"


def commands_in(page):
    """Each `feltwork ...` line of the page's code blocks, as words."""
    blocks = "".join(page.read_text().replace("\\\n", "").split("```")[1::2])
    lines = re.findall(r"^(?:\$ )?feltwork ([^\n|&>]+)", blocks, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def test_every_command_in_the_docs_is_one_that_the_program_accepts():
    lines = [words for page in PAGES for words in commands_in(page)]
    assert len(lines) > 50
    program = typer.main.get_command(app)
    for words in lines:
        command = program
        while hasattr(command, "commands"):
            command, words = command.commands[words[0]], words[1:]
        command.make_context(command.name, ["1" if word == "PORT" else word for word in words])


def test_the_readme_shows_what_its_match_prints(cli):
    line, shown = re.search(
        r"\$ feltwork (.*?)\n(.*?)```", PAGES[0].read_text(), re.DOTALL
    ).groups()
    cli("new", "mybot.py")
    printed = cli(*line.split(), fresh=True).stdout
    assert re.sub(r"in [\d.]+ s", "", printed) == re.sub(r"in [\d.]+ s", "", shown)


def test_every_source_file_that_the_architecture_names_exists():
    text = (ROOT / "docs" / "architecture.md").read_text()
    text = text.partition("## Working on it")[0]  # that part also names files outside the checkout
    paths = re.findall(r"`([\w/]+/\w+\.(?:py|cpp|hpp))`", text)
    assert len(paths) > 20
    roots = (ROOT, ROOT / "src" / "feltwork")
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []
