import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import RepeatedKFold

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


def test_a_trial_scores_as_scikit_learn_does():
    rows = np.random.default_rng(1).normal(size=(50, 2))
    labels = np.arange(50) % 3
    train, test = next(RepeatedKFold(n_splits=5, n_repeats=1, random_state=0).split(rows))
    forest = RandomForestClassifier(5, random_state=0).fit(rows[train], labels[train])
    trial = Forests(1, 5, 0).trial(rows[:, :, None], labels)
    assert trial["accuracies"][0] == forest.score(rows[test], labels[test])
    expected = brier_score_loss(labels[test], forest.predict_proba(rows[test]), labels=[0, 1, 2])
    assert trial["briers"][0] == pytest.approx(expected)
