import json
import subprocess
import sys
import textwrap

import numpy as np
import pytest
from scipy.special import expit
from writers import digest, japanese, messages

from penmark import Document, PenmarkError, Segmenter
from penmark.cli.main import main
from penmark.segmentation import detector
from penmark.segmentation import segmenter as segmenter_module
from penmark.segmentation.demo import demo_documents
from penmark.segmentation.methods import METHODS
from penmark.segmentation.segmenter import name_stretches

SPLICED, UNTOUCHED, JAPANESE = demo_documents().values()


def test_a_splice_is_placed_and_the_first_writer_returns():
    result = Segmenter().segment(SPLICED)
    assert result.segment_authors == (1,) * 6 + (2,) * 2 + (1,) * 6
    assert (result.authors, np.flatnonzero(result.changes).tolist()) == (2, [5, 7])


@pytest.mark.parametrize("unit", ["paragraph", "sentence"])
def test_one_author_is_a_real_answer(unit):
    texts = [
        "\n".join(messages(name)[1].split("\n")[1:12])
        for name in ("jefferson", "monroe", "polk", "grant", "hayes", "taft")
    ]
    assert sum(Segmenter(unit=unit).segment(text).authors == 1 for text in texts) >= 5


def test_japanese_changes_are_found():
    assert Segmenter().segment(JAPANESE).segment_authors == (1, 1, 2, 2, 1, 1)
    text = japanese("硬派", 0) + japanese("気軽", 0)
    assert 29 in np.flatnonzero(Segmenter(unit="sentence", several_authors=True).segment(text).changes)


@pytest.mark.parametrize("method", METHODS)
def test_known_several_authors_always_gives_a_consistent_change(method):
    result = Segmenter(method, several_authors=True).segment(UNTOUCHED)
    assert 2 <= result.authors <= sum(result.changes) + 1
    assert list(dict.fromkeys(result.segment_authors)) == list(range(1, result.authors + 1))
    assert len(result.probabilities) == len(result.changes) == len(result.segments) - 1


def test_a_splice_is_found_deep_in_a_long_document():
    host, passage = messages("polk")[1].split("\n")[1:], messages("obama")[1].split("\n")[5:12]
    result = Segmenter().segment(Document("long", "\n".join(host[:90] + passage + host[90:])))
    assert result.words > 15_000
    assert {89, 96} <= set(np.flatnonzero(result.changes).tolist())
    assert np.mean(np.equal(result.segment_authors, 1)) > 0.85


def test_wrapping_does_not_change_the_answer():
    wrapped = "\r\n\r\n".join(textwrap.fill(line, 66, break_on_hyphens=False) for line in SPLICED.text.split("\n"))
    assert Segmenter().segment(wrapped).probabilities == Segmenter().segment(SPLICED.text).probabilities


def test_empty_lines_keep_their_place():
    lines = [digest("polk", 0, 60).text, "", "...", digest("obama", 0, 60).text]
    result = Segmenter(unit="line").segment(Document("lines", "\n".join(lines)))
    assert len(result.changes) == 3
    assert np.isfinite(result.probabilities).all()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "too short"),
        (digest("polk", 0).text, "single paragraph"),
        ("Nous sommes partis très tôt ce matin, parce que la route était longue.\n\n" * 3, "in French"),
    ],
    ids=range(3),
)
def test_no_answer_comes_with_its_reason(text, reason):
    result = Segmenter().segment(text)
    assert result.authors is None
    assert reason in result.reason


def test_too_many_segments_are_refused(monkeypatch):
    monkeypatch.setattr(segmenter_module, "MAX_SEGMENTS", 5)
    with pytest.raises(PenmarkError, match="limit of 5"):
        Segmenter().segment(SPLICED)


def test_influences_add_up_to_the_chance_that_was_given():
    segmenter = Segmenter(several_authors=True)
    result = segmenter.segment(SPLICED)
    for boundary in (0, 5, 12):
        explanation = segmenter.explain(result, boundary)
        assert expit(explanation.base + sum(explanation.influences.values())) == pytest.approx(
            result.probabilities[boundary], abs=1e-3
        )


def test_a_planted_habit_heads_the_differences():
    plain = digest("polk", 0, 150).text
    segmenter = Segmenter()
    result = segmenter.segment(
        Document("planted", f"{plain}\n{digest('polk', 2, 150).text.replace(' the ', '! the ')}")
    )
    (first, *_) = segmenter.explain(result, 0).differences
    assert first.habit in ("exclamation marks per word", "words per sentence", "share of sentences begun in lower case")


def test_the_heat_map_shows_the_splice():
    segmenter = Segmenter()
    cosines = segmenter.similarity(segmenter.segment(SPLICED)).cosines
    assert cosines[:6, 8:].mean() > cosines[:6, 6:8].mean()


def test_stretches_are_named_from_candidates(attributor):
    named = name_stretches(Segmenter().segment(SPLICED), attributor)
    assert [one.ranking[0].author for one in named if one.ranking] == ["jackson", "roosevelt-26", "jackson"]


def test_pan_folders_are_read_and_written(tmp_path, capsys):
    for number, document in ((10, UNTOUCHED), (2, SPLICED)):
        (tmp_path / f"problem-{number}.txt").write_text(document.text, encoding="utf-8")
    assert main(["segment", str(tmp_path), "--out", str(tmp_path / "out"), "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(line["id"], line["authors"]) for line in lines] == [("problem-2", 2), ("problem-10", 1)]
    solution = json.loads((tmp_path / "out/solution-problem-2.json").read_text(encoding="utf-8"))
    assert (solution["changes"], solution["paragraph-authors"]) == (lines[0]["changes"], lines[0]["segment_authors"])


def test_explaining_measures_nothing_again(monkeypatch):
    segmenter = Segmenter(unit="sentence")
    result = segmenter.segment(messages("grant")[1])
    expected = [Segmenter(unit="sentence").explain(result, at) for at in (0, 150)]
    monkeypatch.delattr(detector, "represent")
    monkeypatch.delattr(detector, "windows")
    assert [segmenter.explain(result, at) for at in (0, 150)] == expected
    assert len(segmenter.similarity(result).cosines) == 150


@pytest.mark.parametrize("unit", ["paragraph", "sentence", "line"])
def test_too_long_a_string_is_refused_in_every_unit(unit, monkeypatch):
    monkeypatch.setattr("penmark.intake.limits.DOCUMENT_CHARACTERS", 100)
    with pytest.raises(PenmarkError, match="limit of 100 characters"):
        Segmenter(unit=unit).segment("A line of words.\n" * 10)


def test_the_model_hash_covers_the_topic_vectors(tmp_path, monkeypatch):
    monkeypatch.setattr(segmenter_module, "MODELS", tmp_path)
    hashes = set()
    for data in (b"one", b"another"):
        (tmp_path / "topics-en.safetensors").write_bytes(data)
        hashes.add(segmenter_module._models_version.__wrapped__())
    assert len(hashes) == 2


def test_the_commands_load_no_slow_library_that_they_do_not_need(tmp_path, known_folder):
    (path := tmp_path / "text.txt").write_text(SPLICED.text, encoding="utf-8")
    script = (
        "import sys; from penmark.cli.main import main; "
        "assert main(['segment', sys.argv[1], '--known', sys.argv[2]]) == 0; "
        "assert not {'torch', 'spacy', 'shap', 'transformers'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script, path, known_folder], check=True, capture_output=True)
