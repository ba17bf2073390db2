import json
import shutil
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from dated_writers import CONVERT, dated_records
from writers import passages

from penmark import Document, PenmarkError, Verifier
from penmark.cli.main import main
from penmark.jobs.context import Context
from penmark.plots.study_charts import study_figure
from penmark.resources import ROOT
from penmark.studies import dated
from penmark.studies.results import OWN, result_bytes
from penmark.studies.running import run_study
from penmark.studies.time_gap import verifiers
from penmark.studies.time_gap.pairs import ACROSS, CONTROLS, WITHIN, event_trials, side
from penmark.studies.time_gap.verifiers import Judge
from penmark.studies.time_gap.works import read_library

QUICK = {"methods": "impostors", "pairs": 120, "single": 120}


def study(folder, records=None, **options):
    return run_study(Context(folder), "time-gap", records or dated_records(), OWN, QUICK | options)


def by_habit(judge, pairs):
    """A verifier that knows the made-up habits, and nothing else."""
    habits = [[("ました" in text or "ます" in text, "であ" in text) for text in pair] for pair in pairs]
    return np.array([0.9 if first == second else 0.2 for first, second in habits])


def test_a_folder_of_ones_own_is_studied_and_resumed(tmp_path, capsys, monkeypatch):
    for record in dated_records():
        path = tmp_path / "books" / record["author"] / f"{record['date']} 題.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(record["text"], encoding="utf-8")
    path.with_name("1920_ruby_5.txt").write_text(record["text"], encoding="utf-8")
    path.with_name("cover.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(99))

    def run():
        options = ["--methods", "encoder,impostors", "--pairs", "36", "--single", "24", "--repeats", "2"]
        line = ["study", "time-gap", str(tmp_path / "books"), "--authors", CONVERT, *options]
        assert main([*line, "--json", "--out", str(tmp_path / "out")]) == 0
        return json.loads(capsys.readouterr().out)

    first = run()
    assert (first["sample"]["pairs"], first["sample"]["authors"]) == (2 * (36 + 24 + 24), 3)
    assert first["statements"][0].startswith(f"Across 1945, recognition of {CONVERT} changes by −")
    assert "1 split of the authors and 2 repeats" in first["statements"][-2]
    assert "1 could not be read" in first["statements"][-1] and "1 had no author or no date" in first["statements"][-1]
    assert all(study_figure(chart).data for chart in first["charts"] if chart["kind"] != "table")
    monkeypatch.setattr(Judge, "_chances", None)
    assert run() == first


def test_a_change_at_the_event_is_found_in_the_author_who_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(Judge, "_chances", by_habit)
    figures = study(tmp_path, authors=f"{CONVERT}, 丁寧")["figures"]
    event = figures["event"]["Impostors Method"]["authors"]
    assert (event[CONVERT]["effect"][0], event["丁寧"]["effect"][0]) == (-1, 0)
    by_kind = figures["by_kind"]["Impostors Method"]
    assert by_kind["same-document"][CONVERT][::3] == [1, 0.9] and by_kind["different-far"]["丁寧"][::3] == [1, 0.8]
    assert figures["correlations"]["Impostors Method"][CONVERT]["different authors"].keys() == {"r1", "r2"}


def test_other_authors_are_paired_at_the_nearest_gaps_and_never_across_the_event():
    works = read_library(dated_records()).works
    trials = list(event_trials(CONVERT, works, 1944, 200, 0))
    assert Counter(trial.kind for trial in trials) == dict.fromkeys([WITHIN, ACROSS, *CONTROLS.values()], 50)
    for own, other in zip(trials[::2], trials[1::2], strict=True):
        assert own.pair.works[0].author == CONVERT != other.pair.works[0].author and other.kind == CONTROLS[own.kind]
        for trial in (own, other):
            first, second = trial.pair.works
            assert trial.pair.same and first is not second
            assert side(first.year, 1944) * side(second.year, 1944) == (-1 if trial.kind == ACROSS else 1)
        nearest = min((5, 7, 10, 12, 15), key=lambda gap: abs(gap - own.pair.years_apart))
        assert other.pair.years_apart == nearest


def test_the_orthography_control_takes_the_shortcut_away(tmp_path, monkeypatch):
    old = [one | {"text": one["text"].replace("。", "とゐふ。")} for one in dated_records() if one["author"] == "硬派"]
    new = [one | {"text": one["text"].replace("。", "という。")} for one in dated_records() if one["author"] != "硬派"]
    monkeypatch.setattr(
        Judge, "_chances", lambda _, pairs: np.array([1.0 * (("ゐ" in a) == ("ゐ" in b)) for a, b in pairs])
    )
    control = study(tmp_path, old + new)["figures"]["orthography"]["Impostors Method"]
    assert control["all"][0] > 0.7 and control["same"][0] == 0.5


def test_trained_models_give_table_6_and_never_meet_their_own_authors(tmp_path, monkeypatch):
    def find_trained(method):
        recipe = SimpleNamespace(same_document="without" not in method)
        return SimpleNamespace(language="ja", version=str(len(method)), recipe=recipe, training_authors={"硬派"})

    monkeypatch.setattr(verifiers, "find_trained", find_trained)
    monkeypatch.setattr(Judge, "_chances", by_habit)
    methods = f"bert:{tmp_path}/with,bert:{tmp_path}/without/"
    result = study(tmp_path, methods=methods)
    assert list(result["figures"]["table_6"]["scores"]) == ["Cross-encoder (with)", "Cross-encoder (without)"]
    assert result["sample"]["authors"] == 2 and tmp_path.name.encode() not in result_bytes(result)
    assert "Figure 2: By kind of pair" in [chart["title"] for chart in result["charts"]]
    with pytest.raises(PenmarkError, match="trained on 硬派"):
        study(tmp_path, methods=methods, authors="硬派")


def test_each_split_is_answered_by_the_softmax_of_its_own_model(tmp_path, monkeypatch):
    from penmark.verification.cross_encoder.scoring import same_author_probabilities

    for split in (1, 2):
        shutil.copytree(ROOT / "tests/stored/bert-1", tmp_path / f"mine-split{split}-repeat1")
    (contender,) = verifiers.find_contenders(f"bert:{tmp_path}/mine", "ja", 2, 1)
    assert [model.folder.name for model in contender.models] == ["mine-split1-repeat1", "mine-split2-repeat1"]
    pairs = [tuple(record["text"].split("\n")[:2]) for record in dated_records()[::7]]
    chances = Judge("", "ja", (), 0, contender.models[1], tmp_path / "cache")(pairs)["chances"]
    assert chances == pytest.approx(same_author_probabilities(ROOT / "tests/stored/bert-1", pairs))


def test_a_split_keeps_its_tested_authors_out_of_the_reference(tmp_path, monkeypatch):
    records = [
        one | {"author": f"{one['author']}{copy}", "text": one["text"].replace("。", f"{copy}。")}
        for one in dated_records()
        for copy in range(2)
    ]
    references = set()

    def check(judge, pairs):
        known = "".join(document.text for document in judge.reference)
        assert known and not any(text in known for pair in pairs for text in pair)
        references.add(judge.reference)
        return by_habit(judge, pairs)

    monkeypatch.setattr(Judge, "_chances", check)
    assert study(tmp_path, records, splits=3, authors=f"{CONVERT}0")["sample"]["splits"] == 3
    assert len(references) > 1


def test_a_ratio_becomes_a_chance_at_even_odds_and_no_answer_a_half():
    first, second = (one.text for one in passages("grant", [0, 1], 200))
    ratio = 10 ** Verifier("encoder").verify(Document("", first), Document("", second)).log10_lr
    chances = Judge("encoder", "en", (), 0, None)([(first, second), (first, "Too short.")])["chances"]
    assert chances == pytest.approx([ratio / (1 + ratio), 0.5])


def test_aozora_files_bring_their_authors_and_years():
    text = "題\n山田太郎\n\n本文《ほんぶん》です。\n\n"
    text += "底本：「全集」書房\n　　　1970年\n初出：「雑誌」\n　　　1931（昭和6）年\n"
    (record,) = dated.from_upload("1950-1.txt", text.encode("shift_jis"))
    assert (record["author"], record["date"], record["text"]) == ("山田太郎", "1931", "本文です。")


@pytest.mark.parametrize(
    ("records", "options", "cause"),
    [
        ([one | {"date": None} for one in dated_records()], {}, "no document has both an author and a date"),
        (dated_records()[:7], {}, "two authors or more"),
        (dated_records()[::7], {}, "two dated works by one of them"),
        (dated_records()[:15], {"authors": CONVERT}, "needs two dated works"),
        (None, {"authors": "Nobody"}, "no dated work is by 'Nobody'. The authors are 丁寧"),
        (None, {"methods": "guess"}, "no verifier 'guess'"),
        (None, {"methods": "bert:none"}, "no trained model bert:none"),
        (
            dated_records()
            + [one | {"author": "乙", "text": one["text"].replace("。", "ね。")} for one in dated_records()[:7]],
            {"methods": "encoder", "splits": 2},
            "answers none of the pairs. A reference needs",
        ),
        (None, {"splits": 0}, "--splits must be 1 to 10"),
    ],
)
def test_what_cannot_be_studied_is_refused(tmp_path, records, options, cause):
    with pytest.raises(PenmarkError, match=cause):
        study(tmp_path, records, **options)


def test_bert_is_left_out_for_english_and_refused_by_name():
    assert [one.method for one in verifiers.find_contenders("", "en", 1, 1)] == ["default", "impostors"]
    with pytest.raises(PenmarkError, match="not for texts in English"):
        verifiers.find_contenders("bert", "en", 1, 1)


def test_works_of_one_year_say_that_time_cannot_be_measured(tmp_path):
    statements = study(tmp_path, [one | {"date": "2020-05-01"} for one in dated_records()], pairs=24)["statements"]
    assert "cannot be measured" in statements[0] and "that event is not tested" in statements[2]
