"""Serving the dashboard and working it in Chromium, for the speed benchmark, the screenshot and the tests."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PENMARK = (sys.executable, "-m", "penmark")
PATIENCE_MS = 180_000
# A quick run leaves no trace in the page, so this counts the server's `script_finished` messages: protobuf's
# field 6 (byte 48), after any hash (10) and metadata (18). A status of 2 means that another run follows.
_COUNT_RUNS = """
window.runsEnded = 0;
window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({data}) => {
            const bytes = new Uint8Array(data);
            let at = 0;
            while (bytes.length < 128 && [10, 18].includes(bytes[at])) at += bytes[at + 1] + 2;
            if (bytes[at] === 48 && bytes[at + 1] !== 2) setTimeout(() => window.runsEnded++, 30);
        });
    }
};
"""
_DRAWN = """before => window.runsEnded > before
    && document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-testid=stSkeleton], [data-testid=stFileChipIconSpinner]")
    && [...document.querySelectorAll(".stPlotlyChart")].every(
        chart => !chart.checkVisibility() || chart.querySelector(".main-svg"))
"""


@dataclass(frozen=True)
class Server:
    address: str
    process: subprocess.Popen[bytes]


@contextmanager
def serving(
    folder: Path, variables: Mapping[str, str], command: Sequence[str] = (*PENMARK, "--no-browser", "--port")
) -> Iterator[Server]:
    """`command` is given a free port as its last argument. The server ends by being killed, as in a crash."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    environment = {**os.environ, **variables}
    process = subprocess.Popen([*command, str(port)], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    try:
        while not _is_listening(port):
            if process.poll() is not None:
                raise RuntimeError("The dashboard did not start.")
            time.sleep(0.02)
        yield Server(f"http://127.0.0.1:{port}", process)
    finally:
        process.kill()
        process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        # No other name or address resolves, so the browser can reach nothing but the dashboard.
        confined = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        # With no graphics card, Chromium would emulate one, at twice the cost of drawing without.
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*confined, "--disable-gpu"])


def prepared(tab: Page) -> Page:
    """Makes a new tab fit for the functions below."""
    tab.set_default_timeout(PATIENCE_MS)
    tab.add_init_script(_COUNT_RUNS)
    return tab


@contextmanager
def redrawing(tab: Page) -> Iterator[None]:
    """Waits until the page has run again and drawn all its charts."""
    before = tab.evaluate("window.runsEnded ?? 0")
    yield
    tab.wait_for_function(_DRAWN, arg=before, polling=20)


def visit(tab: Page, address: str) -> None:
    tab.goto(address)
    wait_until_drawn(tab)


def wait_until_drawn(tab: Page) -> None:
    tab.wait_for_function(_DRAWN, arg=0, polling=20)


def go(tab: Page, title: str) -> None:
    with redrawing(tab):
        tab.locator("header").get_by_text(title, exact=True).first.click()


def press(tab: Page, label: str) -> None:
    with redrawing(tab):
        tab.locator("button:visible, label:visible").filter(has=tab.get_by_text(label, exact=True)).last.click()


def fill(tab: Page, label: str, text: str) -> None:
    box = tab.get_by_label(label, exact=True)
    box.fill(text)
    with redrawing(tab):
        box.blur()


def list_options(tab: Page, label: str, option: str) -> None:
    box = tab.get_by_role("combobox", name=re.compile(f"{label}$"))
    box.scroll_into_view_if_needed()
    tab.wait_for_timeout(300)  # scrolling closes an open list
    box.click()
    box.fill(option)


def choose(tab: Page, label: str, option: str) -> None:
    list_options(tab, label, option)
    with redrawing(tab):
        tab.get_by_role("option", name=option).first.click()


def upload(tab: Page, label: str, *files: Path) -> None:
    with redrawing(tab):
        tab.get_by_label(label).locator("input[type=file]").set_input_files(files)
