import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own saved games. Returns the folder that they go to."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("FELTWORK_DB", str(tmp_path / "hands.db"))
    return tmp_path / "data" / "feltwork" / "games"
