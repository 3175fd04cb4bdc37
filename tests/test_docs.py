import doctest

import pytest
from helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
