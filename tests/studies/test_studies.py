import gzip
import io
import json
import zipfile

import pytest
from labelled_documents import json_lines, records
from writers import japanese

from penmark import PenmarkError
from penmark.cli.main import main
from penmark.jobs.context import Context
from penmark.plots.study_charts import study_figure
from penmark.studies import labelled, measuring
from penmark.studies.registry import STUDIES
from penmark.studies.results import OWN, shipped_results
from penmark.studies.running import run_study


def test_the_three_experiments_share_one_folder_and_one_tagging(tmp_path, capsys, monkeypatch):
    (tmp_path / "own.jsonl").write_bytes(json_lines())

    def study(name):
        quick = ["--repeats", "1", "--trees", "1", "--json", "--out", str(tmp_path / "out")]
        assert main(["study", name, str(tmp_path / "own.jsonl"), *quick]) == 0
        result = json.loads(capsys.readouterr().out)
        assert result == json.loads(next(tmp_path.glob(f"out/{name}-own-*.json")).read_bytes())
        assert all(study_figure(chart).data for chart in result["charts"])
        return result

    first = study("document-features")
    assert first["figures"]["accuracy"] > 0.85 and first["sample"]["documents"] == 24
    monkeypatch.setattr(measuring, "TextSet", None)
    assert study("document-features") == first
    assert "ranks" in [chart["kind"] for chart in study("sentence-features")["charts"]]
    third = study("sentence-ablation")
    assert [sum(row) for row in third["charts"][3]["counts"][:3]] == [12, 6, 6]


def test_zipped_and_plain_pan_folders_and_json_lines_give_the_same_documents(tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number, record in enumerate(records(12)):
            archive.writestr(f"train/problem-{number}.txt", record["text"])
            archive.writestr(f"train/truth-problem-{number}.json", json.dumps(record["truth"]))
        archive.extractall(tmp_path)
    for found in (
        labelled.from_upload("a.zip", packed.getvalue()),
        labelled.from_upload("a.jsonl.gz", gzip.compress(json_lines(12))),
        labelled.from_path(tmp_path / "train"),
    ):
        assert [(one["text"], one["truth"]) for one in found] == [(one["text"], one["truth"]) for one in records(12)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"Plain words.", "line 1 is not"), (b'{"text": "a"}', '"truth"'), (b"\n", "holds no"), (b"PK\3\4", "damaged")],
)
def test_a_bad_upload_is_named(data, cause):
    with pytest.raises(PenmarkError, match=f"^mine: .*{cause}"):
        labelled.from_upload("mine", data)


@pytest.mark.parametrize(
    ("name", "given", "options", "cause"),
    [
        ("document-features", records()[1::2], {}, "there are 0 and 12"),
        ("sentence-features", records()[::2], {}, "0 list any change"),
        ("sentence-ablation", records(), {"orders": 1}, "--orders must be 2 to 500"),
        ("document-features", [{"text": japanese("丁寧", 0), "truth": {"authors": 1}}], {}, "for English"),
    ],
)
def test_documents_that_cannot_answer_the_question_are_refused(tmp_path, name, given, options, cause):
    with pytest.raises(PenmarkError, match=cause):
        run_study(Context(tmp_path), name, given, OWN, options)


def test_the_command_needs_one_kind_of_input(capsys):
    assert main(["study", "document-features", "--corpus", "pan18"]) == 2
    assert "--corpora" in capsys.readouterr().err


@pytest.mark.parametrize("name", STUDIES)
def test_shipped_results_say_how_they_were_made(name):
    results = shipped_results(name)
    assert results
    for corpus, result in results.items():
        assert result["command"].startswith(f"penmark study {name} --corpora CORPORA --corpus {corpus}")
        assert result["corpus"] == corpus and result["version"] and result["sample"]
