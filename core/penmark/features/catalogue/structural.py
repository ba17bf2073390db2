"""Features of sentence length and readability."""

from functools import partial

from penmark.features.catalogue.excerpt import Excerpt
from penmark.features.catalogue.feature import DOCUMENT_ONLY, Family, Feature, ratio, share_of_sentences
from penmark.features.catalogue.readability import textstat_score

_structural = partial(Feature, family=Family.STRUCTURAL)

_READABILITY = {
    "flesch_reading_ease": "Flesch's reading ease, from sentence length and syllables",
    "flesch_kincaid_grade": "Flesch and Kincaid's school grade, from sentence length and syllables",
    "automated_readability_index": "School grade from sentence length and word length",
    "coleman_liau_index": "School grade from letters and sentences per 100 words",
    "dale_chall_readability_score": "Dale and Chall's score, from sentence length and unfamiliar words",
    "gunning_fog": "Gunning's fog index, from sentence length and hard words",
    "linsear_write_formula": "School grade from the short and long words among the first 100",
    "smog_index": "School grade from words of three syllables or more per sentence",
}


def _diversity(text: Excerpt) -> float:
    counts = text.word_counts
    pairs = counts.total() ** 2
    return ratio(pairs - sum(count**2 for count in counts.values()), pairs)


FEATURES = [
    *(_structural(name, definition=what, measure=textstat_score(name)) for name, what in _READABILITY.items()),
    _structural(
        "diversity", definition="Chance that two words drawn at random differ (Gini-Simpson)", measure=_diversity
    ),
    _structural(
        "number_sentences",
        definition="Number of sentences",
        measure=lambda text: len(text.sentences),
        levels=DOCUMENT_ONLY,
    ),
    _structural(
        "mean_sentence_length",
        definition="Words in a sentence, on average",
        measure=lambda text: ratio(len(text.words), len(text.sentences)),
        levels=DOCUMENT_ONLY,
    ),
    _structural(
        "mean_sentence_characters",
        definition="Characters in a sentence, on average",
        measure=lambda text: ratio(sum(len(sentence.written) for sentence in text.sentences), len(text.sentences)),
    ),
    _structural(
        "question_sentences",
        definition="Share of sentences that end in a question mark",
        measure=share_of_sentences(lambda sentence: sentence.written.rstrip("!\"'”’)").endswith("?")),
    ),
]
