"""The waits that an analyst notices most, each beside its target."""

import time
from collections.abc import Iterator
from functools import partial
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.dashboard import fill, go, list_options, press, redrawing
from benchmarks.speed.measuring import Cost, measure_commands
from benchmarks.speed.ways import Dashboard, dashboard
from benchmarks.speed.workloads import Workloads

# What was timed, its cost, and its target in seconds.
Row = tuple[str, Cost, float]
_REPEATS = 3
# For each page: an example on the home page, then a list on the page and another of its examples.
_EXAMPLES = (
    ("Who wrote it?", "Which of ten presidents?", "An example", "Lincoln"),
    ("Where does the writer change?", "Find two paragraphs put into a message", "An example", "untouched"),
    ("Did one person write both?", "Compare two blog posts", "Try an example", "different manners"),
    ("Did one person write both? In Japanese", "In Japanese: compare two passages", None, None),
)
_SWITCHES = (
    "Who wrote it?",
    "Where does the writer change?",
    "Did one person write both?",
    "Evidence",
    "Studies",
    "Home",
)


def answers(browser: Browser, _: Workloads) -> Iterator[Row]:
    starts = []
    for title, example, label, later in _EXAMPLES:
        start = time.perf_counter()
        with dashboard(browser) as open_:
            resident = psutil.Process(open_.server.process.pid).memory_info().rss
            starts.append(Cost(time.perf_counter() - start, resident / 1e6))
            yield f"First answer after a restart: {title}", open_.time(partial(_first_answer, open_.tab, example)), 5
            open_.wait_for("How far to trust it")
            if label and later:
                yield f"A later answer, all drawn: {title}", _choosing(open_, label, later), 1
    yield "`penmark` to a usable home page", _middle(starts), 4


def clicks(browser: Browser, _: Workloads) -> Iterator[Row]:
    with dashboard(browser) as open_:
        tab = open_.tab
        press(tab, "Compare two blog posts")
        open_.wait_for("How far to trust it")
        rounds = [{title: open_.time(partial(go, tab, title)) for title in _SWITCHES} for _ in range(_REPEATS + 1)]
        yield "Open the Studies page for the first time, all drawn", rounds[0]["Studies"], 5
        for title in _SWITCHES:
            yield f"Switch page, all drawn: {title}", _middle([one[title] for one in rounds[1:]]), 0.5
        go(tab, "Who wrote it?")
        yield "Click: another candidate's evidence", _choosing(open_, "What speaks for and against", "Madison"), 0.5
        go(tab, "Where does the writer change?")
        yield "Click: another boundary", _choosing(open_, "the likeliest first", "8 and 9"), 0.5


def commands(_: Browser, workloads: Workloads) -> Iterator[Row]:
    yield "`penmark --help`", _middle([measure_commands(["--help"]) for _ in range(_REPEATS)]), 0.3
    pair = workloads.files("verification", 1)
    yield "`penmark verify A B`", _middle([measure_commands(["verify", *pair]) for _ in range(_REPEATS)]), 3


def pairs(_: Browser, workloads: Workloads) -> Iterator[Row]:
    command = ["verify", "--pairs", workloads.pairs(10_000), "--json"]
    yield "10,000 English pairs of 250 words a side, by `--pairs`", measure_commands(command), 60


def mbox(browser: Browser, workloads: Workloads) -> Iterator[Row]:
    file = workloads.mbox(20_000)
    with dashboard(browser) as open_:
        tab = open_.tab
        open_.new_case()
        yield "A 20,000-message mbox into a case, on the page", open_.time(*open_.adding(file)), 60
        open_.wait_for("20,000 of 20,000 documents")
        yield "In that case: look at another document", _choosing(open_, "Look at", "30."), 0.5
        tab.get_by_label("Author", exact=True).fill("Someone")
        save = partial(press, tab, "Save the labels")
        yield "In that case: save a label, and check all again", open_.time(save), 0.5
        search = partial(fill, tab, "Search by number, name or wording", "yesterday")
        yield "In that case: search the wording", open_.time(search), 0.5
        go(tab, "Home")
        yield "In that case: switch to the Evidence page", open_.time(partial(go, tab, "Evidence")), 0.5


PARTS = {part.__name__: part for part in (answers, clicks, commands, pairs, mbox)}


def _first_answer(tab: Page, example: str) -> None:
    tab.get_by_role("button", name=example).click()
    tab.wait_for_function("document.querySelector('.pm-lead')", polling=20)


def _choosing(open_: Dashboard, label: str, option: str) -> Cost:
    def pick() -> None:
        with redrawing(open_.tab):
            open_.tab.keyboard.press("Enter")

    list_options(open_.tab, label, option)
    open_.tab.get_by_role("option", name=option).first.hover()
    return open_.time(partial(pick))


def _middle(costs: list[Cost]) -> Cost:
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
