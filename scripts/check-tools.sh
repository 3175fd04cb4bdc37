#!/bin/sh
# Says which of the build's needs is missing, before a compiler says it less clearly.
missing() {
    echo "feltwork needs $1." >&2
    echo "$2" >&2
    exit 1
}

"$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
    missing "Python 3.11 or newer, and '$PYTHON' is missing or older" \
        "Install it, or name another: make PYTHON=python3.12"

"$PYTHON" -c 'import venv, ensurepip' 2>/dev/null ||
    missing "Python's venv module" "On Debian or Ubuntu: apt install python3-venv"

headers=$("$PYTHON" -c 'import sysconfig; print(sysconfig.get_path("include"))')
[ -f "$headers/Python.h" ] ||
    missing "Python's headers, and there is no Python.h in $headers" \
        "On Debian or Ubuntu: apt install python3-dev"

echo '#include <optional>' | $CXX -std=c++17 -x c++ -fsyntax-only - 2>/dev/null ||
    missing "a C++17 compiler, and '$CXX' is missing or older" \
        "On Debian or Ubuntu: apt install g++. On macOS: xcode-select --install"
