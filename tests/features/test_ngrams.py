from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import hstack, random_array
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import CountVectorizer
from writers import messages, stretch

from penmark.features.dot_index import DotIndex
from penmark.features.ngrams import Stream, learn_ngrams
from penmark.features.overlap import OverlapIndex
from penmark.features.streams import Streams, View
from penmark.language.tokens import tokenize, word_ids


def characters(texts):
    tokens = tokenize(texts)
    return Stream(tokens.chars, tokens.char_offsets)


def recovered(vocabulary, texts):
    joined, columns = "".join(texts), vocabulary.locate(characters(texts))
    return {column: joined[at : at + vocabulary.order] for at, column in enumerate(columns) if column >= 0}


@pytest.mark.parametrize("order", [2, 5])
def test_counts_match_scikit_learn(order):
    texts = [text[:6000].replace("\n", " ") for text in messages("monroe")]
    peer = CountVectorizer(analyzer="char", ngram_range=(order, order), lowercase=False, min_df=2)
    expected = peer.fit_transform(texts[:6]).toarray()
    vocabulary, counts = learn_ngrams(characters(texts[:6]), order, min_texts=2)
    names = recovered(vocabulary, texts[:6])
    columns = [peer.vocabulary_[names[column]] for column in range(len(vocabulary))]
    assert counts.shape == expected.shape
    assert (counts.toarray() == expected[:, columns]).all()
    assert (vocabulary.count(characters(texts[6:])).toarray() == peer.transform(texts[6:]).toarray()[:, columns]).all()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab\0山", max_size=12), min_size=1, max_size=5), st.integers(1, 4))
def test_counts_match_brute_force(texts, order):
    vocabulary, counts = learn_ngrams(characters(texts), order)
    names = recovered(vocabulary, texts)
    for text, row in zip(texts, counts.toarray(), strict=True):
        expected = Counter(text[at : at + order] for at in range(len(text) - order + 1))
        assert {names[column]: count for column, count in enumerate(row) if count} == expected


def test_dot_products_match_the_dense_ones():
    random = np.random.default_rng(0)

    def blocks(rows):
        return [
            random_array((rows, width), density=density, format="csr", dtype=np.float32, rng=random)
            for width, density in ((40, 0.5), (900, 0.02), (60, 0.16))
        ]

    stored, queries = blocks(300), blocks(7)
    index, dense = DotIndex(stored), hstack(stored).toarray()
    np.testing.assert_allclose(index.gram, dense @ dense.T, atol=1e-4)
    np.testing.assert_allclose(index.products(queries), hstack(queries).toarray() @ dense.T, atol=1e-4)


def test_ngrams_are_named_as_an_analyst_would():
    streams = Streams(tokenize(["Of walking, the Zebra"]), word_ids(["of", "the"]))
    assert streams.describe(View.CHARACTERS, 3, 1) == "characters “f␣w”"
    assert streams.describe(View.WORDS, 2, 0) == "phrase “of walking”"
    assert streams.describe(View.FRAMES, 4, 1) == "pattern “‹word›, the ‹Word›”"
    assert streams.describe(View.ENDINGS, 2, 0) == "pattern “Of ‹-ng›”"


def test_shared_wording_is_found_whatever_its_case_and_punctuation():
    source, other = (stretch(text, 300, 200) for text in messages("polk")[:2])
    quoted = stretch(source, 50, 30).upper().replace(",", "").strip(".;")
    text = f"Zebras {quoted} zebras, and {stretch(source, 120, 9)} zebras"
    (overlap,) = OverlapIndex(tokenize([other, source])).search(tokenize([text]))
    assert overlap.sources.tolist() == [1]
    assert [text[start:end] for start, end in overlap.spans(overlap.sources)] == [quoted]


def test_near_duplicate_groups_match_a_comparison_of_every_pair():
    random = np.random.default_rng(0)
    passages = [
        [f"w{word}x".translate(str.maketrans("0123456789", "abcdefghij")) for word in random.integers(0, 500, size)]
        for size in random.integers(8, 90, 150)
    ]
    texts = [[word for at in random.integers(0, 150, 3) for word in passages[at]] for _ in range(40)]
    runs = [{tuple(text[at : at + 12]) for at in range(len(text) - 11)} for text in texts]
    sources = np.r_[0, 0, 1:39]
    linked = np.array([[len(a & b) >= 0.1 * min(len(a), len(b)) for a in runs] for b in runs])
    expected = connected_components(linked | (sources == sources[:, None]), directed=False)[1]
    assert 5 < expected.max() < 35
    np.testing.assert_array_equal(OverlapIndex(tokenize(list(map(" ".join, texts)))).groups(sources), expected)
