from collections import Counter
from zlib import crc32

import numpy as np
import pytest

from penmark.language.pos_masks import END
from penmark.verification.kneser_ney import log10_probabilities
from penmark.verification.lambdag import Sentences, log_ratios

# Model-written. The reference is as long as the known text, so every sample is the whole of it.
KNOWN = """i do not VERB the NOUN ,
i do not VERB it
the NOUN is ADJ , and i do not VERB the NOUN , and i do not VERB the NOUN , so"""
QUESTIONED = """i do not VERB the NOUN , and i do not VERB it
yet the NOUN is"""
REFERENCE = """it is the NOUN of the NOUN
yet the NOUN is ADJ
we VERB the NOUN of it , and it is ADJ , so we do not VERB the NOUN of the NOUN"""

# From lambdag 0.2.0, through benchmarks/lambdag_peer.py.
RECORDED_SCORE = 9.574783282824951
RECORDED_PROBABILITIES = [
    *(0.6470512889680409, 0.982215804713113, 0.982215804713113, 0.982215804713113, 0.5199354035513741),
    *(0.982215804713113, 0.9519174950463432, 0.18837524311883105, 0.9553563935416085, 0.982215804713113),
    *(0.982215804713113, 0.982215804713113, 0.028352635247366774, 0.8015398297991071, 0.0019367081778390064),
    *(0.10813492063492064, 0.6447172619047619, 0.24832589285714285, 0.06905691964285715),
]


def symbols(text):
    return np.array([crc32(word.encode()) for line in text.split("\n") for word in [*line.split(), ""]], np.uint32)


def padded_ngrams(stream, order):
    history = ("start",) * order
    for symbol in stream.tolist():
        history = (*history[1:], symbol)
        yield history
        if symbol == END:
            history = ("start",) * order


def brute_force(training, scored, order, discount):
    tables = {order: Counter(padded_ngrams(training, order))}
    for lower in range(order - 1, 0, -1):
        tables[lower] = Counter(gram[1:] for gram in tables[lower + 1])

    def probability(gram):
        if not gram:
            return 1 / (len(tables[1]) + 1)
        table = tables[len(gram)]
        followers = [count for other, count in table.items() if other[:-1] == gram[:-1]]
        if not followers:
            return probability(gram[1:])
        return (max(table[gram] - discount, 0) + discount * len(followers) * probability(gram[1:])) / sum(followers)

    return [probability(gram) for gram in padded_ngrams(scored, order)]


@pytest.mark.parametrize("order", [1, 2, 3, 10])
@pytest.mark.parametrize("alphabet", [3, 8, 200])
def test_probabilities_match_the_definition(order, alphabet):
    rng = np.random.default_rng([order, alphabet])
    training = rng.integers(alphabet, size=200, dtype=np.uint32)
    scored = np.concatenate([training[:30], rng.integers(alphabet + 2, size=60, dtype=np.uint32)])
    expected = brute_force(training, scored, order, 0.6)
    assert 10 ** log10_probabilities(training, scored, order, 0.6) == pytest.approx(expected, rel=1e-10)


def test_probabilities_after_a_context_sum_to_one():
    known = symbols(KNOWN)
    followers = np.append(np.unique(known), np.uint32(1))  # and one unknown symbol
    logs = [log10_probabilities(known, np.append(known[:4], symbol), 10, 0.75)[-1] for symbol in followers]
    assert np.power(10, logs).sum() == pytest.approx(1)


def test_numbers_match_the_lambdag_package():
    known, questioned = symbols(KNOWN), symbols(QUESTIONED)
    assert 10 ** log10_probabilities(known, questioned, 10, 0.75) == pytest.approx(RECORDED_PROBABILITIES, rel=1e-10)
    ratios = log_ratios(known, questioned, Sentences(symbols(REFERENCE)), np.arange(3), seed=0)
    assert ratios.sum() == pytest.approx(RECORDED_SCORE, rel=1e-10)


def test_samples_have_the_size_asked_for_and_only_usable_sentences():
    sentences = Sentences(np.array([1, 0, 2, 3, 0, 4, 5, 6, 0, 7, 0], np.uint32))
    samples = {tuple(sample) for sample in sentences.samples(np.array([0, 1, 3]), 4, np.random.default_rng(0))}
    assert samples == {(1, 0, 2, 3), (1, 0, 7, 0), (2, 3, 0, 1), (2, 3, 0, 7), (7, 0, 1, 0), (7, 0, 2, 3)}
