import re

from helpers import ROOT

import feltwork


def test_every_public_name_loads_and_is_in_the_docs():
    words = set(re.findall(r"\w+", " ".join(p.read_text() for p in (ROOT / "docs").rglob("*.md"))))
    assert [name for name in feltwork.__all__ if name not in words] == []
    assert all(getattr(feltwork, name).__name__ == name for name in feltwork.__all__)
