import csv
import io
import json
import textwrap
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support
from writers import JAPANESE_HABITS, japanese, messages, passages, stretch

from penmark import Attributor, Document, PenmarkError
from penmark.attribution import known as known_module
from penmark.attribution.known import prepare_known
from penmark.attribution.methods import METHODS
from penmark.attribution.results import to_csv, to_json
from penmark.attribution.validation import assign_folds

STORED = Path(__file__).parents[1] / "stored"
QUICK_METHODS = [name for name, method in METHODS.items() if not method.trains_networks]


def chances(result):
    return {candidate.author: candidate.probability for candidate in result.ranking}


@pytest.mark.parametrize("method", QUICK_METHODS)
def test_unseen_messages_go_to_their_authors(method, known, unseen):
    results = Attributor(method).fit(known).predict(unseen, outsider_prior=0)
    assert [result.author for result in results] == [document.author for document in unseen]
    assert all(sum(chances(result).values()) == pytest.approx(1) for result in results)


def test_an_outsider_gets_none_of_these(attributor):
    for result in attributor.predict(passages("obama", range(3), 700)):
        assert (result.author, result.reason, result.outcome) == (None, None, "none of these")
        assert sum(chances(result).values()) + result.outsider_probability == pytest.approx(1)


def test_an_outsider_to_two_candidates_gets_none_of_these():
    attributor = Attributor().fit(passages("jefferson", range(8), 700) + passages("grant", range(8), 700))
    assert {result.outcome for result in attributor.predict(passages("obama", range(3), 700))} == {"none of these"}


def test_one_long_text_per_author_works_and_is_called_optimistic():
    names = ("jefferson", "jackson", "roosevelt-26")
    attributor = Attributor().fit({name: stretch(messages(name)[0], 0, 3000) for name in names})
    results = attributor.predict([stretch(messages(name)[1], 100, 1000) for name in names], outsider_prior=0)
    assert [result.author for result in results] == list(names)
    assert "optimistic" in results[0].notes[0]
    assert set(attributor.validate(500).optimistic) == set(names)


def test_fifty_texts_against_five_do_not_favour_the_fifty():
    random, given_to_large = np.random.default_rng(0), []
    for pair in [("jackson", "van-buren"), ("polk", "buchanan"), ("grant", "hayes"), ("taft", "roosevelt-26")]:
        for names in (pair, pair[::-1]):
            large, small = (random.permutation(passages(name, range(4), 250, 18)).tolist() for name in names)
            results = Attributor().fit(large[:50] + small[:5]).predict(large[50:] + small[50:], outsider_prior=0)
            given_to_large += [result.author == names[0] for result in results]
    assert np.mean(given_to_large) == pytest.approx(0.5, abs=0.1)


def test_a_copy_is_reported_and_judged_without_its_twin(known, unseen):
    # Filed under the wrong author, the twin would drag the answer with it.
    planted = Document("planted", unseen[0].text, "roosevelt-26")
    (result,) = Attributor().fit([*known, planted]).predict(unseen[0].text.replace(",", "", 2), outsider_prior=0)
    assert (result.copies, result.author) == (("planted",), "jefferson")
    assert "copy" in result.notes[0]


def test_a_copy_of_an_authors_only_text_gets_no_answer(known, unseen):
    only = Document("only", unseen[0].text, "someone")
    (result,) = Attributor().fit([*known, only]).predict(only)
    assert (result.copies, result.ranking) == (("only",), ())
    assert "no other text by that author" in result.reason


def test_a_quotation_from_a_known_text_is_left_out(attributor, known, unseen):
    quotation = stretch(known[-1].text, 20, 300)
    text = Document("quoting", f"{unseen[0].text} {quotation}")
    plain, quoting = attributor.predict([unseen[0], text])
    assert text.text[slice(*quoting.shared[-1])] in quotation
    assert quoting.words == pytest.approx(plain.words, abs=2)
    assert chances(quoting) == pytest.approx(chances(plain), abs=0.02)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("I have the honour to send you these ten words.", "10 words"),
        (japanese("丁寧", 0), "in Japanese, and the known texts are in English"),
    ],
    ids=["empty", "short", "japanese"],
)
def test_no_answer_comes_with_its_reason(attributor, text, reason):
    (result,) = attributor.predict(text)
    assert (result.author, result.ranking, result.outcome) == (None, (), "no answer")
    assert reason in result.reason
    with pytest.raises(PenmarkError, match=reason):
        attributor.explain(text)


def test_a_single_candidate_is_sent_to_verification(known):
    with pytest.raises(PenmarkError, match="verification"):
        Attributor().fit(known[:3])


def test_unusable_candidates_are_refused_by_name(known, monkeypatch):
    with pytest.raises(PenmarkError, match="Too few: Terse"):
        Attributor().fit([*known, Document("note", "Back at six.", "Terse")])
    with pytest.raises(PenmarkError, match="No known text has an author"):
        Attributor().fit([replace(document, author=None) for document in known])
    monkeypatch.setattr(known_module, "MAX_PIECES", 10)
    with pytest.raises(PenmarkError, match="limit is 10"):
        Attributor().fit(known)


@pytest.mark.parametrize("style_only", [False, True])
def test_japanese_works(style_only):
    known = {writer: [japanese(writer, seed) for seed in range(5)] for writer in JAPANESE_HABITS}
    attributor = Attributor(style_only=style_only).fit(known)
    results = attributor.predict([japanese(writer, 9) for writer in JAPANESE_HABITS])
    assert [result.author for result in results] == list(JAPANESE_HABITS)


def test_masked_answers_do_not_depend_on_topic_words(known, unseen, attributor):
    text = unseen[0].text
    swapped = text.replace("nations", "bananas").replace("peace", "jelly").replace("Congress", "Zanzibar")
    masked = Attributor(style_only=True, keep_shared=True).fit(known)
    assert chances(masked.predict(text)[0]) == chances(masked.predict(swapped)[0])
    assert chances(attributor.predict(text)[0]) != chances(attributor.predict(swapped)[0])


def test_order_repeats_and_wrapping_do_not_change_the_answer(attributor, known, unseen):
    wrapped = "\r\n\r\n".join(textwrap.fill(line, 70, break_on_hyphens=False) for line in unseen[0].text.split("\n"))
    (expected,) = attributor.predict(unseen[0].text)
    (result,) = Attributor().fit(known[::-1] + known[:2]).predict(wrapped)
    assert (result.ranking, result.sha256, result.model) == (expected.ranking, expected.sha256, expected.model)


def test_folds_keep_a_document_and_its_near_duplicates_together(known):
    long = Document("long", stretch(messages("grant")[7], 0, 3000), "grant")
    near = Document("near", f"{stretch(long.text, 0, 300)} {stretch(messages('grant')[6], 2000, 300)}", "grant")
    prepared = prepare_known([*known, long, near])
    related = [prepared.documents[source].id in ("long", "near") for source in prepared.sources]
    folds = assign_folds(prepared, np.random.default_rng(0))
    assert (sum(related), len(set(folds[related])), len(set(folds))) == (4, 1, 5)


def test_validation_is_at_the_length_asked_for_and_matches_scikit_learn(attributor):
    assert [attributor.validate(words).words for words in (22, 240, 9000)] == pytest.approx([25, 250, 700], rel=0.3)
    validation = attributor.validate(100)
    truth, given = np.repeat(np.argwhere(validation.confusion >= 0), validation.confusion.ravel(), axis=0).T
    expected = precision_recall_fscore_support(truth, given, labels=range(4), zero_division=np.nan)[:3]
    np.testing.assert_allclose([validation.precision, validation.recall, validation.f1], expected)


def test_shuffled_authors_validate_at_chance(known):
    authors = np.random.default_rng(0).permutation([document.author for document in known])
    attributor = Attributor().fit([replace(one, author=str(name)) for one, name in zip(known, authors, strict=True)])
    validation = attributor.validate(500, outsider_prior=0)
    assert validation.accuracy < 0.5
    assert validation.confident == 0


def test_the_map_puts_a_text_among_its_authors(attributor, unseen):
    layout = attributor.map(unseen[3])
    assert layout.authors[np.linalg.norm(layout.points - layout.questioned, axis=1).argmin()] == "roosevelt-26"


@pytest.mark.parametrize("method", QUICK_METHODS)
def test_a_saved_model_answers_as_before(method, known, unseen, tmp_path):
    attributor = Attributor(method, style_only=True).fit(known)
    attributor.save(tmp_path / "model")
    loaded = Attributor.load(tmp_path / "model")
    for before, after in zip(attributor.predict(unseen), loaded.predict(unseen), strict=True):
        assert chances(after) == pytest.approx(chances(before), abs=1e-4)
        assert after.model == before.model
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_model_of_each_format_still_opens(version):
    expected = json.loads((STORED / f"attributor-{version}.json").read_text(encoding="utf-8"))
    (result,) = Attributor.load(STORED / f"attributor-{version}.safetensors").predict(expected["text"])
    assert chances(result) == pytest.approx(expected["probabilities"], abs=1e-3)


def test_a_damaged_model_is_refused_by_name(tmp_path):
    (tmp_path / "cut").write_bytes((STORED / "attributor-1.safetensors").read_bytes()[:-100])
    with pytest.raises(PenmarkError, match="cut: not a Penmark attribution model"):
        Attributor.load(tmp_path / "cut")


def test_exports_keep_formulas_as_text(attributor, unseen):
    results = attributor.predict([replace(unseen[0], id="=1+1"), ""])
    first, second = csv.DictReader(io.StringIO(to_csv(results)))
    assert (first["id"], second["outcome"]) == ("'=1+1", "no answer")
    assert float(first["p(jefferson)"]) == chances(results[0])["jefferson"]
    assert json.loads(to_json(results))[0]["id"] == "=1+1"
