"""The dashboard as a user gets it: built into a wheel, started from another folder, opened in Chromium."""

import os
import subprocess
import sys
import zipfile
from urllib.parse import urlsplit

import pytest
from benchmarks.dashboard import CHROMIUM, chromium, prepared, serving
from playwright.sync_api import expect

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


@pytest.fixture(scope="session")
def server(installed, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("elsewhere"), {"PYTHONPATH": str(installed)}) as running:
        yield running.address


@pytest.fixture
def restartable(installed, shelf, tmp_path):
    """Starts a server of the test's own, on the test's own folder of cases."""
    return lambda: serving(tmp_path, {"PYTHONPATH": str(installed)})


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def window(browser):
    """Its tabs share cookies and storage. The test fails if one asks anything of another host; nothing is sent."""
    context = browser.new_context(viewport={"width": 1366, "height": 900})
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    context.on("page", lambda page: page.on("websocket", lambda socket: asked.append(socket.url)))
    yield context
    context.close()
    assert {urlsplit(url.removeprefix("blob:")).hostname for url in asked} - {None} == {"127.0.0.1"}


@pytest.fixture
def tab(window):
    return prepared(window.new_page())
