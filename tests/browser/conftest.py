"""The dashboard as a user gets it: built into a wheel, started from another folder, opened in Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from penmark.resources import ROOT

expect.set_options(timeout=120_000)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, ROOT],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@contextmanager
def serving(installed, folder):
    """The server's address. It ends by being killed, as in a crash."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    process = subprocess.Popen(
        [sys.executable, "-m", "penmark", "--no-browser", "--port", str(port)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(installed)},
    )
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def server(installed, tmp_path_factory):
    with serving(installed, tmp_path_factory.mktemp("elsewhere")) as address:
        yield address


@pytest.fixture
def restartable(installed, shelf, tmp_path):
    """Starts a server of the test's own, on the test's own folder of cases."""
    return lambda: serving(installed, tmp_path)


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium and not os.environ.get("CI"):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def tab(browser):
    """A browser tab. The test fails if the page asks anything of another host; no such request is sent."""
    page = browser.new_page(viewport={"width": 1366, "height": 900})
    page.set_default_timeout(120_000)
    outside = []
    page.route(
        lambda url: urlsplit(url).hostname != "127.0.0.1",
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    yield page
    page.close()
    assert outside == []
