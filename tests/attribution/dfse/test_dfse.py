import json

import numpy as np
import pytest
from writers import JAPANESE_HABITS, japanese, passages

from penmark import Attributor, Document, PenmarkError
from penmark.attribution.dfse.embedder import prepare_embedder
from penmark.attribution.dfse.texts import Split, Texts, set_aside
from penmark.attribution.options import Training
from penmark.cases import runs
from penmark.cases.checking import verify
from penmark.cli.main import main
from penmark.jobs.context import Context


@pytest.fixture(scope="module")
def events():
    return []


@pytest.fixture(scope="module")
def dfse(sentence_model, known, events):
    return Attributor("dfse", num=4).fit(known, Context(None, events.append))


def test_unseen_messages_go_to_their_authors(dfse, unseen):
    results = dfse.predict(unseen, outsider_prior=0)
    assert sum(result.author == text.author for result, text in zip(results, unseen, strict=True)) >= 3
    for result in dfse.predict(unseen):
        assert sum(one.probability for one in result.ranking) + result.outsider_probability == pytest.approx(1)
        assert (result.model.method, result.model.num) == ("dfse", 4)
        assert "GloVe vectors are fitted to the known texts" in result.notes[-1]


def test_an_outsider_gets_none_of_these(dfse):
    assert {result.outcome for result in dfse.predict(passages("obama", range(3), 700))} == {"none of these"}


def test_every_network_learns_and_reports_its_losses(dfse, events):
    for name, losses in dfse.model_.scorer.embedder_.losses.items():
        assert losses[-1, 0] < 0.7 * losses[0, 0]
        assert [event["point"][1] for event in events if event.get("series") == f"{name}, set aside"] == list(
            losses[:, 1]
        )
    fractions = [event["fraction"] for event in events if "fraction" in event]
    assert (np.diff(fractions) > -1e-9).all()


def test_shares_add_up_to_the_score_that_answered(dfse, unseen):
    text = "\n".join(one.text for one in unseen[:3])
    best, explanation = dfse.predict(text)[0].ranking[0], dfse.explain(text)
    assert list(explanation.networks) == ["Style NN", "LSTM", "CNN"]
    for total in (
        explanation.values.sum(),
        sum(explanation.networks.values()),
        sum(explanation.families.values()),
        explanation.remainder + sum(influence.value for influence in explanation.influences),
        explanation.absent + sum(passage.weight for passage in explanation.passages),
    ):
        assert explanation.base + total == pytest.approx(best.score, abs=1e-3)
    assert {influence.uses is None for influence in explanation.influences} == {True, False}


def test_a_copy_is_never_judged_by_networks_that_learned_it(dfse):
    aside = dfse.model_.scorer.testable_
    taught = np.setdiff1d(np.arange(len(dfse.known.labels)), aside)
    for piece, method in ((taught[0], "default"), (aside[0], "dfse")):
        document = dfse.known.documents[dfse.known.sources[piece]]
        (result,) = dfse.predict(document.text)
        assert (result.copies, result.model.method) == ((document.id,), method)
        assert dfse.explain(document.text).score == pytest.approx(result.ranking[0].score, abs=1e-3)
        assert dfse.validate_answer(result).refitted == (method == "default")


def test_validation_and_map_use_the_pieces_set_aside(dfse, unseen, monkeypatch):
    monkeypatch.setattr("penmark.attribution.dfse.scorer.fit_embedder", None)
    aside = len(dfse.model_.scorer.testable_)
    assert dfse.validate(500).trials == len(dfse.map(unseen[0]).points) == aside == 4


def test_a_saved_model_answers_as_before_on_the_command_line(dfse, unseen, tmp_path, capsys):
    dfse.save(tmp_path / "model")
    (tmp_path / "q.jsonl").write_text(json.dumps({"text": unseen[0].text}), encoding="utf-8")
    assert main(["attribute", "--model", str(tmp_path / "model"), "--json", str(tmp_path / "q.jsonl")]) == 0
    line, (before,) = json.loads(capsys.readouterr().out), dfse.predict(unseen[0])
    assert [one["probability"] for one in line["ranking"]] == pytest.approx([one.probability for one in before.ranking])
    assert line["model"] == vars(before.model)


def test_masked_japanese_gives_the_same_answer_twice():
    known = {writer: [japanese(writer, seed, 8) for seed in range(4)] for writer in list(JAPANESE_HABITS)[:2]}
    first, second = (Attributor("dfse", style_only=True, num=1).fit(known) for _ in range(2))
    (result,) = first.predict(japanese("硬派", 9, 8), outsider_prior=0)
    assert [result] == second.predict(japanese("硬派", 9, 8), outsider_prior=0)
    assert result.author == "硬派" and "are for English" in result.notes[-1]


def test_no_feature_or_vector_is_learned_from_the_texts_set_aside(known):
    texts = [document.text[:800] for document in known[:12]]
    split = Split(np.repeat([0, 1], 6), np.r_[0:5, 6:11], np.array([5, 11]))

    def learned(given):
        embedder, selection = prepare_embedder(Texts(given, np.ones((12, 1)), english=False), split, Training())
        keys = [one.keys for _, one in selection.candidates.vocabularies]
        return [*keys, embedder.networks["LSTM"].frozen, embedder.networks["CNN"].frozen]

    changed = [known[-1].text if at in split.aside else text for at, text in enumerate(texts)]
    for before, after in zip(learned(texts), learned(changed), strict=True):
        np.testing.assert_array_equal(before, after)


@pytest.mark.parametrize("seed", range(10))
def test_setting_aside_keeps_groups_whole_and_every_author_taught(seed):
    labels = np.repeat(np.arange(5), 12)
    groups = labels * 4 + np.random.default_rng(seed).permuted(np.tile(np.arange(12) % 4, (5, 1)), axis=1).ravel()
    groups[groups == 4] = 0
    split = set_aside(labels, groups, seed)
    assert not set(groups[split.taught]) & set(groups[split.aside])
    assert set(labels[split.taught]) == set(labels[split.aside]) == set(range(5))


@pytest.mark.parametrize(
    ("method", "settings", "cause"),
    [
        ("default", {"glove": "a.txt"}, "settings of DFSE"),
        ("dfse", {"num": 0}, "num must be 1 to 100"),
        ("dfse", {"glove": "missing.txt"}, "missing.txt: no such file"),
        ("dfse", {"glove": "hf:name"}, "name the file too"),
    ],
)
def test_bad_settings_are_refused(known, method, settings, cause):
    with pytest.raises(PenmarkError, match=cause):
        Attributor(method, **settings).fit(known)


def test_a_model_that_is_missing_offline_names_the_setup_command(tmp_path, monkeypatch):
    from penmark.attribution.dfse.sentences import fetch_sentence_model

    monkeypatch.delenv("PENMARK_SENTENCE_MODEL", raising=False)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(PenmarkError, match="penmark setup"):
        fetch_sentence_model()


def test_a_run_in_a_case_replays_with_its_settings_and_its_stand_in(shelf):
    known = [Document(f"{one}/{n}", japanese(one, n, 8), one) for one in list(JAPANESE_HABITS)[:2] for n in range(4)]
    inputs = {"known": known, "questioned": [*known[:2], Document("new", japanese("硬派", 9, 8))]}
    case = shelf.create("Networks")
    runs.run(case, "attribution", inputs, method="dfse", num=1, seed=3)
    (logged,) = (entry.body for entry in case.state().entries("run"))
    with case.transaction() as store:
        assert {one["model"]["method"] for one in store.get_json(logged["results"])} == {"default", "dfse"}
    assert {"method": "dfse", "num": 1, "seed": 3}.items() <= logged["settings"].items()
    assert [(check.what, check.ok) for check in verify(case)] == [("hashes", True), ("attribution, dfse", True)]
