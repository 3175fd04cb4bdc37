import re
import tomllib

from helpers import ROOT


def test_every_command_is_under_a_heading_and_in_the_readme(cli):
    listing = cli("--help").stdout.partition("Write a bot:")[2]
    commands = re.findall(r"^  ([a-z]+) ", listing, re.MULTILINE)
    assert {"match", "import", "solve"} < set(commands)
    assert "..." not in listing
    assert "None" not in listing
    readme = (ROOT / "README.md").read_text()
    assert [name for name in commands if not re.search(f"`{name}[ `]", readme)] == []


def test_the_version_is_the_package_s(cli):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert cli("--version").stdout == f"feltwork {project['version']}\n"
