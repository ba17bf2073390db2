import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest

from penmark import PenmarkError
from penmark.jobs.context import Context, checkpoint_key
from penmark.jobs.folders import wipe_abandoned
from penmark.jobs.job import Job, State

TASK = "job_tasks:squares"


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def halfway(gate, folder=None):
    job = Job(TASK, {"gate": str(gate)}, folder).start()
    until(lambda: job.status.message == "Squaring: 2 of 4")
    return job


def test_a_private_job_reports_returns_and_leaves_nothing(tmp_path, temporary):
    job = halfway(tmp_path / "gate")
    assert job.status.fraction == pytest.approx(0.6)
    assert job.status.series == {"loss": ((0, 1), (1, 0.5))}
    (folder,) = temporary.iterdir()
    assert folder.stat().st_mode & 0o077 == 0
    (tmp_path / "gate").touch()
    assert job.wait().result["squares"] == [0, 1, 4, 9]
    assert job.outputs == {"model.bin": b"weights"}
    assert not list(temporary.iterdir())


def test_a_cancelled_job_resumes_where_it_stopped(tmp_path):
    out = tmp_path / "out"
    job = halfway(tmp_path / "gate", out)
    assert Job.left_in(out, TASK) is job
    with pytest.raises(PenmarkError, match="another job"):
        Job(TASK, {}, out).start()
    job.cancel()
    assert job.status.state is State.STOPPED and job.can_resume
    assert Job.left_in(out, "another:task") is None
    (tmp_path / "gate").touch()
    assert Job.left_in(out, TASK).start().wait().result == {"squares": [0, 1, 4, 9], "computed": [2, 3]}
    assert Job.left_in(out, TASK) is None


def test_only_abandoned_folders_are_wiped(tmp_path, temporary):
    job = halfway(tmp_path / "gate")
    live = list(temporary.iterdir())
    (temporary / "penmark-job-old").mkdir()
    (temporary / "penmark-job-old" / "claimed").touch()
    wipe_abandoned()
    assert list(temporary.iterdir()) == live
    job.cancel()
    assert not job.can_resume and not list(temporary.iterdir())


def test_a_job_ends_and_clears_up_when_its_parent_is_killed(tmp_path, temporary):
    script = f"from penmark.jobs.job import Job; Job({TASK!r}, {{'gate': {str(tmp_path / 'gate')!r}}}).start().wait()"
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        until(lambda: len(list(temporary.glob("*/checkpoints/*.npz"))) == 2)
        parent.kill()
    until(lambda: not list(temporary.iterdir()))


@pytest.mark.parametrize(("how", "cause"), [("refuse", "too few"), ("bug", "KeyError"), ("crash", "ended early")])
def test_a_failure_gives_its_cause(how, cause, temporary):
    status = Job("job_tasks:fail", {"how": how}).start().wait()
    assert status.state is State.FAILED and cause in status.message
    assert not list(temporary.iterdir())


def test_a_damaged_checkpoint_is_worked_out_again(tmp_path):
    key = checkpoint_key("step", np.arange(3))
    assert key != checkpoint_key("step", np.arange(4))
    Context(tmp_path).checkpoint(key, lambda: {"value": np.array(1)})
    (stored,) = tmp_path.glob("checkpoints/*")
    stored.write_bytes(stored.read_bytes()[:40])
    assert Context(tmp_path).checkpoint(key, lambda: {"value": np.array(2)})["value"] == 2


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PenmarkError, match="cannot work in this folder"):
        Job(TASK, {}, tmp_path / "file").start()
