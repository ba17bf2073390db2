"""Nothing that was saved is lost."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from casework import REPLY

from penmark import PenmarkError
from penmark.cases import Case
from penmark.cases.checking import verify
from penmark.cases.files import Handed, handed
from penmark.intake import Batch

OPENING = """
import os, sys, time
from pathlib import Path
from penmark import PenmarkError
from penmark.cases import Case
from penmark.cases.files import Handed
from penmark.intake import Batch
case = Case(Path(sys.argv[1]))
"""


@pytest.fixture
def case(shelf):
    case = shelf.create("Durable")
    case.add([handed("keys.eml", REPLY)])
    return case


def start(case, script, **options):
    command = [sys.executable, "-c", OPENING + script, str(case.path)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def sound(case):
    assert all(check.ok for check in verify(Case(case.path)))
    return Case(case.path).state()


def test_a_kill_in_the_middle_of_a_write(case):
    before, size = case.state(), case.path.stat().st_size
    script = """
def files():
    yield Handed("big", os.urandom(20_000_000), Batch())
    print("half written", flush=True)
    time.sleep(600)
case.add(files())
"""
    with start(case, script) as writer:
        writer.stdout.readline()
        writer.kill()
    assert case.path.stat().st_size > size, "the file should hold part of the unfinished write"
    assert sound(case) == before
    assert case.path.stat().st_size == size


def test_a_kill_keeps_every_edit_that_had_returned(case):
    script = "for n in range(10**6):\n case.write_notes(notes=str(n))\n print(n, flush=True)"
    with start(case, script) as writer:
        saved = [writer.stdout.readline() for _ in range(15)]
        writer.kill()
        saved += writer.stdout.read().split()
    assert int(sound(case).notes["notes"]) - int(saved[-1]) in (0, 1)


def test_a_kill_during_a_job(case, tmp_path):
    script = f"""
from penmark.cases.runs import run
from penmark.jobs.job import Job
run(case, "segmentation", {{"questioned": case.state().documents("known")}})
job = Job("job_tasks:squares", {{"gate": {str(tmp_path / "never")!r}}}).start()
while not job.status.series:
    assert job.status.state == "running", job.status
    time.sleep(0.05)
print("working", flush=True)
job.wait()
"""
    tasks = {"PYTHONPATH": str(Path(__file__).parents[1] / "jobs"), "TMPDIR": str(tmp_path)}
    with start(case, script, env=os.environ | tasks) as server:
        assert server.stdout.readline() == "working\n"
        server.kill()
    case.rename("Still writable")
    assert [entry.kind for entry in sound(case).log] == ["create", "file", "run", "rename"]


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
def test_a_disk_that_refuses_more(case, shelf):
    before = case.state()
    script = """
import resource
from penmark.cases import Shelf
from penmark.cases.shelf import exported, write_private
resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))
for write in (
    lambda: case.add([Handed("big", os.urandom(1_000_000), Batch())]),
    lambda: write_private(case.path.with_suffix(".copy"), bytes(1_000_000)),
):
    try:
        write()
    except PenmarkError as error:
        print(error)
"""
    with start(case, script) as writer:
        refusals = writer.stdout.read().splitlines()
    assert len(refusals) == 2
    assert "Nothing that was saved is lost" in refusals[0]
    assert sound(case) == before
    assert list(shelf.folder.iterdir()) == [case.path]


def test_a_full_disk_is_named_and_the_work_can_be_done_again(case, monkeypatch):
    before, connect = case.state(), sqlite3.connect
    big = Handed("big.bin", bytes(1_000_000), Batch())

    def on_a_small_disk(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 30")
        return connection

    with monkeypatch.context() as patch, pytest.raises(PenmarkError, match="the disk is full"):
        patch.setattr(sqlite3, "connect", on_a_small_disk)
        case.add([handed("fits.txt", b"A few words."), big])
    assert case.state() == sound(case) == before
    assert case.add([big]) == []


def test_two_tabs_and_another_process_lose_no_edit(case):
    def relabel(tab):
        own = Case(case.path)
        for number in range(15):
            own.label([1], author=f"{tab} {number}")

    with start(case, "for n in range(15): case.rename(f'name {n}')"), ThreadPoolExecutor() as tabs:
        list(tabs.map(relabel, "ab"))
    state = sound(case)
    assert (len(state.entries("label")), len(state.entries("rename"))) == (30, 15)
    assert case.state() == state


def test_a_stale_tab_neither_undoes_nor_misplaces_an_edit(case):
    stale = Case(case.path)
    quoted = stale.state().exhibit(1).cuts[0]
    case.exclude([1], "I left the keys under the mat.", "dictated")
    case.label([1], date="2020")
    stale.restore(1, quoted.start, quoted.end)
    stale.label([1], author="Bo")
    document = sound(case).exhibit(1).document
    assert (document.author, document.date) == ("Bo", "2020")
    assert document.text.startswith("Please do not") and document.text.endswith("Where are the keys?")
