import zipfile
from copy import deepcopy

import numpy as np
import pytest
import shap
import torch
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.feature_selection import f_classif
from sklearn.metrics import mutual_info_score, pairwise_kernels
from sklearn.svm import SVC

from penmark import PenmarkError
from penmark.attribution.dfse import machines, measures, sentences, vectors
from penmark.attribution.dfse.ensemble import z_score_weights
from penmark.attribution.dfse.kernels import KERNELS, Gammas, Sums
from penmark.attribution.dfse.lexicon import Sequences, learn_lexicon
from penmark.attribution.dfse.networks import Convolutional, Recurrent
from penmark.attribution.dfse.pretrained import load_glove
from penmark.attribution.dfse.selection import f_scores, mutual_information
from penmark.attribution.dfse.shapley import owen_values
from penmark.attribution.dfse.shortcuts import RowAdam
from penmark.attribution.dfse.texts import Texts
from penmark.attribution.dfse.training import learning_rate, read


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_kernels_added_up_from_two_blocks_match_scikit_learn(random):
    table = random.random((12, 9)) * (random.random((12, 9)) > 0.3)
    sums = Sums.between(table[:, :4], table[:, :4]) + Sums.between(table[:, 4:], table[:, 4:])
    gammas = Gammas.of(sums)
    peers = {
        "additive chi²": {"metric": "additive_chi2"},
        "chi²": {"metric": "chi2", "gamma": gammas.chi2},
        "linear": {"metric": "linear"},
        "poly": {"metric": "poly", "gamma": gammas.square, "coef0": 0},
        "polynomial": {"metric": "polynomial", "gamma": gammas.square},
        "RBF": {"metric": "rbf", "gamma": gammas.euclidean},
        "Laplacian": {"metric": "laplacian", "gamma": gammas.manhattan},
        "sigmoid": {"metric": "sigmoid", "gamma": gammas.square, "coef0": -1},
        "cosine": {"metric": "cosine"},
    }
    for name, peer in peers.items():
        np.testing.assert_allclose(KERNELS[name](sums, gammas), pairwise_kernels(table, **peer), atol=1e-4)

    # The products of the gradients of a wide ReLU network.
    hidden = np.maximum(table @ random.normal(size=(9, 100_000)), 0)
    tangent = 2 * (hidden @ hidden.T + (table @ table.T) * (np.sign(hidden) @ np.sign(hidden).T)) / 100_000
    np.testing.assert_allclose(KERNELS["NTK"](sums, gammas), tangent, rtol=0.04)


@pytest.mark.parametrize("authors", [2, 4])
def test_margins_match_scikit_learn(random, authors):
    table, labels = random.random((40, 5)), np.arange(40) % authors
    gram = table @ table.T
    penalty = machines.PENALTY / (gram.diagonal().mean() - gram.mean())
    peer = SVC(C=penalty, kernel="linear", decision_function_shape="ovo").fit(table, labels).decision_function(table)
    margins = machines.Machines(gram, labels).margins(gram)[:, *np.triu_indices(authors, 1)]
    np.testing.assert_allclose(margins, -peer[:, None] if authors == 2 else peer, atol=1e-2)


def test_coupling_recovers_consistent_probabilities_with_or_without_an_author(random):
    logits, present = random.normal(size=(3, 4)), np.array([True, False, True, True])
    margins = logits[:, :, None] - logits[:, None, :]
    np.testing.assert_allclose(machines.couple(margins, 2, np.ones(4, bool)), softmax(2 * logits, axis=1))
    np.testing.assert_allclose(machines.couple(margins, 1, present)[:, present], softmax(logits[:, present], axis=1))


@pytest.mark.parametrize(
    ("accuracies", "weights"),
    [
        ((0.8, 0.8, 0.8), (1, 1, 1)),
        ((0.7, 0.8, 0.8), (1, 3, 3)),
        ((0.7, 0.7, 0.8), (1, 1, 3)),
        ((0.5, 0.8, 0.9), (1, 2, 2)),
        ((0.5, 0.6, 0.9), (1, 2, 3)),
        ((0.1, 0.2, 0.3), (1, 2, 3)),
    ],
)
def test_z_score_weights(accuracies, weights):
    assert z_score_weights(accuracies) == weights


def test_the_rate_is_steady_and_then_falls():
    assert [learning_rate(epoch, 2) for epoch in range(4)] == pytest.approx(0.001 * np.exp([0, 0, -0.1, -0.2]))


def test_feature_scores_match_scikit_learn(random):
    labels = np.arange(400) % 4
    table = random.random((400, 3)) + np.outer(labels, [0, 0.1, 0.2])
    np.testing.assert_allclose(f_scores(csr_array(table), labels) * 396 / 3, f_classif(table, labels)[0])
    quartiles = table[:, 1].argsort().argsort() // 100
    expected = mutual_info_score(quartiles, labels) - 3 * 3 / (2 * 400)
    assert mutual_information(np.column_stack([table[:, 1], np.ones(400)]), labels) == pytest.approx([expected, 0])


@pytest.mark.parametrize("kind", [Recurrent, Convolutional])
def test_the_shortcuts_give_the_plain_networks_outputs_and_gradients(random, kind):
    lengths = np.array([9, 4, 1])
    texts = Sequences(random.integers(1, 12, (3, 9)) * (np.arange(9) < lengths[:, None]), lengths)
    quick, plain = kind(12, 3, plain=False), kind(12, 3, plain=True)
    quick.start_from(random.normal(size=quick.frozen.shape))
    plain.load_state_dict(deepcopy(quick.state_dict()))
    for network in (quick, plain):
        torch.manual_seed(0)
        network.output(network(texts)).square().sum().backward()
    rows, gradient = quick.last_gradient()
    torch.testing.assert_close(gradient, plain.trained.grad[rows], atol=1e-3, rtol=1e-3)
    for (name, ours), theirs in zip(quick.named_parameters(), plain.parameters(), strict=True):
        if name != "trained":
            torch.testing.assert_close(ours.grad, theirs.grad, atol=1e-3, rtol=1e-3)
    np.testing.assert_allclose(read(quick, texts), read(plain, texts), atol=1e-4)
    alone = Sequences(texts.words[1:2, :4], lengths[1:2])
    np.testing.assert_allclose(read(quick, alone)[0], read(quick, texts)[1], atol=1e-4)


def test_row_adam_matches_torch(random):
    ours, theirs = torch.zeros(6, 3), torch.zeros(6, 3, requires_grad=True)
    row_adam, peer = RowAdam(ours), torch.optim.SparseAdam([theirs])
    for _ in range(5):
        rows, gradient = np.sort(random.permutation(6)[:3]), torch.tensor(random.normal(size=(3, 3))).float()
        row_adam.step(rows, gradient, 0.001)
        theirs.grad = torch.sparse_coo_tensor(rows[None], gradient, (6, 3), check_invariants=True)
        peer.step()
    torch.testing.assert_close(ours, theirs.detach())


def test_shapley_values_match_shap(random):
    def value(on):
        return np.tanh((on[:, :3] @ [1, -2, 0.5]) * (1 + on[:, 3]) + on[:, 3] * on[:, 4])

    def pairwise_value(on):
        return on @ [1, 2, 3, 4, 5] + 3 * on[:, 0] * on[:, 2] - on[:, 3] * on[:, 4]

    def ours(function):
        return owen_values(lambda own, rest: function(1.0 * np.hstack([own, [rest] * len(own)])), 3, 2, random)

    def exact(function, players):
        return shap.KernelExplainer(function, np.zeros((1, players))).shap_values(np.ones(players), l1_reg=False)

    features, others = ours(value)
    np.testing.assert_allclose([features.sum(), *others], exact(lambda on: value(on[:, [0, 0, 0, 1, 2]]), 3))
    # An order and its reverse are exact where features interact only in pairs.
    np.testing.assert_allclose(np.concatenate(ours(pairwise_value)), exact(pairwise_value, 5))


def test_named_features_of_a_worked_example():
    (values,) = measures.measure(["The letter was quickly written by him. I read my mail, and they left."], True)
    counts = dict(zip(measures.NAMES, values * 14, strict=True))
    expected = {
        "passive voice": 1,
        "active voice": 2,
        "possessives": 1,
        "first person singular pronouns": 2,
        "third person plural pronouns": 1,
        "determiner then noun": 1,
        "commas": 1,
    }
    assert {name: counts[name] for name in expected} == pytest.approx(expected)


def test_unseen_sentences_on_two_subjects_fall_into_two_clusters(sentence_model, random):
    def sentence(words):
        return " ".join(random.choice(words.split(), 12)).capitalize() + ". "

    war, trade = "war army navy military", "commerce trade revenue treasury"
    weights = sentences.learn_clusters([sentence(war) + sentence(trade) + sentence(trade) for _ in range(40)])
    mixed = sentence(war) + sentence(trade) + sentence(trade) + sentence(trade)
    assert sentences.cluster_features([mixed, sentence(war)], weights).tolist() == [[0.25, 0.25], [1, 0]]


def test_sequences_are_cut_at_the_mean_plus_one_deviation():
    texts = Texts(["a b " * 5, "A c " * 10, "b " * 60], np.zeros((3, 0)))
    lexicon = learn_lexicon(texts)
    assert list(lexicon.sequences(texts).lengths) == [10, 20, round(30 + np.std([10, 20, 60]))]
    assert lexicon.spellings(texts) == ["b", "a"]


def test_glove_counts_by_distance_and_finds_words_that_keep_the_same_company(random):
    counts = vectors.cooccurrences([np.array([2, 3, 1, 4]), np.array([4, 2])], 5).toarray()
    assert (counts[2, 3], counts[4, 3], counts[2, 4]) == pytest.approx((1, 1 / 2, 1 / 3 + 1))
    texts = [2 + 60 * (at % 2) + random.integers(0, 60, 100) for at in range(300)]
    fitted = vectors.fit_glove(texts, 122, 0)[2:]
    nearest = (fitted @ fitted.T - 1e6 * np.eye(120)).argmax(axis=1)
    assert np.mean(nearest // 60 == np.arange(120) // 60) > 0.95


def test_pretrained_vectors_are_read_from_stanfords_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("glove.50d.txt", "the" + " 1" * 50)
        archive.writestr("glove.100d.txt", "the" + " 0.5" * 100 + "\nof" + " 2" * 100)
        archive.extractall(tmp_path)
    assert list(load_glove(tmp_path / "glove.zip", ["of", "zebra", "the"])[:, 99]) == [0, 0, 2, 0, 0.5]
    with pytest.raises(PenmarkError, match="not GloVe vectors of 100 dimensions"):
        load_glove(tmp_path / "glove.50d.txt", ["the"])
