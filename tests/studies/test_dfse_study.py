import json

import numpy as np
import pytest
from scipy.stats import t
from writers import passages

from penmark import PenmarkError
from penmark.attribution.dfse import embedder, training
from penmark.cli.main import main
from penmark.jobs.context import Context
from penmark.plots.study_charts import study_figure
from penmark.studies import dfse
from penmark.studies.dfse_report import Outcome
from penmark.studies.results import OWN
from penmark.studies.running import run_study


def records(each=5):
    texts = [text for name in ("jefferson", "roosevelt-26") for text in passages(name, range(each), 120)]
    return [{"id": text.id, "author": text.author, "text": text.text} for text in texts]


def test_the_study_runs_on_ones_own_texts_and_resumes_without_training(sentence_model, tmp_path, capsys, monkeypatch):
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, records())), encoding="utf-8")
    monkeypatch.setattr(training, "_MOST_SHOWINGS", 1)

    def study():
        assert main(["study", "dfse", str(tmp_path / "own.jsonl"), "--num", "1", "--json", "--out", str(tmp_path)]) == 0
        return json.loads(capsys.readouterr().out)

    first = study()
    assert all(study_figure(chart).data for chart in first["charts"])
    assert len(first["charts"][0]["names"]) == 7 and list(first["charts"][0]["series"]) == ["Penmark"]
    counts = np.array(first["charts"][-2]["counts"])
    assert counts.sum() == 10 and 10 * counts.trace() == pytest.approx(np.mean(first["figures"]["accuracy"]["DFSE"]))
    monkeypatch.setattr(embedder, "train", None)
    assert study() == first


def test_the_t_test_is_paired_and_right_tailed():
    hits = {"a": [9, 8, 10], "b": [8, 6, 7]}
    folds = [{f"answers/{name}": 1 * (np.arange(10) < row[at]) for name, row in hits.items()} for at in range(3)]
    outcome = Outcome(folds, [np.ones(10, int)] * 3, ["x", "y"], None)
    assert outcome.p_value("a", "b") == pytest.approx(t.sf(2 * 3**0.5, 2))
    assert outcome.p_value("a", "a") == 1


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (lambda: records(dfse.FOLDS - 1), "5 texts by each author"),
        (lambda: records()[:5], "two authors"),
        (lambda: [{"id": "lost", "author": None, "text": "Words."}], "no author: lost"),
    ],
)
def test_texts_that_cannot_be_cross_validated_are_refused(tmp_path, given, cause):
    with pytest.raises(PenmarkError, match=cause):
        run_study(Context(tmp_path), "dfse", given(), OWN, {})
