#!/bin/bash
# Builds feltwork in another way, in build/CHECK, and runs the tests that could tell.
# Usage: scripts/portability.sh clang|aarch64|oldest [pytest's arguments]
# docs/how-to/install.md says what each check needs.
set -euo pipefail
cd "$(dirname "$0")/.."
check=${1:-} && shift || true
home=$PWD/build/$check
python=$home/env/bin/python
native=(tests/cards tests/games/test_{engine,hand_loop,view}.py tests/solvers)

install() {  # with these options for uv
    python3 -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))
        ['build-system']['requires'], sep='\n')" |
        uv pip install -q -p "$python" -r - -r pyproject.toml "$@"
    uv pip install -q -p "$python" --no-deps --no-build-isolation --reinstall . \
        -Cbuild-dir="$home"
}

case $check in
clang)
    uv venv -q --allow-existing "$home/env"
    CXX=clang++ CXXFLAGS="-stdlib=libc++ -Werror" install --extra dev
    [ $# = 0 ] && set -- "${native[@]}"
    "$python" -m pytest -q "$@"
    "$python" -m pytest -q --portable "$@"
    ;;
aarch64)
    [ -d "$home/env" ] ||
        micromamba create -qy -p "$home/env" --platform linux-aarch64 -c conda-forge python=3.11
    python=$home/env/bin/emulated  # it is sys.executable too, so subprocesses are emulated
    printf '#!/bin/sh\nexec qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu -0 "$0" "%s" "$@"\n' \
        "$home/env/bin/python" >"$python"
    chmod +x "$python"
    CXX=aarch64-linux-gnu-g++ install pytest hypothesis scipy
    [ $# = 0 ] && set -- "${native[@]}"
    "$python" -m pytest -q "$@"
    ;;
oldest)
    uv venv -q --clear -p 3.11 "$home/env"
    install --extra dev --resolution lowest-direct
    [ $# = 0 ] && set -- tests/{cli,cluster,envs,web,stats}
    "$python" -m pytest -q "$@"
    ;;
*)
    echo "Usage: $0 clang|aarch64|oldest [pytest's arguments]" >&2
    exit 2
    ;;
esac
