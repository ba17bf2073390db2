from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from writers import messages

from penmark import Document
from penmark.features.encoder import unit_rows
from penmark.features.topics import load_topics
from penmark.language.tokens import count_words, tokenize
from penmark.resources import MODELS
from penmark.segmentation.contrasts import REACHES, contrasts
from penmark.segmentation.decoding import choose_changes, label_stretches
from penmark.segmentation.habits import RATES, count_habits
from penmark.segmentation.splices import Splicer


def test_contrasts_match_cosines_of_summed_vectors():
    random = np.random.default_rng(0)
    vectors, words = unit_rows(random.normal(size=(9, 5)) + 0.5), random.integers(20, 90, 9).astype(float)
    table = contrasts(vectors @ vectors.T, words)[0]
    weighted = vectors * np.sqrt(words)[:, None]
    centred = (vectors - np.average(vectors, axis=0, weights=np.sqrt(words))) * np.sqrt(words)[:, None]
    for cut in range(1, 9):
        left = max((at for at in range(cut) if words[at:cut].sum() >= REACHES[2]), default=0)
        right = min((at for at in range(cut + 1, 10) if words[cut:at].sum() >= REACHES[2]), default=9)
        expected = [
            unit_rows(rows[left:cut].sum(axis=0)) @ unit_rows(rows[cut:right].sum(axis=0))
            for rows in (weighted, centred)
        ]
        assert table[cut - 1, 10:12] == pytest.approx(expected)
        assert table[cut - 1, 0] == pytest.approx(vectors[cut - 1] @ vectors[cut])


def test_a_planted_insert_is_found_at_both_ends():
    random = np.random.default_rng(0)
    vectors = unit_rows(random.normal(size=(30, 40)) + 4 * np.eye(40)[[0] * 10 + [1] * 8 + [0] * 12])
    table = contrasts(vectors @ vectors.T, np.full(30, 30.0))[0][:, 5 * len(REACHES) :]
    assert (np.nanargmax(table[:, 6]), np.nanargmax(table[:, 7])) == (9, 17)
    assert set(np.argsort(-table[:, 13])[:2]) == {9, 17}


def test_habits_are_counted_as_by_hand():
    habits = count_habits(tokenize(["Well, i don’t know... it's 3 o'clock!", "", "山にカメラ。"]))
    first, empty, japanese = (dict(zip(RATES, row, strict=True)) for row in habits.rates(np.arange(3), np.arange(1, 4)))
    assert first["commas per word"] == first["numbers per word"] == first["ellipses per word"] == pytest.approx(1 / 7)
    assert (first["share of apostrophes that are curly"], first["share of “I” in lower case"]) == (
        pytest.approx(1 / 3),
        1,
    )
    assert np.isnan(empty["commas per word"])
    assert (japanese["share of characters in kanji"], japanese["share of characters in katakana"]) == (0.2, 0.6)


def test_topic_vectors_know_subjects_without_shared_words():
    ship, boat, tax = load_topics(MODELS).embed(
        tokenize(["The ship left the harbour", "a boat sailed to sea", "income taxes and budgets"])
    )
    assert ship @ boat > ship @ tax + 0.2


def test_a_change_of_uncertain_place_is_marked_once():
    assert np.flatnonzero(choose_changes(np.r_[0.05, 0.3, 0.35, 0.05, 0.1, 0.9, 0.3, np.zeros(20)])).tolist() == [2, 5]
    assert choose_changes(np.array([0.01, 0.02])).tolist() == [0, 1]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=10))
def test_perfect_pair_scores_give_back_the_authors(draws):
    truth = [draws[0]] + [later for earlier, later in pairwise(draws) if later != earlier]
    pairs = np.array([(a, b) for b in range(len(truth)) for a in range(b - 1)], int).reshape(-1, 2)
    labels = label_stretches(
        len(truth), pairs, np.array([truth[a] == truth[b] for a, b in pairs], float), len(truth) - 1
    )
    assert all((labels[a] == labels[b]) == (truth[a] == truth[b]) for a, b in combinations(range(len(truth)), 2))


def test_a_splice_is_about_its_length_by_another_author_inside_the_host():
    authors = [[Document(name, text) for text in messages(name)[:2]] for name in ("polk", "grant", "taft")]
    splicer = Splicer(authors, "sentence", 0)
    source, run = splicer.host(800)
    document = splicer.spliced(source, run, [300])
    by_owner = [
        [text for text, owner in zip(document.segments, document.segment_authors, strict=True) if owner == at]
        for at in (0, 1)
    ]
    assert (by_owner[0], sum(document.changes)) == (run, 2)
    assert count_words("".join(by_owner[1])) == pytest.approx(300, abs=60)
