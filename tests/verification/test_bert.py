import numpy as np
import pytest
import torch
from sklearn.metrics import roc_auc_score
from writers import digest, japanese

from penmark import Document, PenmarkError, Verifier
from penmark.verification.bert import reader as reader_module
from penmark.verification.bert.base import LAYERS
from penmark.verification.bert.comparer import Bert
from penmark.verification.bert.excerpts import draw_pool
from penmark.verification.bert.head import Head, load_head
from penmark.verification.bert.reader import Reader, load_reader
from penmark.verification.bert.training import fit_head
from penmark.verification.comparer import Pair
from penmark.verification.demo import JAPANESE_PASSAGES
from penmark.verification.methods import available_methods

STORED = "bert:tests/stored/bert-1"


def test_the_layers_agree_with_transformers(monkeypatch):
    from transformers import BertConfig, BertModel

    config = BertConfig(vocab_size=119547, num_hidden_layers=LAYERS)
    model, expected = BertModel.from_pretrained(reader_module.fetch_base(), config=config), []
    for layer in model.eval().encoder.layer:
        layer.intermediate.register_forward_hook(lambda _, __, output: expected.append(output[0]))
    ids = load_reader().tokenizer.encode(JAPANESE_PASSAGES[0]).ids
    with torch.no_grad():
        model(torch.tensor([ids]))
    quick = load_reader().profile(JAPANESE_PASSAGES[0])
    monkeypatch.setattr(reader_module, "_PRECISION", torch.float32)
    exact = Reader()
    assert torch.allclose(exact.activations(ids), torch.cat(expected, dim=1), atol=1e-3)
    first, second = load_head().embed(np.array([quick, exact.profile(JAPANESE_PASSAGES[0])]))[:, :-1]
    assert first @ second > 0.995


def test_every_token_of_a_long_text_is_read_once():
    text, reader = "".join(japanese("丁寧", seed) for seed in range(3)), load_reader()
    windows = [spans for spans, _, _ in reader.windows(text)]
    assert len(windows) > 1
    assert [span for spans in windows for span in spans] == reader.tokenizer.encode(text).offsets[1:-1]


def test_token_weights_add_up_to_the_score_and_find_a_planted_passage():
    known, alike = JAPANESE_PASSAGES
    pair, bert = Pair((known,), alike + japanese("丁寧", 0)[: len(alike)]), Bert("ja")
    weights = bert.weigh(pair)
    assert weights.sum() == pytest.approx(bert.scores([pair])[0], abs=1e-4)
    assert weights[: len(alike)].sum() > weights[len(alike) :].sum()


@pytest.mark.parametrize("method", ["default", "bert"])
def test_one_manner_ranks_above_two(method):
    same, different = Verifier(method).verify_many([JAPANESE_PASSAGES, (JAPANESE_PASSAGES[0], japanese("硬派", 1))])
    assert same.log10_lr > max(different.log10_lr, 0)
    assert "float" in same.model.models


def test_the_softmax_stands_beside_the_ratio():
    result = Verifier("bert").verify(*JAPANESE_PASSAGES)
    assert 0.5 < result.softmax < 1
    assert f"{result.softmax:.0%}" in result.details[-1]
    assert Verifier("encoder").verify(*JAPANESE_PASSAGES).softmax is None


def test_the_defaults_evidence_adds_up_with_bert_in_it():
    verifier = Verifier()
    for passages in verifier.explain(*JAPANESE_PASSAGES).passages:
        total = sum(passage.weight for passage in passages)
        result = verifier.verify(*JAPANESE_PASSAGES)
        assert np.clip(total, *result.bounds) == pytest.approx(result.log10_lr, abs=1e-3)


@pytest.mark.parametrize("method", ["bert", STORED])
def test_another_language_gets_a_reason(method):
    assert "is for Japanese" in Verifier(method).verify(digest("polk", 0), digest("polk", 1)).reason


def test_a_trained_model_answers_as_a_method():
    texts = japanese("丁寧", 0), japanese("硬派", 1)
    forward, backward = Verifier(STORED).verify_many([texts, texts[::-1]])
    assert forward.log10_lr == backward.log10_lr
    assert 0 < forward.softmax < 1
    assert "capped at 10" in Verifier(STORED, kind="email").verify(*texts).notes[0]
    assert Verifier(STORED).explain(*texts).passages[1]


def test_trained_models_are_listed_with_the_shipped_methods(monkeypatch):
    monkeypatch.setenv("PENMARK_MODELS", "tests/stored")
    assert list(available_methods())[-1] == "bert:bert-1"
    with pytest.raises(PenmarkError, match="bert:bert-1"):
        Verifier("bert:missing")


def test_a_head_learns_to_ignore_what_varies_within_an_author(tmp_path):
    random = np.random.default_rng(0)
    owners = np.repeat(np.arange(60), 10)
    subjects = 4 * random.normal(size=(600, 5)) @ random.normal(size=(5, 80))
    profiles = random.normal(size=(60, 80))[owners] + subjects + 0.5 * random.normal(size=(600, 80))
    fit_head(profiles[:400], owners[:400]).save(tmp_path)
    pairs = np.triu_indices(200, 1)

    def auc(head):
        rows = head.embed(profiles[400:])[:, :-1]
        return roc_auc_score(np.equal.outer(owners[400:], owners[400:])[pairs], (rows @ rows.T)[pairs])

    assert auc(Head(np.zeros(80), np.eye(80), np.eye(80), np.zeros(2))) < 0.6
    assert auc(load_head(tmp_path)) > 0.9


def test_pooled_trials_pair_different_works():
    authors = [
        [Document(f"{name}{at}", digest(name, at).text, name, str(1900 + 8 * at)) for at in range(3)]
        for name in ("polk", "grant", "taft", "hayes")
    ]
    pool = draw_pool(authors, 60)
    rows = pool.pair_up(pool.owners > 0, 100, seed=0)
    trials = pool.trials(rows)
    assert trials.same.tolist() == [False, True] * 50
    assert trials.authors.min() == 1
    assert all(pool.excerpts[first].id != pool.excerpts[second].id for first, second in rows)
    assert (trials.years > 10).tolist() == [False, False, True, True] * 25
