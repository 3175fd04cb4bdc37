import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import Error, expect, sync_playwright

from feltwork.web.app import create_app

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 90_000  # only a failing test waits so long


@pytest.fixture
def db(tmp_path):
    return tmp_path / "feltwork.db"


@pytest.fixture
def client(db):
    with TestClient(create_app(db, seed=1), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)  # else Playwright's own
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=path,
                args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
            )
        except Error:
            if path or os.environ.get("FELTWORK_REQUIRE_BROWSER"):
                raise
            pytest.skip("no browser: install Chromium, or run `make browser`")
        yield browser
        browser.close()


@pytest.fixture
def address(db):
    """Of `feltwork web`, which must end quietly at Ctrl-C."""
    command = [sys.executable, "-m", "feltwork", "web", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--db", db, "--seed", "1"], **pipes) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.send_signal(signal.SIGINT)
            errors = server.communicate(timeout=PATIENCE_MS / 1000)[1]
    assert (server.returncode, errors) == (0, "")


@pytest.fixture
def page(browser, address):
    """A test fails if its page logs anything, or asks anyone but the server."""
    problems = []

    def check(request):
        if not request.url.startswith((address, "file:", "data:")):
            problems.append(request.url)

    with browser.new_context(base_url=address, reduced_motion="reduce", has_touch=True) as context:
        context.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        page = context.new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.problems = problems  # for a test that breaks a connection on purpose
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", check)
        yield page
    assert problems == []
