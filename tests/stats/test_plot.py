import pytest
from helpers import write_bot

from feltwork import InputError, match


def test_a_plot_shows_each_name_as_plain_text(tmp_path):
    bot = write_bot(tmp_path, "def act(self, view): return view.call()", name=r"_$\oops$<b>")
    match([bot, "2xrandom"], hands=300, seed=1, plot=tmp_path / "won.svg")
    picture = (tmp_path / "won.svg").read_text()
    assert all(words in picture for words in (r"_$\oops$&lt;b&gt;", "random#2", "luck-free", "raw"))


def test_a_plot_that_cannot_be_made_is_refused_before_any_play(tmp_path, monkeypatch):
    bots = [write_bot(tmp_path, "pass", top=f"open({str(tmp_path / 'ran')!r}, 'w')"), "caller"]
    with pytest.raises(InputError, match=r"must end in \.png"):
        match(bots, plot=tmp_path / "won.txt")
    monkeypatch.setattr("feltwork.stats.plot.find_spec", lambda name: None)
    with pytest.raises(InputError, match="pip install matplotlib"):
        match(bots, plot=tmp_path / "won.png")
    assert not (tmp_path / "ran").exists()


def test_raw_chips_are_not_drawn_as_luck_free(tmp_path):
    match(["2xrandom"], hands=300, seed=1, estimator="plain", plot=tmp_path / "won.svg")
    assert "luck-free" not in (tmp_path / "won.svg").read_text()
