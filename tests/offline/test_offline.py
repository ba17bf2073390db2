import json
import os
import subprocess
import sys
import time

import pytest
from labelled_documents import json_lines
from watched import attempts_logged, processes_logged, watching, without_models
from writers import JAPANESE_HABITS, digest, japanese

WORK = """
from pathlib import Path
from penmark.cases import Shelf, runs
from penmark.cli.main import main
from penmark.jobs.job import Job
from penmark.studies.running import OWN, TASK, source_of

for language in ("en", "ja"):
    known, one, other = (f"{language}-{name}" for name in ("known.jsonl", "one.txt", "other.txt"))
    for command in (
        f"attribute --known {known} --explain --validate {one}",
        f"verify {one} {other} --explain",
        f"verify {one} {other} --method lambdag",
        f"segment {one} --unit sentence",
    ):
        assert main([*command.split(), "--json"]) == 0

case = Shelf().create("Offline")
assert main(["case", "add", "Offline", "ja-known.jsonl", "ja-one.txt"]) == 0
runs.run(case, "attribution", {role: case.state().documents(role) for role in ("known", "questioned")})
assert main(["case", "report", "Offline", "report"]) == 0

name = "document-features"
records = source_of(name).from_path(Path("labelled.jsonl"))
job = Job(TASK, {"name": name, "records": records, "corpus": OWN, "options": {"trees": 1, "repeats": 1}}).start()
assert job.wait(300).result["statements"]
"""


@pytest.fixture
def folder(tmp_path, known, shelf):
    texts = {
        "en": ([(one.author, one.text) for one in known], [digest("jefferson", number, 300).text for number in (3, 7)]),
        "ja": (
            [(writer, japanese(writer, seed)) for writer in JAPANESE_HABITS for seed in range(3)],
            [japanese("硬派", seed, 12) for seed in (8, 9)],
        ),
    }
    for language, (authored, others) in texts.items():
        rows = (json.dumps({"author": author, "text": text}) for author, text in authored)
        (tmp_path / f"{language}-known.jsonl").write_text("\n".join(rows))
        for name, text in zip(("one", "other"), others, strict=True):
            (tmp_path / f"{language}-{name}.txt").write_text(text, encoding="utf-8")
    (tmp_path / "labelled.jsonl").write_bytes(json_lines())
    return tmp_path


def python(folder, *arguments, **variables):
    environment = os.environ | watching(folder) | variables
    return subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)


def test_the_watch_sees_a_childs_attempt(tmp_path):
    # Only the audit event is raised, so no look-up would be made even if the watch were broken.
    child = "import sys; sys.audit('socket.getaddrinfo', 'elsewhere.invalid', 443, 0, 0, 0)"
    done = python(tmp_path, "-c", f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])")
    assert "Network is unreachable" in done.stderr
    assert attempts_logged(tmp_path) == ["attempt socket.getaddrinfo elsewhere.invalid"]


def test_analyses_a_study_and_a_report_reach_nothing_beyond_loopback(folder):
    done = python(folder, "-c", WORK)
    assert done.returncode == 0, done.stderr
    answers = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    assert [(one["language"], one["reason"]) for one in answers] == [("en", None)] * 4 + [("ja", None)] * 4
    assert (folder / "report/report.pdf").stat().st_size
    assert any("penmark.jobs.worker" in line for line in processes_logged(folder))
    assert attempts_logged(folder) == []


@pytest.mark.parametrize(
    "command",
    [
        "verify ja-one.txt ja-other.txt",
        "verify en-one.txt en-other.txt --method lambdag",
        "attribute --known en-known.jsonl --method dfse en-one.txt",
    ],
)
def test_a_missing_model_soon_gives_the_command_that_fetches_it(folder, command):
    start = time.monotonic()
    with without_models(folder) as variables:
        done = python(folder, "-m", "penmark", *command.split(), **variables)
    said = " ".join((done.stdout + done.stderr).split())
    assert "`penmark setup`" in said and "Traceback" not in said
    assert time.monotonic() - start < 20
