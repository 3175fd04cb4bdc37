#!/bin/sh
# Gets a Chromium for the tests of the pages, unless there is one: the system's, else Playwright's.
set -eu
cd "$(dirname "$0")/.."

for name in chromium chromium-browser google-chrome; do
    if command -v "$name" >/dev/null; then exit 0; fi
done

if [ "$(id -u)" = 0 ]; then as_root=env; else as_root="sudo -n"; fi
# Only Debian: Ubuntu's package is a snap, which does not run in a container.
if grep -qx ID=debian /etc/os-release 2>/dev/null && $as_root apt-get update -qq &&
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null; then
    exit 0
fi

.venv/bin/playwright install chromium
if [ "$(uname)" = Linux ]; then
    $as_root .venv/bin/playwright install-deps chromium ||
        echo "Chromium may lack system libraries: sudo .venv/bin/playwright install-deps" >&2
fi
