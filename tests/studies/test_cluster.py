import json
import os
import socket

import numpy as np
import pytest
from dated_writers import dated_records

from penmark import PenmarkError
from penmark.cli.main import main
from penmark.jobs.cluster import on_cluster
from penmark.jobs.context import Context
from penmark.studies.drop_column import Forests, rank_features

dask, distributed = pytest.importorskip("dask"), pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """One worker process, which has two threads: joblib keeps the work at home for a cluster of one."""
    private = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    folder = tmp_path_factory.mktemp("worker")
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, local_directory=folder, **private) as cluster:
        yield cluster.scheduler_address


def test_steps_run_in_another_process_and_are_kept_and_reported_here(address, tmp_path):
    def where(number):
        if number < 0:
            raise PenmarkError("refused far away")
        return {"number": np.array(number), "process": np.array(os.getpid())}

    events = []
    with on_cluster(Context(tmp_path, events.append), address) as context:
        steps = context.map("where", where, range(4), "Asking")
        with pytest.raises(PenmarkError, match="refused far away"):
            context.map("refused", where, [-1], "Asking")
    assert [step["number"] for step in steps] == [0, 1, 2, 3] and os.getpid() not in [step["process"] for step in steps]
    assert events[4] == {"fraction": 1, "message": "Asking: 4 of 4"}
    assert Context(tmp_path).map("where", None, range(4), "Asking") == steps


def test_forests_rank_features_as_they_do_here(address, tmp_path):
    table = np.random.default_rng(0).random((40, 3, 1))
    given = ["a", "b", "c"], table, table[:, 1, 0] > 0.5, Forests(2, 3, 0)
    with on_cluster(Context(tmp_path / "far"), address) as context:
        np.testing.assert_equal(vars(rank_features(context, *given)), vars(rank_features(Context(tmp_path), *given)))


def test_the_command_gives_the_same_result_on_a_cluster(address, tmp_path, capsys):
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, dated_records())), encoding="utf-8")
    line = ["study", "time-gap", str(tmp_path / "own.jsonl"), "--methods", "impostors,encoder", "--json"]
    results = []
    for number, where in enumerate([[], ["--dask", address]]):
        assert main([*line, "--pairs", "24", "--single", "12", "--out", str(tmp_path / str(number)), *where]) == 0
        results.append(json.loads(capsys.readouterr().out))
    assert results[0] == results[1]


def test_a_cluster_with_another_penmark_is_refused(address, tmp_path, monkeypatch):
    monkeypatch.setattr("penmark.jobs.cluster.__version__", "99")
    with pytest.raises(PenmarkError, match="install Penmark 99 on"), on_cluster(Context(tmp_path), address):
        pass


def test_a_scheduler_that_does_not_answer_is_named(tmp_path):
    with socket.socket() as unheard, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(PenmarkError, match="no Dask scheduler answers"), on_cluster(Context(tmp_path), address):
            pass
