from itertools import repeat

import numpy as np
from scipy.optimize import approx_fprime
from scipy.sparse import csr_array

from penmark.features.contrastive import Schedule, contrastive_loss, learn_projection


def test_the_gradient_matches_finite_differences():
    embeddings, authors = np.random.default_rng(0).normal(size=(7, 3)), np.array([0, 0, 1, 1, 1, 2, 2])
    expected = approx_fprime(embeddings.ravel(), lambda flat: contrastive_loss(flat.reshape(7, 3), authors, 0.5)[0])
    np.testing.assert_allclose(contrastive_loss(embeddings, authors, 0.5)[1].ravel(), expected, atol=1e-5)


def test_the_projection_keeps_the_features_that_tell_authors_apart():
    random, authors = np.random.default_rng(0), np.arange(400) // 4
    habits = random.random((100, 8))[authors]
    vectors = np.hstack([habits, random.random((400, 8))]).astype(np.float32)
    blocks = [csr_array(vectors[:, :5]), csr_array(vectors[:, 5:])]
    schedule = Schedule(steps=80, dimensions=8, rate=0.02, dropout=0)
    lengths = np.linalg.norm(learn_projection(repeat((blocks, authors)), vectors.mean(axis=0), schedule, 0), axis=1)
    assert lengths[:8].min() > 3 * lengths[8:].max()
