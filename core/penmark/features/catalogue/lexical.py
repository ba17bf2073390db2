"""Features of words and their repetition."""

from collections.abc import Container
from functools import cache, partial

from penmark.features.catalogue.excerpt import Excerpt
from penmark.features.catalogue.feature import (
    DOCUMENT_ONLY,
    Family,
    Feature,
    Measure,
    ratio,
    share_of_commonest,
    share_of_sentences,
    share_of_words,
)
from penmark.features.catalogue.readability import textstat_per_word

_plain = partial(Feature, family=Family.LEXICAL)
_lemmatised = partial(Feature, family=Family.LEXICAL, tagged=True)


@cache
def _dictionary() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language="en").word_frequency.dictionary


def _is_misspelt(word: str) -> bool:
    return word.isalpha() and word.islower() and word not in _dictionary()


def _stop_words(text: Excerpt) -> float:
    from spacy.lang.en.stop_words import STOP_WORDS

    counts = text.word_counts
    return ratio(sum(counts[word] for word in counts.keys() & STOP_WORDS), counts.total())


def _distinct_ngrams(size: int) -> Measure:
    return lambda text: ratio(len(text.lemma_ngrams(size)), len(text.words))


def _used_exactly(times: int) -> Measure:
    return lambda text: ratio(list(text.word_counts.values()).count(times), text.word_counts.total())


def _yules_k(text: Excerpt) -> float:
    counts = text.lemma_counts
    return 10_000 * ratio(sum(count * (count - 1) for count in counts.values()), counts.total() ** 2)


def _repeated_sentences(text: Excerpt) -> float:
    wordings = [tuple(map(str.lower, sentence.words)) for sentence in text.sentences if sentence.words]
    return len(wordings) - len(set(wordings))


def _opening(sentence: Excerpt) -> str:
    return sentence.words[0][0] if sentence.words else ""


FEATURES = [
    _lemmatised("unigram", definition="Distinct lemmas, per word", measure=_distinct_ngrams(1)),
    _lemmatised("bigram", definition="Distinct pairs of successive lemmas, per word", measure=_distinct_ngrams(2)),
    _lemmatised("trigram", definition="Distinct runs of three lemmas, per word", measure=_distinct_ngrams(3)),
    _lemmatised(
        "type_token_ratio",
        definition="Distinct lemmas over all lemmas",
        measure=lambda text: ratio(len(text.lemma_counts), len(text.lemmas)),
    ),
    _lemmatised("vocabulary_richness", definition="Yule's K of the lemmas; lower is richer", measure=_yules_k),
    _lemmatised(
        "duplicate_words",
        definition="Lemmas that occur more than once, per word",
        measure=lambda text: ratio(sum(count > 1 for count in text.lemma_counts.values()), len(text.words)),
    ),
    _lemmatised(
        "most_frequent_terms",
        definition="Share of the lemmas taken by the ten commonest",
        measure=lambda text: share_of_commonest(text.lemma_counts, 10),
        levels=DOCUMENT_ONLY,
    ),
    _lemmatised(
        "word_pair_frequency",
        definition="Share of the lemma pairs taken by the ten commonest",
        measure=lambda text: share_of_commonest(text.lemma_ngrams(2), 10),
        levels=DOCUMENT_ONLY,
    ),
    _plain(
        "word_frequency",
        definition="Mean number of uses of a distinct word",
        measure=lambda text: ratio(text.word_counts.total(), len(text.word_counts)),
    ),
    _plain(
        "most_frequent_words",
        definition="Share of the words taken by the ten commonest",
        measure=lambda text: share_of_commonest(text.word_counts, 10),
        levels=DOCUMENT_ONLY,
    ),
    _plain("hapax_legomena", definition="Words used once, per word", measure=_used_exactly(1)),
    _plain("dis_legomena", definition="Words used twice, per word", measure=_used_exactly(2)),
    _plain("stop_words", definition="Share of words on spaCy's stop list", measure=_stop_words),
    _plain(
        "difficult_words",
        definition="Distinct words of two syllables or more that are not on Dale and Chall's easy list, per word",
        measure=textstat_per_word("difficult_words"),
    ),
    _plain("mean_syllables", definition="Syllables per word", measure=textstat_per_word("syllable_count")),
    _plain("total_words", definition="Number of words", measure=lambda text: len(text.words)),
    _plain(
        "mean_word_length",
        definition="Characters in a word, on average",
        measure=lambda text: ratio(sum(map(len, text.words)), len(text.words)),
    ),
    _plain(
        "word_len_two_and_three",
        definition="Share of words of two or three characters",
        measure=share_of_words(lambda word: 2 <= len(word) <= 3),
    ),
    _plain(
        "word_len_gte_six",
        definition="Share of words of six characters or more",
        measure=share_of_words(lambda word: len(word) >= 6),
    ),
    _plain(
        "uppercase_words",
        definition="Share of words all in capitals, single letters aside",
        measure=share_of_words(lambda word: len(word) > 1 and word.isupper()),
    ),
    _plain(
        "misspelt_words",
        definition="Share of words that are in lower case and not in pyspellchecker's dictionary",
        measure=share_of_words(_is_misspelt),
    ),
    _plain(
        "num_sentence_repetitions",
        definition="Number of sentences with the same words as an earlier one",
        measure=_repeated_sentences,
        levels=DOCUMENT_ONLY,
    ),
    _plain(
        "sentence_begin_lower",
        definition="Share of sentences that begin in lower case",
        measure=share_of_sentences(lambda sentence: _opening(sentence).islower()),
    ),
    _plain(
        "sentence_begin_upper",
        definition="Share of sentences that begin with a capital",
        measure=share_of_sentences(lambda sentence: _opening(sentence).isupper()),
    ),
    _plain(
        "short_sentences",
        definition="Share of sentences of under 8 words",
        measure=share_of_sentences(lambda sentence: len(sentence.words) < 8),
    ),
    _plain(
        "long_sentences",
        definition="Share of sentences of over 25 words",
        measure=share_of_sentences(lambda sentence: len(sentence.words) > 25),
    ),
]
