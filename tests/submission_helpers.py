"""Folders and zips as entrants hand them in."""

import sys
import zipfile

CALLER = "from feltwork import Bot\nclass Mine(Bot):\n    def act(self, view): return view.call()\n"
# A caller that speaks the protocol, saved on Windows.
SCRIPT = (
    "#!/bin/sh\r\n"
    "while read -r line; do case $line in\n"
    """*'"hello"'*) echo '{"protocol":1}';;\n"""
    """*'"act"'*) echo '{"action":"call"}';;\n"""
    "esac; done\n"
)
PYTHON = [sys.executable, "-S", "-E"]


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, newline="")
    return folder


def write_zip(place, files):
    path = place.with_suffix(".zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path
