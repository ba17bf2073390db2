"""Each feature in Python, on the command line and on the page. Each way gives a cost for each workload."""

import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser, Page

import penmark
from benchmarks.dashboard import Server, go, prepared, press, redrawing, serving, upload, visit, wait_until_drawn
from benchmarks.speed.measuring import Cost, measure, measure_commands

Files = Sequence[Path]


def in_python(feature: str, workloads: Sequence[Files]) -> list[Cost]:
    """In a fresh process, so that its memory is this feature's own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return list(pool.map(partial(_measure_call, feature), workloads))


def _measure_call(feature: str, files: Files) -> Cost:
    return measure(partial(_call, feature, files), lambda: [psutil.Process()])


def _call(feature: str, files: Files) -> None:
    if feature == "case":
        from penmark.cases import Shelf
        from penmark.cases.files import handed_at
        from penmark.report import report_files

        case = Shelf().create(files[0].parent.name)
        case.add(handed_at(files[0]))
        report_files(case)
        return
    first, *others = (penmark.read_paths([file]).documents for file in files)
    match feature:
        case "attribution":
            assert not penmark.Attributor().fit(first).predict(others[0])[0].reason
        case "verification":
            assert not penmark.Verifier().verify(first, others[0][0]).reason
        case "style-change":
            assert not penmark.Segmenter().segment(first[0]).reason


def on_the_command_line(feature: str, files: Files) -> Cost:
    if feature == "case":
        name = f"{files[0].parent.name} by command"
        report = files[0].with_name("report")
        return measure_commands(
            ("case", "create", name), ("case", "add", name, *files), ("case", "report", name, report)
        )
    words = {"reading": "read", "attribution": "attribute --known", "verification": "verify", "style-change": "segment"}
    return measure_commands((*words[feature].split(), *files, "--json"))


@dataclass(frozen=True)
class Dashboard:
    """A fresh server and a tab on its home page. Memory is the server's, without the browser's."""

    server: Server
    tab: Page

    def time(self, *steps: partial[None]) -> Cost:
        cost = measure(lambda: [step() for step in steps], lambda: [psutil.Process(self.server.process.pid)])
        assert not self.tab.locator(".pm-error").count(), self.tab.locator(".pm-error").all_inner_texts()
        return cost

    def run(self, feature: str, files: Files) -> Cost:
        """From handing over the files until everything is drawn, evidence and validation included."""
        tab = self.tab
        visit(tab, self.server.address)
        if feature == "case":
            self.new_case()
            return self.time(*self.adding(files[0]), partial(self.download_report))
        with redrawing(tab):
            card = {"style-change": 1, "verification": 2}.get(feature, 0)
            tab.get_by_role("button", name="Start with your own texts").nth(card).click()
        tab.wait_for_selector(".pm-step")
        if feature == "verification":
            for side in (0, 1):
                with redrawing(tab):
                    tab.get_by_role("radiogroup").nth(side).get_by_text("Upload").click()
        boxes = {"verification": ("One or more texts", "One document"), "style-change": ("A document",)}
        labels = boxes.get(feature, ("A zip with a folder", "One or many documents"))
        steps = [partial(upload, tab, label, file) for label, file in zip(labels, files, strict=False)]
        return self.time(
            *steps, partial(self.wait_for, "known texts" if feature == "reading" else "How far to trust it")
        )

    def new_case(self) -> None:
        go(self.tab, "Evidence")
        self.tab.get_by_role("button", name="New case").click()
        self.tab.get_by_label("Name of the case").fill("On the page")
        press(self.tab, "Create")

    def adding(self, file: Path) -> list[partial[None]]:
        return [
            partial(upload, self.tab, "Files or zips", file),
            partial(press, self.tab, "Add to the case"),
            partial(self.wait_for, "One document"),
        ]

    def download_report(self) -> None:
        self.tab.get_by_role("tab", name="Notes and report").click()
        with self.tab.expect_download() as download:
            self.tab.get_by_role("button", name="Download the report").click()
        download.value.path()

    def wait_for(self, text: str) -> None:
        self.tab.wait_for_function("text => document.body.textContent.includes(text)", arg=text, polling=20)
        wait_until_drawn(self.tab)


@contextmanager
def dashboard(browser: Browser) -> Iterator[Dashboard]:
    with (
        TemporaryDirectory() as folder,
        browser.new_page(viewport={"width": 1366, "height": 768}) as tab,
        serving(Path(folder), {"PENMARK_CASES": folder}) as server,
    ):
        visit(prepared(tab), server.address)
        yield Dashboard(server, tab)
