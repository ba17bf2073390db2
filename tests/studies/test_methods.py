import numpy as np
import pytest

from penmark.jobs.context import Context
from penmark.studies.drop_column import Forests, corrected_margins, rank_features
from penmark.studies.removal import remove_in_turn
from penmark.studies.sentence_features import summarise


def test_the_one_telling_feature_ranks_first_and_a_twin_hides_it(tmp_path):
    table = np.random.default_rng(0).normal(size=(150, 3, 1))
    labels = table[:, 1, 0] > 0
    ranking = rank_features(Context(tmp_path), "abc", table, labels, Forests(1, 10, 0))
    assert ranking.names[0] == "b" and ranking.importances[0] - ranking.margins[0] > 0.2
    table[:, 2] = table[:, 1]
    assert rank_features(Context(tmp_path), "abc", table, labels, Forests(1, 10, 0)).importances.max() < 0.05


def test_the_interval_follows_nadeau_and_bengio():
    # Variance 2.5 over five folds, a test set a quarter of the training set, and t(0.975, 4) = 2.776.
    assert corrected_margins(np.array([[1.0, 2, 3, 4, 5]])) == pytest.approx(2.776 * (0.45 * 2.5) ** 0.5, abs=1e-3)


def test_removal_recovers_additive_effects():
    gains = np.array([0.3, -0.1, 0.0, 0.05])
    removals = remove_in_turn(4, 50, 0, lambda subsets: 1 - subsets @ gains)
    assert removals.influences == pytest.approx(gains)
    assert removals.margins == pytest.approx(0, abs=1e-9)
    assert removals.curve[0] == pytest.approx(0.75)


def test_sentences_are_summarised_by_mean_spread_and_step():
    assert summarise(np.array([[0.0], [2], [2], [0]])).tolist() == [[1, 1, 4 / 3]]
    assert summarise(np.array([[5.0]])).tolist() == [[5, 0, 0]]
